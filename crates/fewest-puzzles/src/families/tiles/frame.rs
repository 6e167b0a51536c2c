//! A board turned and relabelled, so that all goals with the blank in like places share their tables.
//!
//! In a frame the rows are no longer than the columns, and each tile is numbered by its home cell,
//! the blank too. A move is the direction of the blank.

use std::hash::{Hash, Hasher};

use fewest::{Heuristic, Puzzle, Reversible};

use super::board::{BLANK, Board, cell_of};
use crate::grid::{Direction, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Frame {
    pub size: Size,
    /// The home of the blank, and so its number.
    pub blank: u8,
}

/// A board, as seen in its frame.
pub(super) struct Framed<'a> {
    pub frame: Frame,
    pub tiles: Vec<u8>,
    board: &'a Board,
    /// The board's cell for each of the frame's.
    cells: Vec<usize>,
}

impl<'a> Framed<'a> {
    pub fn new(board: &'a Board) -> Self {
        let Size { rows, columns } = board.size;
        let size = Size { rows: rows.max(columns), columns: rows.min(columns) };
        let turned = |way: usize| -> Vec<_> {
            let flip = |at, len: usize, bit| if way & bit == 0 { at } else { len - 1 - at };
            let cell = |(down, across)| {
                let (row, column) = if way & 4 == 0 { (down, across) } else { (across, down) };
                flip(row, rows, 1) * columns + flip(column, columns, 2)
            };
            (0..size.cells()).map(|it| cell(size.locate(it))).collect()
        };
        let fits = |way: &usize| rows == columns || (way & 4 == 0) == (rows > columns);
        let home = |tile, cells: &[usize]| cells.iter().position(|&it| board.goal[it] == tile);
        let cells =
            (0..8).filter(fits).map(turned).min_by_key(|it| home(BLANK, it)).unwrap_or_default();
        let label = |tile| home(tile, &cells).unwrap_or_default() as u8;
        let tiles = cells.iter().map(|&cell| label(board.tiles[cell])).collect();
        Self { frame: Frame { size, blank: label(BLANK) }, tiles, board, cells }
    }

    pub fn blank_cell(&self) -> usize {
        cell_of(self.frame.blank, &self.tiles)
    }

    /// The board's own tiles that slide in these moves.
    pub fn spell(&self, moves: Vec<u8>) -> Vec<String> {
        let (mut tiles, mut blank) = (self.board.tiles.clone(), self.blank_cell());
        let slide = |step: u8| {
            let next = self.frame.size.neighbour(blank, Direction::ALL[usize::from(step)]);
            let from =
                std::mem::replace(&mut blank, next.expect("a search makes only legal moves"));
            tiles.swap(self.cells[from], self.cells[blank]);
            self.board.name(tiles[self.cells[from]])
        };
        moves.into_iter().map(slide).collect()
    }

    /// The board's own tiles, where the frame has `tiles`.
    pub fn restore(&self, tiles: &[u8]) -> Vec<u8> {
        let mut own = vec![0; self.cells.len()];
        for (&cell, &home) in self.cells.iter().zip(tiles) {
            own[cell] = self.board.goal[self.cells[usize::from(home)]];
        }
        own
    }
}

/// The tiles of a frame, with room for `CELLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position<const CELLS: usize> {
    pub tiles: [u8; CELLS],
    pub blank: u8,
}

impl<const CELLS: usize> Hash for Position<CELLS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.tiles);
    }
}

/// A frame as a puzzle for the engine, with a bound that is worked out afresh for each position.
pub(super) struct Slides<const CELLS: usize, Bound = fn(&[u8]) -> u32> {
    pub frame: Frame,
    /// Where the blank goes from each cell in each direction; the same cell if it cannot.
    next: [[u8; 4]; CELLS],
    legal: [u8; CELLS],
    bound: Bound,
}

impl<const CELLS: usize> Slides<CELLS> {
    pub fn new(frame: Frame) -> Self {
        let next = std::array::from_fn(|cell| {
            let on_board =
                |way| frame.size.neighbour(cell, way).filter(|_| cell < frame.size.cells());
            Direction::ALL.map(|way| on_board(way).unwrap_or(cell) as u8)
        });
        let legal =
            |cell: usize| (0..4).map(|way| u8::from(next[cell][way] != cell as u8) << way).sum();
        Self { frame, next, legal: std::array::from_fn(legal), bound: |_| 0 }
    }

    pub fn with_bound<Bound>(&self, bound: Bound) -> Slides<CELLS, Bound> {
        Slides { frame: self.frame, next: self.next, legal: self.legal, bound }
    }
}

impl<const CELLS: usize, Bound> Slides<CELLS, Bound> {
    pub fn position(&self, tiles: &[u8]) -> Position<CELLS> {
        let padded = std::array::from_fn(|cell| tiles.get(cell).copied().unwrap_or(cell as u8));
        Position { tiles: padded, blank: cell_of(self.frame.blank, tiles) as u8 }
    }

    pub fn goal(&self) -> Position<CELLS> {
        Position { tiles: std::array::from_fn(|cell| cell as u8), blank: self.frame.blank }
    }

    #[inline]
    pub fn legal(&self, position: &Position<CELLS>) -> u32 {
        self.legal[usize::from(position.blank) % CELLS].into()
    }

    /// Makes a legal move, and returns the tile that slid.
    #[inline]
    pub fn make(&self, Position { tiles, blank }: &mut Position<CELLS>, step: u8) -> u8 {
        let to = usize::from(*blank) % CELLS;
        *blank = self.next[to][usize::from(step) % 4];
        let tile = std::mem::replace(&mut tiles[usize::from(*blank) % CELLS], self.frame.blank);
        tiles[to] = tile;
        tile
    }
}

impl<const CELLS: usize, Bound> Puzzle for Slides<CELLS, Bound> {
    type State = Position<CELLS>;
    type Move = u8;

    #[inline]
    fn moves(&self, position: &Position<CELLS>, mut visit: impl FnMut(u8, Position<CELLS>)) {
        for step in (0..4).filter(|step| self.legal(position) >> step & 1 == 1) {
            let mut next = *position;
            self.make(&mut next, step);
            visit(step, next);
        }
    }
}

impl<const CELLS: usize, Bound> Reversible for Slides<CELLS, Bound> {
    fn predecessors(&self, position: &Position<CELLS>, mut visit: impl FnMut(Position<CELLS>)) {
        self.moves(position, |_, earlier| visit(earlier));
    }
}

impl<const CELLS: usize, Bound: Fn(&[u8]) -> u32> Heuristic for Slides<CELLS, Bound> {
    fn lower_bound(&self, position: &Position<CELLS>) -> u32 {
        (self.bound)(&position.tiles[..self.frame.size.cells()])
    }
}
