//! A census as a table with bars, as CSV and as JSON.

use std::fmt::Write;
use std::time::Duration;

use fewest::census::Counts;
use fewest_frontend::json::{self, ReadingRecord};
use fewest_puzzles::puzzle::Position;
use indicatif::HumanCount;
use serde::Serialize;

use super::phrases::counted;

/// The length of the longest bar, in eighths of a character.
const BAR_EIGHTHS: u64 = 40 * 8;
/// The characters that end a bar, which are from zero to seven eighths wide.
const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// The JSON object for one census.
#[derive(Serialize)]
struct CensusRecord<'a> {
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
    #[serde(flatten)]
    reading: ReadingRecord,
}

pub fn json(
    start: &Position,
    counts: &Counts<Position>,
    farthest: &[Position],
    elapsed: Duration,
) -> String {
    json::line(&CensusRecord {
        status: if counts.gave_up.is_some() { "gave_up" } else { "complete" },
        reason: counts.gave_up.map(json::reason_name),
        depths: &counts.depths,
        states: counts.depths.iter().sum(),
        greatest_depth: counts.depths.len().checked_sub(1).filter(|_| counts.gave_up.is_none()),
        farthest: farthest.iter().map(Position::to_string).collect(),
        seconds: json::seconds(elapsed),
        bytes_sent: (counts.bytes_sent > 0).then_some(counts.bytes_sent),
        reading: start.into(),
    })
}

pub fn csv(depths: &[u64]) -> String {
    let rows = depths.iter().enumerate().map(|(depth, states)| format!("{depth},{states}\n"));
    format!("depth,states\n{}", rows.collect::<Vec<_>>().concat())
}

/// The total and the greatest depth, in one line.
pub fn summary(counts: &Counts<Position>) -> String {
    let total = counted(counts.depths.iter().sum::<u64>(), "position");
    match (counts.depths.len().checked_sub(1), counts.gave_up) {
        (Some(depth), None) => format!("{total}; the greatest depth is {depth}"),
        (Some(depth), Some(_)) => format!("{total} to depth {depth}, where the census gave up"),
        (None, None) => "no position is a goal".into(),
        (None, Some(_)) => "the census gave up before its first layer".into(),
    }
}

/// The positions as one file that `solve` can read.
pub fn position_file(positions: &[Position]) -> String {
    positions.iter().map(Position::to_string).collect::<Vec<_>>().join("\n")
}

/// A row and a bar for each depth, then the summary, and then the `farthest` positions.
pub fn table(counts: &Counts<Position>, farthest: &[Position], is_from_goals: bool) -> String {
    let widest = counts.depths.iter().copied().max().unwrap_or(1);
    let width = HumanCount(widest).to_string().len().max("positions".len());
    let mut text = format!("depth  {:>width$}\n", "positions");
    for (depth, &states) in counts.depths.iter().enumerate() {
        let eighths = (states * BAR_EIGHTHS).div_ceil(widest) as usize;
        let bar = "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8];
        let _ = writeln!(text, "{depth:5}  {:>width$}  {bar}", HumanCount(states).to_string());
    }
    let _ = writeln!(text, "\n{}", summary(counts));
    if !farthest.is_empty() {
        let total = counts.depths.last().copied().unwrap_or(0);
        let noun = if is_from_goals { "hardest start" } else { "farthest position" };
        let shown = farthest.len() as u64;
        let how_many = if shown == total { "The".into() } else { format!("{shown} of the") };
        let _ = writeln!(text, "\n; {how_many} {}", counted(total, noun));
        text += &position_file(farthest);
    }
    text
}
