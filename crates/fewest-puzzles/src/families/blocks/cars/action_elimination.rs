//! Action elimination (Nakhost and Müller 2010), which shortens a solution. It leaves out one move,
//! and each later move that is then illegal. If the rest still reach the goal, they are the new solution.

use fewest::Puzzle;

use super::space::{CarMove, CarSpace};

pub(super) fn shorten<const WORDS: usize>(
    space: &CarSpace<WORDS>,
    mut solution: Vec<CarMove>,
) -> Vec<CarMove> {
    while let Some(shorter) = (0..solution.len()).find_map(|nth| without(space, &solution, nth)) {
        solution = shorter;
    }
    solution
}

/// The moves that remain legal without move number `left_out`, if they reach the goal.
fn without<const WORDS: usize>(
    space: &CarSpace<WORDS>,
    solution: &[CarMove],
    left_out: usize,
) -> Option<Vec<CarMove>> {
    let (mut state, mut kept) = (space.start, Vec::new());
    for &step in solution[..left_out].iter().chain(&solution[left_out + 1..]) {
        let mut is_legal = false;
        space.moves(&state, |legal, _| is_legal |= legal == step);
        if is_legal {
            state = state.after(step);
            kept.push(step);
        }
    }
    space.is_goal(&state).then_some(kept)
}
