//! Counting every position that moves lead to.

use fewest::census::{Census, Counts, Error};
use fewest::{Budget, Reason};

use super::Position;

/// Where a census starts, and how far it is to go.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scope {
    /// Whether to search backward from all the goals, so that the farthest positions are the
    /// hardest starts for these pieces.
    pub from_goals: bool,
    /// The limit on moves that the census has been given, if any.
    pub max_moves: Option<u32>,
}

impl Scope {
    /// Whether the census stops so soon that storing its keys takes less than a bit for every state.
    pub(crate) fn is_shallow(self) -> bool {
        self.max_moves.is_some_and(|moves| moves <= 30)
    }
}

/// Why there is no census.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The folder or a peer failed.
    #[error(transparent)]
    Failed(#[from] Error),
    /// There are more goals than this, which is too many to start from.
    #[error(
        "the goal stands for over {0} positions, which is too many to start from in this memory"
    )]
    TooManyGoals(usize),
    /// A limit was reached in listing the goals.
    #[error("{0}")]
    GaveUp(#[from] Reason),
    /// A definition does not allow this census, for the reason given.
    #[error("{0}")]
    Definition(String),
    /// The family of puzzles has no census.
    #[error("this puzzle has no census")]
    NotOffered,
}

/// The most goals, each a `Key`, that a census may be given. The census keeps three copies of them.
pub(crate) fn most_goals<Key>(budget: &Budget) -> usize {
    (budget.memory_limit().unwrap_or(4 << 30) / 16 / size_of::<Key>()).min(20_000_000)
}

impl Position {
    /// Counts the positions at each distance. Interchangeable pieces count as one, and mirror images
    /// count apart.
    ///
    /// # Errors
    /// If the census fails, or cannot start.
    pub fn census(&self, census: Census, scope: Scope) -> Result<Counts<Self>, CensusError> {
        self.inner.census(census, scope)
    }
}
