//! A census as a table with bars, as CSV and as JSON.

use std::fmt::Write;
use std::time::Duration;

use fewest::census::Tally;
use fewest_puzzles::puzzle::Position;
use indicatif::HumanCount;
use serde::Serialize;

use super::{counted, json};

const BAR_EIGHTHS: u64 = 40 * 8;

#[derive(Serialize)]
struct Record<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    depths: &'a [u64],
    states: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    greatest_depth: Option<usize>,
    farthest: Vec<String>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes_sent: Option<u64>,
}

pub fn json(tally: &Tally<Position>, farthest: &[Position], took: Duration) -> Vec<u8> {
    let record = Record {
        status: if tally.gave_up.is_some() { "gave_up" } else { "complete" },
        reason: tally.gave_up.map(json::name),
        depths: &tally.depths,
        states: tally.depths.iter().sum(),
        greatest_depth: tally.depths.len().checked_sub(1).filter(|_| tally.gave_up.is_none()),
        farthest: farthest.iter().map(Position::to_string).collect(),
        seconds: json::seconds(took),
        bytes_sent: (tally.bytes_sent > 0).then_some(tally.bytes_sent),
    };
    let mut line = Vec::new();
    json::write(&record, &mut line);
    line
}

pub fn csv(depths: &[u64]) -> String {
    let rows = depths.iter().enumerate().map(|(depth, states)| format!("{depth},{states}\n"));
    rows.fold("depth,states\n".into(), |text: String, row| text + &row)
}

pub fn summary(tally: &Tally<Position>) -> String {
    let total = counted(tally.depths.iter().sum::<u64>(), "position");
    match (tally.depths.len().checked_sub(1), tally.gave_up) {
        (Some(depth), None) => format!("{total}; the greatest depth is {depth}"),
        (Some(depth), Some(_)) => format!("{total} to depth {depth}, where the census gave up"),
        (None, None) => "no position is a goal".into(),
        (None, Some(_)) => "the census gave up before its first layer".into(),
    }
}

pub fn files(positions: &[Position]) -> String {
    positions.iter().map(Position::to_string).collect::<Vec<_>>().join("\n")
}

pub fn table(tally: &Tally<Position>, farthest: &[Position], is_from_goals: bool) -> String {
    let widest = tally.depths.iter().copied().max().unwrap_or(1);
    let width = HumanCount(widest).to_string().len().max("positions".len());
    let mut text = format!("depth  {:>width$}\n", "positions");
    for (depth, &states) in tally.depths.iter().enumerate() {
        let eighths = (states * BAR_EIGHTHS).div_ceil(widest) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let _ = writeln!(text, "{depth:5}  {:>width$}  {bar}", HumanCount(states).to_string());
    }
    let _ = writeln!(text, "\n{}", summary(tally));
    if let (Some(&all), [_, ..]) = (tally.depths.last(), farthest) {
        let which = counted(all, if is_from_goals { "hardest start" } else { "farthest position" });
        let some = if farthest.len() as u64 == all {
            "The".into()
        } else {
            format!("{} of the", farthest.len())
        };
        let _ = write!(text, "\n; {some} {which}\n{}", files(farthest));
    }
    text
}
