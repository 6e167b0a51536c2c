//! One problem for a model: where it starts, and the values of the parameters.

use std::collections::BTreeMap;

use super::{Model, Role};
use crate::error::{Error, quoted};

/// A start, values for the model's parameters, and perhaps goals in place of the model's own.
///
/// ```
/// let instance = fewest_model::Instance::new([8, 0, 0]).goal([4, 4, 0]).parameter("size", [8, 5, 3]);
/// assert_eq!(instance.start(), [8, 0, 0]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Instance {
    pub(crate) start: Vec<i64>,
    pub(crate) goals: Vec<Vec<i64>>,
    pub(crate) parameters: BTreeMap<String, Vec<i64>>,
}

impl Instance {
    /// An instance that starts from this state.
    pub fn new(start: impl IntoIterator<Item = i64>) -> Self {
        Self::default().with_start(start)
    }

    /// The same goals and parameters, with another start.
    pub fn with_start(self, start: impl IntoIterator<Item = i64>) -> Self {
        Self { start: start.into_iter().collect(), ..self }
    }

    /// Adds a goal state. An instance that has any does not use the model's goal or its heuristic.
    pub fn goal(mut self, state: impl IntoIterator<Item = i64>) -> Self {
        self.goals.push(state.into_iter().collect());
        self
    }

    /// Gives a parameter its value, or a table that is a parameter all its values.
    pub fn parameter(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = i64>,
    ) -> Self {
        self.parameters.insert(name.into(), values.into_iter().collect());
        self
    }

    /// The state that it starts from.
    pub fn start(&self) -> &[i64] {
        &self.start
    }
}

impl Model {
    /// Checks an instance, and returns the values of all its parameters, one after another.
    pub(crate) fn bind(&self, instance: &Instance) -> Result<Vec<i64>, Error> {
        self.check_state(&instance.start, "the start")?;
        self.bind_without_start(instance)
    }

    /// The same, for a question that does not use the start.
    pub(crate) fn bind_without_start(&self, instance: &Instance) -> Result<Vec<i64>, Error> {
        instance.goals.iter().try_for_each(|goal| self.check_state(goal, "the goal"))?;
        let is_declared =
            |name: &&String| self.symbols_with(Role::Parameter).any(|it| it.name == **name);
        if let Some(name) = instance.parameters.keys().find(|name| !is_declared(name)) {
            return Err(Error::Invalid(format!("the model has no parameter {}", quoted(name))));
        }
        let mut all = Vec::new();
        for symbol in self.symbols_with(Role::Parameter) {
            let missing =
                || Error::Invalid(format!("the parameter `{}` needs a value", symbol.name));
            let values = instance.parameters.get(&symbol.name).ok_or_else(missing)?;
            symbol.check_values(values, "the instance")?;
            all.extend(values);
        }
        Ok(all)
    }

    /// Fails if neither the model nor the instance has a goal.
    pub(crate) fn require_goal(&self, instance: &Instance) -> Result<(), Error> {
        if self.goal.is_none() && instance.goals.is_empty() {
            return Err(Error::Invalid("the model has no goal, so the instance needs one".into()));
        }
        Ok(())
    }
}
