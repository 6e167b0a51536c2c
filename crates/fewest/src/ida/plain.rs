//! IDA* for any puzzle that has moves and a heuristic, with or without costs, on one thread.
//!
//! No path is followed that repeats a state, so the search ends on any finite puzzle, and cycles of
//! free moves do no harm.
//!
//! When paths have many different costs, each new threshold may admit only a few more states, and the
//! total work would be quadratic. So when an iteration is less than twice as large as the one before,
//! the next threshold is set higher than it need be, and that iteration becomes a branch-and-bound
//! search. It is abandoned for a lower threshold if it grows too large, as in budgeted tree search
//! (Helmert, Lattimore, Lelis, Orseau and Sturtevant 2019).

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::budget::memory::Reservation;
use crate::cost::{Arithmetic, Cost};
use crate::outcome::{Reason, SearchResult, WeightedResult};
use crate::puzzle::direction::{Edges, Forward, UnitCost};
use crate::puzzle::weighted::{CostHeuristic, Weighted};
use crate::puzzle::{Heuristic, Puzzle};
use crate::search::Search;
use crate::search::weighted::{Cheapest, WeightedSearch};
use crate::store::Storage;

/// An iteration whose threshold was set high may be this many times as large as the one before.
const MAX_GROWTH: u64 = 8;
/// The number of counters that tell whether a state may be on the path.
const PATH_COUNTERS: usize = 1024;

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Searches by IDA* for the nearest state that `is_goal`, storing only the path that it is on. It
    /// finds the shortest solution that is first in the order of the starts, and then of the moves.
    ///
    /// [`IdaStar`](crate::IdaStar) is faster and uses several threads, but needs a further trait.
    ///
    /// ```
    /// let line = fewest::from_fn(|&n: &i32| [("on", n + 3), ("back", n - 1)]);
    /// let guided = fewest::with_heuristic(&line, |n| n.abs_diff(5).div_ceil(3));
    /// let found = fewest::Search::new().ida_star(&guided, [0], |&n| n == 5);
    /// assert_eq!(found.moves, ["on", "on", "back"]);
    /// ```
    pub fn ida_star(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> SearchResult<P::State, P::Move>
    where
        P: Heuristic,
    {
        let heuristic = |state: &P::State| puzzle.lower_bound(state);
        self.metered(|meter| {
            let budget = &self.budget;
            let found = iterative_deepening::<P, UnitCost>(
                puzzle, starts, heuristic, is_goal, budget, meter,
            );
            let path = found.map(|found| found.map(|(path, _)| path));
            SearchResult::along(puzzle, path, meter.work.states(), |reason| meter.gave_up(reason))
        })
    }
}

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Searches by IDA* for the cheapest path to a state that `is_goal`, storing only the path that it
    /// is on. It finds the cheapest solution that is first in the order of the starts, and then of
    /// the moves.
    pub fn ida_star(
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
            iterative_deepening::<P, Forward>(
                puzzle,
                starts,
                heuristic,
                is_goal,
                &self.budget,
                meter,
            )
        })
    }
}

pub(crate) fn iterative_deepening<P: Puzzle, E: Edges<P>>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    heuristic: impl FnMut(&P::State) -> E::Cost,
    is_goal: impl FnMut(&P::State) -> bool,
    budget: &Budget,
    meter: &mut CostMeter<E::Cost>,
) -> Cheapest<P::State, E::Cost> {
    let mut search = DepthFirst {
        puzzle,
        starts: starts.into_iter().map(|start| puzzle.representative(start)).collect(),
        heuristic,
        is_goal,
        reservation: budget.reservation(),
    };
    // How far the threshold is set above the lower bound.
    let mut excess: u128 = 0;
    let mut last_size = 0;
    loop {
        let threshold = E::Cost::saturate(meter.lower_bound().widen().saturating_add(excess));
        let max_size = if excess == 0 { u64::MAX } else { MAX_GROWTH * last_size };
        let Some(iteration) = search.iterate::<E>(threshold.min(meter.limit()), max_size, meter)?
        else {
            excess /= 2;
            continue;
        };
        if let Some((_, cost)) = iteration.best {
            return meter.raise_bound(cost).map(|()| iteration.best);
        }
        let Some(next_threshold) = iteration.next_threshold else {
            return meter.conclude_exhausted(iteration.has_overflowed).map(|()| None);
        };
        meter.raise_bound(next_threshold)?;
        if iteration.size < 2 * last_size {
            excess = excess.saturating_mul(2).saturating_add(1);
        }
        last_size = iteration.size;
    }
}

/// What all the iterations of one search share.
struct DepthFirst<'a, P: Puzzle, H, IsGoal> {
    puzzle: &'a P,
    starts: Vec<P::State>,
    heuristic: H,
    is_goal: IsGoal,
    reservation: Reservation,
}

/// One iteration: what it has still to expand, and what it has found.
struct Iteration<State, C> {
    threshold: C,
    /// The states within the threshold that are waiting, with the next one last.
    stack: Vec<Waiting<State, C>>,
    best: Option<(Vec<State>, C)>,
    /// The least f above the threshold.
    next_threshold: Option<C>,
    has_overflowed: bool,
    /// The number of states expanded.
    size: u64,
}

/// A state that is waiting to be expanded, with its costs and its number of moves from a start.
struct Waiting<State, C> {
    state: State,
    g: C,
    f: C,
    depth: usize,
}

impl<State, C: Cost> Iteration<State, C> {
    /// Puts a state on the stack if it is within the threshold. `g` is `None` if it overflowed.
    #[inline]
    fn offer(&mut self, state: State, g: Option<C>, estimate: C, depth: usize) {
        if estimate == C::MAX {
            return;
        }
        match g.zip(g.and_then(|g| g.plus(estimate))) {
            Some((g, f)) if f <= self.threshold => self.stack.push(Waiting { state, g, f, depth }),
            Some((_, f)) => self.next_threshold = Some(f.min(self.next_threshold.unwrap_or(f))),
            None => self.has_overflowed = true,
        }
    }
}

/// The states from a start to the one being expanded, with a quick test for whether one is among them.
struct Path<State> {
    states: Vec<State>,
    /// The counter that each state hashes to, and the number of states that hash to each counter.
    counters: Vec<u16>,
    counts: [u32; PATH_COUNTERS],
}

impl<State: Eq + std::hash::Hash> Path<State> {
    /// Cuts the path to `depth` states and adds `state`, unless that is one of them.
    #[inline]
    fn extend_at(&mut self, depth: usize, state: State) -> bool {
        self.states.truncate(depth);
        for counter in self.counters.drain(depth..) {
            self.counts[usize::from(counter) % PATH_COUNTERS] -= 1;
        }
        let counter = (FixedState::default().hash_one(&state) >> 32) as usize % PATH_COUNTERS;
        if self.counts[counter] > 0 && self.states.contains(&state) {
            return false;
        }
        self.counts[counter] += 1;
        self.counters.push(counter as u16);
        self.states.push(state);
        true
    }
}

impl<P, C, H, IsGoal> DepthFirst<'_, P, H, IsGoal>
where
    P: Puzzle,
    C: Cost,
    H: FnMut(&P::State) -> C,
    IsGoal: FnMut(&P::State) -> bool,
{
    /// Searches every path whose f is at most `threshold`. It gives `None` if that would expand more
    /// than `max_size` states.
    fn iterate<E: Edges<P, Cost = C>>(
        &mut self,
        threshold: C,
        max_size: u64,
        meter: &mut CostMeter<C>,
    ) -> Result<Option<Iteration<P::State, C>>, Reason> {
        let Self { puzzle, starts, heuristic, is_goal, reservation } = self;
        let mut iteration = Iteration {
            threshold,
            stack: Vec::new(),
            best: None,
            next_threshold: None,
            has_overflowed: false,
            size: 0,
        };
        for start in starts.iter().rev() {
            meter.work.poll(1)?;
            iteration.offer(start.clone(), Some(C::ZERO), heuristic(start), 0);
        }
        let mut path =
            Path { states: Vec::new(), counters: Vec::new(), counts: [0; PATH_COUNTERS] };
        while let Some(Waiting { state, g, f, depth }) = iteration.stack.pop() {
            let is_outdone = iteration.best.as_ref().is_some_and(|&(_, cost)| f >= cost);
            if is_outdone || !path.extend_at(depth, state) {
                continue;
            }
            let state = &path.states[depth];
            if is_goal(state) {
                iteration.best = Some((path.states.clone(), g));
                if g <= meter.lower_bound() {
                    break;
                }
                continue;
            }
            iteration.size += 1;
            if iteration.size > max_size {
                return Ok(None);
            }
            meter.work.tick(1)?;
            let state_bytes = size_of::<Waiting<P::State, C>>() + puzzle.heap_bytes(state);
            reservation.grow_to((iteration.stack.len() + depth) * state_bytes)?;
            let parent = depth.checked_sub(1).map(|above| &path.states[above]);
            let first_child = iteration.stack.len();
            E::edges(puzzle, state, |next, cost| {
                if parent != Some(&next) {
                    let estimate = heuristic(&next);
                    iteration.offer(next, g.plus(cost), estimate, depth + 1);
                }
            });
            iteration.stack[first_child..].reverse();
        }
        Ok(Some(iteration))
    }
}
