//! The positions along a line of play, as the page draws them.

use axum::Json;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::Position;
use fewest_puzzles::scene::{Piece, Place, Stage};
use serde::{Deserialize, Serialize};

use super::reading::{Found, Source};
use super::{Posted, Refusal, aside};

/// In all the frames of one answer.
const MOST_LEGAL_MOVES: usize = 200_000;

#[derive(Serialize)]
pub(super) struct Timeline {
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<&'static str>,
    stage: Stage,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// The move that leads here.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrival: Option<Motion>,
    pieces: Vec<Piece>,
    legal: Vec<Motion>,
    solved: bool,
}

#[derive(Serialize)]
struct Motion {
    r#move: String,
    path: Vec<Place>,
}

impl Motion {
    fn of(position: &Position, step: String) -> Option<Self> {
        Some(Self { path: position.path(&step)?, r#move: step })
    }
}

impl Frame {
    fn new(position: &Position, arrival: Option<Motion>) -> Self {
        let legal = position.legal_moves().into_iter().filter_map(|it| Motion::of(position, it));
        Self {
            arrival,
            pieces: position.pieces(),
            legal: legal.collect(),
            solved: position.is_solved(),
        }
    }
}

/// Makes the move that has this index in a request.
pub(super) fn play(position: &mut Position, (index, step): (usize, &String)) -> Result<(), String> {
    position.play(step).map_err(|why| format!("move {} is illegal: {why}", index + 1))
}

impl Timeline {
    /// The start and the position after each move, less the first `skip` of those. The frames may
    /// have `room` legal moves between them.
    pub fn new(
        mut position: Position,
        moves: &[String],
        skip: usize,
        mut room: usize,
    ) -> Result<Self, String> {
        let mut frames: Vec<_> =
            (skip == 0).then(|| Frame::new(&position, None)).into_iter().collect();
        for (index, step) in moves.iter().enumerate() {
            let arrival = Motion::of(&position, step.clone());
            play(&mut position, (index, step))?;
            if index + 1 >= skip {
                let frame = frames.push_mut(Frame::new(&position, arrival));
                room = room.checked_sub(frame.legal.len()).ok_or("the line is too long to draw")?;
            }
        }
        Ok(Self { caveat: position.caveat(), stage: position.stage(), frames })
    }
}

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    source: Source,
    #[serde(default)]
    skip: usize,
}

#[derive(Serialize)]
pub(super) struct Reading {
    puzzle: &'static str,
    positions: usize,
    #[serde(flatten)]
    timeline: Timeline,
}

pub(super) async fn read(request: Posted<Request>) -> Result<Json<Reading>, Refusal> {
    let Json(Request { source, skip }) = request?;
    aside(move || {
        let Found { puzzle, start, positions } = source.find()?;
        let timeline =
            Timeline::new(start, &source.moves, skip, MOST_LEGAL_MOVES).map_err(Refusal::input)?;
        Ok(Json(Reading { puzzle: puzzle.name(), positions, timeline }))
    })
    .await
}
