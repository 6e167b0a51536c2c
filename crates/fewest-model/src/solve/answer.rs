//! What a search of a model found.

use fewest::Outcome;

use crate::model::Step;

/// The answer to one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The least cost of a solution, or why there is no such number. Where every move costs one, that
    /// cost is the number of moves.
    pub outcome: Outcome,
    /// The moves of a cheapest solution. It is empty if none was found.
    pub steps: Vec<Step>,
    /// The number of states that the searches stored or generated.
    pub states: u64,
    /// The invariant that proves that there is no solution, if one does.
    pub explanation: Option<&'static str>,
}

impl Answer {
    /// The least cost, if a solution was found.
    pub fn cost(&self) -> Option<u32> {
        self.outcome.length()
    }

    /// The names of the solution's moves.
    pub fn moves(&self) -> Vec<&str> {
        self.steps.iter().map(|step| step.name.as_str()).collect()
    }
}
