//! The result of a search that stores its states.

use std::fmt;

use super::tables::{Found, Searched, Tables};
use crate::budget::meter::Meter;
use crate::outcome::{GaveUp, Outcome, Reason, SearchResult};
use crate::puzzle::Puzzle;
use crate::puzzle::direction::Forward;
use crate::puzzle::solution::{Solution, expect_same_moves};
use crate::store::{ByState, Storage};

/// The result of a [`Search`](crate::Search). It borrows the search's tables, so that the moves and
/// the statistics cost nothing until they are asked for. [`to_result`](Self::to_result) gives a
/// result that borrows nothing.
#[must_use]
pub struct Report<'a, P: Puzzle, S: Storage<P> = ByState> {
    puzzle: &'a P,
    tables: &'a Tables<P, S>,
    found: Option<Found<P, S>>,
    pub(super) outcome: Outcome,
}

/// The work that a search did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// The number of states found at each distance from the starts. The last layer may be unfinished.
    pub forward: Vec<usize>,
    /// The same for the distances to the goals. It is empty unless the search was bidirectional.
    pub backward: Vec<usize>,
    /// The depths, forward and backward, at which the two directions met.
    pub meeting: Option<(u32, u32)>,
    /// The memory in use at the end.
    pub bytes: usize,
}

impl<P: Puzzle, S: Storage<P>> fmt::Debug for Report<'_, P, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("outcome", &self.outcome)
            .field("states", &self.states())
            .finish_non_exhaustive()
    }
}

impl<'a, P: Puzzle, S: Storage<P>> Report<'a, P, S> {
    #[inline]
    pub(super) fn new(
        puzzle: &'a P,
        tables: &'a Tables<P, S>,
        searched: Searched<P, S>,
        meter: &Meter,
    ) -> Self {
        let length = |found: &Found<P, S>| match *found {
            Found::Forward(goal) => tables.forward.depth_of(goal),
            Found::Meeting(ahead, behind, _) => {
                tables.forward.depth_of(ahead) + tables.backward.depth_of(behind)
            }
            Found::Node(goal) => tables.nodes.depth_of(goal),
            Found::Path(ref path) => path.len() as u32 - 1,
        };
        let outcome = meter.outcome(match &searched {
            Ok(found) => Ok(found.as_ref().map(length)),
            Err(reason) => Err(*reason),
        });
        Self { puzzle, tables, found: searched.unwrap_or(None), outcome }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The states of the [`solution`](Self::solution), without the work of finding its moves.
    ///
    /// # Panics
    /// If the puzzle gives other moves than it did during the search.
    pub fn path(&self) -> Option<Vec<P::State>> {
        Some(expect_same_moves(self.trace(self.found.as_ref()?)))
    }

    /// The solution found, if any. It is a shortest one if the outcome is [`Outcome::Solved`].
    ///
    /// # Panics
    /// If the puzzle gives other moves than it did during the search, or gave a predecessor that is
    /// not one.
    pub fn solution(&self) -> Option<Solution<P::State, P::Move>> {
        Some(expect_same_moves(Solution::along(self.puzzle, self.path()?)))
    }

    /// The outcome and the solution, in a result that owns its data. Where [`solution`](Self::solution)
    /// would panic, this gives up for [`Reason::MovesChanged`].
    ///
    /// ```
    /// fn solve(goal: u32) -> fewest::SearchResult<u32, &'static str> {
    ///     let doubling = fewest::from_fn(|&n: &u32| [("add one", n + 1), ("double", n * 2)]);
    ///     fewest::Search::new().bfs(&doubling, [3], |&n| n == goal).to_result()
    /// }
    /// assert_eq!(solve(7).moves, ["double", "add one"]);
    /// ```
    pub fn to_result(&self) -> SearchResult<P::State, P::Move> {
        let path = self.found.as_ref().map(|found| self.trace(found)).transpose();
        let gave_up = |reason| GaveUp { reason, lower_bound: 0 };
        let result = SearchResult::along(self.puzzle, path, self.states() as u64, gave_up);
        match result.outcome {
            Outcome::GaveUp(_) => result,
            _ => SearchResult { outcome: self.outcome, ..result },
        }
    }

    fn trace(&self, found: &Found<P, S>) -> Result<Vec<P::State>, Reason> {
        let mut path = match *found {
            Found::Forward(last) | Found::Meeting(last, ..) => {
                self.tables.forward.trace::<Forward>(self.puzzle, last)?
            }
            Found::Node(goal) => self.tables.nodes.trace(self.puzzle, goal),
            Found::Path(ref path) => return Ok(path.clone()),
        };
        path.reverse();
        if let Found::Meeting(_, behind, trace) = *found {
            path.extend(trace(&self.tables.backward, self.puzzle, behind)?.into_iter().skip(1));
        }
        Ok(path)
    }

    /// The number of states stored, in both directions.
    pub fn states(&self) -> usize {
        let Tables { forward, backward, nodes, sharded, .. } = self.tables;
        if let Some(stats) = sharded {
            return stats.forward.iter().chain(&stats.backward).sum();
        }
        forward.entries().len() + backward.entries().len() + nodes.entries().len()
    }

    /// The sizes of the layers in each direction, where the directions met, and the memory used.
    pub fn stats(&self) -> Stats {
        let Tables { forward, backward, nodes, sharded, .. } = self.tables;
        if let Some(stats) = sharded {
            return stats.clone();
        }
        if !nodes.entries().is_empty() {
            let bytes = nodes.bytes_with(self.puzzle, 0);
            return Stats { forward: nodes.layer_sizes(), bytes, ..Stats::default() };
        }
        let mut meeting = None;
        if let Some(Found::Meeting(ahead, behind, _)) = self.found {
            meeting = Some((forward.depth_of(ahead), backward.depth_of(behind)));
        }
        let bytes = forward.bytes(self.puzzle) + backward.bytes(self.puzzle);
        let [forward, backward] = [forward, backward]
            .map(|layers| layers.layer_sizes().filter(|&size| size > 0).collect());
        Stats { forward, backward, meeting, bytes }
    }
}
