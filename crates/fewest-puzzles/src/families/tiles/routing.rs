//! Moves one tile of a large board toward its home, by a route that helps the other tiles too.
//!
//! The blank has to go round a tile for each cell that it carries it, so most moves shift some other
//! tile. A beam search chooses those moves so that they lower the *potential*, which is a sum over the
//! other tiles that grows with their distances from home. That saves over a third of the moves.

use std::collections::{HashSet, VecDeque};

use fewest::{Meter, Reason};
use foldhash::fast::FixedState;

use super::MAX_CELLS;
use super::board::cell_of;
use super::normalised::Geometry;
use super::space::{State, TileSpace};
use crate::grid::Direction;

const BEAM_WIDTH: usize = 50;
/// A move is worth making if it lowers the potential by this much.
const MOVE_COST: i32 = 10;
/// How many moves after its best arrival the beam goes on looking for a better one.
const EXTRA_DEPTH: usize = 10;
/// Each time the beam fails to arrive, it is run again with twice the weight on doing so.
const ATTEMPTS: u32 = 8;
const UNREACHABLE: u16 = u16::MAX;

/// What is the same for every tile of a board.
pub(super) struct TileRouter {
    geometry: Geometry,
    space: TileSpace<MAX_CELLS>,
    /// The potential of each tile in each cell. The weights were tuned on random boards.
    potential: Vec<Vec<i32>>,
}

/// A state of the beam.
#[derive(Clone, Copy)]
struct Node {
    state: State<MAX_CELLS>,
    /// The cell of the tile that is carried.
    carried: u8,
    /// The change in potential since the start.
    potential: i32,
}

/// The tile to move, the cells that must not be disturbed, and the fewest moves that are left for each
/// cell of the tile and of the blank.
struct Subgoal<'a> {
    tile: u8,
    is_locked: &'a [bool],
    moves_left: Vec<[u16; MAX_CELLS]>,
}

impl Subgoal<'_> {
    fn moves_left(&self, node: &Node) -> u16 {
        self.moves_left[usize::from(node.carried)][usize::from(node.state.blank)]
    }
}

impl TileRouter {
    pub fn new(geometry @ Geometry { size, .. }: Geometry) -> Self {
        let potential = |tile, cell| {
            let (home, at) = (size.locate(tile), size.locate(cell));
            let squared = home.0.abs_diff(at.0).pow(2) + home.1.abs_diff(at.1).pow(2);
            i32::from((5 * size.distance(tile, cell) + squared) as u16)
        };
        let cells = 0..size.cells();
        let potential =
            cells.clone().map(|tile| cells.clone().map(|cell| potential(tile, cell)).collect());
        Self { geometry, space: TileSpace::new(geometry), potential: potential.collect() }
    }

    /// The moves of the blank that bring `tile` within `radius` cells of its home, or none at all if
    /// the beam does not find any.
    pub fn route(
        &self,
        tiles: &[u8],
        tile: u8,
        radius: usize,
        is_locked: &[bool],
        meter: &mut Meter,
    ) -> Result<Vec<u8>, Reason> {
        let subgoal =
            Subgoal { tile, is_locked, moves_left: self.moves_left(tile, radius, is_locked) };
        let carried = cell_of(tile, tiles) as u8;
        let start = Node { state: self.space.state(tiles), carried, potential: 0 };
        if matches!(subgoal.moves_left(&start), 0 | UNREACHABLE) {
            return Ok(Vec::new());
        }
        for attempt in 0..ATTEMPTS {
            if let Some(moves) = self.beam(&start, &subgoal, MOVE_COST << attempt, meter)? {
                return Ok(moves);
            }
        }
        Ok(Vec::new())
    }

    /// The table of [`Subgoal::moves_left`], by breadth-first search back from the tile's home.
    fn moves_left(&self, tile: u8, radius: usize, is_locked: &[bool]) -> Vec<[u16; MAX_CELLS]> {
        let size = self.geometry.size;
        let free: Vec<_> = (0..size.cells()).filter(|&cell| !is_locked[cell]).collect();
        let mut neighbours = vec![Vec::new(); size.cells()];
        let mut moves_left = vec![[UNREACHABLE; MAX_CELLS]; size.cells()];
        let mut queue = VecDeque::new();
        for &cell in &free {
            neighbours[cell].extend(size.neighbours(cell).filter(|&next| !is_locked[next]));
            if size.distance(cell, tile.into()) <= radius {
                for &blank in free.iter().filter(|&&blank| blank != cell) {
                    moves_left[cell][blank] = 0;
                    queue.push_back((cell, blank));
                }
            }
        }
        while let Some((cell, blank)) = queue.pop_front() {
            for &next_blank in &neighbours[blank] {
                let next_cell = if next_blank == cell { blank } else { cell };
                if moves_left[next_cell][next_blank] == UNREACHABLE {
                    moves_left[next_cell][next_blank] = moves_left[cell][blank] + 1;
                    queue.push_back((next_cell, next_blank));
                }
            }
        }
        moves_left
    }

    /// A beam search that ranks states by their potential plus `weight` times the moves that are left.
    /// It returns the arrival that has the least potential plus cost of moves.
    fn beam(
        &self,
        start: &Node,
        subgoal: &Subgoal,
        weight: i32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u8>>, Reason> {
        let mut layer = vec![*start];
        // For each layer, each node's parent and the move from there.
        let mut arrivals: Vec<Vec<(usize, u8)>> = Vec::new();
        let mut seen = HashSet::with_hasher(FixedState::default());
        // The cost, the depth and the index of the best node that has arrived.
        let mut best: Option<(i32, usize, usize)> = None;
        let mut cost_of_moves = 0;
        let mut last_depth = usize::from(subgoal.moves_left(start)) * 3 / 2 + EXTRA_DEPTH;
        while arrivals.len() < last_depth {
            meter.tick(layer.len())?;
            let mut children = Vec::with_capacity(4 * layer.len());
            for (parent, node) in layer.iter().enumerate() {
                self.successors(node, subgoal, |step, child| children.push((child, parent, step)));
            }
            let score = |node: &Node| node.potential + weight * i32::from(subgoal.moves_left(node));
            let mut order: Vec<_> = children.iter().collect();
            order.sort_by_cached_key(|child| score(&child.0));
            let kept: Vec<_> = order
                .into_iter()
                .filter(|child| seen.insert(child.0.state))
                .take(BEAM_WIDTH)
                .collect();
            layer = kept.iter().map(|child| child.0).collect();
            arrivals.push(kept.iter().map(|&&(_, parent, step)| (parent, step)).collect());
            cost_of_moves += MOVE_COST;
            for (index, node) in layer.iter().enumerate() {
                let cost = node.potential + cost_of_moves;
                if subgoal.moves_left(node) == 0 && best.is_none_or(|best| cost < best.0) {
                    best = Some((cost, arrivals.len(), index));
                    last_depth = arrivals.len() + EXTRA_DEPTH;
                }
            }
        }
        let Some((_, depth, mut index)) = best else { return Ok(None) };
        let mut moves = vec![0; depth];
        for (step, layer) in moves.iter_mut().zip(arrivals).rev() {
            (index, *step) = layer[index];
        }
        Ok(Some(moves))
    }

    fn successors(&self, node: &Node, subgoal: &Subgoal, mut visit: impl FnMut(u8, Node)) {
        let to = usize::from(node.state.blank);
        for direction in Direction::ALL {
            let Some(from) = self.geometry.size.neighbour(to, direction) else { continue };
            if subgoal.is_locked[from] {
                continue;
            }
            let mut child = *node;
            let tile = self.space.make(&mut child.state, direction as u8);
            if tile == subgoal.tile {
                child.carried = to as u8;
            } else {
                let potential = &self.potential[usize::from(tile)];
                child.potential += potential[to] - potential[from];
            }
            visit(direction as u8, child);
        }
    }
}
