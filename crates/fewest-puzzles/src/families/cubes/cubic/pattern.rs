//! A goal that fixes only the hole and the tops.

use super::CELLS;
use super::cube::{Colour, Cube};
use crate::families::cubes::tray::Position;

/// The colour wanted on top in each cell, row by row. The hole's entry means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub hole: usize,
    pub tops: [Colour; CELLS],
}

impl Pattern {
    #[inline]
    pub fn matches(&self, position: Position) -> bool {
        position.hole() == self.hole
            && self.cubes().all(|cell| position.cube(cell).top() == self.tops[cell])
    }

    /// Every position that matches: each cube can show its top in two ways.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let even = self.cubes().fold(Position::upright(self.hole), |position, cell| {
            position.with_cube(cell, Cube::new(self.tops[cell], false))
        });
        // Counting in Gray code turns one cube at each step.
        let others = (1..1u32 << (CELLS - 1)).scan(even, move |position, step| {
            let nth = step.trailing_zeros() as usize;
            let cell = nth + usize::from(nth >= self.hole);
            let odd = !position.cube(cell).is_odd();
            *position = position.with_cube(cell, Cube::new(self.tops[cell], odd));
            Some(*position)
        });
        [even].into_iter().chain(others)
    }

    fn cubes(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| cell != self.hole)
    }
}
