//! Moves that make progress toward the goal, for a position that is too hard to solve in time.

use fewest::{Budget, Puzzle, Search};

use super::Position;

const BEAM_WIDTH: usize = 250;
/// The search is run twice, and its first run gets one of this many parts of the time.
const PARTS_OF_TIME: u32 = 3;

impl Position {
    /// Moves that lead as near to the goal as a greedy search gets within `budget`, which should
    /// limit the time. Nothing is proved about them, and there are none if it got no nearer.
    ///
    /// In Gaps they sort as many cards as possible, and then redeal if a redeal is left.
    pub fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        self.inner.moves_toward_goal(&budget.clone().start_clock())
    }
}

/// The moves to the state of least `distance` that a beam search meets. A goal has the distance 0.
pub(crate) fn moves_to_nearest<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    distance: impl Fn(&P::State) -> u32,
    budget: &Budget,
) -> Vec<P::Move> {
    let beam = |budget: Budget, is_wanted: &mut dyn FnMut(&P::State) -> bool| {
        let mut search = Search::new().budget(budget);
        let report = search.beam(puzzle, [start.clone()], is_wanted, BEAM_WIDTH, &distance);
        report.solution().map(|solution| solution.moves)
    };
    let (mut nearest, mut least) = (start.clone(), distance(start));
    let to_goal = beam(budget.with_part_of_time(PARTS_OF_TIME), &mut |state| {
        let distance = distance(state);
        if distance < least {
            (nearest, least) = (state.clone(), distance);
        }
        distance == 0
    });
    // A search gives only the path to a goal, so it is repeated with the nearest state as its goal.
    to_goal.or_else(|| beam(budget.clone(), &mut |state| *state == nearest)).unwrap_or_default()
}
