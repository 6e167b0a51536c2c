//! States and instances, between Python and Rust.

use fewest_model::Instance;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use crate::errors::model_error;

/// These stop a list that holds itself, and an iterator that never ends.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 1 << 26;

/// A state, which Python sees as a tuple.
pub struct State(pub Vec<i64>);

impl<'py> IntoPyObject<'py> for State {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

/// A start, perhaps a goal state, and the name and the values of each parameter.
#[derive(FromPyObject)]
pub struct InstanceArgument<'py>(
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    Vec<(String, Bound<'py, PyAny>)>,
);

impl InstanceArgument<'_> {
    pub fn to_instance(&self) -> PyResult<Instance> {
        let Self(start, goal, parameters) = self;
        let mut instance = Instance::new(flatten(start)?);
        if let Some(goal) = goal {
            instance = instance.goal(flatten(goal)?);
        }
        for (name, values) in parameters {
            instance = instance.parameter(name, flatten(values)?);
        }
        Ok(instance)
    }
}

/// The whole numbers in nested sequences, in order. A character stands for its code point.
#[pyfunction]
pub fn flatten(values: &Bound<PyAny>) -> PyResult<Vec<i64>> {
    let mut numbers = Vec::new();
    add_numbers(values, 0, &mut numbers)?;
    Ok(numbers)
}

fn add_numbers(value: &Bound<PyAny>, depth: usize, numbers: &mut Vec<i64>) -> PyResult<()> {
    if depth > MAX_DEPTH || numbers.len() > MAX_VALUES {
        return Err(model_error("there are over 2^26 values, or they are nested over 32 deep"));
    }
    if value.is_instance_of::<PyInt>() {
        numbers.push(value.extract()?);
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        numbers.extend(bytes.as_bytes().iter().copied().map(i64::from));
    } else if let Ok(text) = value.cast::<PyString>() {
        numbers.extend(text.to_str()?.chars().map(|letter| i64::from(u32::from(letter))));
    } else if is_numpy_like(value)? {
        add_numbers(&value.call_method0("tolist")?, depth + 1, numbers)?;
    } else if let (false, Ok(items)) = (is_unordered(value), value.try_iter()) {
        for item in items {
            add_numbers(&item?, depth + 1, numbers)?;
        }
    } else {
        let kind = value.get_type().name()?;
        let message = if kind == "Expr" {
            "a state or a table holds numbers, not expressions. A condition can only be the goal= \
             of a call, alone or in a flat list, and fewest.where chooses between expressions"
                .into()
        } else {
            format!("expected whole numbers or sequences of them, and found a {kind}")
        };
        return Err(PyTypeError::new_err(message));
    }
    Ok(())
}

fn is_numpy_like(value: &Bound<PyAny>) -> PyResult<bool> {
    // Looking for an attribute that is missing is slow, so the usual types are ruled out first.
    let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    Ok(!is_plain && value.hasattr(pyo3::intern!(value.py(), "tolist"))?)
}

fn is_unordered(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
}
