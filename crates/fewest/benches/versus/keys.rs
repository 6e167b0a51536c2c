//! A maze in which every key must be collected, by Dijkstra's algorithm. Its cells cost from 1 to 9.

use fewest::{ByKey, ByRank, Dense, Packed, Storage, WeightedSearch};

use crate::Variant;
use crate::maze::{Maze, Random, step, weighted_puzzle};

const SIDE: u16 = 63;
const KEYS: u32 = 10;
const START: Walker = ((1, 1), 0);

/// A cell, and a bit for each key that has been collected.
type Walker = ((u16, u16), u32);

/// A maze, and for each of its cells the bit of the key that lies there.
struct Vault {
    maze: Maze,
    keys: Vec<u32>,
}

impl Vault {
    fn new() -> Self {
        let random = &mut Random(2);
        let mut maze = Maze::carve(SIDE, 8, random);
        for cost in &mut maze.costs {
            *cost *= 1 + random.below(9) as u8;
        }
        let mut keys = vec![0; maze.costs.len()];
        for key in 0..KEYS {
            let [x, y] = [(); 2].map(|()| 1 + 2 * random.below(usize::from(SIDE / 2)) as u16);
            keys[maze.index((x, y))] |= 1 << key;
        }
        Self { maze, keys }
    }

    #[inline]
    fn successors(&self, (cell, keys): Walker) -> impl Iterator<Item = (Walker, u32)> {
        let open = (0..4).map(move |way| step(cell, way)).filter(|&next| self.maze.cost(next) > 0);
        open.map(move |next| {
            ((next, keys | self.keys[self.maze.index(next)]), self.maze.cost(next))
        })
    }
}

fn has_all((_, keys): Walker) -> bool {
    keys == (1 << KEYS) - 1
}

weighted_puzzle!(Vault, Walker);

impl Packed for Vault {
    type Key = u32;

    fn pack(&self, &((x, y), keys): &Walker) -> u32 {
        keys << 12 | u32::from(y << 6 | x)
    }

    fn unpack(&self, key: u32) -> Walker {
        ((key as u16 & 63, key as u16 >> 6 & 63), key >> 12)
    }
}

impl Dense for Vault {
    fn rank_count(&self) -> usize {
        1 << (KEYS + 12)
    }

    fn rank(&self, key: u32) -> usize {
        key as usize
    }
}

fn by_traits<S: Storage<Vault>>() -> u64 {
    let search = WeightedSearch::<_, S>::default();
    search.dijkstra(&Vault::new(), [START], |&at| has_all(at)).outcome.unwrap().unwrap().into()
}

pub const VARIANTS: &[Variant] = &[
    ("pathfinding", || {
        let vault = Vault::new();
        let found =
            pathfinding::prelude::dijkstra(&START, |&at| vault.successors(at), |&at| has_all(at));
        found.unwrap().1.into()
    }),
    ("closures", || {
        let vault = Vault::new();
        let found = fewest::dijkstra(START, |&at| vault.successors(at), |&at| has_all(at));
        found.unwrap().unwrap().1.into()
    }),
    ("keys", by_traits::<ByKey>),
    ("ranks", by_traits::<ByRank>),
];
