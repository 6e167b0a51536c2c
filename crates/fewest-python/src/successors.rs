//! Searching a puzzle that is given as Python functions.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use fewest::{CostHeuristic, Outcome, Puzzle, Weighted, WeightedSearch};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::value_error;
use crate::limits::Limits;
use crate::results::AnswerFields;

type Object<'py> = Bound<'py, PyAny>;

/// A puzzle whose states are Python objects. The engine sees their numbers.
struct Functions<'a, 'py> {
    successors: Object<'py>,
    heuristic: Option<Object<'py>>,
    states: RefCell<Vec<Object<'py>>>,
    numbers: Bound<'py, PyDict>,
    limits: &'a Limits,
}

impl<'py> Functions<'_, 'py> {
    fn number_of(&self, state: Object<'py>) -> PyResult<usize> {
        if let Some(number) = self.numbers.get_item(&state)? {
            return number.extract();
        }
        let number = self.numbers.len();
        self.numbers.set_item(&state, number)?;
        self.states.borrow_mut().push(state);
        Ok(number)
    }

    fn state(&self, number: usize) -> Object<'py> {
        self.states.borrow()[number].clone()
    }

    /// Calls into Python, unless an earlier call has raised an exception and so stopped the search.
    fn or_stop<T: Default>(&self, call: impl FnOnce() -> PyResult<T>) -> T {
        if self.limits.is_stopped() {
            return T::default();
        }
        call().map_err(|exception| self.limits.stop_with(exception)).unwrap_or_default()
    }
}

/// The name, the next state and the cost in one item that `successors` gave.
fn read_successor<'py>(item: &Object<'py>) -> PyResult<(Object<'py>, Object<'py>, u32)> {
    let Some(parts) = item.cast::<PyTuple>().ok().filter(|parts| matches!(parts.len(), 2 | 3))
    else {
        let wanted = "(move, next_state) or (move, next_state, cost)";
        return Err(PyTypeError::new_err(format!(
            "each successor must be {wanted}, and one is {item:?}"
        )));
    };
    let cost = if parts.len() == 2 { 1 } else { whole_number(&parts.get_item(2)?, "a cost")? };
    Ok((parts.get_item(0)?, parts.get_item(1)?, cost))
}

fn whole_number(value: &Object, what: &str) -> PyResult<u32> {
    value.extract().map_err(|_| {
        value_error(format!(
            "{what} must be a whole number from 0 to 2^32 - 1, and one is {value:?}"
        ))
    })
}

impl<'py> Puzzle for Functions<'_, 'py> {
    type State = usize;
    /// The move's name and its cost.
    type Move = (Object<'py>, u32);

    fn moves(&self, &number: &usize, mut visit: impl FnMut(Self::Move, usize)) {
        self.or_stop(|| {
            for item in self.successors.call1((self.state(number),))?.try_iter()? {
                let (name, next, cost) = read_successor(&item?)?;
                visit((name, cost), self.number_of(next)?);
            }
            Ok(())
        });
    }
}

impl Weighted for Functions<'_, '_> {
    type Cost = u32;

    fn cost(&self, _: &usize, (_, cost): &Self::Move, _: &usize) -> u32 {
        *cost
    }
}

impl CostHeuristic for Functions<'_, '_> {
    fn cost_bound(&self, &number: &usize) -> u32 {
        let Some(heuristic) = &self.heuristic else { return 0 };
        self.or_stop(|| whole_number(&heuristic.call1((self.state(number),))?, "an estimate"))
    }
}

/// A* on Python functions, which with no heuristic is Dijkstra's algorithm.
#[pyfunction]
pub fn search<'py>(
    start: Object<'py>,
    successors: Object<'py>,
    is_goal: &Object<'py>,
    heuristic: Option<Object<'py>>,
    limits: &Bound<'py, PyDict>,
) -> PyResult<AnswerFields<Object<'py>, Object<'py>>> {
    let (numbers, limits) = (PyDict::new(start.py()), &Limits::new(limits, NonZeroUsize::MIN)?);
    let puzzle = Functions { successors, heuristic, states: RefCell::default(), numbers, limits };
    let start = puzzle.number_of(start)?;
    let is_goal =
        |&number: &usize| puzzle.or_stop(|| is_goal.call1((puzzle.state(number),))?.is_truthy());
    let search = WeightedSearch::new().budget(limits.polling_budget());
    let found = limits.guard(|| search.a_star(&puzzle, [start], is_goal))?;
    let outcome = match found.outcome {
        Ok(cost) => cost.map_or(Outcome::Unsolvable, Outcome::Solved),
        Err(gave_up) => Outcome::GaveUp(gave_up),
    };
    let moves = found.moves.into_iter().map(|(name, _)| name).collect();
    let path = found.path.into_iter().map(|number| puzzle.state(number)).collect();
    Ok(AnswerFields::new(outcome, moves, path, found.states))
}
