//! The workloads that have very narrow layers, very few states, or very many.

use std::hint::black_box;

use fewest::{Budget, Packed, Puzzle, Reversible, Search};
use pathfinding::prelude::{bfs, bfs_bidirectional, dijkstra};

use crate::Variant;
use crate::maze::{Maze, step};
use crate::tiles::{THREE_BY_FOUR, Tiles, doubling, pack};

/// One corridor that winds to and fro across a square.
fn corridor(side: u16) -> Maze {
    let mut maze = Maze { side, costs: vec![0; usize::from(side).pow(2)] };
    for y in (1..side - 1).step_by(2) {
        (1..side - 1).for_each(|x| maze.open((x, y)));
        if y + 2 < side {
            maze.open((if y % 4 == 1 { side - 2 } else { 1 }, y + 1));
        }
    }
    maze
}

#[inline]
fn neighbours(maze: &Maze, cell: (u16, u16)) -> impl Iterator<Item = (u16, u16)> {
    (0..4).map(move |way| step(cell, way)).filter(|&next| maze.cost(next) > 0)
}

/// Walks corridors of 10,000 and of 500,000 cells, from part way along to the far end.
fn walk_corridors(length: impl Fn(&Maze, (u16, u16), (u16, u16)) -> usize) -> u64 {
    let walk = |(side, times)| {
        let maze = corridor(side);
        (0..times)
            .map(|_| length(&maze, black_box((1, (side / 4) | 1)), (1, side - 2)))
            .sum::<usize>()
    };
    [(141, 200), (1001, 4)].map(walk).iter().sum::<usize>() as u64
}

pub const CORRIDOR: &[Variant] = &[
    ("pathfinding", || {
        walk_corridors(|maze, start, end| {
            bfs(&start, |&at| neighbours(maze, at), |&at| at == end).unwrap().len()
        })
    }),
    ("closures", || {
        walk_corridors(|maze, start, end| {
            fewest::shortest(start, |&at| neighbours(maze, at), |&at| at == end)
                .unwrap()
                .unwrap()
                .len()
        })
    }),
];

/// Makes a million searches, from 1 to each number below 50 in turn.
fn tiny_searches(search: impl Fn(u32) -> usize) -> u64 {
    (0..1_000_000).map(|nth| search(black_box(nth % 49 + 1)) as u64).sum()
}

pub const TINY: &[Variant] = &[
    ("pathfinding", || {
        tiny_searches(|goal| bfs(&1, |&n| doubling(n), |&n| n == goal).unwrap().len())
    }),
    ("closures", || {
        tiny_searches(|goal| {
            fewest::shortest(1, |&n| doubling(n), |&n| n == goal).unwrap().unwrap().len()
        })
    }),
];

#[inline]
fn priced_doubling(n: u32) -> [(u32, usize); 2] {
    [(n + 1, 2), (n * 2, 3)]
}

pub const TINY_WEIGHTED: &[Variant] = &[
    ("pathfinding", || {
        tiny_searches(|goal| dijkstra(&1, |&n| priced_doubling(n), |&n| n == goal).unwrap().1)
    }),
    ("closures", || {
        tiny_searches(|goal| {
            fewest::dijkstra(1, |&n| priced_doubling(n), |&n| n == goal).unwrap().unwrap().1
        })
    }),
];

const TILES: Tiles = Tiles { rows: 3, columns: 4 };

/// The sliding-tile puzzle of three rows and four columns, with keys but no ranks.
struct Board;

impl Puzzle for Board {
    type State = u64;
    type Move = ();

    #[inline]
    fn moves(&self, &board: &u64, mut visit: impl FnMut((), u64)) {
        TILES.successors(board).for_each(|next| visit((), next));
    }
}

impl Reversible for Board {
    #[inline]
    fn predecessors(&self, &board: &u64, visit: impl FnMut(u64)) {
        TILES.successors(board).for_each(visit);
    }
}

impl Packed for Board {
    type Key = u64;

    fn pack(&self, &board: &u64) -> u64 {
        board
    }

    fn unpack(&self, key: u64) -> u64 {
        key
    }
}

fn both_ends(threads: usize) -> u64 {
    let mut search = Search::packed().budget(Budget::new().threads(threads.try_into().unwrap()));
    let report = search.parallel_bidirectional(&Board, [pack(&THREE_BY_FOUR)], [TILES.goal()]);
    report.path().unwrap().len() as u64
}

pub const BOTH_ENDS: &[Variant] = &[
    ("pathfinding", || {
        let successors = |&board: &u64| TILES.successors(board);
        bfs_bidirectional(&pack(&THREE_BY_FOUR), &TILES.goal(), successors, successors)
            .unwrap()
            .len() as u64
    }),
    ("keys", || both_ends(1)),
    ("two-threads", || both_ends(2)),
];
