//! An answer as a JSON object, which `--json` prints and the web API returns.

use std::collections::BTreeMap;
use std::time::Duration;

use fewest::{Outcome, Reason};
use fewest_puzzles::Answer;
use fewest_puzzles::puzzle::{
    Hint, Position, PositionReport, Prospect, Reading, ShortestSolutions,
};
use serde::Serialize;

use crate::advice::Advice;
use crate::interval::wilson;

/// The JSON object for one position or dataset.
#[derive(Serialize)]
pub struct AnswerRecord<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    /// Whether the answer leaves out the redeals that the game has left.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub present_round_only: bool,
    states: usize,
    seconds: f64,
    #[serde(flatten)]
    count: Option<SolutionCount<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<LayerSizes<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<Vec<MoveHint<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_line: Option<BestLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_chance: Option<WinChance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<ReportRecord<'a>>,
    #[serde(flatten)]
    reading: Option<ReadingRecord>,
}

/// The fields that say how a position was read.
#[derive(Serialize)]
pub struct ReadingRecord {
    #[serde(flatten)]
    reading: Reading,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl From<&Position> for ReadingRecord {
    fn from(position: &Position) -> Self {
        Self { reading: position.reading(), warnings: position.warnings().to_vec() }
    }
}

/// The outcome of the search, with the fields that go with it.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Status<'a> {
    Solved {
        length: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        cost: Option<u32>,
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
        #[serde(skip_serializing_if = "Option::is_none")]
        explanation: Option<&'a str>,
    },
}

/// The number of shortest solutions, or why they were not counted.
#[derive(Serialize)]
#[serde(untagged)]
enum SolutionCount<'a> {
    Done {
        solutions: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        all_solutions: Option<&'a [Vec<String>]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        list_gave_up: Option<&'static str>,
    },
    GaveUp {
        count_gave_up: &'static str,
    },
}

/// A legal move, whether the game can be won after it, and how far the goal then is.
#[derive(Serialize)]
struct MoveHint<'a> {
    r#move: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
}

/// An estimate of the chance of winning with redeals. It has no value if there was no time for a game.
#[derive(Serialize)]
struct WinChance {
    estimate: Option<f64>,
    interval: [f64; 2],
    redeals: u32,
    games: u64,
    won: u64,
    undecided: u64,
}

/// A designer's report. A figure that was not found is left out, and `gave_up` has its name and the reason.
#[derive(Serialize)]
struct ReportRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_ends: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unmoved_pieces: Option<&'a Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spare_pieces: Option<&'a Vec<String>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    gave_up: BTreeMap<&'static str, &'static str>,
}

/// The moves that sort the most cards in a game that cannot be won.
#[derive(Serialize)]
struct BestLine<'a> {
    sorted: usize,
    of: usize,
    optimal: bool,
    moves: &'a [String],
}

/// The states in each layer of a breadth-first search, in each direction.
#[derive(Serialize)]
struct LayerSizes<'a> {
    forward: &'a [usize],
    backward: &'a [usize],
    meeting: Option<(u32, u32)>,
    bytes: usize,
}

impl<'a> AnswerRecord<'a> {
    /// The record of an answer that took `elapsed` to find. A contest dataset has no `position`.
    pub fn new(answer: &'a Answer, elapsed: Duration, position: Option<&Position>) -> Self {
        let moves = &answer.moves[..];
        // A solution has a lower bound only if it is not proved shortest.
        let solved = |lower_bound: Option<u32>| Status::Solved {
            length: moves.len(),
            cost: answer.cost,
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
            Outcome::GaveUp(fewest::GaveUp { reason, lower_bound, .. }) => Status::GaveUp {
                reason: reason_name(reason),
                lower_bound,
                explanation: answer.explanation.as_deref(),
            },
        };
        let stats = answer.stats.as_ref().map(|stats| LayerSizes {
            forward: &stats.forward,
            backward: &stats.backward,
            meeting: stats.meeting,
            bytes: stats.bytes,
        });
        let (states, seconds) = (answer.states, seconds(elapsed));
        let reading = position.map(ReadingRecord::from);
        Self {
            status,
            present_round_only: false,
            states,
            seconds,
            stats,
            reading,
            count: None,
            hints: None,
            best_line: None,
            win_chance: None,
            report: None,
        }
    }

    /// Adds the number of shortest solutions if they were counted, and their moves if `is_listed`.
    pub fn add_solutions(
        &mut self,
        solutions: Option<&'a Result<ShortestSolutions, Reason>>,
        is_listed: bool,
    ) {
        self.count = solutions.map(|solutions| match solutions {
            Ok(all) => SolutionCount::Done {
                solutions: all.count(),
                all_solutions: is_listed.then(|| all.lines()),
                list_gave_up: all.listing_gave_up().map(reason_name),
            },
            Err(reason) => SolutionCount::GaveUp { count_gave_up: reason_name(*reason) },
        });
    }

    /// Adds the hints and the rest of `advice`. Its distances are costs if the puzzle `has_costs`.
    pub fn add_advice(&mut self, advice: &'a Advice, has_costs: bool) {
        let record = |hint: &'a Hint| MoveHint {
            r#move: &hint.step,
            status: prospect_name(hint.prospect),
            length: hint.length.filter(|_| !has_costs),
            cost: hint.length.filter(|_| has_costs),
        };
        self.hints = Some(advice.hints.iter().map(record).collect());
        self.best_line = advice.best_line.as_ref().map(|line| BestLine {
            sorted: line.sorted,
            of: line.of,
            optimal: line.optimal,
            moves: &line.moves,
        });
        self.win_chance = advice.estimate.map(|it| WinChance {
            estimate: (it.games > 0).then(|| it.won as f64 / it.games as f64),
            interval: wilson(it.games, it.won, it.undecided),
            redeals: it.redeals,
            games: it.games,
            won: it.won,
            undecided: it.undecided,
        });
    }

    /// Adds a designer's report.
    pub fn add_report(&mut self, report: &'a PositionReport) {
        let gave_up = report.limits_reached().map(|(name, reason)| (name, reason_name(reason)));
        self.report = Some(ReportRecord {
            solutions: report.solutions.as_ref().ok(),
            positions: report.positions.as_ref().ok(),
            dead_ends: report.dead_ends.as_ref().ok(),
            unmoved_pieces: report.unmoved_pieces.as_ref().and_then(|it| it.as_ref().ok()),
            spare_pieces: report.spare_pieces.as_ref().and_then(|it| it.as_ref().ok()),
            gave_up: gave_up.collect(),
        });
    }
}

/// A time in seconds, rounded down to a microsecond so that it prints in few digits.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// `record` as one line of JSON, with its line ending.
///
/// # Panics
/// If `record` has a map whose keys are not strings.
pub fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record is plain data") + "\n"
}

/// The value of the field `reason`.
pub fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::MaxMoves => "max_moves",
        Reason::Time => "time",
        Reason::Memory => "memory",
        Reason::Overflow => "overflow",
        Reason::Interrupted => "interrupted",
        _ => "incomplete",
    }
}

/// The `status` of a hint.
pub fn prospect_name(prospect: Prospect) -> &'static str {
    match prospect {
        Prospect::Winning => "winning",
        Prospect::Losing => "losing",
        Prospect::Undecided => "undecided",
    }
}
