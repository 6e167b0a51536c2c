//! The three ways in which a search can end, and the limits that can stop it.

use std::fmt;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GaveUp<C = u32> {
    /// The limit that was reached.
    pub reason: Reason,
    /// No solution has fewer moves than this or, in a weighted search, costs less.
    pub lower_bound: C,
}

impl<C: fmt::Display> fmt::Display for GaveUp<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, with a lower bound of {}", self.reason, self.lower_bound)
    }
}

impl<C: fmt::Debug + fmt::Display> std::error::Error for GaveUp<C> {}

impl<C> From<GaveUp<C>> for Reason {
    fn from(gave_up: GaveUp<C>) -> Self {
        gave_up.reason
    }
}

/// What stopped a search. Most often it is a limit of its [`Budget`](crate::Budget).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// Any solution costs more than was allowed.
    MaxCost,
    /// A sum of costs was too great for their type, and the answer depends on it.
    Overflow,
    /// The puzzle was asked about a state again, to recover a path, and gave other moves.
    MovesChanged,
    /// An abstract state of a pattern database was packed into a key, and unpacked as another state.
    LossyKey,
    /// The method does not try every sequence of moves, so it proves nothing about those that it left out.
    Incomplete,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MaxMoves => "the limit on moves was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::States => "the limit on states was reached",
            Self::Width => "the beam left states out",
            Self::MaxCost => "the limit on cost was reached",
            Self::Overflow => "a sum of costs overflowed; a wider integer type is needed",
            Self::MovesChanged => {
                "the moves changed: the successors of a state must be the same each time, \
                 and must agree with its predecessors"
            }
            Self::LossyKey => "the key of an abstract state does not unpack to that state",
            Self::Incomplete => "the search was not exhaustive",
            Self::Interrupted => "the search was interrupted",
        })
    }
}

impl std::error::Error for Reason {}

/// Why a search whose closure can fail has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryError<E, C = u32> {
    /// The closure returned this error.
    Failed(E),
    /// The search stopped for a reason of its own.
    GaveUp(GaveUp<C>),
}

impl<E: fmt::Display, C: fmt::Display> fmt::Display for TryError<E, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(error) => error.fmt(f),
            Self::GaveUp(gave_up) => gave_up.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display, C: fmt::Debug + fmt::Display> std::error::Error
    for TryError<E, C>
{
}

/// The result of a search that counts moves. It owns its data, unlike a [`Report`](crate::Report).
///
/// [`IdaStar`](crate::IdaStar) fills in only `moves`, and `census::shortest` only `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SearchResult<State = (), Move = u8> {
    /// How the search ended.
    pub outcome: Outcome,
    /// The moves of the solution. It is empty if none was found.
    pub moves: Vec<Move>,
    /// The states of the solution, from its start. It is empty if none was found.
    pub path: Vec<State>,
    /// The number of states that the search stored or, for IDA*, that it handled in all its iterations.
    pub states: u64,
}

/// The result of a [`WeightedSearch`](crate::WeightedSearch). It owns its data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WeightedResult<State, Move, C> {
    /// The least cost of a solution, or `Ok(None)` if it is proved that there is no solution.
    pub outcome: Result<Option<C>, GaveUp<C>>,
    /// The moves of a cheapest solution. It is empty if none was found.
    pub moves: Vec<Move>,
    /// The states of that solution, from its start. It is empty if none was found.
    pub path: Vec<State>,
    /// The number of states that the search expanded, with its starts counted once more.
    pub states: u64,
}
