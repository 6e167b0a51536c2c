//! Look-ups in a distance map.

use std::borrow::Cow;

use fewest_model::Distances;
use pyo3::prelude::*;

use crate::convert::{State, flatten};
use crate::errors::model_error;
use crate::expressions::Term;

/// A finished distance map.
#[pyclass(frozen)]
pub struct DistanceMap(pub Distances);

#[pymethods]
impl DistanceMap {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    fn cost(&self, state: &Bound<PyAny>) -> PyResult<Option<u32>> {
        self.0.cost(&flatten(state)?).map_err(model_error)
    }

    fn moves(&self, state: &Bound<PyAny>) -> PyResult<Option<Vec<Cow<'_, str>>>> {
        self.0.moves(&flatten(state)?).map_err(model_error)
    }

    fn items(&self) -> Vec<(State, u32)> {
        self.0.iter().map(|(state, cost)| (State(state), cost)).collect()
    }

    fn extreme(&self, py: Python, term: &Term, is_maximum: bool) -> PyResult<Option<(i64, State)>> {
        let found = py
            .detach(|| if is_maximum { self.0.maximum(&term.0) } else { self.0.minimum(&term.0) });
        Ok(found.map_err(model_error)?.map(|(value, state)| (value, State(state))))
    }
}
