//! Giving any puzzle costs or a heuristic from a closure, while it keeps its other abilities.

use super::weighted::{CostHeuristic, Weighted};
use super::{Dense, Heuristic, Packed, Puzzle, Reversible};
use crate::cost::Cost;

/// Makes `puzzle` [`Weighted`]. `cost` is given a state, one of its moves, and the state that the
/// move leads to.
///
/// ```
/// let doubling = fewest::from_fn(|&n: &u32| [("add one", n + 1), ("double", n * 2)]);
/// let priced = fewest::with_costs(&doubling, |_, &step, _| if step == "double" { 4_u32 } else { 1 });
/// let found = fewest::WeightedSearch::new().dijkstra(&priced, [3], |&n| n == 10);
/// assert_eq!((found.outcome, found.path), (Ok(Some(6)), vec![3, 4, 5, 10]));
/// ```
pub fn with_costs<P, C, F>(puzzle: &P, cost: F) -> WithCosts<'_, P, F>
where
    P: Puzzle,
    C: Cost,
    F: Fn(&P::State, &P::Move, &P::State) -> C,
{
    WithCosts { puzzle, cost }
}

/// Gives `puzzle` an admissible heuristic. The result is a [`Heuristic`] if `estimate` gives a `u32`
/// number of moves, and a [`CostHeuristic`] if it gives one of the puzzle's costs.
///
/// ```
/// let line = fewest::from_fn(|&n: &i32| [("on", n + 3), ("back", n - 1)]);
/// let guided = fewest::with_heuristic(&line, |n| n.abs_diff(20).div_ceil(3));
/// let mut search = fewest::Search::new();
/// assert_eq!(search.a_star(&guided, [0], |&n| n == 20).outcome().length(), Some(8));
/// ```
pub fn with_heuristic<P, C, F>(puzzle: &P, estimate: F) -> WithHeuristic<'_, P, F>
where
    P: Puzzle,
    F: Fn(&P::State) -> C,
{
    WithHeuristic { puzzle, estimate }
}

/// The puzzle that [`with_costs`] returns.
pub struct WithCosts<'a, P, F> {
    puzzle: &'a P,
    cost: F,
}

/// The puzzle that [`with_heuristic`] returns.
pub struct WithHeuristic<'a, P, F> {
    puzzle: &'a P,
    estimate: F,
}

impl<P: Puzzle, C: Cost, F: Fn(&P::State, &P::Move, &P::State) -> C> Weighted
    for WithCosts<'_, P, F>
{
    type Cost = C;

    #[inline]
    fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> C {
        (self.cost)(from, step, to)
    }
}

impl<P: Weighted, F> Weighted for WithHeuristic<'_, P, F> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> P::Cost {
        self.puzzle.cost(from, step, to)
    }

    #[inline]
    fn weighted_successors(&self, state: &P::State, visit: impl FnMut(P::State, P::Cost)) {
        self.puzzle.weighted_successors(state, visit);
    }
}

impl<P: Puzzle, F: Fn(&P::State) -> u32> Heuristic for WithHeuristic<'_, P, F> {
    #[inline]
    fn lower_bound(&self, state: &P::State) -> u32 {
        (self.estimate)(state)
    }
}

impl<P: Weighted, F: Fn(&P::State) -> P::Cost> CostHeuristic for WithHeuristic<'_, P, F> {
    #[inline]
    fn cost_bound(&self, state: &P::State) -> P::Cost {
        (self.estimate)(state)
    }
}

/// Gives an adapter the moves, predecessors, keys and ranks of the puzzle inside it.
macro_rules! forward_abilities {
    ($adapter:ident) => {
        impl<P: Puzzle, F> Puzzle for $adapter<'_, P, F> {
            type State = P::State;
            type Move = P::Move;

            #[inline]
            fn moves(&self, state: &P::State, visit: impl FnMut(P::Move, P::State)) {
                self.puzzle.moves(state, visit);
            }

            fn heap_bytes(&self, state: &P::State) -> usize {
                self.puzzle.heap_bytes(state)
            }

            fn representative(&self, state: P::State) -> P::State {
                self.puzzle.representative(state)
            }
        }

        impl<P: Reversible, F> Reversible for $adapter<'_, P, F> {
            #[inline]
            fn predecessors(&self, state: &P::State, visit: impl FnMut(P::State)) {
                self.puzzle.predecessors(state, visit);
            }
        }

        impl<P: Packed, F> Packed for $adapter<'_, P, F> {
            type Key = P::Key;

            fn pack(&self, state: &P::State) -> P::Key {
                self.puzzle.pack(state)
            }

            fn unpack(&self, key: P::Key) -> P::State {
                self.puzzle.unpack(key)
            }
        }

        impl<P: Dense, F> Dense for $adapter<'_, P, F> {
            fn rank_count(&self) -> usize {
                self.puzzle.rank_count()
            }

            fn rank(&self, key: P::Key) -> usize {
                self.puzzle.rank(key)
            }
        }
    };
}

forward_abilities!(WithCosts);
forward_abilities!(WithHeuristic);
