//! Bidirectional Dijkstra search. It always expands the direction with the shorter open list.
//!
//! Each state that is closed is looked up in the other direction, and the cheapest such meeting is
//! kept. That is a cheapest solution once it costs no more than the least costs in the two open lists
//! together, because any cheaper path would have a move from a state that is closed forward to one
//! that is closed backward.

use super::best_first::BestFirst;
use super::{Cheapest, WeightedSearch};
use crate::budget::cost_meter::CostMeter;
use crate::cost::{Arithmetic, Cost};
use crate::outcome::WeightedResult;
use crate::puzzle::Reversible;
use crate::puzzle::direction::{Backward, Forward};
use crate::puzzle::weighted::Weighted;
use crate::store::{Index, Storage};

/// A state that both directions have reached: its position in each, and the cost of the whole path.
#[derive(Clone, Copy)]
struct Meeting<C> {
    ahead: usize,
    behind: usize,
    cost: C,
}

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Searches by Dijkstra's algorithm forward from `starts` and backward from `goals`, until the
    /// cheapest path between them is known.
    ///
    /// ```
    /// let steps = fewest::from_fn(|&n: &i32| [(5_u32, n + 7), (1, n - 2)])
    ///     .with_predecessors(|&n| [n - 7, n + 2]);
    /// let priced = fewest::with_costs(&steps, |_, &price, _| price);
    /// let found = fewest::WeightedSearch::new().bidirectional(&priced, [0], [1]);
    /// assert_eq!(found.outcome, Ok(Some(8)));
    /// ```
    pub fn bidirectional(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
    ) -> WeightedResult<P::State, P::Move, P::Cost>
    where
        P: Reversible,
    {
        self.run(puzzle, |meter| self.meet(puzzle, starts, goals, meter))
    }

    fn meet(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
        meter: &mut CostMeter<P::Cost>,
    ) -> Cheapest<P::State, P::Cost>
    where
        P: Reversible,
    {
        let no_heuristic = &mut |_: &P::State| P::Cost::ZERO;
        let mut forward = BestFirst::<P, S, _>::new(&self.budget);
        let mut backward = BestFirst::<P, S, _>::new(&self.budget);
        forward.add_roots(puzzle, starts, no_heuristic, meter)?;
        backward.add_roots(puzzle, goals, no_heuristic, meter)?;
        let mut best: Option<Meeting<P::Cost>> = None;
        let mut has_overflowed = false;
        while let (Some(least_ahead), Some(least_behind)) =
            (forward.least_f()?, backward.least_f()?)
        {
            let bound = least_ahead.plus(least_behind).unwrap_or(Cost::MAX);
            if best.is_some_and(|best| best.cost <= bound) {
                break;
            }
            meter.raise_bound(bound)?;
            let mut offer = |ahead, behind, cost: Option<P::Cost>| match cost {
                Some(cost) if best.is_some_and(|best| best.cost <= cost) => {}
                Some(cost) => best = Some(Meeting { ahead, behind, cost }),
                None => has_overflowed = true,
            };
            if forward.open_len() <= backward.open_len() {
                let look_behind = |ahead, entry: &S::Entry, _: &P::State, cost: P::Cost| {
                    if let Some(behind) = backward.states.look_up(puzzle, entry) {
                        offer(ahead, behind, cost.plus(backward.nodes[behind].cost));
                    }
                    false
                };
                forward.expand_batch::<Forward>(puzzle, no_heuristic, look_behind, meter)?;
            } else {
                let look_ahead = |behind, entry: &S::Entry, _: &P::State, cost: P::Cost| {
                    if let Some(ahead) = forward.states.look_up(puzzle, entry) {
                        offer(ahead, behind, cost.plus(forward.nodes[ahead].cost));
                    }
                    false
                };
                backward.expand_batch::<Backward>(puzzle, no_heuristic, look_ahead, meter)?;
            }
        }
        let Some(Meeting { ahead, behind, cost }) = best else {
            // A direction that still has open states counts as incomplete too.
            has_overflowed |= forward.has_overflowed(puzzle) && backward.has_overflowed(puzzle);
            return meter.conclude_exhausted(has_overflowed).map(|()| None);
        };
        meter.raise_bound(cost)?;
        let mut path = forward.path_to(puzzle, ahead);
        path.extend(backward.path_to(puzzle, behind).into_iter().rev().skip(1));
        Ok(Some((path, cost)))
    }
}
