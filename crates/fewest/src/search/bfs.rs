//! Breadth-first search (BFS): to the nearest goal, or one layer at a time.

use std::hash::Hash;

use super::Search;
use super::report::Report;
use super::tables::{Found, Searched, Tables};
use crate::budget::meter::Meter;
use crate::outcome::{GaveUp, Outcome};
use crate::puzzle::Puzzle;
use crate::puzzle::closure::from_fn;
use crate::puzzle::direction::Forward;
use crate::store::Storage;

/// The states at one distance from the starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<State> {
    /// The distance.
    pub depth: u32,
    /// The states, in the order that they were found.
    pub states: Vec<State>,
}

/// The states of a shortest path from `start` to a state that `is_goal`, or `None` if it is proved
/// that there is no path. For named moves, limits or more speed, see [`Search`].
///
/// ```
/// let path = fewest::shortest(1, |&n| [n + 1, n * 2], |&n| n == 10)?;
/// assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
/// # Ok::<(), fewest::GaveUp>(())
/// ```
///
/// # Errors
/// When the machine's memory runs out first.
pub fn shortest<State: Clone + Eq + Hash, I: IntoIterator<Item = State>>(
    start: State,
    successors: impl Fn(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Option<Vec<State>>, GaveUp> {
    let puzzle = from_fn(|state| successors(state).into_iter().map(|next| ((), next)));
    let mut search = Search::new();
    let report = search.bfs(&puzzle, [start], is_goal);
    match report.outcome() {
        Outcome::GaveUp(gave_up) => Err(gave_up),
        _ => Ok(report.path()),
    }
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Searches breadth-first from `starts` for the nearest state that `is_goal`.
    pub fn bfs<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Report<'a, P, S> {
        self.run(puzzle, |tables, meter| tables.bfs(puzzle, meter, starts, is_goal))
    }

    /// The breadth-first layers from `starts`, each of which is made when it is asked for. They end
    /// when every state has been found, or with an error that says which limit was reached.
    ///
    /// ```
    /// let doubling = fewest::from_fn(|&n: &u32| [((), n + 1), ((), n * 2)]);
    /// let mut search = fewest::Search::new();
    /// let layer = search.layers(&doubling, [1]).nth(3).unwrap()?;
    /// assert_eq!((layer.depth, layer.states), (3, vec![6, 5, 8]));
    /// # Ok::<(), fewest::GaveUp>(())
    /// ```
    pub fn layers(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> impl Iterator<Item = Result<Layer<P::State>, GaveUp>> {
        self.tables.clear();
        let layers = &mut self.tables.forward;
        let mut meter = self.budget.meter();
        let mut starts = Some(starts);
        let mut is_over = false;
        std::iter::from_fn(move || {
            let added = match starts.take() {
                _ if is_over => return None,
                Some(starts) => layers.add_roots(puzzle, starts, &mut meter),
                None => (meter.raise_bound(layers.depth() + 1))
                    .and_then(|()| layers.expand_layer::<Forward>(puzzle, &mut meter)),
            };
            if let Err(reason) = added.and(meter.check_cancelled()) {
                is_over = true;
                return Some(Err(meter.gave_up(reason)));
            }
            let frontier = &layers.entries()[layers.frontier()];
            is_over = frontier.is_empty();
            let states = frontier.iter().map(|entry| S::decode(puzzle, entry)).collect();
            (!is_over).then_some(Ok(Layer { depth: layers.depth(), states }))
        })
    }
}

impl<P: Puzzle, S: Storage<P>> Tables<P, S> {
    /// States are tested when they are generated, so the search ends part way through a layer.
    pub(super) fn bfs(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Searched<P, S> {
        let layers = &mut self.forward;
        let mut find_goal = |entries: &[S::Entry]| {
            entries.iter().position(|entry| S::with_state(puzzle, entry, &mut is_goal))
        };
        layers.add_roots(puzzle, starts, meter)?;
        let mut goal = find_goal(layers.entries());
        while goal.is_none() && !layers.frontier().is_empty() {
            meter.raise_bound(layers.depth() + 1)?;
            goal = layers.expand_layer_until::<Forward>(puzzle, meter, |_| true, &mut find_goal)?;
        }
        Ok(goal.map(Found::Forward))
    }
}
