//! A weighted grid with a rule on turning, by A*: a cart may not turn back, nor go straight for more
//! than three cells. The rule is that of Advent of Code 2023, day 17.

use fewest::{ByKey, ByRank, CostHeuristic, Dense, Packed, Storage, WeightedSearch};

use crate::Variant;
use crate::maze::{Maze, Random, step, weighted_puzzle};

const SIDE: u16 = 300;
const START: Cart = ((0, 0), 0, 0);

/// A cell, a direction, and the number of steps taken in that direction.
type Cart = ((u16, u16), u8, u8);

/// A grid with no walls, whose cells cost from 1 to 9.
struct City(Maze);

impl City {
    fn new() -> Self {
        let random = &mut Random(1);
        let costs = (0..usize::from(SIDE).pow(2)).map(|_| 1 + random.below(9) as u8).collect();
        Self(Maze { side: SIDE, costs })
    }

    #[inline]
    fn successors(&self, (cell, heading, run): Cart) -> impl Iterator<Item = (Cart, u32)> {
        (0..3).filter_map(move |turn| {
            let direction = (heading + turn + 3) % 4;
            let run = if turn == 1 { run + 1 } else { 1 };
            let next = step(cell, direction);
            (run <= 3 && next.0 < SIDE && next.1 < SIDE)
                .then(|| ((next, direction, run), self.0.cost(next)))
        })
    }
}

fn distance(((x, y), ..): Cart) -> u32 {
    u32::from(2 * (SIDE - 1) - x - y)
}

weighted_puzzle!(City, Cart);

impl CostHeuristic for City {
    fn cost_bound(&self, &cart: &Cart) -> u32 {
        distance(cart)
    }
}

impl Packed for City {
    type Key = u32;

    fn pack(&self, &(cell, direction, run): &Cart) -> u32 {
        (self.0.index(cell) as u32) << 4 | u32::from(direction << 2 | run)
    }

    fn unpack(&self, key: u32) -> Cart {
        let cell = ((key >> 4) % u32::from(SIDE), (key >> 4) / u32::from(SIDE));
        ((cell.0 as u16, cell.1 as u16), key as u8 >> 2 & 3, key as u8 & 3)
    }
}

impl Dense for City {
    fn rank_count(&self) -> usize {
        16 * self.0.costs.len()
    }

    fn rank(&self, key: u32) -> usize {
        key as usize
    }
}

fn by_traits<S: Storage<City>>() -> u64 {
    let search = WeightedSearch::<_, S>::default();
    search
        .a_star(&City::new(), [START], |&cart| distance(cart) == 0)
        .outcome
        .unwrap()
        .unwrap()
        .into()
}

pub const VARIANTS: &[Variant] = &[
    ("pathfinding", || {
        let city = City::new();
        let found = pathfinding::prelude::astar(
            &START,
            |&cart| city.successors(cart),
            |&cart| distance(cart),
            |&cart| distance(cart) == 0,
        );
        found.unwrap().1.into()
    }),
    ("closures", || {
        let city = City::new();
        let found = fewest::a_star(
            START,
            |&cart| city.successors(cart),
            |&cart| distance(cart),
            |&cart| distance(cart) == 0,
        );
        found.unwrap().unwrap().1.into()
    }),
    ("keys", by_traits::<ByKey>),
    ("ranks", by_traits::<ByRank>),
];
