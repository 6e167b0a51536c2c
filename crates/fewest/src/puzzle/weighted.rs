//! Puzzles whose moves have costs.

use super::{Puzzle, Reversible};
use crate::cost::Cost;

/// A puzzle whose moves have costs, for a [`WeightedSearch`](crate::WeightedSearch). Every other
/// search of the same puzzle still counts its moves.
#[diagnostic::on_unimplemented(
    message = "the moves of `{Self}` have no costs",
    label = "this needs a puzzle that implements `fewest::Weighted`",
    note = "`fewest::with_costs` adds costs from a closure; if every move costs one, use `Search`"
)]
pub trait Weighted: Puzzle {
    /// An unsigned integer type that can hold the cost of a whole solution.
    type Cost: Cost;

    /// The cost of the move `step`, which leads from `from` to `to`.
    fn cost(&self, from: &Self::State, step: &Self::Move, to: &Self::State) -> Self::Cost;

    /// Calls `visit` with the state that each move from `state` leads to, and the move's cost.
    /// Override this only for speed; [`Check::costs`](crate::Check::costs) tests that it still
    /// agrees with [`cost`](Self::cost).
    #[inline]
    fn weighted_successors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Self::Cost),
    ) {
        self.moves(state, |step, next| {
            let cost = self.cost(state, &step, &next);
            visit(next, cost);
        });
    }

    /// Calls `visit` with each state that has a move to `state`, and the cost of that move.
    ///
    /// The default finds each cost by listing the moves of the predecessor, so overriding it makes
    /// a backward search faster. [`Check::predecessor_costs`](crate::Check::predecessor_costs)
    /// tests the result.
    #[inline]
    fn weighted_predecessors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Self::Cost),
    ) where
        Self: Reversible,
    {
        self.predecessors(state, |earlier| {
            if let Some(cost) = least_cost(self, &earlier, |next| next == state) {
                visit(earlier, cost);
            }
        });
    }
}

/// A [`Weighted`] puzzle with an admissible heuristic: an estimate of the cost of reaching a goal
/// that is never too high.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic for its costs",
    label = "this needs a puzzle that implements `fewest::CostHeuristic`",
    note = "`fewest::with_heuristic` adds one from a closure, and `dijkstra` needs none"
)]
pub trait CostHeuristic: Weighted {
    /// A lower bound on the cost from `state` to a goal, or [`Cost::MAX`] if no goal can be reached.
    ///
    /// An estimate that is ever too high can give a solution that is not the cheapest;
    /// [`Check::cost_admissibility`](crate::Check::cost_admissibility) finds that mistake. The
    /// heuristic need not be consistent.
    fn cost_bound(&self, state: &Self::State) -> Self::Cost;
}

/// The cost of the cheapest move from `state` to a state that satisfies `is_wanted`.
#[inline]
pub(crate) fn least_cost<P: Weighted + ?Sized>(
    puzzle: &P,
    state: &P::State,
    is_wanted: impl Fn(&P::State) -> bool,
) -> Option<P::Cost> {
    let mut least = None;
    puzzle.weighted_successors(state, |next, cost| {
        if is_wanted(&next) && least.is_none_or(|least| cost < least) {
            least = Some(cost);
        }
    });
    least
}
