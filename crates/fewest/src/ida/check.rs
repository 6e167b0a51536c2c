//! Testing that a puzzle's moves in place are the same as its ordinary moves.

use std::collections::{HashMap, HashSet};

use super::Incremental;
use crate::puzzle::Puzzle;
use crate::puzzle::check::{Check, Checked, require};
use crate::puzzle::direction::UnitCost;
use crate::store::ones;

impl<P: Puzzle> Check<'_, P> {
    /// Checks that `incremental` has the puzzle's moves and goals, and that its heuristic is admissible,
    /// both for a new cursor and for one that a move has updated. `cursor_of` and `state_of` convert
    /// between the two forms. The sample must be as for [`admissibility`](Self::admissibility).
    ///
    /// # Errors
    /// The first flaw found.
    pub fn incremental<I: Incremental>(
        &self,
        incremental: &I,
        cursor_of: impl Fn(&P::State) -> I::Cursor,
        state_of: impl Fn(&I::Cursor) -> P::State,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Checked<P> {
        let mut highest = HashMap::new();
        let mut inspect = |cursor: &mut I::Cursor| {
            let estimate = incremental.bound(cursor);
            let state = state_of(cursor);
            let agrees = estimate > 0 || incremental.is_goal(cursor) == is_goal(&state);
            require(agrees, "only one of a state and its cursor is a goal", &[&state])?;
            let known = highest.entry(state.clone()).or_insert(0);
            *known = estimate.max(*known);
            Ok(state)
        };
        for state in self.states() {
            let mut cursor = cursor_of(state);
            let back = inspect(&mut cursor)?;
            require(back == *state, "the first state's cursor gives the second", &[state, &back])?;
            let mut reached = HashSet::new();
            for step in ones(incremental.legal(&cursor).into()) {
                let mut next = cursor.clone();
                incremental.make(&mut next, step as u8);
                reached.insert(inspect(&mut next)?);
            }
            let agrees = reached == self.successors(state).into_iter().collect();
            require(agrees, "a state and its cursor have different moves", &[state])?;
        }
        self.never_overestimates::<UnitCost>(|state| highest[state], is_goal)
    }
}
