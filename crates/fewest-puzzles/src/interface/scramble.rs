//! Scrambles of a known length: go far from the goal, solve, and play part of the solution.

use std::ops::RangeInclusive;

use fewest::{Budget, Outcome, Puzzle, Search};

use super::design::STATES_TO_SOLVE;
use super::{Position, Request, Requirements};
use crate::rng::Rng;

/// A space with no more states than this is listed whole, so that its farthest states can be chosen.
const STATES_TO_LIST: usize = 200_000;
const LONGEST_WALK: u32 = 1000;

impl Position {
    /// Tries once to make a position with the same pieces and goal, whose shortest solution has one
    /// of `lengths`. The same `seed` and `index` give the same result on any machine.
    pub fn scramble(
        &self,
        seed: u64,
        index: u64,
        lengths: &RangeInclusive<u32>,
        budget: &Budget,
    ) -> Option<Self> {
        // Stream `index` made the position that is scrambled, so this takes another.
        let rng = &mut Rng::new(seed, !index);
        let requirements = Requirements::new(lengths.clone());
        let wanted = requirements.random_length(rng)?;
        let mut far = self.clone();
        far.inner.walk_randomly(wanted.min(LONGEST_WALK), rng, budget);
        // If the solution can differ between runs, playing part of it would make the result differ too.
        if !self.inner.has_repeatable_solutions() {
            return far.meets(&requirements, budget).then_some(far);
        }
        let budget = budget.clone().max_states(STATES_TO_SOLVE);
        let answer = far.solve(&Request { budget, ..Request::default() });
        let Outcome::Solved(length) = answer.outcome else { return None };
        let spare = length.saturating_sub(wanted) as usize;
        (length >= *lengths.start()).then(|| far.after(&answer.moves[..spare]))
    }
}

/// A state that is likely to be `distance` or more from `start`.
pub(crate) fn random_walk<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    distance: u32,
    rng: &mut Rng,
    budget: &Budget,
) -> P::State {
    // A random walk seldom reaches the farthest states of a small or crowded puzzle, so one try in
    // three chooses among the last states of a breadth-first search.
    if rng.below(3) == 0 {
        let (mut seen, mut memory) = (Vec::new(), budget.reservation());
        let mut search = Search::new().budget(budget.without_work_limits());
        let is_too_many = |state: &P::State| {
            seen.push(state.clone());
            seen.len() > STATES_TO_LIST || memory.grow_to(2 * size_of_val(&seen[..])).is_err()
        };
        if search.bfs(puzzle, [start.clone()], is_too_many).outcome() == Outcome::Unsolvable {
            let farthest = seen.len().unbounded_shr(4 * rng.below(5) as u32).max(1);
            return seen.swap_remove(seen.len() - 1 - rng.below(farthest));
        }
    }
    let (mut before, mut state, mut choices) = (start.clone(), start, Vec::new());
    let most_extra = rng.below(2 * distance as usize + 2);
    for _ in 0..distance as usize + rng.below(most_extra + 1) {
        if budget.check().is_err() {
            break;
        }
        puzzle.moves(&state, |_, next| choices.extend((next != before).then_some(next)));
        let next = match choices.len() {
            0 => before,
            count => choices.swap_remove(rng.below(count)),
        };
        before = std::mem::replace(&mut state, next);
        choices.clear();
    }
    state
}
