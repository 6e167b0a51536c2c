//! Results, as the keyword arguments of the Python classes that hold them.

use fewest::census::Counts;
use fewest::{Outcome, Reason};
use fewest_model::{Answer, Instance, Step};
use pyo3::prelude::*;

use crate::convert::State;

/// The fields of `fewest.Answer`.
#[derive(IntoPyObject)]
pub struct AnswerFields<Move, Place> {
    pub status: &'static str,
    pub cost: Option<u32>,
    pub lower_bound: Option<u32>,
    pub reason: Option<&'static str>,
    pub explanation: Option<String>,
    pub states: u64,
    pub moves: Vec<Move>,
    pub path: Vec<Place>,
}

impl<Move, Place> AnswerFields<Move, Place> {
    pub fn new(outcome: Outcome, moves: Vec<Move>, path: Vec<Place>, states: u64) -> Self {
        let (status, lower_bound, reason) = match outcome {
            Outcome::Solved(cost) => ("solved", Some(cost), None),
            Outcome::Unsolvable => ("unsolvable", None, None),
            Outcome::GaveUp(it) => ("gave_up", Some(it.lower_bound), Some(limit_name(it.reason))),
        };
        Self {
            status,
            cost: outcome.length(),
            lower_bound,
            reason,
            explanation: None,
            states,
            moves,
            path,
        }
    }
}

impl AnswerFields<String, State> {
    pub fn of_model(instance: &Instance, answer: Answer) -> Self {
        let (mut moves, mut path) = (Vec::new(), vec![State(instance.start().to_vec())]);
        for Step { name, state, .. } in answer.steps {
            moves.push(name);
            path.push(State(state));
        }
        let explanation = answer.explanation.map(String::from);
        Self { explanation, ..Self::new(answer.outcome, moves, path, answer.states) }
    }
}

/// The fields of `fewest.Census`.
#[derive(IntoPyObject)]
pub struct CensusFields<Place> {
    depths: Vec<u64>,
    farthest: Vec<Place>,
    reason: Option<&'static str>,
}

impl<Place> From<Counts<Place>> for CensusFields<Place> {
    fn from(counts: Counts<Place>) -> Self {
        Self {
            depths: counts.depths,
            farthest: counts.farthest,
            reason: counts.gave_up.map(limit_name),
        }
    }
}

/// The number of solutions in decimal, unless they are endless, and the moves of some.
pub type SolutionsFields = (Option<String>, Vec<Vec<String>>);

/// The keyword argument that sets the limit which was reached, or else a word for what happened.
fn limit_name(reason: Reason) -> &'static str {
    match reason {
        Reason::MaxMoves | Reason::MaxCost => "max_cost",
        Reason::States | Reason::Width => "max_states",
        Reason::Time => "time_limit",
        Reason::Memory => "memory",
        Reason::Overflow => "overflow",
        Reason::MovesChanged => "moves_changed",
        _ => "interrupted",
    }
}
