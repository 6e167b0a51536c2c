//! The builder of a model.

use fewest_model::{ModelBuilder, Move};
use pyo3::prelude::*;

use crate::convert::flatten;
use crate::errors::model_error;
use crate::expressions::{Symbol, Term};
use crate::solver::Solver;

/// The declarations and the moves of a model. Each is checked as it is added.
#[pyclass]
pub struct Builder(ModelBuilder);

#[pymethods]
impl Builder {
    #[new]
    fn new(name: String) -> Self {
        Self(ModelBuilder::new(name))
    }

    fn scalar(&mut self, name: String, min: i64, max: i64, is_parameter: bool) -> PyResult<Term> {
        let declared = self.0.try_declare(|model| {
            if is_parameter {
                model.parameter(name, min..=max)
            } else {
                model.variable(name, min..=max)
            }
        });
        declared.map(Term).map_err(model_error)
    }

    fn array(
        &mut self,
        name: String,
        len: usize,
        min: i64,
        max: i64,
        is_parameter: bool,
    ) -> PyResult<Symbol> {
        let declared = self.0.try_declare(|model| {
            if is_parameter {
                model.parameter_table(name, len, min..=max)
            } else {
                model.array(name, len, min..=max)
            }
        });
        declared.map(Symbol).map_err(model_error)
    }

    fn table(&mut self, name: String, values: &Bound<PyAny>) -> PyResult<Symbol> {
        let values = flatten(values)?;
        self.0.try_declare(|model| model.table(name, values)).map(Symbol).map_err(model_error)
    }

    fn add_move(
        &mut self,
        name: String,
        when: Term,
        effects: Vec<(Term, Term)>,
        cost: Term,
    ) -> PyResult<()> {
        let mut step = Move::new(name).when(when.0).cost(cost.0);
        for (target, value) in effects {
            step = step.set(target.0, value.0);
        }
        self.0.try_add_move(step).map_err(model_error)
    }

    fn bounds(&self, term: &Term) -> PyResult<(i64, i64)> {
        Ok(self.0.bounds(&term.0).map_err(model_error)?.into_inner())
    }

    fn text_of(&self, term: &Term) -> PyResult<String> {
        self.0.text_of(&term.0).map_err(model_error)
    }

    /// A solver for the model as it is now, with this goal and heuristic.
    fn solver(
        &self,
        goal: Option<Term>,
        heuristic: Option<Term>,
        explain: Option<Py<PyAny>>,
    ) -> PyResult<Solver> {
        let mut model = self.0.clone();
        if let Some(goal) = goal {
            model.goal(goal.0);
        }
        if let Some(heuristic) = heuristic {
            model.heuristic(heuristic.0);
        }
        Solver::new(model.build().map_err(model_error)?, explain)
    }
}
