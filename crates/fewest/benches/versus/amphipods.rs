//! A sorting puzzle whose steps cost from 1 to 1,000, by Dijkstra's algorithm. The rules are those of
//! Advent of Code 2021, day 23: pieces of four kinds leave their rooms for a hallway, and come back
//! from it only into their own room. The closures work on `Vec` states.

use fewest::{Packed, Puzzle, Weighted, WeightedSearch};

use crate::Variant;

/// The cells of the hallway on which a piece may stop. Room `r` opens at cell `2 * r + 2`.
const STOPS: [u32; 7] = [0, 1, 3, 5, 7, 9, 10];
const STEP_COSTS: [u32; 5] = [0, 1, 10, 100, 1000];

/// The stops, and then each room from its door down. An empty cell is 0.
type Burrow = [u8; 23];

const GOAL: Burrow = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4];
const STARTS: [Burrow; 3] = [
    [0, 0, 0, 0, 0, 0, 0, 2, 4, 4, 1, 3, 3, 2, 4, 2, 2, 1, 3, 4, 1, 3, 1],
    [0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 2, 1, 3, 2, 3, 3, 2, 1, 2, 4, 1, 3, 1],
    [0, 0, 0, 0, 0, 0, 0, 3, 4, 4, 2, 1, 3, 2, 1, 2, 2, 1, 4, 4, 1, 3, 3],
];

/// Calls `visit` with the two cells that each move exchanges, and the move's cost.
#[inline]
fn each_move(burrow: &[u8], mut visit: impl FnMut(usize, usize, u32)) {
    for room in 0..4 {
        let (first, kind) = (7 + 4 * room, room as u8 + 1);
        let cells = &burrow[first..first + 4];
        let empty = cells.iter().take_while(|&&cell| cell == 0).count();
        let is_settled = cells[empty..].iter().all(|&cell| cell == kind);
        // This tries the stops outward from the door, and says whether the way beyond is clear.
        let mut try_stop = |stop: usize| {
            let steps = STOPS[stop].abs_diff(2 * room as u32 + 2) + empty as u32;
            if is_settled && burrow[stop] == kind {
                visit(stop, first + empty - 1, steps * STEP_COSTS[room + 1]);
            } else if !is_settled && burrow[stop] == 0 {
                visit(first + empty, stop, (steps + 1) * STEP_COSTS[usize::from(cells[empty])]);
            }
            burrow[stop] == 0
        };
        (0..room + 2).rev().all(&mut try_stop);
        (room + 2..7).all(&mut try_stop);
    }
}

fn successors(burrow: &[u8]) -> Vec<(Vec<u8>, u32)> {
    let mut successors = Vec::new();
    each_move(burrow, |from, to, cost| {
        let mut next = burrow.to_vec();
        next.swap(from, to);
        successors.push((next, cost));
    });
    successors
}

/// The puzzle with states that are arrays, which pack into keys.
struct Amphipods;

impl Puzzle for Amphipods {
    type State = Burrow;
    type Move = u32;

    fn moves(&self, burrow: &Burrow, mut visit: impl FnMut(u32, Burrow)) {
        each_move(burrow, |from, to, cost| {
            let mut next = *burrow;
            next.swap(from, to);
            visit(cost, next);
        });
    }
}

impl Weighted for Amphipods {
    type Cost = u32;

    fn cost(&self, _: &Burrow, &cost: &u32, _: &Burrow) -> u32 {
        cost
    }
}

/// Each byte of a key holds two cells.
impl Packed for Amphipods {
    type Key = [u32; 3];

    fn pack(&self, burrow: &Burrow) -> [u32; 3] {
        let word = |first: usize| u32::from_le_bytes(burrow[first..first + 4].try_into().unwrap());
        [0, 8, 15].map(|first| word(first) | word(first + 4) << 4)
    }

    fn unpack(&self, key: [u32; 3]) -> Burrow {
        let mut burrow = [0; 23];
        for (first, word) in [0, 8, 15].into_iter().zip(key) {
            burrow[first..first + 4].copy_from_slice(&(word & 0x0f0f_0f0f).to_le_bytes());
            burrow[first + 4..first + 8].copy_from_slice(&(word >> 4 & 0x0f0f_0f0f).to_le_bytes());
        }
        burrow
    }
}

/// The sum of the least costs from those starts that can be solved.
fn total(least_cost: impl Fn(Burrow) -> Option<u32>) -> u64 {
    STARTS.into_iter().filter_map(least_cost).map(u64::from).sum()
}

pub const VARIANTS: &[Variant] = &[
    ("pathfinding", || {
        total(|start| {
            Some(
                pathfinding::prelude::dijkstra(
                    &start.to_vec(),
                    |at| successors(at),
                    |at| at[..] == GOAL,
                )?
                .1,
            )
        })
    }),
    ("closures", || {
        total(|start| {
            Some(
                fewest::dijkstra(start.to_vec(), |at| successors(at), |at| at[..] == GOAL)
                    .unwrap()?
                    .1,
            )
        })
    }),
    ("keys", || {
        total(|start| {
            WeightedSearch::packed()
                .dijkstra(&Amphipods, [start], |&at| at == GOAL)
                .outcome
                .unwrap()
        })
    }),
];
