//! A solution, and how its moves are recovered from its states.

use super::Puzzle;

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<State, Move> {
    /// The start, then the state after each move.
    pub states: Vec<State>,
    /// `moves[i]` leads from `states[i]` to `states[i + 1]`.
    pub moves: Vec<Move>,
}

impl<State: Eq, Move> Solution<State, Move> {
    /// The solution that passes through `states`, by the first move that joins each pair.
    pub(crate) fn along(
        puzzle: &impl Puzzle<State = State, Move = Move>,
        states: Vec<State>,
    ) -> Self {
        let move_between = |[from, to]: &[State; 2]| {
            let found = find_move(puzzle, from, |next| next == to);
            found.expect("each predecessor of a state must have a move to it").0
        };
        Self { moves: states.array_windows().map(move_between).collect(), states }
    }
}

/// The first move from `state` whose result `is_wanted`, with that result.
pub(super) fn find_move<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    is_wanted: impl Fn(&P::State) -> bool,
) -> Option<(P::Move, P::State)> {
    let mut found = None;
    puzzle.moves(state, |step, next| {
        if found.is_none() && is_wanted(&next) {
            found = Some((step, next));
        }
    });
    found
}
