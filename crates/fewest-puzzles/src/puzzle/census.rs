//! Counting every position that moves lead to.

use fewest::census::{Census, Error, Tally};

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
    /// Whether so little of a vast space is wanted that listing it beats numbering all of it.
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
    /// There are too many goals to start from.
    #[error(
        "the goal stands for more than {MOST_GOALS} positions, which is too many to start from"
    )]
    TooManyGoals,
}

pub(crate) const MOST_GOALS: usize = 20_000_000;

impl Position {
    /// Counts the positions at each distance. Interchangeable pieces count as one, and mirror images
    /// count apart.
    ///
    /// # Errors
    /// If the census fails, or cannot start.
    pub fn census(&self, census: Census, scope: Scope) -> Result<Tally<Self>, CensusError> {
        self.0.census(census, scope)
    }
}
