//! The searches that find every shortest solution.

use crate::side::Side;
use crate::{Bounded, GaveUp, Outcome, Puzzle, Reversible, Search, Solutions, Storage};

type All<P> = Result<Solutions<<P as Puzzle>::State>, GaveUp>;

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Every shortest way from one of `starts` to a state that `is_goal`.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn all_shortest(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> All<P> {
        let starts: Vec<_> = starts.into_iter().collect();
        let outcome = self.bfs(puzzle, starts.clone(), &mut is_goal).outcome();
        self.collect(puzzle, starts, outcome, |_, state, left| left > 0 || is_goal(state))
    }

    /// `fits` is also given the backward side of the search that found `outcome`.
    fn collect(
        &mut self,
        puzzle: &P,
        starts: Vec<P::State>,
        outcome: Outcome,
        mut fits: impl FnMut(&mut Side<P, S>, &P::State, u32) -> bool,
    ) -> All<P> {
        let none = Solutions::none(&self.budget);
        let length = match outcome {
            Outcome::Solved(length) => length,
            Outcome::Unsolvable => return Ok(none),
            Outcome::GaveUp(gave_up) => return Err(gave_up),
        };
        let (ends, mut meter) = (&mut self.ends, self.budget.meter());
        let fits = |state: &P::State, left| fits(&mut ends.backward, state, left);
        none.collect(puzzle, &mut ends.forward, &mut meter, starts, length, fits)
            .map_err(|reason| GaveUp { reason, lower_bound: length })
    }
}

impl<P: Bounded, S: Storage<P>> Search<P, S> {
    /// Like [`all_shortest`](Self::all_shortest), when another search has proved that the fewest
    /// moves are `length`. It passes over the states that the puzzle's bound rules out.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn all_of_length(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
        length: u32,
    ) -> All<P> {
        self.clear();
        self.collect(
            puzzle,
            starts.into_iter().collect(),
            Outcome::Solved(length),
            |_, at, left| puzzle.lower_bound(at) <= left && (left > 0 || is_goal(at)),
        )
    }
}

impl<P: Reversible, S: Storage<P>> Search<P, S> {
    /// Like [`all_shortest`](Self::all_shortest), searching from both ends.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn all_between(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
    ) -> All<P> {
        let starts: Vec<_> = starts.into_iter().collect();
        let outcome = self.bidirectional(puzzle, starts.clone(), goals).outcome();
        self.collect(puzzle, starts, outcome, |near_goals, state, left| {
            // The last layer may be unfinished, unless it is the goals themselves.
            left >= near_goals.depth().max(1) || {
                let position = near_goals.position(puzzle, &S::encode(puzzle, state.clone()));
                position.is_some_and(|position| near_goals.depth_of(position) <= left)
            }
        })
    }
}
