//! The searches that find the cheapest solution when moves have costs. Each algorithm has a file,
//! which adds its methods to [`WeightedSearch`].

pub(crate) mod a_star;
pub(crate) mod all_cheapest;
pub(crate) mod best_first;
mod bidirectional;
pub(crate) mod distances;
pub(crate) mod radix_heap;

use std::marker::PhantomData;

use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::outcome::{Reason, WeightedResult};
use crate::puzzle::solution::Solution;
use crate::puzzle::weighted::Weighted;
use crate::puzzle::{Dense, Packed};
use crate::store::{ByKey, ByRank, ByState, Storage};

/// The limits of a search for the cheapest solution of a [`Weighted`] puzzle, and its way of storing
/// states. Its methods are the search algorithms, and their results own their data.
///
/// ```
/// use fewest::{Puzzle, Reason, Weighted, WeightedSearch};
///
/// /// Pays a sum in the lightest coins. A state is what is left to pay.
/// struct Coins;
///
/// impl Puzzle for Coins {
///     type State = u32;
///     /// A coin's value, and its weight in grams.
///     type Move = (u32, u64);
///     fn moves(&self, &left: &u32, mut visit: impl FnMut((u32, u64), u32)) {
///         for coin in [(10, 9), (5, 3), (1, 2)].into_iter().filter(|coin| coin.0 <= left) {
///             visit(coin, left - coin.0);
///         }
///     }
/// }
///
/// impl Weighted for Coins {
///     type Cost = u64;
///     fn cost(&self, _: &u32, &(_, grams): &(u32, u64), _: &u32) -> u64 { grams }
/// }
///
/// let found = WeightedSearch::new().dijkstra(&Coins, [11], |&left| left == 0);
/// assert_eq!((found.outcome, found.moves.len()), (Ok(Some(8)), 3));
///
/// let found = WeightedSearch::new().max_cost(7).dijkstra(&Coins, [11], |&left| left == 0);
/// let gave_up = found.outcome.unwrap_err();
/// assert_eq!((gave_up.reason, gave_up.lower_bound), (Reason::MaxCost, 8));
/// ```
#[must_use]
pub struct WeightedSearch<P: Weighted, S: Storage<P> = ByState> {
    pub(crate) budget: Budget,
    max_cost: Option<P::Cost>,
    storage: PhantomData<fn() -> S>,
}

/// How a search ended: with a path and its cost, with no states left (`Ok(None)`), or at a limit.
pub(crate) type Cheapest<State, C> = Result<Option<(Vec<State>, C)>, Reason>;

impl<P: Weighted> WeightedSearch<P> {
    /// A search that stores whole states in a hash table.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Weighted + Packed> WeightedSearch<P, ByKey> {
    /// A search that stores packed keys in a hash table.
    pub fn packed() -> Self {
        Self::default()
    }
}

impl<P: Weighted + Dense> WeightedSearch<P, ByRank> {
    /// A search that finds keys through an array, with four bytes for each rank. It suits searches
    /// that visit more than about a tenth of the ranks.
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<P: Weighted, S: Storage<P>> Default for WeightedSearch<P, S> {
    fn default() -> Self {
        Self { budget: Budget::new(), max_cost: None, storage: PhantomData }
    }
}

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Sets the limits for each search that follows. A limit on moves is taken as a limit on cost.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Gives up once every solution is known to cost more than `cost`. For a
    /// [distance map](Self::distances), this is the radius.
    pub fn max_cost(self, cost: P::Cost) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// Calls `algorithm` with a meter whose clock starts now.
    pub(crate) fn metered<T>(&self, algorithm: impl FnOnce(&mut CostMeter<P::Cost>) -> T) -> T {
        let _permit = self.budget.threads.permit_for_caller();
        algorithm(&mut CostMeter::new(&self.budget, self.max_cost))
    }

    /// Runs an `algorithm` that finds one path, and recovers the moves along it.
    pub(crate) fn run(
        &self,
        puzzle: &P,
        algorithm: impl FnOnce(&mut CostMeter<P::Cost>) -> Cheapest<P::State, P::Cost>,
    ) -> WeightedResult<P::State, P::Move, P::Cost> {
        self.metered(|meter| {
            let (mut path, mut moves) = (Vec::new(), Vec::new());
            let outcome = algorithm(meter).and_then(|found| {
                let Some((states, cost)) = found else { return Ok(None) };
                let move_cost = |from: &_, step: &_, to: &_| puzzle.cost(from, step, to);
                let solution = Solution::cheapest_along(puzzle, states, move_cost)?;
                path = solution.states;
                moves = solution.moves;
                Ok(Some(cost))
            });
            let outcome = outcome.map_err(|reason| meter.gave_up(reason));
            WeightedResult { outcome, moves, path, states: meter.work.states() }
        })
    }
}
