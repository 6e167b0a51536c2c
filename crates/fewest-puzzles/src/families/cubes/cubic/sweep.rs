//! Breadth-first search on thousands of positions at once, giving the distance of every goal.
//!
//! What a roll does to a cube's top depends only on the cube's parity. So positions with the same
//! hole and parities make a [`Block`], and a move maps all of one block into another.
//!
//! Most moves can even be made free. Every position is filed as it would be with its hole *parked*:
//! led to the centre, from a corner by way of the edge before it, counting clockwise. The eight
//! moves along those routes then leave a block as it is, and each of the other four is a [`Twist`].
//!
//! Every move takes the hole between an edge and a corner or the centre, and can be undone. So the
//! positions within `d` moves, in one of those two classes, are just the neighbours of those within
//! `d - 1` in the other: the search needs no queue, and no test for duplicates.

use fewest::{Budget, Outcome, Reason, Reservation};
use memmap2::MmapMut;

use super::block::{Address, Block, SLOTS, Twist};
use super::cube::Cube;
use super::{CELLS, Pattern, Tray, tray};
use crate::families::cubes::tray::Position;

const CENTRE: usize = 4;
/// The cell of each slot. As the number of a hole, `SLOTS` stands for the centre.
const RING: [usize; SLOTS] = [1, 2, 5, 8, 7, 6, 3, 0];
const HOLE_IN_CELL: [usize; CELLS] = [7, 0, 1, 6, SLOTS, 2, 5, 4, 3];
/// One huge page. The blocks need only 800 KB, but the faults on that many ordinary pages would take
/// as long as the sweep.
const WORKSPACE_BYTES: usize = 2 << 20;
const PLANES: usize = 6;
const MAX_DEPTH: u32 = (1 << PLANES) - 2;

/// The cells that the hole passes on its way from the centre to `hole`.
fn route(hole: usize) -> &'static [usize] {
    if hole == SLOTS { &[] } else { &RING[hole & !1..=hole] }
}

/// For each hole, the cell in which the cube of each slot really is.
const CELL_OF_SLOT: [[usize; SLOTS]; CELLS] = {
    let mut table = [RING; CELLS];
    let mut hole = 0;
    while hole < SLOTS {
        let edge = hole & !1;
        table[hole][hole] = RING[edge];
        table[hole][edge] = CENTRE;
        hole += 1;
    }
    table
};

/// The distance of every goal from one start, as far as a sweep came.
pub(super) struct Distances {
    /// For each hole, the binary digits of one more than each distance; all zero if not reached.
    planes: Vec<[Block; PLANES]>,
    /// The outcome for a goal that was not reached.
    unreached: Outcome,
    _lease: Reservation,
}

impl Distances {
    #[inline]
    pub fn outcome(&self, goal: &Pattern) -> Outcome {
        let hole = HOLE_IN_CELL[goal.hole];
        let at = Address::of(CELL_OF_SLOT[hole].map(|cell| goal.tops[cell]));
        let digits = self.planes[hole].iter().rev().map(|plane| u32::from(plane.contains(at)));
        let number = digits.fold(0, |number, digit| number * 2 + digit);
        number.checked_sub(1).map_or(self.unreached, Outcome::Solved)
    }

    /// Whether only the limit on moves stopped the sweep, so that another would get no further.
    pub fn is_final(&self) -> bool {
        matches!(self.unreached, Outcome::GaveUp(gave_up) if gave_up.reason == Reason::MaxMoves)
    }
}

/// The memory that a sweep works in, reused by the next.
pub(super) struct Workspace {
    memory: Option<MmapMut>,
    lease: Reservation,
}

impl Workspace {
    pub fn new(budget: &Budget) -> Self {
        Self { memory: None, lease: budget.reservation() }
    }

    fn memory(&mut self) -> Result<&mut [u8], Reason> {
        if let Some(ref mut memory) = self.memory {
            return Ok(memory);
        }
        self.lease.grow_to(WORKSPACE_BYTES)?;
        let memory = MmapMut::map_anon(WORKSPACE_BYTES).map_err(|_| Reason::Memory)?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(self.memory.insert(memory))
    }

    /// Finds the distances from the start whose hole is in `cell`.
    pub fn sweep(&mut self, cell: usize, budget: &Budget) -> Result<Distances, Reason> {
        let mut meter = budget.meter();
        let mut lease = budget.reservation();
        lease.grow_to(CELLS * (PLANES + 1) * size_of::<Block>())?;
        let mut sweep = Sweep::new(HOLE_IN_CELL[cell], self.memory()?);
        let mut depth = 0;
        let reason = loop {
            depth += 1;
            if let Err(reason) = meter.raise_bound(depth).and_then(|()| meter.tick(1 << 20)) {
                break reason;
            }
            if depth > MAX_DEPTH || sweep.reached.iter().all(|tops| *tops == Block::FULL) {
                break Reason::MaxMoves;
            }
            sweep.advance(depth);
        };
        let unreached = Outcome::gave_up(reason, depth);
        Ok(Distances { planes: sweep.planes, unreached, _lease: lease })
    }
}

/// A parked position with white on every top, and slot `n` odd where `parities` has bit `n`.
fn parked(parities: u8) -> Position {
    RING.iter().enumerate().fold(Position::upright(CENTRE), |position, (slot, &cell)| {
        position.with_cube(cell, Cube::new(0, parities >> slot & 1 == 1))
    })
}

fn parities_of(position: Position) -> u8 {
    RING.iter().rev().fold(0, |bits, &cell| bits * 2 + u8::from(position.cube(cell).is_odd()))
}

/// The position after the hole has visited `cells`, each next to the one before.
fn walked(tray: &Tray, position: Position, cells: impl IntoIterator<Item = usize>) -> Position {
    let step = |position, cell| tray.rolled_from(position, cell).expect("the cells are adjacent");
    cells.into_iter().fold(position, step)
}

struct Sweep<'a> {
    tray: Tray,
    start: usize,
    /// The patterns of parity that can occur.
    parities: Vec<u8>,
    /// For each hole in the ring and each pattern, the pattern from which a twist leads to it.
    twists: Vec<(usize, Twist)>,
    /// For each hole and pattern, the tops reached, parked; and whether there are any.
    blocks: &'a mut [Block],
    occupied: Vec<bool>,
    /// For each hole, the real tops reached with any parities.
    reached: Vec<Block>,
    planes: Vec<[Block; PLANES]>,
}

impl<'a> Sweep<'a> {
    fn new(start: usize, memory: &'a mut [u8]) -> Self {
        let tray = tray();
        let way_home = route(start).iter().rev().copied().chain([CENTRE]).skip(1);
        let upright = Position::upright(RING.get(start).copied().unwrap_or(CENTRE));
        let seed = walked(&tray, upright, way_home);
        let is_possible = |&bits: &u8| parked(bits).invariant() == seed.invariant();
        let parities: Vec<u8> = (0..=u8::MAX).filter(is_possible).collect();
        let blocks =
            bytemuck::cast_slice_mut(&mut memory[..CELLS * parities.len() * size_of::<Block>()]);
        bytemuck::fill_zeroes(blocks);
        let mut sweep = Self {
            tray,
            start,
            twists: Vec::new(),
            occupied: vec![false; blocks.len()],
            blocks,
            parities,
            reached: vec![Block::EMPTY; CELLS],
            planes: vec![[Block::EMPTY; PLANES]; CELLS],
        };
        let patterns = |hole| sweep.parities.iter().map(move |&bits| (hole, bits));
        sweep.twists = (0..SLOTS)
            .flat_map(patterns)
            .map(|(hole, bits)| sweep.twist_into(hole, bits))
            .collect();
        let at = start * sweep.parities.len() + sweep.pattern_of(seed);
        sweep.blocks[at].insert(Address::of(RING.map(|cell| seed.cube(cell).top())));
        sweep.occupied[at] = true;
        let mut all_white = Block::EMPTY;
        all_white.insert(Address::of([0; SLOTS]));
        sweep.record(start, all_white, 0);
        sweep
    }

    fn pattern_of(&self, position: Position) -> usize {
        self.parities.partition_point(|&bits| bits < parities_of(position))
    }

    /// The one move into `hole` that is not along a parking route, found by rolling real cubes.
    fn twist_into(&self, hole: usize, parities: u8) -> (usize, Twist) {
        let next_to = |slot: usize, steps: usize| (slot + steps) % SLOTS;
        let (out, corner, back) = if hole % 2 == 1 {
            (next_to(hole, 1), hole, hole - 1)
        } else {
            (next_to(hole, SLOTS - 2), next_to(hole, SLOTS - 1), hole)
        };
        let round = |from, [a, b, c]: [usize; 3]| {
            walked(&self.tray, from, [RING[a], RING[b], RING[c], CENTRE])
        };
        let before = parked(parities_of(round(parked(parities), [back, corner, out])));
        let after = round(before, [out, corner, back]);
        let [out_gain, corner_gain, back_gain] =
            [out, corner, back].map(|slot| after.cube(RING[slot]).top());
        let (corner, clockwise) = (corner as u8 / 2, hole.is_multiple_of(2));
        (self.pattern_of(before), Twist { corner, clockwise, corner_gain, out_gain, back_gain })
    }

    fn advance(&mut self, depth: u32) {
        let on_edges = (self.start + depth as usize).is_multiple_of(2) != (self.start == SLOTS);
        if !on_edges {
            self.gather_centre(depth);
        }
        for (edge, corner) in (0..SLOTS).step_by(2).map(|edge| (edge, edge + 1)) {
            if on_edges {
                self.gather(edge, [corner, SLOTS], (edge + SLOTS - 1) % SLOTS, depth);
            } else {
                self.gather(corner, [edge, edge], (corner + 1) % SLOTS, depth);
            }
        }
    }

    fn gather_centre(&mut self, depth: u32) {
        let patterns = self.parities.len();
        let (ring, centre) = self.blocks.split_at_mut(SLOTS * patterns);
        let mut tally = Block::EMPTY;
        for (pattern, block) in centre.iter_mut().enumerate() {
            let edges = [0, 2, 4, 6].map(|edge| edge * patterns + pattern);
            if edges.iter().any(|&at| self.occupied[at]) {
                block.unite(edges.map(|at| &ring[at]), &mut tally);
                self.occupied[SLOTS * patterns + pattern] = true;
            }
        }
        self.record(SLOTS, tally, depth);
    }

    /// Fills `hole` with the positions one move from those of the `free` holes and the `twisted` one.
    fn gather(&mut self, hole: usize, free: [usize; 2], twisted: usize, depth: u32) {
        let patterns = self.parities.len();
        // Leading the hole back out rolls one or two cubes, so only their parities matter.
        let rolled = |parities: u8| usize::from(parities >> (hole & !1)) % (1 << route(hole).len());
        let mut tallies = [const { None }; 4];
        for pattern in 0..patterns {
            let target = hole * patterns + pattern;
            let (twisted_pattern, twist) = self.twists[target];
            let twisted = twisted * patterns + twisted_pattern;
            let free = free.map(|hole| hole * patterns + pattern);
            if self.occupied[twisted] || free.iter().any(|&at| self.occupied[at]) {
                let (before, rest) = self.blocks.split_at_mut(target);
                let [block, after @ ..] = rest else { continue };
                let other = |at: usize| before.get(at).unwrap_or_else(|| &after[at - target - 1]);
                let tally = tallies[rolled(self.parities[pattern])].get_or_insert(Block::EMPTY);
                block.gather(free.map(other), other(twisted), twist, tally);
                self.occupied[target] = true;
            }
        }
        let mut tops = Block::EMPTY;
        for (rolled, tally) in tallies.iter().enumerate() {
            let Some(tally) = tally else { continue };
            let edge = hole & !1;
            let real =
                walked(&self.tray, parked((rolled << edge) as u8), route(hole).iter().copied());
            let gain = |slot: usize| real.cube(CELL_OF_SLOT[hole][slot]).top();
            tops.add_advanced(tally, edge / 2, gain(edge), gain(edge + 1));
        }
        self.record(hole, tops, depth);
    }

    /// Notes `depth` for those of the real `tops` that are new with this hole.
    fn record(&mut self, hole: usize, mut tops: Block, depth: u32) {
        tops.remove_all(&self.reached[hole]);
        self.reached[hole] |= &tops;
        for (digit, plane) in self.planes[hole].iter_mut().enumerate() {
            if (depth + 1) >> digit & 1 == 1 {
                *plane |= &tops;
            }
        }
    }
}
