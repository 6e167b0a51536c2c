//! Turning a dataset into a [`Layout`], so that it can be drawn and played.

use super::cube::Cube;
use super::{CELLS, COLOURS, Query, SIZE};
use crate::families::cubes::faces::{ANY, Faces};
use crate::families::cubes::layout::{Content, Layout};

impl From<Query> for Layout {
    fn from(Query { start, goal }: Query) -> Self {
        let contents = |hole, faces: &dyn Fn(usize) -> Faces| {
            let content =
                |cell| if cell == hole { Content::Hole } else { Content::Cube(faces(cell)) };
            (0..CELLS).map(content).collect()
        };
        let top = |cell: usize| {
            Faces([COLOURS[usize::from(goal.tops[cell])].into(), ANY, ANY, ANY, ANY, ANY])
        };
        let upright = |_| Cube::new(0, false).faces();
        Self { size: SIZE, contents: contents(start, &upright), goal: contents(goal.hole, &top) }
    }
}
