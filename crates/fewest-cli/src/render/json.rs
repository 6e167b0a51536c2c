//! One line of JSON for each answer.

use std::time::Duration;

use fewest::{Outcome, Reason};
use fewest_puzzles::judge::Answer;
use serde::Serialize;

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    states: usize,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Status<'a> {
    Solved { length: u32, optimal: bool, moves: &'a [String] },
    Unsolvable,
    GaveUp { reason: &'static str, lower_bound: u32 },
}

#[derive(Serialize)]
struct Stats<'a> {
    forward: &'a [usize],
    backward: &'a [usize],
    meeting: Option<(u32, u32)>,
    bytes: usize,
}

pub fn write(answer: &Answer, took: Duration, out: &mut Vec<u8>) {
    let status = match answer.outcome {
        Outcome::Solved(length) => Status::Solved { length, optimal: true, moves: &answer.moves },
        Outcome::Unsolvable => Status::Unsolvable,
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
    let seconds = took.as_micros() as f64 / 1e6;
    let record = Record { status, states: answer.states, seconds, stats };
    serde_json::to_writer(&mut *out, &record).expect("a record is plain data, written to memory");
    out.push(b'\n');
}

fn name(reason: Reason) -> &'static str {
    match reason {
        Reason::MaxMoves => "max_moves",
        Reason::Time => "time",
        Reason::Memory => "memory",
        _ => "interrupted",
    }
}
