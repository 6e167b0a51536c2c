//! Dijkstra's algorithm and A*, to the cheapest goal.

use super::best_first::BestFirst;
use super::{Cheapest, WeightedSearch};
use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::cost::Cost;
use crate::outcome::WeightedResult;
use crate::puzzle::direction::Forward;
use crate::puzzle::weighted::{CostHeuristic, Weighted};
use crate::store::Storage;

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Searches by Dijkstra's algorithm for the cheapest path from `starts` to a state that `is_goal`.
    pub fn dijkstra(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> WeightedResult<P::State, P::Move, P::Cost> {
        self.run(puzzle, |meter| {
            cheapest_path::<P, S>(puzzle, starts, |_| Cost::ZERO, is_goal, &self.budget, meter)
        })
    }

    /// The same by A*, which skips the states that the puzzle's heuristic rules out.
    pub fn a_star(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> WeightedResult<P::State, P::Move, P::Cost>
    where
        P: CostHeuristic,
    {
        let heuristic = |state: &P::State| puzzle.cost_bound(state);
        self.run(puzzle, |meter| {
            cheapest_path::<P, S>(puzzle, starts, heuristic, is_goal, &self.budget, meter)
        })
    }
}

pub(crate) fn cheapest_path<P: Weighted, S: Storage<P>>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    mut heuristic: impl FnMut(&P::State) -> P::Cost,
    is_goal: impl FnMut(&P::State) -> bool,
    budget: &Budget,
    meter: &mut CostMeter<P::Cost>,
) -> Cheapest<P::State, P::Cost> {
    let mut search = BestFirst::<P, S, _>::new(budget);
    search.add_roots(puzzle, starts, &mut heuristic, meter)?;
    let goal = search.find_goal::<Forward>(puzzle, &mut heuristic, is_goal, meter)?;
    Ok(goal.map(|goal| (search.path_to(puzzle, goal), search.nodes[goal].cost)))
}
