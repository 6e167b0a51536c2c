//! The states on all the cheapest paths through a maze, in which a step costs 1 and a quarter turn
//! costs 1,000. The rules are those of Advent of Code 2024, day 16.

use fewest::{ByKey, ByRank, Dense, Packed, Storage, WeightedSearch};

use crate::Variant;
use crate::maze::{Maze, Random, step, weighted_puzzle};

const SIDE: u16 = 1023;
const START: Runner = ((1, 1), 0);

/// A cell and a direction.
type Runner = ((u16, u16), u8);

/// The maze to be run.
struct Course(Maze);

impl Course {
    fn new() -> Self {
        Self(Maze::carve(SIDE, 16, &mut Random(3)))
    }

    #[inline]
    fn successors(&self, (cell, way): Runner) -> impl Iterator<Item = (Runner, u32)> + use<> {
        let ahead = step(cell, way);
        let moves =
            [((cell, (way + 1) % 4), 1000), ((cell, (way + 3) % 4), 1000), ((ahead, way), 1)];
        moves.into_iter().take(if self.0.cost(ahead) > 0 { 3 } else { 2 })
    }
}

fn is_at_exit((cell, _): Runner) -> bool {
    cell == (SIDE - 2, SIDE - 2)
}

weighted_puzzle!(Course, Runner);

impl Packed for Course {
    type Key = u32;

    fn pack(&self, &((x, y), way): &Runner) -> u32 {
        u32::from(y) << 12 | u32::from(x) << 2 | u32::from(way)
    }

    fn unpack(&self, key: u32) -> Runner {
        ((key as u16 >> 2 & 1023, (key >> 12) as u16), key as u8 & 3)
    }
}

impl Dense for Course {
    fn rank_count(&self) -> usize {
        1 << 22
    }

    fn rank(&self, key: u32) -> usize {
        key as usize
    }
}

fn by_traits<S: Storage<Course>>() -> u64 {
    let search = WeightedSearch::<_, S>::default();
    search
        .all_cheapest(&Course::new(), [START], |&at| is_at_exit(at))
        .unwrap()
        .cost()
        .unwrap()
        .into()
}

pub const VARIANTS: &[Variant] = &[
    // The peer could give the states only by listing the paths, of which there are far too many. So it
    // is timed for its search alone.
    ("pathfinding", || {
        let course = Course::new();
        let found = pathfinding::prelude::astar_bag(
            &START,
            |&at| course.successors(at),
            |_| 0,
            |&at| is_at_exit(at),
        );
        found.unwrap().1.into()
    }),
    ("closures", || {
        let course = Course::new();
        let found =
            fewest::all_cheapest(START, |&at| course.successors(at), |_| 0, |&at| is_at_exit(at));
        found.unwrap().cost().unwrap().into()
    }),
    ("keys", by_traits::<ByKey>),
    ("ranks", by_traits::<ByRank>),
];
