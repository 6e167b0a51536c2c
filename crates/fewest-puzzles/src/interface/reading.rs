//! The question that a position asks, so that a person can see whether a file was read as meant.

use std::fmt;

use serde::Serialize;

/// The rules, the metric and the goal of a position. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The name of the rule set.
    pub rules: &'static str,
    /// What counts as one move.
    pub metric: &'static str,
    /// The piece that has to reach the goal, if the goal is about just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The goal's name, or a short description of it.
    pub goal: String,
}

impl Reading {
    pub(crate) fn new(rules: &'static str, metric: &'static str, goal: impl Into<String>) -> Self {
        Self { rules, metric, target: None, goal: goal.into() }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rules {}, metric {}", self.rules, self.metric)?;
        if let Some(target) = &self.target {
            write!(f, ", target {target}")?;
        }
        write!(f, ", goal {}", self.goal)
    }
}
