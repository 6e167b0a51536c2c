//! A model as a puzzle of the engine, whose states are keys.

use std::sync::OnceLock;

use fewest::{Budget, Cancel, CostHeuristic, Packed, Puzzle, Reversible, Weighted};

use super::Query;
use crate::compile::layout::Key;
use crate::compile::program::{Context, Edge, Program};
use crate::error::Error;

/// A function of a key, such as a heuristic.
pub(super) type OfKey<'a, T> = &'a (dyn Fn(&[u64]) -> T + Sync);

/// The state space of one instance, with whatever has been found to speed up its search.
pub(super) struct Space<'a, const WORDS: usize> {
    pub forward: &'a Program,
    /// The inverse moves, which a search from both ends needs.
    pub backward: Option<&'a Program>,
    /// An admissible heuristic, which is `u32::MAX` at a dead end.
    pub estimate: Option<OfKey<'a, u32>>,
    /// The indices of the moves that need to be tried, if not all of them do.
    pub moves_to_try: Option<OfKey<'a, Vec<u32>>>,
    context: Context<'a>,
    /// The instance's own goals, in rising order. If it has none, the model's goal holds.
    goals: Vec<Key<WORDS>>,
    /// The first error that the model has given, and the flag that then stops the search.
    error: OnceLock<Error>,
    stop: Cancel,
}

impl<'a, const WORDS: usize> Space<'a, WORDS> {
    pub fn new(query: &'a Query) -> Self {
        let forward = &query.solver.program;
        let mut goals: Vec<_> =
            query.instance.goals.iter().map(|it| forward.layout.pack(it)).collect();
        goals.sort_unstable();
        Self {
            forward,
            backward: None,
            estimate: None,
            moves_to_try: None,
            context: query.context(),
            goals,
            error: OnceLock::new(),
            stop: Cancel::new(),
        }
    }

    /// `budget`, made to stop at the first error.
    pub fn watch(&self, budget: Budget) -> Budget {
        budget.also_cancel(self.stop.clone())
    }

    /// The result of a search, unless the model gave an error during it.
    pub fn check<T>(&self, result: T) -> Result<T, Error> {
        self.error.get().map_or(Ok(result), |error| Err(error.clone()))
    }

    pub fn has_heuristic(&self) -> bool {
        self.estimate.is_some() || (self.goals.is_empty() && self.forward.model.heuristic.is_some())
    }

    #[inline]
    pub fn is_goal(&self, key: &Key<WORDS>) -> bool {
        if self.goals.is_empty() {
            self.or_stop(self.forward.is_goal(key, self.context))
        } else {
            self.goals.binary_search(key).is_ok()
        }
    }

    #[inline]
    fn or_stop<T: Default>(&self, result: Result<T, Error>) -> T {
        result.unwrap_or_else(|error| {
            self.error.get_or_init(|| error);
            self.stop.cancel();
            T::default()
        })
    }

    #[inline]
    fn each_predecessor(&self, key: &Key<WORDS>, visit: impl FnMut(Edge, Key<WORDS>)) {
        let backward = self.backward.expect("only a space with inverse moves is searched backward");
        self.or_stop(backward.successors(key, self.context, visit));
    }
}

impl<const WORDS: usize> Puzzle for Space<'_, WORDS> {
    type State = Key<WORDS>;
    type Move = Edge;

    #[inline]
    fn moves(&self, key: &Key<WORDS>, mut visit: impl FnMut(Edge, Key<WORDS>)) {
        let wanted = self.moves_to_try.map(|moves_to_try| moves_to_try(key));
        self.or_stop(self.forward.successors(key, self.context, |edge, next| {
            if wanted.as_ref().is_none_or(|wanted| wanted.contains(&edge.index)) {
                visit(edge, next);
            }
        }));
    }
}

impl<const WORDS: usize> Packed for Space<'_, WORDS> {
    type Key = Key<WORDS>;

    #[inline]
    fn pack(&self, key: &Key<WORDS>) -> Key<WORDS> {
        *key
    }

    #[inline]
    fn unpack(&self, key: Key<WORDS>) -> Key<WORDS> {
        key
    }
}

impl<const WORDS: usize> Reversible for Space<'_, WORDS> {
    #[inline]
    fn predecessors(&self, key: &Key<WORDS>, mut visit: impl FnMut(Key<WORDS>)) {
        self.each_predecessor(key, |_, earlier| visit(earlier));
    }
}

impl<const WORDS: usize> Weighted for Space<'_, WORDS> {
    type Cost = u32;

    #[inline]
    fn cost(&self, _: &Key<WORDS>, edge: &Edge, _: &Key<WORDS>) -> u32 {
        edge.cost
    }

    #[inline]
    fn weighted_predecessors(
        &self,
        key: &Self::State,
        mut visit: impl FnMut(Self::State, Self::Cost),
    ) {
        self.each_predecessor(key, |edge, earlier| visit(earlier, edge.cost));
    }
}

impl<const WORDS: usize> CostHeuristic for Space<'_, WORDS> {
    #[inline]
    fn cost_bound(&self, key: &Key<WORDS>) -> u32 {
        let mut bound = self.estimate.map_or(0, |estimate| estimate(key));
        if self.goals.is_empty() && self.forward.model.heuristic.is_some() {
            let given = self.or_stop(self.forward.heuristic(key, self.context));
            bound = bound.max(given.clamp(0, u32::MAX.into()).unsigned_abs() as u32);
        }
        bound
    }
}
