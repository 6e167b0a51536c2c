//! Deprecated names, which keep programs written against version 0.1.0 compiling.
//!
//! An alias repeats the parameters and defaults of its type, which is how `cargo semver-checks`
//! recognises it. A trait or a tuple struct is re-exported instead, since a type alias cannot stand
//! for either; the compiler gives no warning for those.

use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::ida::move_pruning::MovePruning;
use crate::ida::{IdaStar, Incremental};
use crate::outcome::Reason;
use crate::puzzle::check::{Check, Flaw};
use crate::puzzle::{Heuristic, Puzzle, Reversible};
use crate::search::Search;
use crate::search::multi_query::MultiQuery;
use crate::store::Storage;

/// The names that are exported from the crate root.
pub mod root {
    #[deprecated = "use `Heuristic`"]
    pub use crate::puzzle::Heuristic as Bounded;
    #[deprecated = "use `SymmetryReduced`"]
    pub use crate::puzzle::symmetry::SymmetryReduced as Folded;

    /// Another name for [`IdaStar`](crate::IdaStar).
    #[deprecated = "use `IdaStar`"]
    pub type Deepening<'a, P> = crate::ida::IdaStar<'a, P>;

    /// Another name for [`SearchResult`](crate::SearchResult).
    #[deprecated = "use `SearchResult`"]
    pub type Dive<State = (), Move = u8> = crate::outcome::SearchResult<State, Move>;

    /// Another name for [`MovePruning`](crate::MovePruning).
    #[deprecated = "use `MovePruning`"]
    pub type Sequences = crate::ida::move_pruning::MovePruning;

    /// Another name for [`MultiQuery`](crate::MultiQuery).
    #[deprecated = "use `MultiQuery`"]
    pub type Kept<P, S = crate::store::ByState> = crate::search::multi_query::MultiQuery<P, S>;

    /// Another name for [`Reservation`](crate::Reservation).
    #[deprecated = "use `Reservation`"]
    pub type Lease = crate::budget::memory::Reservation;

    /// Another name for [`PatternDatabase`](crate::PatternDatabase).
    #[cfg(feature = "disk")]
    #[deprecated = "use `PatternDatabase`"]
    pub type Database = crate::pdb::table::PatternDatabase;

    /// Another name for [`PdbCache`](crate::PdbCache).
    #[cfg(feature = "disk")]
    #[deprecated = "use `PdbCache`"]
    pub type Cache = crate::pdb::cache::PdbCache;

    /// Another name for [`PdbFile`](crate::PdbFile).
    #[cfg(feature = "disk")]
    #[deprecated = "use `PdbFile`"]
    pub type Stored = crate::pdb::cache::PdbFile;
}

/// The names that are exported from the `census` module.
#[cfg(feature = "disk")]
pub mod census {
    /// Another name for [`SearchResult`](crate::SearchResult).
    #[deprecated = "use `fewest::SearchResult`"]
    pub type Route<State = (), Move = u8> = crate::outcome::SearchResult<State, Move>;

    /// Another name for [`Counts`](crate::census::Counts).
    #[deprecated = "use `Counts`"]
    pub type Tally<State> = crate::census::Counts<State>;
}

impl Budget {
    /// Another name for [`reservation`](Self::reservation).
    #[deprecated = "use `reservation`"]
    pub fn lease(&self) -> Reservation {
        self.reservation()
    }
}

impl Reservation {
    /// Another name for [`grow_to`](Self::grow_to).
    ///
    /// # Errors
    /// When the budget, or the machine, has no more memory to give.
    #[deprecated = "use `grow_to`"]
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Reason> {
        self.grow_to(bytes)
    }
}

impl<P: Reversible, S: Storage<P>> Search<P, S> {
    /// Another name for [`multi_query`](Self::multi_query).
    #[deprecated = "use `multi_query`"]
    pub fn keep(self, puzzle: P, starts: impl IntoIterator<Item = P::State>) -> MultiQuery<P, S> {
        self.multi_query(puzzle, starts)
    }
}

impl<'a, P: Incremental> IdaStar<'a, P> {
    /// Another name for [`move_pruning`](Self::move_pruning).
    #[deprecated = "use `move_pruning`"]
    pub fn sequences(self, sequences: &'a MovePruning) -> Self {
        self.move_pruning(sequences)
    }
}

impl<P: Puzzle> Check<'_, P> {
    /// Another name for [`admissibility`](Self::admissibility).
    ///
    /// # Errors
    /// The first flaw found.
    #[deprecated = "use `admissibility`"]
    pub fn bounds(&self, is_goal: impl FnMut(&P::State) -> bool) -> Result<(), Flaw<P::State>>
    where
        P: Heuristic,
    {
        self.admissibility(is_goal)
    }
}
