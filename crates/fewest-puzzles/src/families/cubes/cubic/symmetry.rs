//! The tray's symmetries, which leave three kinds of start.
//!
//! Reflecting the tray changes no cube, since opposite faces are alike. Transposing it exchanges
//! the front and side colours, red and blue. Both keep every length.

use super::{CELLS, Pattern, SIDE, Task};
use crate::grid::Direction;

/// The starts that stand for all nine: a corner, an edge and the centre.
pub(super) const STARTS: [usize; 3] = [0, 1, 4];

/// Reflections, then perhaps a transposition, that take one start to one of [`STARTS`].
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    /// The index in [`STARTS`] of where the start goes.
    pub kind: usize,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
    /// Where each cell goes.
    cells: [u8; CELLS],
}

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

    /// The symmetry for `task`, and the goal as seen from the start of its kind.
    #[inline]
    pub fn reduce(task: &Task) -> (&'static Self, Pattern) {
        let symmetry = &FOR_START[task.start];
        let colours = if symmetry.transposes { [0, 2, 1] } else { [0, 1, 2] };
        let mut tops = [0; CELLS];
        for (&to, top) in symmetry.cells.iter().zip(task.goal.tops) {
            tops[usize::from(to)] = colours[usize::from(top)];
        }
        (symmetry, Pattern { hole: symmetry.cells[task.goal.hole].into(), tops })
    }

    /// The roll in the task's own tray that `roll` in the reduced one stands for.
    pub fn restore(&self, roll: Direction) -> Direction {
        let (down, right) = roll.step();
        let (down, right) = if self.transposes { (right, down) } else { (down, right) };
        let down = if self.flips_rows { -down } else { down };
        let right = if self.flips_columns { -right } else { right };
        match (down, right) {
            (-1, _) => Direction::Up,
            (1, _) => Direction::Down,
            (_, -1) => Direction::Left,
            _ => Direction::Right,
        }
    }
}
