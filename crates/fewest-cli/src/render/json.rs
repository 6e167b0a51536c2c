//! One line of JSON for each answer.

use std::time::Duration;

use fewest::{Outcome, Reason};
use fewest_puzzles::Answer;
use fewest_puzzles::puzzle::{Consolation, Hint, Ways};
use serde::Serialize;

use super::advice::prospect;

#[derive(Serialize)]
pub struct Record<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    states: usize,
    seconds: f64,
    #[serde(flatten)]
    count: Option<Count<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<Vec<MoveHint<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_line: Option<BestLine<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Status<'a> {
    Solved {
        length: usize,
        optimal: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        lower_bound: Option<u32>,
        moves: &'a [String],
    },
    Unsolvable {
        #[serde(skip_serializing_if = "Option::is_none")]
        explanation: Option<&'a str>,
    },
    GaveUp {
        reason: &'static str,
        lower_bound: u32,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Count<'a> {
    Done {
        solutions: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        all_solutions: Option<&'a [Vec<String>]>,
    },
    GaveUp {
        count_gave_up: &'static str,
    },
}

#[derive(Serialize)]
struct MoveHint<'a> {
    r#move: &'a str,
    status: &'static str,
}

#[derive(Serialize)]
struct BestLine<'a> {
    sorted: usize,
    of: usize,
    optimal: bool,
    moves: &'a [String],
}

#[derive(Serialize)]
struct Stats<'a> {
    forward: &'a [usize],
    backward: &'a [usize],
    meeting: Option<(u32, u32)>,
    bytes: usize,
}

impl<'a> Record<'a> {
    pub fn of(answer: &'a Answer, took: Duration) -> Self {
        let moves = &answer.moves[..];
        let solved = |lower_bound: Option<u32>| Status::Solved {
            length: moves.len(),
            optimal: lower_bound.is_none(),
            lower_bound,
            moves,
        };
        let status = match answer.outcome {
            Outcome::Solved(_) => solved(None),
            Outcome::Unsolvable => {
                Status::Unsolvable { explanation: answer.explanation.as_deref() }
            }
            Outcome::GaveUp(gave_up) if !moves.is_empty() => solved(Some(gave_up.lower_bound)),
            Outcome::GaveUp(gave_up) => {
                Status::GaveUp { reason: name(gave_up.reason), lower_bound: gave_up.lower_bound }
            }
        };
        let stats = answer.stats.as_ref().map(|stats| Stats {
            forward: &stats.forward,
            backward: &stats.backward,
            meeting: stats.meeting,
            bytes: stats.bytes,
        });
        Self {
            status,
            states: answer.states,
            seconds: seconds(took),
            stats,
            count: None,
            hints: None,
            best_line: None,
        }
    }

    pub fn with_ways(self, ways: Option<&'a Result<Ways, Reason>>, lists: bool) -> Self {
        let count = ways.map(|ways| match ways {
            Ok(ways) => {
                Count::Done { solutions: ways.count(), all_solutions: lists.then(|| ways.lines()) }
            }
            Err(reason) => Count::GaveUp { count_gave_up: name(*reason) },
        });
        Self { count, ..self }
    }

    pub fn with_advice(
        self,
        hints: Option<&'a [Hint]>,
        consolation: Option<&'a Consolation>,
    ) -> Self {
        let hint =
            |hint: &'a Hint| MoveHint { r#move: &hint.step, status: prospect(hint.prospect) };
        let best_line = consolation.map(|line| BestLine {
            sorted: line.sorted,
            of: line.of,
            optimal: line.optimal,
            moves: &line.moves,
        });
        Self { hints: hints.map(|hints| hints.iter().map(hint).collect()), best_line, ..self }
    }
}

pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

pub fn write(record: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, record).expect("a record is plain data, written to memory");
    out.push(b'\n');
}

pub fn name(reason: Reason) -> &'static str {
    match reason {
        Reason::MaxMoves => "max_moves",
        Reason::Time => "time",
        Reason::Memory => "memory",
        _ => "interrupted",
    }
}
