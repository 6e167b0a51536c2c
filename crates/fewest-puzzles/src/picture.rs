//! A position as a grid of labelled cells, for a front end to draw.

/// The cells of a board, row by row from the back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Every row has the same number of cells.
    pub rows: Vec<Vec<Cell>>,
}

/// One cell of a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// What is in the cell, in the puzzle's notation. It says all that the tint does.
    pub label: String,
    /// The colour of what is in the cell; none for an empty one.
    pub tint: Option<Tint>,
}

/// A colour that a front end can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Tint {
    White,
    Red,
    Blue,
    Green,
    Yellow,
}
