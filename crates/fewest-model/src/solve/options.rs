//! The choices that a solver's user can make.

use std::str::FromStr;

use fewest::PdbCache;

use crate::error::{Error, quoted};

/// Something that a [`Solver`](crate::Solver) does for speed, and that can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Analysis {
    /// Compiling the model to machine code, in place of interpreting it.
    Compilation,
    /// Inverting the moves, to search from both ends.
    InverseMoves,
    /// Finding mutexes, counts and parities that no move changes.
    Invariants,
    /// Looking up the symmetric images of a state in the pattern databases.
    Symmetries,
    /// Numbering the states densely, so that a census needs two bits for each.
    DenseRank,
    /// Skipping redundant sequences of moves in IDA*.
    MovePruning,
    /// Searching independent moves in only some of their orders.
    StubbornSets,
    /// Building pattern databases, for A* and IDA*.
    PatternDatabases,
}

impl Analysis {
    /// Every analysis.
    pub const ALL: &[Self] = &[
        Self::Compilation,
        Self::InverseMoves,
        Self::Invariants,
        Self::Symmetries,
        Self::DenseRank,
        Self::MovePruning,
        Self::StubbornSets,
        Self::PatternDatabases,
    ];

    /// Its name on the command line, which it can be parsed from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Compilation => "compilation",
            Self::InverseMoves => "inverse-moves",
            Self::Invariants => "invariants",
            Self::Symmetries => "symmetries",
            Self::DenseRank => "dense-rank",
            Self::MovePruning => "move-pruning",
            Self::StubbornSets => "stubborn-sets",
            Self::PatternDatabases => "pattern-databases",
        }
    }
}

impl FromStr for Analysis {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|analysis| analysis.name()).collect();
            Error::Invalid(format!(
                "{} is no analysis; they are {}",
                quoted(name),
                names.join(", ")
            ))
        })
    }
}

/// A function that is told what the solver finds out.
type Observer = Box<dyn Fn(&str) + Send + Sync>;

/// The settings of a solver.
#[derive(Default)]
pub(super) struct Options {
    pub disabled: Vec<Analysis>,
    pub cache: Option<PdbCache>,
    pub observer: Option<Observer>,
}
