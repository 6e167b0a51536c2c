//! Testing that a puzzle keeps the contracts that concern the costs of its moves.

use super::Reversible;
use super::check::{Check, Checked, require};
use super::direction::{Backward, Forward};
use super::symmetry::Symmetric;
use super::weighted::{CostHeuristic, Weighted, least_cost};

impl<P: Weighted> Check<'_, P> {
    /// Checks that [`Weighted::weighted_successors`] lists the moves, each with its
    /// [`cost`](Weighted::cost). Of several moves between two states, it compares the cheapest.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn costs(&self) -> Checked<P> {
        self.states().iter().try_for_each(|state| {
            let mut moves = Vec::new();
            self.puzzle.moves(state, |step, next| {
                moves.push((self.puzzle.cost(state, &step, &next), next));
            });
            // The cheapest move to each state comes last, and so is the one that the map keeps.
            moves.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
            let expected = moves.into_iter().map(|(cost, next)| (next, cost)).collect();
            let agrees = self.cheapest_edges::<Forward>(state, |next| next) == expected;
            require(agrees, "the weighted successors of a state are not its moves", &[state])
        })
    }

    /// Checks that [`Weighted::weighted_predecessors`] lists the predecessors, each with the cost of
    /// its cheapest move to the state.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn predecessor_costs(&self) -> Checked<P>
    where
        P: Reversible,
    {
        for state in self.states() {
            let given = self.cheapest_edges::<Backward>(state, |earlier| earlier);
            let mut candidates: Vec<_> = given.keys().cloned().collect();
            self.puzzle.predecessors(state, |earlier| candidates.push(earlier));
            for earlier in &candidates {
                let cost = least_cost(self.puzzle, earlier, |next| next == state);
                let cause = "the move from the first state to the second has another cost backward";
                require(given.get(earlier) == cost.as_ref(), cause, &[earlier, state])?;
            }
        }
        Ok(())
    }

    /// Like [`admissibility`](Self::admissibility), for the heuristic of a weighted search.
    ///
    /// # Errors
    /// The first flaw, with the states of the solution; or that the sample has no solution.
    pub fn cost_admissibility(&self, is_goal: impl FnMut(&P::State) -> bool) -> Checked<P>
    where
        P: CostHeuristic,
    {
        self.never_overestimates::<Forward>(|state| self.puzzle.cost_bound(state), is_goal)
    }

    /// Checks that the moves of each state cost the same as those of its canonical one.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn cost_symmetry(&self) -> Checked<P>
    where
        P: Symmetric,
    {
        let edges =
            |state| self.cheapest_edges::<Forward>(&state, |next| self.puzzle.canonical(next));
        self.states().iter().try_for_each(|state| {
            let image = self.puzzle.canonical(state.clone());
            let cause = "a state and its canonical one have moves of different costs";
            require(edges(state.clone()) == edges(image.clone()), cause, &[state, &image])
        })
    }
}
