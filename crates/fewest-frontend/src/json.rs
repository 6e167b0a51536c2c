//! An answer as a JSON object, which `--json` prints and the web API returns.

use std::time::Duration;

use fewest::{Outcome, Reason};
use fewest_puzzles::Answer;
use fewest_puzzles::puzzle::{Consolation, Hint, Position, Prospect, Reading, ShortestSolutions};
use serde::Serialize;

/// The JSON object for one position or dataset.
#[derive(Serialize)]
pub struct AnswerRecord<'a> {
    #[serde(flatten)]
    status: Status<'a>,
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
    },
    GaveUp {
        count_gave_up: &'static str,
    },
}

/// A legal move, and whether the game can be won after it.
#[derive(Serialize)]
struct MoveHint<'a> {
    r#move: &'a str,
    status: &'static str,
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
            Outcome::GaveUp(fewest::GaveUp { reason, lower_bound, .. }) => {
                Status::GaveUp { reason: reason_name(reason), lower_bound }
            }
        };
        let stats = answer.stats.as_ref().map(|stats| LayerSizes {
            forward: &stats.forward,
            backward: &stats.backward,
            meeting: stats.meeting,
            bytes: stats.bytes,
        });
        let (states, seconds) = (answer.states, seconds(elapsed));
        let reading = position.map(ReadingRecord::from);
        Self { status, states, seconds, stats, reading, count: None, hints: None, best_line: None }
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
            },
            Err(reason) => SolutionCount::GaveUp { count_gave_up: reason_name(*reason) },
        });
    }

    /// Adds the hints, and the moves that sort the most cards in a lost game, if there are any.
    pub fn add_advice(&mut self, hints: Option<&'a [Hint]>, best_line: Option<&'a Consolation>) {
        let record =
            |hint: &'a Hint| MoveHint { r#move: &hint.step, status: prospect_name(hint.prospect) };
        self.hints = hints.map(|hints| hints.iter().map(record).collect());
        self.best_line = best_line.map(|line| BestLine {
            sorted: line.sorted,
            of: line.of,
            optimal: line.optimal,
            moves: &line.moves,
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
        _ => "interrupted",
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
