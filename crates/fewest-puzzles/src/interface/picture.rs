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

impl Tint {
    /// The colour that a label is the initial of, or else one that is always the same for it.
    pub(crate) fn of_label(label: char) -> Self {
        const ALL: [Tint; 5] = [Tint::White, Tint::Red, Tint::Blue, Tint::Green, Tint::Yellow];
        ALL["WRBGY".find(label).unwrap_or((label as usize + 4) % ALL.len())]
    }
}
