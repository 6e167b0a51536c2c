//! A finished search, ready to be asked about.

use crate::ends::{Ends, Found, Verdict};
use crate::side::Forward;
use crate::{ByState, Meter, Outcome, Puzzle, Solution, Stats, Storage};

/// The result of a search. It borrows the search's tables, so that the moves and the statistics
/// cost nothing until they are asked for.
#[must_use]
pub struct Report<'a, P: Puzzle, S: Storage<P> = ByState> {
    puzzle: &'a P,
    ends: &'a Ends<P, S>,
    found: Option<Found<P, S>>,
    outcome: Outcome,
}

impl<'a, P: Puzzle, S: Storage<P>> Report<'a, P, S> {
    pub(crate) fn new(
        puzzle: &'a P,
        ends: &'a Ends<P, S>,
        verdict: Verdict<P, S>,
        meter: &Meter,
    ) -> Self {
        let outcome = match &verdict {
            Ok(Some(found)) => {
                let backward = found.backward.map_or(0, |(at, _)| ends.backward.depth_of(at));
                Outcome::Solved(ends.forward.depth_of(found.forward) + backward)
            }
            Ok(None) => Outcome::Unsolvable,
            Err(reason) => Outcome::gave_up(*reason, meter.lower_bound()),
        };
        Self { puzzle, ends, found: verdict.unwrap_or(None), outcome }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// A shortest solution, if the search found one.
    ///
    /// # Panics
    /// If the puzzle now gives other moves than it did, or gave a predecessor that is not one.
    pub fn solution(&self) -> Option<Solution<P::State, P::Move>> {
        let found = self.found.as_ref()?;
        let mut states = self.ends.forward.trace::<Forward>(self.puzzle, found.forward);
        states.reverse();
        if let Some((position, trace)) = found.backward {
            states.extend(trace(&self.ends.backward, self.puzzle, position).into_iter().skip(1));
        }
        let move_between = |[from, to]: &[P::State; 2]| {
            let mut between = None;
            self.puzzle.moves(from, |step, next| {
                if between.is_none() && next == *to {
                    between = Some(step);
                }
            });
            between.expect("each predecessor of a state has a move to it")
        };
        let moves = states.array_windows().map(move_between).collect();
        Some(Solution { states, moves })
    }

    /// The number of states stored, on both sides.
    pub fn states(&self) -> usize {
        self.ends.forward.entries().len() + self.ends.backward.entries().len()
    }

    /// The layers of each side, where they met, and their memory.
    pub fn stats(&self) -> Stats {
        let Ends { forward, backward } = self.ends;
        Stats {
            forward: forward.layer_sizes(),
            backward: backward.layer_sizes(),
            meeting: self.found.as_ref().and_then(|found| {
                Some((forward.depth_of(found.forward), backward.depth_of(found.backward?.0)))
            }),
            bytes: forward.bytes(self.puzzle) + backward.bytes(self.puzzle),
        }
    }
}
