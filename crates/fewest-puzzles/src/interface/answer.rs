//! What a search of any puzzle found.

use fewest::{Outcome, SearchResult, Stats};

/// An outcome, with the moves and the work that go with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The fewest moves, or why there is no such number.
    pub outcome: Outcome,
    /// A solution, if one was found and asked for. It is a shortest one if the outcome says so.
    pub moves: Vec<String>,
    /// The states stored for the search; 0 for an answer read from a table.
    pub states: usize,
    /// The layers of the search, if they were asked for.
    pub stats: Option<Box<Stats>>,
    /// Why there is no solution, if that is known without a search.
    pub explanation: Option<Box<str>>,
    /// For a puzzle from a definition file, the cost of the solution. The outcome is about that cost.
    pub cost: Option<u32>,
    /// What is wrong with a definition, if the search stopped at a state where it cannot be evaluated.
    pub error: Option<Box<str>>,
    /// The moves in the judge's notation, for a contest problem whose answer is the moves.
    pub(crate) path: Box<[u8]>,
}

impl Answer {
    /// An answer that has only an outcome.
    pub(crate) fn without_moves(outcome: Outcome) -> Self {
        Self {
            outcome,
            moves: Vec::new(),
            states: 0,
            stats: None,
            explanation: None,
            cost: None,
            error: None,
            path: Box::default(),
        }
    }

    /// The answer for a position that an invariant proves unsolvable.
    pub(crate) fn impossible(explanation: impl Into<Box<str>>) -> Self {
        Self { explanation: Some(explanation.into()), ..Self::without_moves(Outcome::Unsolvable) }
    }
}

impl From<SearchResult<(), String>> for Answer {
    fn from(result: SearchResult<(), String>) -> Self {
        Self {
            moves: result.moves,
            states: result.states as usize,
            ..Self::without_moves(result.outcome)
        }
    }
}
