//! The package's exceptions.

use std::fmt::Display;

use fewest::Reason;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    fewest,
    ModelError,
    PyValueError,
    "A model or a state breaks a rule, or a search met a state in which a move cannot be evaluated."
);
create_exception!(
    fewest,
    GaveUp,
    PyException,
    "A limit was reached before a distance map or a count of solutions was finished."
);

pub fn model_error(error: impl Display) -> PyErr {
    ModelError::new_err(error.to_string())
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn gave_up(reason: Reason) -> PyErr {
    match reason {
        Reason::Overflow => GaveUp::new_err("a sum of costs went beyond 2^32 - 1"),
        _ => GaveUp::new_err(reason.to_string()),
    }
}
