//! A finished search, ready to be asked about.

use std::fmt;

use crate::ends::{Ends, Found, Verdict};
use crate::tree::Tree;
use crate::{ByState, Meter, Outcome, Puzzle, Reason, Solution, Stats, Storage};

/// The result of a search. It borrows the search's tables, so that the moves and the statistics
/// cost nothing until they are asked for.
#[must_use]
pub struct Report<'a, P: Puzzle, S: Storage<P> = ByState> {
    puzzle: &'a P,
    tables: Tables<'a, P, S>,
    outcome: Outcome,
}

impl<P: Puzzle, S: Storage<P>> fmt::Debug for Report<'_, P, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut report = f.debug_struct("Report");
        report
            .field("outcome", &self.outcome)
            .field("states", &self.states())
            .finish_non_exhaustive()
    }
}

/// The tables that were searched, and where in them a solution was found.
enum Tables<'a, P: Puzzle, S: Storage<P>> {
    Layers(&'a Ends<P, S>, Option<Found<P, S>>),
    Tree(&'a Tree<P, S>, Option<usize>),
}

fn outcome<T>(
    verdict: &Result<Option<T>, Reason>,
    meter: &Meter,
    length: impl FnOnce(&T) -> u32,
) -> Outcome {
    match verdict {
        Ok(Some(found)) => Outcome::Solved(length(found)),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::gave_up(*reason, meter.lower_bound()),
    }
}

impl<'a, P: Puzzle, S: Storage<P>> Report<'a, P, S> {
    pub(crate) fn of_layers(
        puzzle: &'a P,
        ends: &'a Ends<P, S>,
        verdict: Verdict<P, S>,
        meter: &Meter,
    ) -> Self {
        let outcome = outcome(&verdict, meter, |found| {
            let (forward, backward) = ends.depths(found);
            forward + backward.unwrap_or(0)
        });
        Self { puzzle, tables: Tables::Layers(ends, verdict.unwrap_or(None)), outcome }
    }

    pub(crate) fn of_tree(
        puzzle: &'a P,
        tree: &'a Tree<P, S>,
        verdict: Result<Option<usize>, Reason>,
        meter: &Meter,
    ) -> Self {
        let outcome = outcome(&verdict, meter, |&goal| tree.depth_of(goal));
        Self { puzzle, tables: Tables::Tree(tree, verdict.unwrap_or(None)), outcome }
    }

    /// The same report from a search that left states out.
    pub(crate) fn unproved(self, meter: &Meter) -> Self {
        Self { outcome: Outcome::gave_up(Reason::Width, meter.lower_bound()), ..self }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The states of the [`solution`](Self::solution), which saves asking for its moves.
    ///
    /// # Panics
    /// If the puzzle now gives other moves than it did.
    pub fn path(&self) -> Option<Vec<P::State>> {
        Some(match &self.tables {
            Tables::Layers(ends, found) => ends.trace(self.puzzle, found.as_ref()?),
            Tables::Tree(tree, goal) => tree.trace(self.puzzle, (*goal)?),
        })
    }

    /// The solution found, if any. It is a shortest one if the outcome is [`Outcome::Solved`].
    ///
    /// # Panics
    /// If the puzzle now gives other moves than it did, or gave a predecessor that is not one.
    pub fn solution(&self) -> Option<Solution<P::State, P::Move>> {
        Some(Solution::along(self.puzzle, self.path()?))
    }

    /// The number of states stored, on both sides.
    pub fn states(&self) -> usize {
        match self.tables {
            Tables::Layers(ends, _) => ends.forward.entries().len() + ends.backward.entries().len(),
            Tables::Tree(tree, _) => tree.entries().len(),
        }
    }

    /// The layers of each side, where they met, and their memory.
    pub fn stats(&self) -> Stats {
        match &self.tables {
            Tables::Layers(ends, found) => Stats {
                forward: ends.forward.layer_sizes(),
                backward: ends.backward.layer_sizes(),
                meeting: found.as_ref().and_then(|found| {
                    let (forward, backward) = ends.depths(found);
                    Some((forward, backward?))
                }),
                bytes: ends.forward.bytes(self.puzzle) + ends.backward.bytes(self.puzzle),
            },
            Tables::Tree(tree, _) => Stats {
                forward: tree.layer_sizes(),
                bytes: tree.bytes(self.puzzle, 0),
                ..Stats::default()
            },
        }
    }
}
