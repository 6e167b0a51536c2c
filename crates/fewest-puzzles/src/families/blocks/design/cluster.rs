//! The *cluster* of a board: every position that it can reach, each with its distance from the goal.

use std::collections::HashMap;

use fewest::{Budget, Puzzle};
use foldhash::fast::FixedState;

use crate::families::blocks::arrangement::{Arrangement, SortedList};
use crate::families::blocks::board::Board;
use crate::families::blocks::cell_set::WideCellSet;
use crate::families::blocks::placements::Placements;
use crate::families::blocks::space::BlockSpace;
use crate::rng::Rng;

/// A cluster that has a goal, with the type of its states hidden.
pub(super) trait Cluster {
    /// The greatest distance of a position that may be chosen.
    fn depth(&self) -> u32;

    /// One of the positions that may be chosen at `distance`, which is at most the depth.
    fn board_at(&self, distance: u32, rng: &mut Rng) -> Board;
}

/// What limits a cluster, and which of its positions may be chosen.
#[derive(Clone, Copy)]
pub(super) struct ClusterOptions<'a> {
    pub most_states: usize,
    /// Whether only the positions with a single shortest solution may be chosen.
    pub is_unique: bool,
    pub budget: &'a Budget,
}

/// The cluster of `board`, unless it has no goal or is beyond the limits.
pub(super) fn of(board: Board, options: ClusterOptions) -> Option<Box<dyn Cluster>> {
    let placements = Placements::new(&board);
    if placements.reachable_homes().count() < placements.homes.len() {
        return None;
    }
    match (placements.setup.open_cells(), placements.all.len(), board.pieces.len()) {
        (..=64, ..=128, _) => explore::<u128>(board, placements, options),
        (..=128, _, ..=16) => explore::<SortedList<16, u128>>(board, placements, options),
        (_, _, ..=64) => explore::<SortedList<64, WideCellSet>>(board, placements, options),
        _ => None,
    }
}

/// A cluster whose states are of type `A`.
struct PackedCluster<A> {
    board: Board,
    placements: Placements,
    states: Vec<A>,
    /// For each distance, the indices of the states that may be chosen. None of the lists is empty.
    layers: Vec<Vec<u32>>,
}

fn explore<A: Arrangement>(
    board: Board,
    placements: Placements,
    options: ClusterOptions,
) -> Option<Box<dyn Cluster>> {
    let mut memory = options.budget.reservation();
    memory.grow_to(BlockSpace::<A>::bytes_for(&placements)).ok()?;
    let space = BlockSpace::<A>::new(&placements);
    let start = A::of(placements.taken(&board));
    let (states, graph) = Graph::around(&space, start, options)?;
    let goals =
        (0..).zip(&states).filter(|&(_, &state)| space.is_goal(state)).map(|(index, _)| index);
    let layers = graph.layers_from(goals.collect(), options.is_unique);
    (!layers.is_empty()).then(|| Box::new(PackedCluster { board, placements, states, layers }) as _)
}

/// The moves between the states of a cluster. With them stored, the search back from the goals needs
/// neither the move generator nor a hash table.
struct Graph {
    /// The neighbours of all the states, one state's after another's.
    neighbours: Vec<u32>,
    /// Where each state's neighbours begin, and then where the last state's end.
    offsets: Vec<usize>,
}

impl Graph {
    /// The states that can be reached from `start`, and the graph on their indices.
    fn around<A: Arrangement>(
        space: &BlockSpace<A>,
        start: A,
        options: ClusterOptions,
    ) -> Option<(Vec<A>, Self)> {
        let (mut meter, mut memory) = (options.budget.meter(), options.budget.reservation());
        let mut indices = HashMap::with_capacity_and_hasher(3000, FixedState::default());
        indices.insert(start, 0);
        let mut states = vec![start];
        let mut graph = Self { neighbours: Vec::new(), offsets: vec![0] };
        while let Some(&state) = states.get(graph.offsets.len() - 1) {
            if meter.tick(1).is_err() || states.len() > options.most_states {
                return None;
            }
            // The list and the map of states, and the graph, may each have room for more while they grow.
            memory
                .grow_to(5 * size_of_val(&states[..]) + 2 * size_of_val(&graph.neighbours[..]))
                .ok()?;
            space.moves(&state, |_, next| {
                let index = indices.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                graph.neighbours.push(*index);
            });
            graph.offsets.push(graph.neighbours.len());
        }
        Some((states, graph))
    }

    /// The states at each distance from `goals` or, if `is_unique`, those of them that have a single
    /// shortest path.
    fn layers_from(&self, goals: Vec<u32>, is_unique: bool) -> Vec<Vec<u32>> {
        let mut distances = vec![usize::MAX; self.offsets.len()];
        let mut has_one_path = vec![true; self.offsets.len()];
        for &goal in &goals {
            distances[goal as usize] = 0;
        }
        let mut layers = Vec::new();
        let mut layer = goals;
        loop {
            let mut next_layer = Vec::new();
            let next_distance = layers.len() + 1;
            for state in layer.iter().map(|&state| state as usize) {
                for &next in &self.neighbours[self.offsets[state]..self.offsets[state + 1]] {
                    let distance = &mut distances[next as usize];
                    if *distance == usize::MAX {
                        *distance = next_distance;
                        has_one_path[next as usize] = has_one_path[state];
                        next_layer.push(next);
                    } else if is_unique && *distance == next_distance {
                        has_one_path[next as usize] = false;
                    }
                }
            }
            layer.retain(|&state| has_one_path[state as usize]);
            if layer.is_empty() {
                return layers;
            }
            layers.push(std::mem::replace(&mut layer, next_layer));
        }
    }
}

impl<A: Arrangement> Cluster for PackedCluster<A> {
    fn depth(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    fn board_at(&self, distance: u32, rng: &mut Rng) -> Board {
        let layer = &self.layers[distance as usize];
        let state = self.states[layer[rng.below(layer.len())] as usize];
        self.placements.arrange(&self.board, state.placements())
    }
}
