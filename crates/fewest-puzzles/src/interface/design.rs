//! New positions that meet a designer's requirements.

use std::ops::RangeInclusive;

use fewest::{Budget, Outcome, Reason};

use super::{Position, Request};
use crate::rng::Rng;

/// How far above its start a range with no end is sampled.
const OPEN_RANGE: u32 = 30;
/// A candidate that takes a search more states than this is passed over. A limit on time would make
/// the output depend on the machine.
pub(super) const STATES_TO_SOLVE: u64 = 30_000_000;

/// What a new position has to be like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The lengths that its shortest solution may have.
    pub lengths: RangeInclusive<u32>,
    /// Whether it must have just one shortest solution.
    pub is_unique: bool,
    /// For blocks, whether taking away any piece or new wall must make the solution shorter.
    pub is_minimal: bool,
    /// For blocks, whether it must have the pieces and the walls of the position that it is made from.
    pub keeps_pieces: bool,
    /// For blocks that may change their pieces, the most cells that may become walls.
    pub walls: usize,
}

impl Requirements {
    /// Asks only for a length, and for the same pieces.
    pub fn new(lengths: RangeInclusive<u32>) -> Self {
        Self { lengths, is_unique: false, is_minimal: false, keeps_pieces: true, walls: 0 }
    }

    /// One of the lengths, to aim at. There is none if the range is empty.
    pub(crate) fn random_length(&self, rng: &mut Rng) -> Option<u32> {
        let (least, most) = (*self.lengths.start(), *self.lengths.end());
        let most = if most == u32::MAX { least.saturating_add(OPEN_RANGE) } else { most };
        Some(least + rng.below(most.checked_sub(least)? as usize + 1) as u32)
    }
}

/// What a position implements if its pieces can be added, removed and rearranged.
pub(crate) trait Designer {
    /// Searches among other boards for a position that meets the requirements.
    fn anneal(&self, wanted: &Requirements, rng: &mut Rng, budget: &Budget) -> Option<Position>;

    /// The pieces without any one of which the shortest solution still has `length` moves.
    fn spare_pieces(&self, length: u32, budget: &Budget) -> Result<Vec<String>, Reason>;
}

impl Position {
    /// Whether [`design`](Self::design) can change the pieces, which only blocks allow.
    pub fn can_change_pieces(&self) -> bool {
        self.inner.designer().is_some()
    }

    /// Tries once to make a position from this one that meets the requirements. The same `seed` and
    /// `index` give the same result on any machine, unless the time of `budget` runs out.
    pub fn design(
        &self,
        seed: u64,
        index: u64,
        wanted: &Requirements,
        budget: &Budget,
    ) -> Option<Self> {
        // Scrambles take turns with annealing, since they work on a board that is too large for that.
        let scrambles = wanted.keeps_pieces && index.is_multiple_of(2);
        let made = match self.inner.designer().filter(|_| !scrambles) {
            Some(designer) => designer.anneal(wanted, &mut Rng::new(seed, !index), budget)?,
            None => self.scramble(seed, index, &wanted.lengths, budget)?,
        };
        let made = made.with_heuristics(&self.heuristics);
        let has_only_lengths = !wanted.is_unique && !wanted.is_minimal;
        (has_only_lengths || made.meets(wanted, budget)).then_some(made)
    }

    /// Whether searches of up to 30 million states, within `budget`, prove that this position meets the requirements.
    pub fn meets(&self, wanted: &Requirements, budget: &Budget) -> bool {
        let budget = &budget.clone().max_states(STATES_TO_SOLVE);
        let request = Request {
            budget: budget.clone().max_moves(*wanted.lengths.end()),
            ..Request::default()
        };
        let outcome = self.solve(&request).outcome;
        let Outcome::Solved(length) = outcome else { return false };
        let is_unique =
            || self.shortest_solutions(outcome, 0, budget).is_ok_and(|all| all.count() == "1");
        let spare_pieces = || self.inner.designer()?.spare_pieces(length, budget).ok();
        wanted.lengths.contains(&length)
            && (!wanted.is_unique || is_unique())
            && (!wanted.is_minimal || spare_pieces().is_some_and(|spare| spare.is_empty()))
    }

    /// A position with the same pieces and goal, drawn uniformly from all those that can be solved.
    /// Only tiles offer this.
    pub fn shuffled(&self, seed: u64, index: u64) -> Option<Self> {
        Some(self.inner.shuffled(&mut Rng::new(seed, index))?.with_heuristics(&self.heuristics))
    }
}
