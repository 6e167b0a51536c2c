//! A goal that fixes only the hole and the tops.

use super::cube::{Colour, Cube};
use super::tray::Position;

/// The colour wanted on top in each cell, row by row. The hole's entry means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern<const CELLS: usize> {
    pub hole: usize,
    pub tops: [Colour; CELLS],
}

impl<const CELLS: usize> Pattern<CELLS> {
    #[inline]
    pub fn matches(&self, position: Position) -> bool {
        position.hole() == self.hole
            && self.cubes().all(|cell| position.cube(cell).top() == self.tops[cell])
    }

    /// Every position that matches: each cube can show its top in two ways.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..1u32 << (CELLS - 1)).map(move |parities| {
            self.cubes().enumerate().fold(Position::upright(self.hole), |position, (nth, cell)| {
                position.with_cube(cell, Cube::new(self.tops[cell], parities >> nth & 1 == 1))
            })
        })
    }

    fn cubes(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| cell != self.hole)
    }
}
