//! Normalises a board, so that boards with different goals can use the same pattern databases.
//!
//! The board is rotated or reflected until it has at least as many rows as columns, and the blank's
//! *home* (its cell in the goal) is as early in reading order as it can be. Then every tile, and the
//! blank too, is renumbered by its home, which makes the goal 0, 1, 2 and so on.

use super::board::{BLANK, Board, cell_of};
use crate::grid::{Direction, Size};

/// The size of a normalised board and the home of its blank, which are all that its moves and its
/// heuristics depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    pub size: Size,
    /// The home of the blank, which is also the blank's number.
    pub blank: u8,
}

/// A board in normal form, with what it takes to translate results back to the original.
pub(super) struct NormalisedBoard<'a> {
    pub geometry: Geometry,
    /// The renumbered tile in each cell.
    pub tiles: Vec<u8>,
    original: &'a Board,
    /// For each cell, the cell of the original board that it stands for.
    cells: Vec<usize>,
}

impl<'a> NormalisedBoard<'a> {
    pub fn new(original: &'a Board) -> Self {
        let Size { rows, columns } = original.size;
        let size = Size { rows: rows.max(columns), columns: rows.min(columns) };
        let home = |tile, cells: &[usize]| cells.iter().position(|&at| original.goal[at] == tile);
        let original_cells: Vec<_> = (0..size.cells()).collect();
        let cells: Vec<_> = original
            .size
            .symmetries()
            .filter(|symmetry| symmetry.size() == size)
            .map(|symmetry| symmetry.apply(&original_cells))
            .min_by_key(|cells: &Vec<_>| home(BLANK, cells))
            .expect("some symmetry gives the board its normal size");
        let renumber = |tile| home(tile, &cells).expect("the goal has every tile") as u8;
        let tiles = cells.iter().map(|&cell| renumber(original.tiles[cell])).collect();
        Self { geometry: Geometry { size, blank: renumber(BLANK) }, tiles, original, cells }
    }

    /// Turns the directions in which the blank moves into the cells of the original board that it
    /// goes to.
    pub fn cells_of_blank(&self, moves: Vec<u8>) -> Vec<usize> {
        let mut blank = cell_of(self.geometry.blank, &self.tiles);
        let step = |step: u8| {
            let next = self.geometry.size.neighbour(blank, Direction::ALL[usize::from(step)]);
            blank = next.expect("a search makes only legal moves");
            self.cells[blank]
        };
        moves.into_iter().map(step).collect()
    }

    /// Turns the directions in which the blank moves into the names of the tiles that slide.
    pub fn format_moves(&self, moves: Vec<u8>) -> Vec<String> {
        self.original.format_moves(self.cells_of_blank(moves))
    }

    /// The cell of the original board that `cell` stands for.
    pub fn original_cell(&self, cell: usize) -> usize {
        self.cells[cell]
    }

    /// Translates normalised `tiles` back to the cells and numbers of the original board.
    pub fn denormalise(&self, tiles: &[u8]) -> Vec<u8> {
        let mut original = vec![0; self.cells.len()];
        for (&cell, &home) in self.cells.iter().zip(tiles) {
            original[cell] = self.original.goal[self.cells[usize::from(home)]];
        }
        original
    }
}
