//! Best-first search with novelty pruning (Lipovetzky and Geffner 2017). It finds a solution on a
//! board that is far too large to search completely, but it proves nothing.
//!
//! A state is kept only if it is *novel*: if the car that has just moved and some other car are in a
//! pair of positions that has not come up in any state with the same heuristic value. There are only
//! so many pairs, so the moves of cars that do not matter cannot multiply the states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fewest::{Budget, Heuristic, Puzzle, Reason};

use super::space::{CarMove, CarSpace, MAX_POSITIONS, State};

/// States are expanded in the order of their depth plus this many times their heuristic value.
const WEIGHT: u32 = 2;

/// A state, with the index of the node before it and the move from there.
struct Node<const WORDS: usize> {
    state: State<WORDS>,
    depth: u32,
    arrival: Option<(usize, CarMove)>,
}

/// A solution, or `None` if no novel state is left.
pub(super) fn search<const WORDS: usize>(
    space: &CarSpace<WORDS>,
    budget: &Budget,
) -> Result<Option<Vec<CarMove>>, Reason> {
    let (mut meter, mut memory) = (budget.meter(), budget.reservation());
    let mut seen = SeenPairs { cars: space.cars.len(), by_estimate: Vec::new() };
    let mut nodes = vec![Node { state: space.start, depth: 0, arrival: None }];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = open.pop() {
        let Node { state, depth, .. } = nodes[index];
        if space.is_goal(&state) {
            let arrivals = std::iter::successors(nodes[index].arrival, |it| nodes[it.0].arrival);
            let mut moves: Vec<_> = arrivals.map(|(_, step)| step).collect();
            moves.reverse();
            return Ok(Some(moves));
        }
        meter.tick(1)?;
        // A vector that doubles needs three times its size while it is copied.
        let node_bytes = size_of::<Node<WORDS>>() + size_of::<(u32, usize)>();
        memory.grow_to(3 * nodes.len() * node_bytes + seen.bytes())?;
        space.moves(&state, |step, next| {
            let estimate = space.lower_bound(&next);
            if estimate != u32::MAX && seen.add(estimate as usize, next, step) {
                open.push(Reverse((depth + 1 + WEIGHT * estimate, nodes.len())));
                nodes.push(Node { state: next, depth: depth + 1, arrival: Some((index, step)) });
            }
        });
    }
    Ok(None)
}

/// The pairs of positions that have come up so far.
struct SeenPairs {
    cars: usize,
    /// For each heuristic value, each car's position and each other car, a bit for each position of
    /// that other car.
    by_estimate: Vec<Vec<u16>>,
}

impl SeenPairs {
    fn entries_per_estimate(&self) -> usize {
        self.cars * MAX_POSITIONS * self.cars
    }

    fn bytes(&self) -> usize {
        self.by_estimate.len() * self.entries_per_estimate() * size_of::<u16>()
    }

    /// Adds the pairs that `step` has made in `state`, and returns whether any was new.
    fn add<const WORDS: usize>(
        &mut self,
        estimate: usize,
        state: State<WORDS>,
        step: CarMove,
    ) -> bool {
        let (cars, entries) = (self.cars, self.entries_per_estimate());
        if self.by_estimate.len() <= estimate {
            self.by_estimate.resize_with(estimate + 1, || vec![0; entries]);
        }
        let seen = &mut self.by_estimate[estimate];
        let entry = |car: usize, position: usize, other: usize| {
            (car * MAX_POSITIONS + position) * cars + other
        };
        let mut is_novel = false;
        for other in 0..cars {
            let position = state.position(other);
            if seen[entry(step.car, step.to, other)] >> position & 1 == 0 {
                seen[entry(step.car, step.to, other)] |= 1 << position;
                seen[entry(other, position, step.car)] |= 1 << step.to;
                is_novel = true;
            }
        }
        is_novel
    }
}
