//! The questions that can be asked about a model.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fewest::Budget;
use fewest::census::Census;
use fewest_frontend::cache;
use fewest_model::{Error, Instance, Model, Step};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{InstanceArgument, State};
use crate::distances::DistanceMap;
use crate::errors::{gave_up, model_error};
use crate::expressions::Term;
use crate::limits::{Limits, all_cores};
use crate::results::{AnswerFields, CensusFields, SolutionsFields};

type ModelAnswer = AnswerFields<String, State>;

/// A model with one goal and heuristic, and all that has been found out about it.
#[pyclass(frozen)]
pub struct Solver(fewest_model::Solver);

impl Solver {
    pub fn new(model: Model, explain: Option<Py<PyAny>>) -> PyResult<Self> {
        let mut solver = fewest_model::Solver::new(model).map_err(model_error)?;
        if let Some(cache) = cache::tables() {
            solver = solver.cache(cache);
        }
        if let Some(callback) = explain {
            solver = solver.explain(move |sentence| {
                Python::try_attach(|py| {
                    if let Err(error) = callback.call1(py, (sentence,)) {
                        error.write_unraisable(py, Some(callback.bind(py)));
                    }
                });
            });
        }
        Ok(Self(solver))
    }

    fn answer(
        &self,
        instance: &Instance,
        first: bool,
        budget: &Budget,
    ) -> Result<ModelAnswer, Error> {
        let answer = if first {
            self.0.first_solution(instance, budget)
        } else {
            self.0.solve(instance, budget)
        };
        Ok(AnswerFields::of_model(instance, answer?))
    }
}

#[pymethods]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 hands over the arguments that it converts")]
impl Solver {
    fn solve(
        &self,
        instance: InstanceArgument,
        first: bool,
        limits: &Bound<PyDict>,
    ) -> PyResult<ModelAnswer> {
        let instance = instance.to_instance()?;
        let solve = |budget: &Budget| self.answer(&instance, first, budget);
        Limits::new(limits, NonZeroUsize::MIN)?.run(limits.py(), solve)?.map_err(model_error)
    }

    fn solve_many(
        &self,
        instances: Vec<InstanceArgument>,
        first: bool,
        limits: &Bound<PyDict>,
    ) -> PyResult<Vec<ModelAnswer>> {
        let instances: Vec<_> =
            instances.iter().map(InstanceArgument::to_instance).collect::<PyResult<_>>()?;
        let (py, limits) = (limits.py(), &Limits::new(limits, all_cores())?);
        limits.run_in_background(py, |budget| {
            let mut answers = Vec::new();
            let jobs = instances.iter().take_while(|_| !limits.is_stopped());
            let new_worker = || |instance| self.answer(instance, first, budget);
            let _ = fewest::in_order(limits.threads, jobs, new_worker, |answer| match answer {
                Ok(answer) => {
                    answers.push(answer);
                    limits.count_answer();
                    ControlFlow::Continue(())
                }
                Err(error) => {
                    limits.stop_with(model_error(format!("instance {}: {error}", answers.len())));
                    ControlFlow::Break(())
                }
            });
            answers
        })
    }

    fn solutions(
        &self,
        instance: InstanceArgument,
        most: usize,
        limits: &Bound<PyDict>,
    ) -> PyResult<SolutionsFields> {
        let instance = instance.to_instance()?;
        let list = |budget: &Budget| self.0.all_solutions(&instance, most, budget);
        let found = Limits::new(limits, NonZeroUsize::MIN)?.run(limits.py(), list)?;
        let solutions = found.map_err(model_error)?.map_err(gave_up)?;
        if let Some(reason) = solutions.listing_gave_up {
            return Err(gave_up(reason));
        }
        let names = |steps: Vec<Step>| steps.into_iter().map(|step| step.name).collect();
        Ok((solutions.count, solutions.listed.into_iter().map(names).collect()))
    }

    fn distances(
        &self,
        instance: InstanceArgument,
        to_goals: bool,
        limits: &Bound<PyDict>,
    ) -> PyResult<DistanceMap> {
        let instance = instance.to_instance()?;
        let map = Limits::new(limits, NonZeroUsize::MIN)?.run(limits.py(), |budget| {
            if to_goals {
                self.0.distances_to_goals(&instance, budget)
            } else {
                self.0.distances_from(&instance, budget)
            }
        })?;
        Ok(DistanceMap(map.map_err(model_error)?.map_err(gave_up)?))
    }

    fn census(
        &self,
        instance: InstanceArgument,
        to_goals: bool,
        limits: &Bound<PyDict>,
    ) -> PyResult<CensusFields<State>> {
        let instance = instance.to_instance()?;
        let counts = Limits::new(limits, all_cores())?.run(limits.py(), |budget| {
            let census = Census::new().budget(budget.clone());
            if to_goals {
                self.0.census_to_goals(&instance, census)
            } else {
                self.0.census_from(&instance, census)
            }
        })?;
        Ok(counts.map_err(model_error)?.map(State).into())
    }

    /// The name, the cost and the next state of each legal move.
    fn legal_moves(&self, instance: InstanceArgument) -> PyResult<Vec<(String, u32, State)>> {
        let steps = self.0.model().legal_moves(&instance.to_instance()?).map_err(model_error)?;
        Ok(steps.into_iter().map(|step| (step.name, step.cost, State(step.state))).collect())
    }

    fn evaluate(&self, term: &Term, instance: InstanceArgument) -> PyResult<i64> {
        self.0.model().evaluate(&term.0, &instance.to_instance()?).map_err(model_error)
    }

    fn to_json(&self) -> String {
        self.0.model().to_json()
    }
}
