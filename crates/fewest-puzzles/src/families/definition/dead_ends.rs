//! Counts the dead ends of a definition, with the plain interpreter of its model.

use std::cell::Cell;

use fewest::{Budget, Puzzle, Reason};
use fewest_model::{Instance, Model};

use crate::interface::count_dead_ends;

/// There is no count if the model cannot be evaluated in some state.
pub(super) fn count(model: &Model, instance: &Instance, budget: &Budget) -> Result<u64, Reason> {
    let puzzle = Interpreted { model, instance, has_failed: Cell::new(false) };
    let is_goal = |state: &Vec<i64>| puzzle.or_fail(model.is_goal(&puzzle.at(state)).ok());
    let count = count_dead_ends(&puzzle, instance.start().to_vec(), is_goal, budget)?;
    if puzzle.has_failed.get() { Err(Reason::Incomplete) } else { Ok(count) }
}

/// An instance of a model as a puzzle for the engine.
struct Interpreted<'a> {
    model: &'a Model,
    instance: &'a Instance,
    has_failed: Cell<bool>,
}

impl Interpreted<'_> {
    fn at(&self, state: &[i64]) -> Instance {
        self.instance.clone().with_start(state.iter().copied())
    }

    /// The value of an evaluation. If there is none, this notes the failure.
    fn or_fail<T: Default>(&self, value: Option<T>) -> T {
        self.has_failed.set(self.has_failed.get() || value.is_none());
        value.unwrap_or_default()
    }
}

impl Puzzle for Interpreted<'_> {
    type State = Vec<i64>;
    type Move = ();

    fn moves(&self, state: &Vec<i64>, mut visit: impl FnMut((), Vec<i64>)) {
        for step in self.or_fail(self.model.legal_moves(&self.at(state)).ok()) {
            visit((), step.state);
        }
    }

    fn heap_bytes(&self, state: &Vec<i64>) -> usize {
        size_of_val(&state[..])
    }
}
