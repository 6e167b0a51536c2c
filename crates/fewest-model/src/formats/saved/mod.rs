//! Saved models, which are JSON with their expressions as text.

mod instances;
mod parser;
mod printer;

use serde::{Deserialize, Serialize};

pub(super) use instances::{read_instance, write_instance};

use super::text::{json_error, json_line};
use crate::error::{Error, quoted};
use crate::model::builder::ModelBuilder;
use crate::model::expr::Expr;
use crate::model::moves::Move;
use crate::model::{Model, Role, Symbol};
use parser::Scope;

const FORMAT: &str = "fewest-model";
const VERSION: u64 = 1;

/// The fields that say what a JSON file is.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<serde_json::Value>,
    variables: Option<serde::de::IgnoredAny>,
}

/// The whole file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    #[serde(default)]
    name: String,
    variables: Vec<Declaration>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parameters: Vec<Declaration>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tables: Vec<SavedTable>,
    moves: Vec<SavedMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Formula>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<Formula>,
}

/// A variable or a parameter, which is an array if it has a length.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Declaration {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    min: i64,
    max: i64,
}

/// A table of constants.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTable {
    name: String,
    values: Vec<i64>,
}

/// A move, whose effects are assignments such as `a = a + 1`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMove {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<Formula>,
    set: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Formula>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assume: Option<Formula>,
}

/// An expression, which need not be in quotes if it is a number.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected an expression in quotes, or a whole number")]
enum Formula {
    Number(i64),
    Text(String),
}

/// Whether a JSON text is meant as a saved model, and not as a KPuzzle.
pub(super) fn is_saved_model(text: &str) -> Result<bool, Error> {
    let header: Header = serde_json::from_str(text).map_err(|error| json_error(&error))?;
    Ok(header.format.is_some() || header.variables.is_some())
}

impl Model {
    /// The model as JSON, in a format that every later version reads.
    #[expect(clippy::missing_panics_doc, reason = "the file is plain data")]
    pub fn to_json(&self) -> String {
        let source = |expr: &Expr| {
            expr.constant().map_or_else(|| Formula::Text(self.print(expr)), Formula::Number)
        };
        let unless_one = |expr: &Expr| (expr.constant() != Some(1)).then(|| source(expr));
        let declaration = |it: &Symbol| Declaration {
            name: it.name.clone(),
            length: it.is_array.then_some(it.len),
            min: it.min,
            max: it.max,
        };
        let table = |it: &Symbol| SavedTable {
            name: it.name.clone(),
            values: self.constants[it.offset..][..it.len].to_vec(),
        };
        let saved_move = |step: &Move| SavedMove {
            name: step.name.clone(),
            when: unless_one(&step.guard),
            set: step
                .effects
                .iter()
                .map(|it| format!("{} = {}", self.print(&it.target), self.print(&it.value)))
                .collect(),
            cost: unless_one(&step.cost),
            assume: step.assumption.as_ref().map(source),
        };
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            name: self.name.clone(),
            variables: self.symbols_with(Role::Variable).map(declaration).collect(),
            parameters: self.symbols_with(Role::Parameter).map(declaration).collect(),
            tables: self.symbols_with(Role::Constant).map(table).collect(),
            moves: self.moves.iter().map(saved_move).collect(),
            goal: self.goal.as_ref().map(source),
            heuristic: self.heuristic.as_ref().map(source),
        };
        serde_json::to_string_pretty(&file).expect("it is plain data") + "\n"
    }

    /// Reads a model that was saved by [`to_json`](Self::to_json), or written by hand.
    ///
    /// # Errors
    /// If the text is no such model, or is from a later version.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let header: Header = serde_json::from_str(text).map_err(|error| json_error(&error))?;
        if header.format.as_deref() != Some(FORMAT) {
            return Err(Error::syntax(
                json_line(text, &["format"]),
                format!("a model needs \"format\": \"{FORMAT}\""),
            ));
        } else if let Some(version) =
            header.version.filter(|it| it.as_u64().is_some_and(|it| it != VERSION))
        {
            let cause = format!(
                "this model is in format {version}, and this version of Fewest reads format {VERSION}"
            );
            return Err(Error::syntax(json_line(text, &["version"]), cause));
        }
        let file: File = serde_json::from_str(text).map_err(|error| json_error(&error))?;
        let mut model = file.declarations();
        let scope = Scope::new(model.symbols());
        let at = |path: &[&str], cause| Error::syntax(json_line(text, path), cause);
        let parse = |key: &str, source: &Formula| match source {
            Formula::Number(value) => Ok(Expr::from(*value)),
            Formula::Text(source) => {
                scope.expression(source).map_err(|cause| at(&[key, source], cause))
            }
        };
        for saved in &file.moves {
            let mut step = Move::new(&saved.name);
            for assignment in &saved.set {
                let (target, value) = scope
                    .assignment(assignment)
                    .map_err(|cause| at(&["moves", assignment], cause))?;
                step = step.set(target, value);
            }
            let optional = |source: &Option<Formula>| {
                source.as_ref().map(|source| parse("moves", source)).transpose()
            };
            step.guard = optional(&saved.when)?.unwrap_or(step.guard);
            step.cost = optional(&saved.cost)?.unwrap_or(step.cost);
            step.assumption = optional(&saved.assume)?;
            model.add_move(step);
        }
        if let Some(goal) = &file.goal {
            model.goal(parse("goal", goal)?);
        }
        if let Some(heuristic) = &file.heuristic {
            model.heuristic(parse("heuristic", heuristic)?);
        }
        model.build().map_err(|error| {
            let line = file.line_of(text, &error.to_string());
            error.on_line(line)
        })
    }
}

impl File {
    fn declarations(&self) -> ModelBuilder {
        let mut model = ModelBuilder::new(&self.name);
        for Declaration { name, length, min, max } in &self.variables {
            match length {
                Some(length) => _ = model.array(name, *length, *min..=*max),
                None => _ = model.variable(name, *min..=*max),
            }
        }
        for Declaration { name, length, min, max } in &self.parameters {
            match length {
                Some(length) => _ = model.parameter_table(name, *length, *min..=*max),
                None => _ = model.parameter(name, *min..=*max),
            }
        }
        for SavedTable { name, values } in &self.tables {
            model.table(name, values.iter().copied());
        }
        model
    }

    /// The line of the part of the model that a message from its checks begins by naming.
    fn line_of(&self, text: &str, message: &str) -> usize {
        let symbols = self.variables.iter().chain(&self.parameters).map(|it| &it.name);
        let mut symbols = symbols.chain(self.tables.iter().map(|it| &it.name));
        let mut moves = self.moves.iter().map(|it| &it.name);
        if let Some(name) = symbols.find(|name| message.starts_with(&quoted(name))) {
            json_line(text, &[name])
        } else if let Some(name) =
            moves.find(|name| message.starts_with(&format!("the move {}", quoted(name))))
        {
            json_line(text, &["moves", name])
        } else {
            let part = ["goal", "heuristic"]
                .into_iter()
                .find(|part| message.starts_with(&format!("the {part}")));
            json_line(text, &[part.unwrap_or("variables")])
        }
    }
}
