//! The solver: it keeps what has been compiled and found out about a model, and answers questions
//! about its instances.

pub(crate) mod answer;
mod backward;
pub(crate) mod census;
pub(crate) mod distances;
mod first_solution;
mod ida;
mod knowledge;
mod methods;
pub(crate) mod options;
mod recent;
mod scramble;
mod shared_trees;
pub(crate) mod solutions;
mod space;
mod standings;
pub(crate) mod tables;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use fewest::{Budget, PdbCache};

use crate::compile::layout::with_key_width;
use crate::compile::program::{Context, Program};
use crate::error::Error;
use crate::model::Model;
use crate::model::instance::Instance;
use crate::model::interpreter::Interpreter;
use answer::Answer;
use knowledge::Knowledge;
use methods::solve_query;
use options::{Analysis, Options};
use recent::Recent;

/// Solves instances of one model. Keep it for as long as there are instances: they share its compiled
/// code, its analyses and its pattern databases, even from several threads.
///
/// The [crate](crate) has an example.
pub struct Solver {
    program: Arc<Program>,
    options: Options,
    knowledge: Knowledge,
    /// The expressions whose extremes have been asked of its distance maps.
    objectives: Arc<Recent<Program>>,
}

/// One checked instance, and the limits of the work on it.
struct Query<'a> {
    solver: &'a Solver,
    instance: &'a Instance,
    parameters: Vec<i64>,
    budget: Budget,
}

impl Solver {
    /// A solver that uses every analysis. None is run until a search has shown that it is needed.
    ///
    /// # Errors
    /// If a state needs more than 2,048 bits.
    pub fn new(model: impl Into<Arc<Model>>) -> Result<Self, Error> {
        let program = Arc::new(Program::new(model.into())?);
        Ok(Self {
            knowledge: Knowledge::new(&program.model),
            program,
            options: Options::default(),
            objectives: Arc::default(),
        })
    }

    /// Turns an analysis off. The answers stay the same, but may take longer.
    #[must_use]
    pub fn without(mut self, analysis: Analysis) -> Self {
        if analysis == Analysis::Compilation {
            self.program.never_compile();
        }
        self.options.disabled.push(analysis);
        self
    }

    /// Keeps large pattern databases in `cache`, from one run to the next.
    #[must_use]
    pub fn cache(mut self, cache: PdbCache) -> Self {
        self.options.cache = Some(cache);
        self
    }

    /// Calls `observer` with a sentence for each thing that is found out, and each method that is run.
    #[must_use]
    pub fn explain(mut self, observer: impl Fn(&str) + Send + Sync + 'static) -> Self {
        let (model, layout) = (&self.program.model, &self.program.layout);
        let (variables, bits, moves) = (model.state_len(), layout.bits(), model.moves.len());
        observer(&format!(
            "model: {variables} variables packed into {bits} bits, and {moves} moves"
        ));
        self.options.observer = Some(Box::new(observer));
        self
    }

    /// The model that it solves.
    pub fn model(&self) -> &Model {
        &self.program.model
    }

    /// Finds a cheapest solution, or proves that there is none. A limit on moves in `budget` limits
    /// the cost.
    ///
    /// # Errors
    /// If the instance does not fit the model, or the search meets a state in which the model cannot
    /// be evaluated. Reaching a limit is no error: the answer says so.
    pub fn solve(&self, instance: &Instance, budget: &Budget) -> Result<Answer, Error> {
        self.model().require_goal(instance)?;
        let query = self.query(instance, budget)?;
        with_key_width!(self.program.layout, solve_query(&query))
    }

    fn query<'a>(&'a self, instance: &'a Instance, budget: &Budget) -> Result<Query<'a>, Error> {
        let parameters = self.model().bind(instance)?;
        Ok(Query { solver: self, instance, parameters, budget: budget.clone().start_clock() })
    }

    /// The same, for a question that does not use the instance's start.
    fn goal_query<'a>(
        &'a self,
        instance: &'a Instance,
        budget: &Budget,
    ) -> Result<Query<'a>, Error> {
        self.model().require_goal(instance)?;
        let parameters = self.model().bind_without_start(instance)?;
        Ok(Query { solver: self, instance, parameters, budget: budget.clone().start_clock() })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("model", &self.model().name()).finish_non_exhaustive()
    }
}

impl Query<'_> {
    fn interpreter(&self) -> Interpreter<'_> {
        Interpreter { model: self.solver.model(), parameters: &self.parameters }
    }

    fn context(&self) -> Context<'_> {
        Context { parameters: &self.parameters, budget: &self.budget }
    }

    fn uses(&self, analysis: Analysis) -> bool {
        !self.solver.options.disabled.contains(&analysis)
    }

    fn explain(&self, sentence: impl FnOnce() -> String) {
        if let Some(observer) = &self.solver.options.observer {
            observer(&sentence());
        }
    }
}
