//! The positions along a sequence of moves, in the form in which the page draws them.

use std::num::NonZeroU32;

use fewest::{Budget, Reason, Reservation};
use fewest_frontend::json::ReadingRecord;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::Position;
use fewest_puzzles::scene::{Piece, Place, Stage};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

/// A frame's JSON is held once by the timeline, and up to twice by the text that it is copied into.
const COPIES_OF_A_FRAME: usize = 3;
/// The most legal moves in all the frames of one timeline.
const MAX_LEGAL_MOVES: usize = 200_000;

/// What a page does with the frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The user makes moves, so each frame lists those that are legal.
    Play,
    Playback,
}

/// Why there is no timeline.
#[derive(Debug, thiserror::Error)]
pub enum TimelineError {
    /// The number of the move, counting from 1, and the reason.
    #[error("move {0} is illegal: {1}")]
    IllegalMove(usize, String),
    #[error("this sequence of moves is too long to draw: {0}")]
    TooLong(#[from] Reason),
}

/// The board, how it was read, and a frame for each position that the moves pass through.
#[derive(Serialize)]
pub struct Timeline {
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<&'static str>,
    #[serde(flatten)]
    reading: ReadingRecord,
    stage: Stage,
    frames: Vec<Box<RawValue>>,
    /// This covers the frames, and the text that they are copied into.
    #[serde(skip)]
    pub memory: Reservation,
}

/// One position: where its pieces are, and how they may move.
#[derive(Serialize)]
struct Frame {
    /// The move that leads to this position.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrival: Option<MovePath>,
    pieces: Vec<Piece>,
    legal: Vec<Box<RawValue>>,
    solved: bool,
    /// The redeals that a game of Gaps has left, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    redeals: Option<NonZeroU32>,
}

/// A move, and the cells at which its piece starts, turns and stops. A redeal has no such cells.
#[derive(Serialize)]
struct MovePath {
    r#move: String,
    path: Vec<Place>,
}

impl MovePath {
    /// `None` if the move is illegal.
    fn new(position: &Position, name: String) -> Option<Self> {
        Some(Self { path: position.path(&name)?, r#move: name })
    }
}

/// The JSON of `value`, which takes less memory than the value does.
fn to_json(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("a frame is plain data")
}

/// Plays move number `number` of a request, counting from 1.
pub fn play(position: &mut Position, number: usize, name: &str) -> Result<(), TimelineError> {
    position.play(name).map_err(|why| TimelineError::IllegalMove(number, why))
}

impl Timeline {
    /// Frames for the start and for the position after each move, without the first `skip` of them.
    /// Fails if a move is illegal, or if the frames do not fit in `budget`.
    pub fn new(
        mut position: Position,
        moves: &[String],
        skip: usize,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Self, TimelineError> {
        let memory = budget.reservation();
        let mut frames = Frames { purpose, json: Vec::new(), bytes: 0, legal_moves: 0, memory };
        if skip == 0 {
            frames.add(&position, None)?;
        }
        for (number, name) in (1..).zip(moves) {
            let arrival = MovePath::new(&position, name.clone());
            play(&mut position, number, name)?;
            if number >= skip {
                budget.check()?;
                frames.add(&position, arrival)?;
            }
        }
        Ok(Self {
            caveat: position.caveat(),
            reading: ReadingRecord::from(&position),
            stage: position.stage(),
            frames: frames.json,
            memory: frames.memory,
        })
    }
}

/// The frames of a timeline that is being made.
struct Frames {
    purpose: Purpose,
    json: Vec<Box<RawValue>>,
    bytes: usize,
    legal_moves: usize,
    memory: Reservation,
}

impl Frames {
    fn add(&mut self, position: &Position, arrival: Option<MovePath>) -> Result<(), Reason> {
        let names = if self.purpose == Purpose::Play { position.legal_moves() } else { Vec::new() };
        self.legal_moves += names.len();
        if self.legal_moves > MAX_LEGAL_MOVES {
            return Err(Reason::Memory);
        }
        let (mut legal, mut legal_bytes) = (Vec::new(), 0);
        for path in names.into_iter().filter_map(|name| MovePath::new(position, name)) {
            let json = to_json(&path);
            legal_bytes += json.get().len();
            self.memory.grow_to(COPIES_OF_A_FRAME * (self.bytes + legal_bytes))?;
            legal.push(json);
        }
        let (pieces, solved) = (position.pieces(), position.is_solved());
        let redeals = NonZeroU32::new(position.redeals_left());
        let json = to_json(&Frame { arrival, pieces, legal, solved, redeals });
        self.bytes += json.get().len();
        self.json.push(json);
        self.memory.grow_to(COPIES_OF_A_FRAME * self.bytes)
    }
}
