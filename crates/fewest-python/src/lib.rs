//! The module `fewest._native`, which is the compiled half of the Python package.
//!
//! It turns Python values into models and instances, and runs searches with the interpreter
//! released. The interface that users see, with its operators and docstrings, is in `python/fewest/`.

mod builder;
mod convert;
mod distances;
mod errors;
mod expressions;
mod limits;
mod puzzles;
mod results;
mod solver;
mod successors;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::builder::Builder;
    #[pymodule_export]
    use crate::convert::flatten;
    #[pymodule_export]
    use crate::distances::DistanceMap;
    #[pymodule_export]
    use crate::errors::{GaveUp, ModelError};
    #[pymodule_export]
    use crate::expressions::{Symbol, Term};
    #[pymodule_export]
    use crate::limits::{Progress, panic_in_a_search};
    #[pymodule_export]
    use crate::puzzles::{Family, Position, judge};
    #[pymodule_export]
    use crate::solver::Solver;
    #[pymodule_export]
    use crate::successors::search;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
