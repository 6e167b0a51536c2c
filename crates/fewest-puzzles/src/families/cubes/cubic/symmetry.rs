//! The symmetries of the tray, which reduce the nine starts to three.
//!
//! Reflecting the tray changes no cube, since opposite faces are alike. Transposing it exchanges
//! the front and side colours, red and blue. Both preserve the length of every solution.
//!
//! The engine's [`Symmetric`](fewest::Symmetric) does not fit here. It merges states during a
//! search, and needs each symmetry to preserve the goal. These symmetries change the goal, and are
//! applied once to a whole dataset, before any search.

use super::{CELLS, Query, SIDE, TopsGoal};
use crate::grid::Direction;

/// The starts that stand for all nine: a corner, an edge and the centre.
pub(super) const STARTS: [usize; 3] = [0, 1, 4];

/// Reflections, then perhaps a transposition, that take one start to one of [`STARTS`].
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    /// The index in [`STARTS`] of the image of the start.
    pub kind: usize,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
    /// The image of each cell.
    cells: [u8; CELLS],
}

/// The symmetry for each start.
const FOR_START: [Symmetry; CELLS] = {
    let mut table = [Symmetry::for_start(0); CELLS];
    let mut start = 1;
    while start < CELLS {
        table[start] = Symmetry::for_start(start);
        start += 1;
    }
    table
};

impl Symmetry {
    const fn for_start(start: usize) -> Self {
        let (row, column) = (start / SIDE, start % SIDE);
        let (flips_rows, flips_columns) = (row == 2, column == 2);
        let transposes = row == 1 && column != 1;
        let mut cells = [0; CELLS];
        let mut cell = 0;
        while cell < CELLS {
            let row = if flips_rows { 2 - cell / SIDE } else { cell / SIDE };
            let column = if flips_columns { 2 - cell % SIDE } else { cell % SIDE };
            cells[cell] = if transposes { column * SIDE + row } else { row * SIDE + column } as u8;
            cell += 1;
        }
        Self { kind: row % 2 + column % 2, flips_rows, flips_columns, transposes, cells }
    }

    /// The symmetry that takes the start of `query` to one of [`STARTS`], and the image of its
    /// goal.
    #[inline]
    pub fn reduce(query: &Query) -> (&'static Self, TopsGoal) {
        let symmetry = &FOR_START[query.start];
        let colours = if symmetry.transposes { [0, 2, 1] } else { [0, 1, 2] };
        let mut tops = [0; CELLS];
        for (&to, top) in symmetry.cells.iter().zip(query.goal.tops) {
            tops[usize::from(to)] = colours[usize::from(top)];
        }
        (symmetry, TopsGoal { hole: symmetry.cells[query.goal.hole].into(), tops })
    }

    /// Maps a roll in the reduced dataset back to the original one.
    pub fn restore(&self, roll: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let roll = if self.transposes { [Left, Right, Up, Down][roll as usize] } else { roll };
        let is_flipped = if roll.is_vertical() { self.flips_rows } else { self.flips_columns };
        if is_flipped { roll.opposite() } else { roll }
    }
}
