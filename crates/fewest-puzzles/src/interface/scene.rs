//! A position as a board with pieces on it, for a front end that draws more than text.

use serde::Serialize;

use crate::grid::Size;

/// A row and a column, from 0.
pub type Place = (usize, usize);

/// The parts of a position that no move changes: the board, its walls and the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// What the pieces are.
    pub look: Look,
    /// The rows, from the back.
    pub rows: usize,
    /// The columns.
    pub columns: usize,
    /// The cells that nothing can be in.
    pub walls: Vec<Place>,
    /// The cells that only the target may enter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Place>,
    /// What the goal wants, where that can be drawn.
    pub goal: Vec<Piece>,
}

/// A kind of piece, which says how its label is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Look {
    /// A character for each face: top, front, right, bottom, back, left.
    Cubes,
    /// A rank and a suit, as in `TH`.
    Cards,
    /// A number.
    Tiles,
    /// A name.
    Blocks,
}

/// One piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its first cell, in reading order.
    pub at: Place,
    /// What is on it.
    pub label: String,
    /// The rows and columns from that cell to each of its own; none if it is just the one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shape: Vec<(isize, isize)>,
    /// Whether it is where the goal wants it, if the goal wants it anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_home: Option<bool>,
}

impl Stage {
    pub(crate) fn new(
        look: Look,
        size: Size,
        is_wall: impl Fn(usize) -> bool,
        goal: Vec<Piece>,
    ) -> Self {
        let walls = (0..size.cells()).filter(|&cell| is_wall(cell)).map(|cell| size.locate(cell));
        Self {
            look,
            rows: size.rows,
            columns: size.columns,
            walls: walls.collect(),
            gates: Vec::new(),
            goal,
        }
    }
}

impl Piece {
    pub(crate) fn new(at: Place, label: impl Into<String>, is_home: Option<bool>) -> Self {
        Self { at, label: label.into(), shape: Vec::new(), is_home }
    }
}
