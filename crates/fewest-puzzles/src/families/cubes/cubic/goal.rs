//! The contest's goal, which gives the hole and the top colours, and so matches 256 states.

use super::CELLS;
use super::cube::{Colour, Cube};
use crate::families::cubes::tray::State;

/// The cell of the hole, and the colour wanted on top in each other cell, row by row. The entry of
/// `tops` for the hole is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TopsGoal {
    pub hole: usize,
    pub tops: [Colour; CELLS],
}

impl TopsGoal {
    #[inline]
    pub fn matches(&self, state: State) -> bool {
        state.hole() == self.hole
            && self.cubes().all(|cell| state.cube(cell).top() == self.tops[cell])
    }

    /// Every state that matches. Each cube can show its top colour in two orientations.
    pub fn states(self) -> impl Iterator<Item = State> {
        let mut even = State::upright(self.hole);
        for cell in self.cubes() {
            even = even.with_cube(cell, Cube::new(self.tops[cell], false));
        }
        // Counting in Gray code turns one cube at each step.
        let others = (1..1u32 << (CELLS - 1)).scan(even, move |state, step| {
            let nth = step.trailing_zeros() as usize;
            let cell = nth + usize::from(nth >= self.hole);
            let odd = !state.cube(cell).is_odd();
            *state = state.with_cube(cell, Cube::new(self.tops[cell], odd));
            Some(*state)
        });
        [even].into_iter().chain(others)
    }

    fn cubes(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| cell != self.hole)
    }
}
