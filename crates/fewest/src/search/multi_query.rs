//! Bidirectional search for many queries from the same starts.

use super::Search;
use super::report::Report;
use crate::outcome::Reason;
use crate::puzzle::{Puzzle, Reversible};
use crate::store::{ByState, Storage};

/// A bidirectional search that keeps its forward layers from one query to the next.
///
/// It adds a forward layer whenever the work spent on searching backward would have paid for one. So
/// a few queries cost little more than separate searches, and after many, each is only a look-up.
///
/// ```
/// let ring = fewest::from_fn(|&n: &u32| [("on", (n + 1) % 100), ("back", (n + 99) % 100)])
///     .with_predecessors(|&n| [(n + 1) % 100, (n + 99) % 100]);
/// let mut from_zero = fewest::Search::new().multi_query(ring, [0]);
/// assert_eq!(from_zero.to([30]).outcome().length(), Some(30));
/// assert_eq!(from_zero.to([60, 95]).outcome().length(), Some(5));
/// ```
#[must_use]
pub struct MultiQuery<P: Reversible, S: Storage<P> = ByState> {
    search: Search<P, S>,
    puzzle: P,
    starts: Vec<P::State>,
    /// Whether every forward layer is complete. A query that is cut short may leave one that is not.
    is_reusable: bool,
    /// The states that were expanded backward, less those that were expanded forward.
    credit: usize,
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Fixes the puzzle and its starts, so that the layers around the starts can serve many goals.
    pub fn multi_query(
        mut self,
        puzzle: P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> MultiQuery<P, S>
    where
        P: Reversible,
    {
        self.tables.clear();
        let starts = starts.into_iter().collect();
        MultiQuery { search: self, puzzle, starts, is_reusable: false, credit: 0 }
    }
}

impl<P: Reversible, S: Storage<P>> MultiQuery<P, S> {
    /// Searches for the nearest of `goals`.
    pub fn to(&mut self, goals: impl IntoIterator<Item = P::State>) -> Report<'_, P, S> {
        let Self { search: Search { budget, tables }, puzzle, starts, is_reusable, credit } = self;
        let mut meter = budget.meter();
        tables.backward.clear();
        let mut started = Ok(());
        if !std::mem::take(is_reusable) {
            *credit = 0;
            tables.forward.clear();
            started = tables.forward.add_roots(puzzle, starts.iter().cloned(), &mut meter);
        }
        let searched =
            started.and_then(|()| tables.meet(puzzle, &mut meter, goals, Some(credit), usize::MAX));
        let ended_between_layers = matches!(searched, Ok(_) | Err(Reason::MaxMoves));
        *is_reusable = ended_between_layers && meter.check_cancelled().is_ok();
        *credit += tables.backward.frontier().start;
        Report::new(puzzle, tables, searched, &meter)
    }
}
