//! Puzzles that are defined by closures, with no trait to implement.

use std::cell::RefCell;
use std::hash::Hash;
use std::marker::PhantomData;

use super::weighted::Weighted;
use super::{Puzzle, Reversible};
use crate::cost::Cost;

/// Makes a [`Puzzle`] of a closure that lists each move from a state with the state it leads to.
///
/// ```
/// let doubling = fewest::from_fn(|&n: &u32| [("add one", n + 1), ("double", n * 2)]);
/// let mut search = fewest::Search::new();
/// assert_eq!(search.bfs(&doubling, [1], |&n| n == 100).outcome().length(), Some(8));
/// ```
pub fn from_fn<State, Move, F, I>(successors: F) -> FromFn<State, F>
where
    F: Fn(&State) -> I,
    I: IntoIterator<Item = (Move, State)>,
{
    FromFn { successors, predecessors: (), heap_bytes: None }
}

/// Like [`from_fn`], for a closure that changes what it captures, such as a counter or a cache. It
/// must still give the same moves each time. The puzzle cannot be shared between threads.
///
/// ```
/// let mut calls = 0;
/// let counting = fewest::from_fn_mut(|&n: &u32| {
///     calls += 1;
///     [((), n + 1)]
/// });
/// assert_eq!(fewest::Search::new().bfs(&counting, [0], |&n| n == 5).outcome().length(), Some(5));
/// drop(counting);
/// assert_eq!(calls, 5);
/// ```
pub fn from_fn_mut<State, Move, F, I>(successors: F) -> FromFn<State, impl Fn(&State) -> I>
where
    F: FnMut(&State) -> I,
    I: IntoIterator<Item = (Move, State)>,
{
    let successors = RefCell::new(successors);
    from_fn(move |state: &State| successors.borrow_mut()(state))
}

/// The puzzle that [`from_fn`] returns.
#[derive(Clone)]
pub struct FromFn<State, F, B = ()> {
    successors: F,
    predecessors: B,
    heap_bytes: Option<fn(&State) -> usize>,
}

impl<State, F, B> FromFn<State, F, B> {
    /// Says how much heap memory a state owns, so that a limit on memory can count it.
    ///
    /// ```
    /// use fewest::{Budget, Search};
    ///
    /// let growing = fewest::from_fn(|word: &String| ["a", "b"].map(|end| (end, word.clone() + end)))
    ///     .with_heap_bytes(String::capacity);
    /// let mut search = Search::new().budget(Budget::new().memory(1 << 20));
    /// let report = search.bfs(&growing, ["x".repeat(10_000)], |_| false);
    /// assert!(report.states() < 500);
    /// ```
    #[must_use]
    pub fn with_heap_bytes(self, heap_bytes: fn(&State) -> usize) -> Self {
        Self { heap_bytes: Some(heap_bytes), ..self }
    }
}

impl<State, F> FromFn<State, F> {
    /// Makes the puzzle [`Reversible`], given a closure that lists the states one move earlier.
    ///
    /// ```
    /// let steps = fewest::from_fn(|&n: &i32| [("long", n + 7), ("back", n - 2)])
    ///     .with_predecessors(|&n| [n - 7, n + 2]);
    /// let mut search = fewest::Search::new();
    /// assert_eq!(search.bidirectional(&steps, [0], [1]).outcome().length(), Some(4));
    /// ```
    pub fn with_predecessors<B, I>(self, predecessors: B) -> FromFn<State, F, B>
    where
        B: Fn(&State) -> I,
        I: IntoIterator<Item = State>,
    {
        FromFn { successors: self.successors, predecessors, heap_bytes: self.heap_bytes }
    }
}

impl<State, Move, F, I, B> Puzzle for FromFn<State, F, B>
where
    State: Clone + Eq + Hash,
    F: Fn(&State) -> I,
    I: IntoIterator<Item = (Move, State)>,
{
    type State = State;
    type Move = Move;

    #[inline]
    fn moves(&self, state: &State, mut visit: impl FnMut(Move, State)) {
        (self.successors)(state).into_iter().for_each(|(step, next)| visit(step, next));
    }

    fn heap_bytes(&self, state: &State) -> usize {
        self.heap_bytes.map_or(0, |heap_bytes| heap_bytes(state))
    }
}

impl<State, F, B, I> Reversible for FromFn<State, F, B>
where
    Self: Puzzle<State = State>,
    B: Fn(&State) -> I,
    I: IntoIterator<Item = State>,
{
    fn predecessors(&self, state: &State, visit: impl FnMut(State)) {
        (self.predecessors)(state).into_iter().for_each(visit);
    }
}

/// A puzzle made of a closure that lists successors with their costs. A move is named by its cost.
pub(crate) struct WeightedFn<State, F>(RefCell<F>, PhantomData<State>);

pub(crate) fn from_weighted_fn<State, F>(successors: F) -> WeightedFn<State, F> {
    WeightedFn(RefCell::new(successors), PhantomData)
}

impl<State, C, F, I> Puzzle for WeightedFn<State, F>
where
    State: Clone + Eq + Hash,
    F: FnMut(&State) -> I,
    I: IntoIterator<Item = (State, C)>,
{
    type State = State;
    type Move = C;

    #[inline]
    fn moves(&self, state: &State, mut visit: impl FnMut(C, State)) {
        let successors = self.0.borrow_mut()(state);
        successors.into_iter().for_each(|(next, cost)| visit(cost, next));
    }
}

impl<State, F> Weighted for WeightedFn<State, F>
where
    Self: Puzzle<Move: Cost>,
{
    type Cost = Self::Move;

    #[inline]
    fn cost(&self, _: &Self::State, &cost: &Self::Move, _: &Self::State) -> Self::Move {
        cost
    }
}
