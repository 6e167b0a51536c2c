//! The searches from closures, for a closure that can fail to list the successors of a state.
//!
//! After a failure no state has successors and every state counts as a goal, so the search ends at
//! once. Its result is then replaced by the error.

use std::cell::OnceCell;
use std::hash::Hash;

use super::{a_star, all_cheapest, distances, distances_within, ida_star, shortest};
use crate::cost::Cost;
use crate::outcome::{GaveUp, TryError};
use crate::search::solutions::Solutions;
use crate::search::weighted::distances::DistanceMap;

/// The states of a path, and its cost.
type CostedPath<State, C> = (Vec<State>, C);

/// Like [`shortest`], for a `successors` that can fail. It is not called again once it has.
///
/// ```
/// let successors = |&n: &u8| n.checked_mul(3).map(|next| [next]).ok_or("too large");
/// let found = fewest::try_shortest(1, successors, |&n| n == 100);
/// assert_eq!(found, Err(fewest::TryError::Failed("too large")));
/// ```
///
/// # Errors
/// The error from `successors`, or one of those of [`shortest`].
pub fn try_shortest<State: Clone + Eq + Hash, I: IntoIterator<Item = State>, E>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
    mut is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<Vec<State>>, TryError<E>> {
    let failure = Failure(OnceCell::new());
    let is_over = |state: &State| failure.has_happened() || is_goal(state);
    let found = shortest(start, |state| failure.catch(&mut successors, state), is_over);
    failure.or(found)
}

/// Like [`dijkstra`](super::dijkstra), for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`dijkstra`](super::dijkstra).
pub fn try_dijkstra<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>, E>(
    start: State,
    successors: impl FnMut(&State) -> Result<I, E>,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<CostedPath<State, C>>, TryError<E, C>> {
    try_a_star(start, successors, |_| C::ZERO, is_goal)
}

/// Like [`a_star`], for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`a_star`].
pub fn try_a_star<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>, E>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
    heuristic: impl FnMut(&State) -> C,
    mut is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<CostedPath<State, C>>, TryError<E, C>> {
    let failure = Failure(OnceCell::new());
    let is_over = |state: &State| failure.has_happened() || is_goal(state);
    let found = a_star(start, |state| failure.catch(&mut successors, state), heuristic, is_over);
    failure.or(found)
}

/// Like [`ida_star`], for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`ida_star`].
pub fn try_ida_star<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>, E>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
    heuristic: impl FnMut(&State) -> C,
    mut is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<CostedPath<State, C>>, TryError<E, C>> {
    let failure = Failure(OnceCell::new());
    let is_over = |state: &State| failure.has_happened() || is_goal(state);
    let found = ida_star(start, |state| failure.catch(&mut successors, state), heuristic, is_over);
    failure.or(found)
}

/// Like [`all_cheapest`], for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`all_cheapest`].
pub fn try_all_cheapest<
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    E,
>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
    heuristic: impl FnMut(&State) -> C,
    mut is_goal: impl FnMut(&State) -> bool,
) -> Result<Solutions<State, C>, TryError<E, C>> {
    let failure = Failure(OnceCell::new());
    let is_over = |state: &State| failure.has_happened() || is_goal(state);
    let found =
        all_cheapest(start, |state| failure.catch(&mut successors, state), heuristic, is_over);
    failure.or(found)
}

/// Like [`distances`], for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`distances`].
pub fn try_distances<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>, E>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
) -> Result<DistanceMap<State, C>, TryError<E, C>> {
    let failure = Failure(OnceCell::new());
    let map = distances(start, |state| failure.catch(&mut successors, state));
    failure.or(map)
}

/// Like [`distances_within`], for a `successors` that can fail. It is not called again once it has.
///
/// # Errors
/// The error from `successors`, or one of those of [`distances_within`].
pub fn try_distances_within<
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    E,
>(
    start: State,
    mut successors: impl FnMut(&State) -> Result<I, E>,
    radius: C,
) -> Result<DistanceMap<State, C>, TryError<E, C>> {
    let failure = Failure(OnceCell::new());
    let map = distances_within(start, |state| failure.catch(&mut successors, state), radius);
    failure.or(map)
}

/// The first error from a closure that lists successors.
struct Failure<E>(OnceCell<E>);

impl<E> Failure<E> {
    fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }

    /// The successors of `state`, or none if this call or an earlier one has failed.
    fn catch<State, I: IntoIterator>(
        &self,
        successors: &mut impl FnMut(&State) -> Result<I, E>,
        state: &State,
    ) -> std::iter::Flatten<std::option::IntoIter<I>> {
        let listed = if self.has_happened() { None } else { Some(successors(state)) };
        let listed = listed.and_then(|listed| listed.map_err(|error| self.0.set(error)).ok());
        listed.into_iter().flatten()
    }

    /// The error if there was one, and otherwise the `result` of the search.
    fn or<T, C>(self, result: Result<T, GaveUp<C>>) -> Result<T, TryError<E, C>> {
        match self.0.into_inner() {
            Some(error) => Err(TryError::Failed(error)),
            None => result.map_err(TryError::GaveUp),
        }
    }
}
