//! Playing a model one move at a time, with the plain interpreter.

use super::Model;
use super::expr::Expr;
use super::instance::Instance;
use super::interpreter::Interpreter;
use crate::error::Error;

/// A move as it is made from one state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move's name. Where several legal moves share a name and differ in what they do, the
    /// second is called `name/2`, and so on.
    pub name: String,
    /// What the move costs from this state.
    pub cost: u32,
    /// The state that it leads to.
    pub state: Vec<i64>,
}

impl Model {
    /// The legal moves from the start of `instance`, in the model's order.
    ///
    /// # Errors
    /// If the instance does not fit the model, or a move cannot be evaluated.
    pub fn legal_moves(&self, instance: &Instance) -> Result<Vec<Step>, Error> {
        let parameters = &self.bind(instance)?;
        Interpreter { model: self, parameters }.steps(&instance.start, |_| true)
    }

    /// The value of `expr` at the start of `instance`.
    ///
    /// # Errors
    /// If the instance or the expression does not fit the model, or the expression cannot be evaluated.
    pub fn evaluate(&self, expr: &Expr, instance: &Instance) -> Result<i64, Error> {
        self.check_lone_expression(expr)?;
        let parameters = &self.bind(instance)?;
        Interpreter { model: self, parameters }.value("the expression", expr, &instance.start)
    }

    /// Whether the start of `instance` is a goal.
    ///
    /// # Errors
    /// If the instance does not fit the model, or the goal cannot be evaluated.
    pub fn is_goal(&self, instance: &Instance) -> Result<bool, Error> {
        let interpreter = Interpreter { model: self, parameters: &self.bind(instance)? };
        match &self.goal {
            Some(goal) if instance.goals.is_empty() => {
                Ok(interpreter.value("the goal", goal, &instance.start)? != 0)
            }
            _ => Ok(instance.goals.contains(&instance.start)),
        }
    }
}

impl Interpreter<'_> {
    /// The legal moves from `state` whose plain names are `wanted`.
    pub(crate) fn steps(
        self,
        state: &[i64],
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Step>, Error> {
        let mut legal: Vec<(&str, Step)> = Vec::new();
        let mut changes = Vec::new();
        for step in self.model.moves.iter().filter(|step| wanted(&step.name)) {
            let Some(cost) = self.try_move(step, state, &mut changes)? else { continue };
            let mut next = state.to_vec();
            for &(variable, value) in &changes {
                next[variable] = value;
            }
            let namesakes = || legal.iter().filter(|(name, _)| *name == step.name);
            if !namesakes().any(|(_, other)| other.cost == cost && other.state == next) {
                let name = match namesakes().count() {
                    0 => step.name.clone(),
                    earlier => format!("{}/{}", step.name, earlier + 1),
                };
                legal.push((&step.name, Step { name, cost, state: next }));
            }
        }
        Ok(legal.into_iter().map(|(_, step)| step).collect())
    }

    /// The steps that the moves with these indices make, one after another, from `start`.
    pub(crate) fn replay(self, start: &[i64], moves: &[u32]) -> Result<Vec<Step>, Error> {
        let mut state = start.to_vec();
        let (mut steps, mut changes) = (Vec::new(), Vec::new());
        for step in moves.iter().map(|&index| &self.model.moves[index as usize]) {
            let namesakes = if self.model.has_shared_names {
                self.steps(&state, |name| name == step.name)?
            } else {
                Vec::new()
            };
            let cost = self
                .try_move(step, &state, &mut changes)?
                .expect("a search finds only legal moves");
            for &(variable, value) in &changes {
                state[variable] = value;
            }
            let made = namesakes.into_iter().find(|it| it.cost == cost && it.state == state);
            steps.push(made.unwrap_or_else(|| Step {
                name: step.name.clone(),
                cost,
                state: state.clone(),
            }));
        }
        Ok(steps)
    }
}
