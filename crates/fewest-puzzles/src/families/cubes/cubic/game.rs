//! Playing a dataset by hand.

use super::cube::Cube;
use super::{CELLS, COLOURS, SIZE, Task};
use crate::families::cubes::faces::{ANY, Faces};
use crate::families::cubes::layout::{Layout, Spot};

impl From<Task> for Layout {
    fn from(Task { start, goal }: Task) -> Self {
        let spots = |hole, faces: &dyn Fn(usize) -> Faces| {
            let spot = |cell| if cell == hole { Spot::Hole } else { Spot::Cube(faces(cell)) };
            (0..CELLS).map(spot).collect()
        };
        let top = |cell: usize| {
            Faces([COLOURS[usize::from(goal.tops[cell])].into(), ANY, ANY, ANY, ANY, ANY])
        };
        let upright = |_| Cube::new(0, false).faces();
        Self { size: SIZE, spots: spots(start, &upright), goal: spots(goal.hole, &top) }
    }
}
