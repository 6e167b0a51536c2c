//! Searches in one call, from closures. Their arguments are in the order of the `pathfinding` crate's.
//!
//! They have no limit but the machine's memory. Each makes a puzzle of its closures, and runs the same
//! code as the method of `Search` or `WeightedSearch` that has its name.

pub(crate) mod fallible;

use std::hash::Hash;

use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::cost::Cost;
use crate::ida::plain::iterative_deepening;
use crate::outcome::{GaveUp, Reason};
use crate::puzzle::closure::{from_fn_mut, from_weighted_fn};
use crate::puzzle::direction::Forward;
use crate::search::bfs_layers::BfsLayers;
use crate::search::solutions::Solutions;
use crate::search::weighted::a_star::cheapest_path;
use crate::search::weighted::all_cheapest::cheapest_paths;
use crate::search::weighted::distances::DistanceMap;
use crate::store::ByState;

/// The states of a shortest path from `start` to a state that `is_goal`, or `None` if it is proved
/// that there is no path. Of several shortest paths, it is the first in the order of the successors.
/// For named moves, limits or more speed, see [`Search`](crate::Search).
///
/// ```
/// let path = fewest::shortest(1, |&n| [n + 1, n * 2], |&n| n == 10)?;
/// assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first. Also when `successors`, which is asked about some states
/// again in order to recover the path, has [changed its answer](Reason::MovesChanged).
pub fn shortest<State: Clone + Eq + Hash, I: IntoIterator<Item = State>>(
    start: State,
    mut successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<Vec<State>>, GaveUp> {
    let puzzle = from_fn_mut(|state| successors(state).into_iter().map(|next| ((), next)));
    let budget = Budget::unshared();
    let mut meter = budget.meter();
    let mut layers = BfsLayers::<_, ByState>::new(&budget);
    let path =
        layers.find_goal(&puzzle, [start], is_goal, usize::MAX, &mut meter).and_then(|goal| {
            let Some(goal) = goal else { return Ok(None) };
            let mut path = layers.trace::<Forward>(&puzzle, goal)?;
            path.reverse();
            Ok(Some(path))
        });
    path.map_err(|reason| meter.gave_up(reason))
}

/// The states and the cost of a cheapest path from `start` to a state that `is_goal`, by Dijkstra's
/// algorithm. It is `None` if it is proved that there is no path.
///
/// `successors` lists each state that is one move away, with the [cost](Cost) of that move. It is
/// called at most once for each state. For named moves, limits or more speed, see
/// [`WeightedSearch`](crate::WeightedSearch).
///
/// ```
/// let found = fewest::dijkstra(3, |&n| [(n + 1, 1_u32), (n * 2, 4)], |&n| n == 10)?;
/// assert_eq!(found, Some((vec![3, 4, 5, 10], 6)));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first, or any path that there may be costs more than `C` can hold.
pub fn dijkstra<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<(Vec<State>, C)>, GaveUp<C>> {
    a_star(start, successors, |_| C::ZERO, is_goal)
}

/// Like [`dijkstra`], by A*, which is faster when it has a good `heuristic`.
///
/// The heuristic estimates the cost of reaching a goal from a state, and must never be too high. It
/// need not be consistent. It can give `C::MAX` to say that no goal can be reached from a state.
///
/// ```
/// let successors = |&(x, y): &(u32, u32)| [((x + 1, y), 2), ((x, y + 1), 3), ((x + 1, y + 1), 4)];
/// let heuristic = |&(x, y): &(u32, u32)| if x > 5 || y > 3 { u32::MAX } else { 2 * (5 - x) };
/// let (path, cost) = fewest::a_star((0, 0), successors, heuristic, |&at| at == (5, 3))?.unwrap();
/// assert_eq!((path.len(), cost), (6, 16));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// As for [`dijkstra`].
pub fn a_star<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    heuristic: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<(Vec<State>, C)>, GaveUp<C>> {
    let puzzle = from_weighted_fn(successors);
    unlimited(|budget, meter| {
        cheapest_path::<_, ByState>(&puzzle, [start], heuristic, is_goal, budget, meter)
    })
}

/// Like [`a_star`], by IDA*, which stores only the path that it is on. It suits a large space in which
/// few paths lead to the same state. Of several cheapest paths, it finds the first in the order of
/// the successors.
///
/// ```
/// let successors = |&n: &u32| [(n + 1, 1_u32), (n * 2, 4)];
/// let heuristic = |&n: &u32| if n > 10 { u32::MAX } else { u32::from(n < 10) };
/// assert_eq!(fewest::ida_star(3, successors, heuristic, |&n| n == 10)?, Some((vec![3, 4, 5, 10], 6)));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first. Also when it has found no goal, and some path that it has
/// tried costs more than `C` can hold.
pub fn ida_star<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    heuristic: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<(Vec<State>, C)>, GaveUp<C>> {
    let puzzle = from_weighted_fn(successors);
    unlimited(|budget, meter| {
        iterative_deepening::<_, Forward>(&puzzle, [start], heuristic, is_goal, budget, meter)
    })
}

/// Like [`a_star`], but it finds every cheapest path. The result can count them, and give the states
/// that lie on them, without listing them. If you have no heuristic, give `|_| 0`.
///
/// ```
/// let successors = |&(x, y): &(u8, u8)| [((x + 1, y), 2_u32), ((x, y + 1), 3)];
/// let all = fewest::all_cheapest((0, 0), successors, |_| 0, |&at| at == (30, 30))?;
/// assert_eq!((all.cost(), all.states().len()), (Some(150), 31 * 31));
/// assert_eq!(all.count(), Some(118_264_581_564_861_424));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// As for [`dijkstra`]. Also when `successors`, which is asked again about the states on the paths,
/// has [changed its answer](Reason::MovesChanged).
pub fn all_cheapest<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    heuristic: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Solutions<State, C>, GaveUp<C>> {
    let puzzle = from_weighted_fn(successors);
    unlimited(|budget, meter| {
        cheapest_paths::<_, ByState>(&puzzle, [start], heuristic, is_goal, budget, meter)
    })
}

/// The cost of every state that can be reached from `start`, with a cheapest path to each.
///
/// ```
/// let map = fewest::distances(1, |&n| [((n + 1) % 12, 1_u32), (n * 2 % 12, 2)])?;
/// assert_eq!((map.len(), map.cost(&10)), (12, Some(6)));
/// assert_eq!(map.path(&10), Some(vec![1, 2, 4, 5, 10]));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first, or some state costs more than `C` can hold.
pub fn distances<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
) -> Result<DistanceMap<State, C>, GaveUp<C>> {
    distance_map(start, successors, None)
}

/// Like [`distances`], for the states that cost at most `radius`.
///
/// ```
/// let map = fewest::distances_within(0, |&n| [(n + 1, 2_u32), (n - 1, 3)], 6)?;
/// assert_eq!((map.len(), map.cost(&-2), map.cost(&4)), (6, Some(6), None));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first.
pub fn distances_within<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    radius: C,
) -> Result<DistanceMap<State, C>, GaveUp<C>> {
    distance_map(start, successors, Some(radius))
}

/// Runs a weighted `search` with no limits.
#[inline]
fn unlimited<T, C: Cost>(
    search: impl FnOnce(&Budget, &mut CostMeter<C>) -> Result<T, Reason>,
) -> Result<T, GaveUp<C>> {
    let budget = Budget::unshared();
    let mut meter = CostMeter::new(&budget, None);
    search(&budget, &mut meter).map_err(|reason| meter.gave_up(reason))
}

fn distance_map<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    radius: Option<C>,
) -> Result<DistanceMap<State, C>, GaveUp<C>> {
    let puzzle = from_weighted_fn(successors);
    let budget = Budget::unshared();
    let meter = &mut CostMeter::new(&budget, radius);
    DistanceMap::build::<_, ByState, Forward>(&puzzle, [start], &budget, meter)
}
