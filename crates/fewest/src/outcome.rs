//! What a search finds out.

use std::fmt;

use crate::Puzzle;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution has this many moves, and none has fewer.
    Solved(u32),
    /// No sequence of moves, however long, reaches a goal.
    Unsolvable,
    /// A limit was reached first.
    GaveUp(GaveUp),
}

impl Outcome {
    /// The fewest moves, if the search found them.
    pub fn length(self) -> Option<u32> {
        match self {
            Self::Solved(length) => Some(length),
            Self::Unsolvable | Self::GaveUp(_) => None,
        }
    }

    /// The outcome of a search that stopped for `reason`, having ruled out every solution of
    /// fewer than `lower_bound` moves.
    pub fn gave_up(reason: Reason, lower_bound: u32) -> Self {
        Self::GaveUp(GaveUp { reason, lower_bound })
    }
}

/// Why a search stopped early, and what it had proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// The limit that was reached.
    pub reason: Reason,
    /// No solution has fewer moves than this.
    pub lower_bound: u32,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, with a lower bound of {}", self.reason, self.lower_bound)
    }
}

impl std::error::Error for GaveUp {}

impl From<GaveUp> for Reason {
    fn from(gave_up: GaveUp) -> Self {
        gave_up.reason
    }
}

/// A limit of a [`Budget`](crate::Budget).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Any solution has more moves than were allowed.
    MaxMoves,
    /// The time ran out.
    Time,
    /// The next step needed more memory than was allowed, or than the machine had.
    Memory,
    /// The search was cancelled.
    Interrupted,
    /// As many states were handled as were allowed.
    States,
    /// A beam search left states out.
    Width,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MaxMoves => "the limit on moves was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::States => "the limit on states was reached",
            Self::Width => "the beam left states out",
            Self::Interrupted => "the search was interrupted",
        })
    }
}

impl std::error::Error for Reason {}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<State, Move> {
    /// The start, then the state after each move.
    pub states: Vec<State>,
    /// `moves[i]` leads from `states[i]` to `states[i + 1]`.
    pub moves: Vec<Move>,
}

impl<State: Eq, Move> Solution<State, Move> {
    pub(crate) fn along(
        puzzle: &impl Puzzle<State = State, Move = Move>,
        states: Vec<State>,
    ) -> Self {
        let move_between = |[from, to]: &[State; 2]| {
            let mut between = None;
            puzzle.moves(from, |step, next| {
                if between.is_none() && next == *to {
                    between = Some(step);
                }
            });
            between.expect("each predecessor of a state has a move to it")
        };
        Self { moves: states.array_windows().map(move_between).collect(), states }
    }
}

/// The work that a search did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The states found at each distance from the starts. The last layer may be unfinished.
    pub forward: Vec<usize>,
    /// The same for the goals; empty unless the search ran from both ends.
    pub backward: Vec<usize>,
    /// The depths, forward and backward, at which the two sides met.
    pub meeting: Option<(u32, u32)>,
    /// The memory in use at the end.
    pub bytes: usize,
}
