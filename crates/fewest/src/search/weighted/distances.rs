//! The distance map: the cost of a cheapest path to every state that can be reached.

use std::fmt;
use std::hash::Hash;

use super::WeightedSearch;
use super::best_first::{BestFirst, CostNode, ancestors};
use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::budget::memory::Reservation;
use crate::cost::Cost;
use crate::outcome::{GaveUp, Reason};
use crate::puzzle::direction::{Backward, Edges, Forward, UnitCost};
use crate::puzzle::weighted::Weighted;
use crate::puzzle::{Puzzle, Reversible};
use crate::search::Search;
use crate::store::hash_table::HashTable;
use crate::store::{Index, List, Storage};

/// The cost of a cheapest path to each state within some radius, and such a path. See
/// [`distances`](crate::distances) for an example.
///
/// It holds what its search stores, so the map of a packed or dense search is a map of
/// [keys](crate::Packed::pack).
pub struct DistanceMap<State, C = u32> {
    states: HashTable<State>,
    /// The node at each position. Those that are not closed lie beyond the radius.
    nodes: Vec<CostNode<C>>,
    len: usize,
    is_complete: bool,
    /// Whether the roots are goals, so that paths lead to them.
    is_backward: bool,
    _reservation: Reservation,
}

impl<State: Eq + Hash, C: Cost> DistanceMap<State, C> {
    /// The cost of a cheapest path to `state`, or `None` if there is none within the radius.
    pub fn cost(&self, state: &State) -> Option<C> {
        Some(self.nodes[self.position(state)?].cost)
    }

    /// The states of a cheapest path from a start to `state`. In a map of the distances
    /// [to the goals](WeightedSearch::distances_to), the path leads from `state` to a goal.
    pub fn path(&self, state: &State) -> Option<Vec<State>>
    where
        State: Clone,
    {
        let positions = ancestors(&self.nodes, self.position(state)?);
        let mut path: Vec<_> = positions.map(|at| self.states.entries()[at].clone()).collect();
        if !self.is_backward {
            path.reverse();
        }
        Some(path)
    }

    /// Each state and its cost, in the order that the states were first reached. The starts are
    /// included.
    pub fn iter(&self) -> impl Iterator<Item = (&State, C)> {
        let all = self.states.entries().iter().zip(&self.nodes);
        all.filter(|(_, node)| node.is_closed()).map(|(state, node)| (state, node.cost))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no states, which means that there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether every state that can be reached is here, with none beyond the radius.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn position(&self, state: &State) -> Option<usize> {
        self.states.get(state).filter(|&position| self.nodes[position].is_closed())
    }

    /// Runs Dijkstra's algorithm from `roots` until no state within the meter's limit is open.
    pub(crate) fn build<P: Puzzle, S: Storage<P, Entry = State>, E: Edges<P, Cost = C>>(
        puzzle: &P,
        roots: impl IntoIterator<Item = P::State>,
        budget: &Budget,
        meter: &mut CostMeter<C>,
    ) -> Result<Self, GaveUp<C>> {
        let mut search = BestFirst::<P, S, C>::new(budget);
        let no_heuristic = &mut |_: &P::State| C::ZERO;
        let searched = (search.add_roots(puzzle, roots, no_heuristic, meter))
            .and_then(|()| search.find_goal::<E>(puzzle, no_heuristic, |_| false, meter));
        let is_complete = match searched {
            Ok(_) => true,
            Err(Reason::MaxCost | Reason::MaxMoves) => false,
            Err(reason) => return Err(meter.gave_up(reason)),
        };
        Ok(Self {
            states: search.states.into_hash_table().map_err(|reason| meter.gave_up(reason))?,
            len: search.nodes.iter().filter(|node| node.is_closed()).count(),
            nodes: search.nodes,
            is_complete,
            is_backward: false,
            _reservation: search.reservation,
        })
    }
}

impl<State: Eq + Hash + fmt::Debug, C: Cost> fmt::Debug for DistanceMap<State, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A distance map, or why the search for it stopped.
type Mapped<State, C> = Result<DistanceMap<State, C>, GaveUp<C>>;

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// The cost of reaching each state from `starts`, as far as [`max_cost`](Self::max_cost).
    ///
    /// # Errors
    /// When some other limit is reached first, or the cost of a state overflows.
    pub fn distances(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Mapped<S::Entry, P::Cost> {
        self.metered(|meter| {
            DistanceMap::build::<P, S, Forward>(puzzle, starts, &self.budget, meter)
        })
    }

    /// The cost of reaching one of `goals` from each state, as far as [`max_cost`](Self::max_cost).
    ///
    /// # Errors
    /// When some other limit is reached first, or the cost of a state overflows.
    pub fn distances_to(
        &self,
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Mapped<S::Entry, P::Cost>
    where
        P: Reversible,
    {
        let map = self.metered(|meter| {
            DistanceMap::build::<P, S, Backward>(puzzle, goals, &self.budget, meter)
        });
        Ok(DistanceMap { is_backward: true, ..map? })
    }
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// The number of moves from `starts` to each state, as far as [`Budget::max_moves`].
    ///
    /// ```
    /// use fewest::{Budget, Search};
    ///
    /// let doubling = fewest::from_fn(|&n: &u32| [((), n + 1), ((), n * 2)]);
    /// let map = Search::new().budget(Budget::new().max_moves(3)).distances(&doubling, [1])?;
    /// assert_eq!((map.len(), map.cost(&8), map.cost(&7)), (7, Some(3), None));
    /// # Ok::<(), fewest::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// When some other limit is reached first.
    pub fn distances(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Mapped<S::Entry, u32> {
        self.metered(|meter| {
            DistanceMap::build::<P, S, UnitCost>(puzzle, starts, &self.budget, meter)
        })
    }
}
