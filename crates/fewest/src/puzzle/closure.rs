//! Puzzles that are defined by closures, with no trait to implement.

use std::hash::Hash;

use super::{Puzzle, Reversible};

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

    fn moves(&self, state: &State, mut visit: impl FnMut(Move, State)) {
        for (step, next) in (self.successors)(state) {
            visit(step, next);
        }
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
