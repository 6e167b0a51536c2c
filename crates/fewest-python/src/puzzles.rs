//! The puzzles that are built in, definition files, and the judges' problems.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use fewest::census::Census;
use fewest::{Budget, Outcome, Reason};
use fewest_frontend::cache;
use fewest_puzzles::Game;
use fewest_puzzles::judge::{Options, PROBLEMS, Reader};
use fewest_puzzles::puzzle::{self, DefinitionOptions, FAMILIES, Request, Scope, Settings};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{gave_up, model_error, value_error};
use crate::limits::{Limits, all_cores};
use crate::results::{AnswerFields, CensusFields, SolutionsFields};

/// A family of puzzles.
#[pyclass(frozen)]
pub struct Family(puzzle::Family);

#[pymethods]
impl Family {
    /// The family with this name, or the one that the file at this path defines.
    #[new]
    #[expect(
        clippy::needless_pass_by_value,
        reason = "PyO3 hands over the arguments that it converts"
    )]
    fn new(name: PathBuf, moves: Option<String>, metric: Option<String>) -> PyResult<Self> {
        if puzzle::Family::is_definition(&name) {
            let mut options = DefinitionOptions::default();
            options.moves = moves;
            options.metric = metric;
            options.cache = cache::tables();
            let defined = puzzle::Family::define(&name, File::open(&name)?, &options);
            return defined
                .map(Self)
                .map_err(|error| value_error(format!("{}: {error}", name.display())));
        } else if moves.is_some() || metric.is_some() {
            return Err(value_error(
                "only a definition file takes moves and a metric here; give settings to read()",
            ));
        }
        name.to_str().and_then(puzzle::named).map(Self).ok_or_else(|| {
            let names: Vec<_> = FAMILIES.iter().map(|family| family.name()).collect();
            let names = names.join(", ");
            value_error(format!(
                "the puzzles are {names}, and files that end in .psvn, .tws or .json"
            ))
        })
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    fn read(&self, text: &[u8], choices: Vec<(String, String)>) -> PyResult<Vec<Position>> {
        let mut settings = Settings::default();
        for (name, value) in choices {
            settings = settings.with(&name, &value);
        }
        let positions = self.0.read(text, &settings).map_err(value_error)?;
        positions.map(|position| position.map(Position).map_err(value_error)).collect()
    }
}

/// One position of a family.
#[pyclass(frozen)]
pub struct Position(puzzle::Position);

impl Position {
    fn answer(&self, any: bool, budget: &Budget) -> PyResult<fewest_puzzles::Answer> {
        let mut request = Request::default();
        request.budget = budget.clone();
        request.any = any;
        request.cache = cache::tables();
        let mut answer = self.0.solve(&request);
        answer.error.take().map_or(Ok(answer), |error| Err(model_error(error)))
    }
}

#[pymethods]
impl Position {
    fn solve(&self, any: bool, limits: &Bound<PyDict>) -> PyResult<AnswerFields<String, Self>> {
        let answer = Limits::new(limits, NonZeroUsize::MIN)?
            .run(limits.py(), |budget| self.answer(any, budget))??;
        let mut path = vec![Self(self.0.clone())];
        for step in &answer.moves {
            path.push(path[path.len() - 1].play(step)?);
        }
        let mut fields =
            AnswerFields::new(answer.outcome, answer.moves, path, answer.states as u64);
        fields.explanation = answer.explanation.map(String::from);
        // A search may find a solution and then give up before it has proved that one shortest.
        if fields.cost.is_none() && !fields.moves.is_empty() {
            fields.status = "solved";
            fields.cost = answer.cost.or(Some(fields.moves.len() as u32));
        }
        Ok(fields)
    }

    fn solutions(&self, most: usize, limits: &Bound<PyDict>) -> PyResult<SolutionsFields> {
        let solutions = Limits::new(limits, NonZeroUsize::MIN)?.run(limits.py(), |budget| {
            let budget = budget.clone().start_clock();
            self.0
                .shortest_solutions(self.answer(false, &budget)?.outcome, most, &budget)
                .map_err(gave_up)
        })??;
        Ok((Some(solutions.count()).filter(|count| count != "endless"), solutions.lines().to_vec()))
    }

    fn census(&self, to_goals: bool, limits: &Bound<PyDict>) -> PyResult<CensusFields<Self>> {
        let counts = Limits::new(limits, all_cores())?.run(limits.py(), |budget| {
            let mut scope = Scope::default();
            scope.from_goals = to_goals;
            scope.max_moves = budget.move_limit();
            self.0.census(Census::new().budget(budget.clone()), scope)
        })?;
        Ok(counts.map_err(value_error)?.map(Self).into())
    }

    /// The position after the moves in `text`.
    fn play(&self, text: &str) -> PyResult<Self> {
        let mut position = self.0.clone();
        for step in self.0.split(text) {
            position.play(&step).map_err(|why| value_error(format!("the move {step:?}: {why}")))?;
        }
        Ok(Self(position))
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The rules, the metric, the target and the goal.
    fn reading(&self) -> (&'static str, &'static str, Option<String>, String) {
        let reading = self.0.reading();
        (reading.rules, reading.metric, reading.target, reading.goal)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// The judge's output for an input of a contest problem.
#[pyfunction]
pub fn judge(py: Python, name: &str, input: &[u8]) -> PyResult<String> {
    let problem = fewest_puzzles::judge::problem(name).ok_or_else(|| {
        let names: Vec<_> = PROBLEMS.iter().map(|problem| problem.about().name).collect();
        value_error(format!("the problems are {}", names.join(", ")))
    })?;
    Limits::new(&PyDict::new(py), NonZeroUsize::MIN)?.run_in_background(py, |budget| {
        let mut options = Options::default();
        options.budget = budget.clone();
        if let Some(cutoff) = problem.about().cutoff {
            options.budget = options.budget.max_moves(cutoff);
        }
        let (mut solver, mut output) = (problem.solver(options), Vec::new());
        for dataset in Reader::new(problem, input).read_all().map_err(value_error)? {
            let answer = solver.solve(&dataset);
            if let Outcome::GaveUp(stopped) = answer.outcome
                && stopped.reason != Reason::MaxMoves
            {
                return Err(gave_up(stopped.reason));
            }
            problem.write_answer(&answer, &mut output);
            output.push(b'\n');
        }
        Ok(String::from_utf8_lossy(&output).into_owned())
    })?
}
