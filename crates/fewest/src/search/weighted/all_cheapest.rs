//! The searches that find every cheapest solution.
//!
//! A best-first search goes on until f exceeds the cost of the first solution, and notes each path
//! that ties with the best one to its state. Following parents and ties back from the goals then finds
//! the states that lie on a cheapest solution, and only those are expanded again, for their edges.

use super::WeightedSearch;
use super::best_first::BestFirst;
use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::cost::{Arithmetic, Cost};
use crate::outcome::{GaveUp, Reason};
use crate::puzzle::direction::Forward;
use crate::puzzle::weighted::{CostHeuristic, Weighted};
use crate::search::solutions::Solutions;
use crate::store::vectors::{reserve, zeroed};
use crate::store::{Index, List, Storage};

/// All the cheapest solutions of `P`, or why the search for them stopped.
type AllCheapest<State, C> = Result<Solutions<State, C>, GaveUp<C>>;

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Finds every cheapest path from one of `starts` to a state that `is_goal`, by Dijkstra's
    /// algorithm. See [`all_cheapest`](crate::all_cheapest) for an example.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn all_cheapest(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> AllCheapest<P::State, P::Cost> {
        self.metered(|meter| {
            cheapest_paths::<P, S>(puzzle, starts, |_| Cost::ZERO, is_goal, &self.budget, meter)
                .map_err(|reason| meter.gave_up(reason))
        })
    }

    /// The same by A*, which skips the states that the puzzle's heuristic rules out.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn all_cheapest_by_a_star(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> AllCheapest<P::State, P::Cost>
    where
        P: CostHeuristic,
    {
        let heuristic = |state: &P::State| puzzle.cost_bound(state);
        self.metered(|meter| {
            cheapest_paths::<P, S>(puzzle, starts, heuristic, is_goal, &self.budget, meter)
                .map_err(|reason| meter.gave_up(reason))
        })
    }
}

pub(crate) fn cheapest_paths<P: Weighted, S: Storage<P>>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    mut heuristic: impl FnMut(&P::State) -> P::Cost,
    mut is_goal: impl FnMut(&P::State) -> bool,
    budget: &Budget,
    meter: &mut CostMeter<P::Cost>,
) -> Result<Solutions<P::State, P::Cost>, Reason> {
    let mut search = BestFirst::<P, S, _>::new(budget);
    search.ties = Some(Vec::new());
    search.add_roots(puzzle, starts, &mut heuristic, meter)?;
    let root_count = search.nodes.len();
    let mut goals: Vec<usize> = Vec::new();
    while let Some(f) = search.least_f()?
        && goals.first().is_none_or(|&goal| f <= search.nodes[goal].cost)
    {
        meter.raise_bound(f)?;
        let stop_at = |_, _: &S::Entry, state: &P::State, _| is_goal(state);
        goals.extend(search.expand_batch::<Forward>(puzzle, &mut heuristic, stop_at, meter)?);
    }
    let mut solutions = Solutions::new(budget);
    let Some(&first_goal) = goals.first() else {
        return meter.conclude_exhausted(search.has_overflowed(puzzle)).map(|()| solutions);
    };
    let on_solutions = positions_on_solutions(puzzle, &mut search, &goals)?;
    goals.sort_unstable();
    meter.work.reset_count();

    // A state's number in the graph is its index in `on_solutions`, so the starts come first.
    let BestFirst { states, nodes, .. } = &search;
    let mut numbers = Vec::new();
    zeroed(&mut numbers, nodes.len())?;
    for (number, &position) in (1..).zip(&on_solutions) {
        numbers[position as usize] = number;
    }
    let mut successors = Vec::new();
    // The moves are listed a second time here, so this checks that each state still follows its parent.
    let mut follows_parent = Vec::new();
    zeroed(&mut follows_parent, nodes.len())?;
    for position in on_solutions.iter().map(|&position| position as usize) {
        meter.work.tick(1)?;
        let state = S::decode(puzzle, &states.entries()[position]);
        if goals.binary_search(&position).is_err() {
            puzzle.weighted_successors(&state, |next, cost| {
                if let Some(next) = states.look_up(puzzle, &S::encode(puzzle, next))
                    && next != position
                    && nodes[position].cost.plus(cost) == Some(nodes[next].cost)
                {
                    follows_parent[next] |= nodes[next].parent() == Some(position);
                    successors.extend(u32::checked_sub(numbers[next], 1));
                }
            });
            if successors.is_empty() {
                return Err(Reason::MovesChanged);
            }
        }
        solutions.add_state(puzzle, state, &mut successors)?;
    }
    let start_count = on_solutions.partition_point(|&position| (position as usize) < root_count);
    if !on_solutions[start_count..].iter().all(|&position| follows_parent[position as usize]) {
        return Err(Reason::MovesChanged);
    }
    solutions.finish(0..start_count, nodes[first_goal].cost);
    meter.work.check_cancelled().map(|()| solutions)
}

/// The positions of the states from which cheapest paths lead to `goals`, in rising order.
fn positions_on_solutions<P: Weighted, S: Storage<P>>(
    puzzle: &P,
    search: &mut BestFirst<P, S, P::Cost>,
    goals: &[usize],
) -> Result<Vec<u32>, Reason> {
    let len = search.nodes.len();
    let tie_count = search.ties.as_ref().map_or(0, Vec::len);
    u32::try_from(tie_count).map_err(|_| Reason::Memory)?;
    let scratch_bytes = len * (size_of::<u32>() + size_of::<bool>()) + tie_count * size_of::<u32>();
    search.reservation.grow_to(search.bytes_with(puzzle, 0) + scratch_bytes)?;
    // The ties of a state form a linked list. A link is one more than an index, and 0 ends the list.
    // To save memory, each tie's link is stored over its position, which is no longer needed.
    let mut ties = search.ties.take().unwrap_or_default();
    let mut first_ties = Vec::new();
    zeroed(&mut first_ties, len)?;
    ties.retain(|(position, tie)| tie.cost == search.nodes[*position as usize].cost);
    for (link, (position, _)) in (1..).zip(&mut ties) {
        *position = std::mem::replace(&mut first_ties[*position as usize], link);
    }

    let mut is_found = Vec::new();
    zeroed(&mut is_found, len)?;
    let mut found = Vec::new();
    let mut stack = goals.to_vec();
    while let Some(position) = stack.pop() {
        if std::mem::replace(&mut is_found[position], true) {
            continue;
        }
        reserve(&mut found, 1)?;
        found.push(position as u32);
        stack.extend(search.nodes[position].parent());
        let mut link = first_ties[position];
        while link != 0 {
            let (next_link, tie) = ties[link as usize - 1];
            stack.extend(tie.parent());
            link = next_link;
        }
    }
    found.sort_unstable();
    Ok(found)
}
