//! An instance of a saved model, as one JSON object.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::{Error, quoted};
use crate::formats::text::json_error;
use crate::model::instance::Instance;
use crate::model::{Model, Role};

/// The object on one line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    start: State,
    goal: Option<Goal>,
    #[serde(default)]
    parameters: BTreeMap<String, Values>,
}

/// A state, as all its values in order, or as the values of each variable by name.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a state is a list of whole numbers, or an object with a value for each variable"
)]
enum State {
    InOrder(Vec<Values>),
    ByName(BTreeMap<String, Values>),
}

/// One goal state or several.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a goal is a state, or a list of states")]
enum Goal {
    Several(Vec<State>),
    One(State),
}

/// The value of a variable, or those of an array.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a value is a whole number, or a list of them")]
enum Values {
    One(i64),
    Several(Vec<i64>),
}

impl Values {
    fn into_vec(self) -> Vec<i64> {
        match self {
            Self::One(value) => vec![value],
            Self::Several(values) => values,
        }
    }
}

impl State {
    fn values(&self, model: &Model) -> Result<Vec<i64>, Error> {
        let by_name = match self {
            Self::InOrder(values) => {
                return Ok(values.iter().cloned().flat_map(Values::into_vec).collect());
            }
            Self::ByName(by_name) => by_name,
        };
        if let Some(name) = by_name
            .keys()
            .find(|&name| model.symbols_with(Role::Variable).all(|it| it.name != *name))
        {
            return Err(Error::Invalid(format!("the model has no variable {}", quoted(name))));
        }
        let mut state = Vec::new();
        for symbol in model.symbols_with(Role::Variable) {
            let missing = || Error::Invalid(format!("a state needs a value for `{}`", symbol.name));
            let values = by_name.get(&symbol.name).ok_or_else(missing)?.clone().into_vec();
            symbol.check_values(&values, "a state")?;
            state.extend(values);
        }
        Ok(state)
    }
}

pub(in crate::formats) fn read_instance(model: &Model, text: &str) -> Result<Instance, Error> {
    let line: Line = serde_json::from_str(text).map_err(|error| match json_error(&error) {
        Error::Syntax { cause, .. } => Error::Invalid(format!(
            "a position is a JSON object on one line, with \"start\": {cause}"
        )),
        other => other,
    })?;
    let mut instance = Instance::new(line.start.values(model)?);
    instance.goals = match line.goal {
        None => Vec::new(),
        Some(Goal::One(goal)) => vec![goal.values(model)?],
        Some(Goal::Several(goals)) => {
            let goals =
                goals.iter().map(|goal| goal.values(model)).collect::<Result<Vec<_>, _>>()?;
            // Lists that are each too short for a state are the arrays of one.
            let is_one = goals.iter().all(|goal| goal.len() < model.state_len());
            if is_one { vec![goals.concat()] } else { goals }
        }
    };
    instance.parameters =
        line.parameters.into_iter().map(|(name, values)| (name, values.into_vec())).collect();
    Ok(instance)
}

pub(in crate::formats) fn write_instance(model: &Model, instance: &Instance) -> String {
    let mut text = format!("{{\"start\":{}", json!(instance.start));
    match &instance.goals[..] {
        [] => {}
        [goal] => text = format!("{text},\"goal\":{}", json!(goal)),
        goals => text = format!("{text},\"goal\":{}", json!(goals)),
    }
    let mut parameters = Map::new();
    for symbol in model.symbols_with(Role::Parameter) {
        let Some(values) = instance.parameters.get(&symbol.name) else { continue };
        parameters.insert(
            symbol.name.clone(),
            if symbol.is_array { json!(values) } else { json!(values[0]) },
        );
    }
    if !parameters.is_empty() {
        text = format!("{text},\"parameters\":{}", Value::Object(parameters));
    }
    text + "}"
}
