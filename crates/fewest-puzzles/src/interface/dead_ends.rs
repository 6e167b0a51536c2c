//! Counting the dead ends of a puzzle whose moves cannot be undone.

use std::collections::HashSet;

use fewest::{Budget, Outcome, Puzzle, Reason, Search};
use foldhash::fast::FixedState;

/// A state is in a list and may be in a hash set, each of which can be three times too large while it grows.
const COPIES_OF_A_STATE: usize = 6;

/// The number of states that can be reached from `start`, and from which no goal can be.
pub(crate) fn count_dead_ends<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    budget: &Budget,
) -> Result<u64, Reason> {
    let (mut meter, mut memory) = (budget.meter(), budget.reservation());
    let (mut undecided, mut bytes) = (Vec::new(), 0);
    let mut reserved = Ok(());
    // The search is shown each state as a possible goal, and is stopped if there is no room for it.
    let list = |state: &P::State| {
        bytes += COPIES_OF_A_STATE * size_of::<P::State>() + puzzle.heap_bytes(state);
        reserved = memory.grow_to(bytes);
        undecided.push(state.clone());
        reserved.is_err()
    };
    let outcome = Search::new().budget(budget.clone()).bfs(puzzle, [start], list).outcome();
    reserved?;
    if let Outcome::GaveUp(gave_up) = outcome {
        return Err(gave_up.reason);
    }
    // Most moves lead to a deeper layer, so a pass from the deepest decides nearly every state.
    undecided.reverse();
    let mut solvable = HashSet::with_hasher(FixedState::default());
    loop {
        let solvable_before = solvable.len();
        for state in std::mem::take(&mut undecided) {
            meter.tick(1)?;
            let mut is_solvable = is_goal(&state);
            puzzle.moves(&state, |_, next| is_solvable = is_solvable || solvable.contains(&next));
            if is_solvable {
                solvable.insert(state);
            } else {
                undecided.push(state);
            }
        }
        if solvable.len() == solvable_before {
            return Ok(undecided.len() as u64);
        }
    }
}
