//! The positions along a sequence of moves, in the form in which the page draws them.

use std::num::NonZeroU32;

use fewest_frontend::json::ReadingRecord;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::Position;
use fewest_puzzles::scene::{Piece, Place, Stage};
use serde::Serialize;

/// The board, how it was read, and a frame for each position that the moves pass through.
#[derive(Serialize)]
pub struct Timeline {
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<&'static str>,
    #[serde(flatten)]
    reading: ReadingRecord,
    stage: Stage,
    frames: Vec<Frame>,
}

/// One position: where its pieces are, and how they may move.
#[derive(Serialize)]
struct Frame {
    /// The move that leads to this position.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrival: Option<MovePath>,
    pieces: Vec<Piece>,
    legal: Vec<MovePath>,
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

impl Frame {
    fn new(position: &Position, arrival: Option<MovePath>) -> Self {
        let moves = position.legal_moves().into_iter();
        let legal = moves.filter_map(|name| MovePath::new(position, name)).collect();
        let redeals = NonZeroU32::new(position.redeals_left());
        Self { arrival, pieces: position.pieces(), legal, solved: position.is_solved(), redeals }
    }
}

/// Plays move number `number` of a request, counting from 1.
pub fn play(position: &mut Position, number: usize, name: &str) -> Result<(), String> {
    position.play(name).map_err(|why| format!("move {number} is illegal: {why}"))
}

impl Timeline {
    /// Frames for the start and for the position after each move, without the first `skip` of them.
    /// Fails if a move is illegal, or if the frames have more than `max_legal_moves` in all.
    pub fn new(
        mut position: Position,
        moves: &[String],
        skip: usize,
        max_legal_moves: usize,
    ) -> Result<Self, String> {
        let (mut frames, mut legal_moves) = (Vec::new(), 0);
        if skip == 0 {
            frames.push(Frame::new(&position, None));
        }
        for (number, name) in (1..).zip(moves) {
            let arrival = MovePath::new(&position, name.clone());
            play(&mut position, number, name)?;
            if number >= skip {
                let frame = Frame::new(&position, arrival);
                legal_moves += frame.legal.len();
                frames.push(frame);
            }
            if legal_moves > max_legal_moves {
                return Err("this sequence of moves is too long to draw".into());
            }
        }
        let reading = ReadingRecord::from(&position);
        Ok(Self { caveat: position.caveat(), reading, stage: position.stage(), frames })
    }
}
