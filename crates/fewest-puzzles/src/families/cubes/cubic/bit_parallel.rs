//! A bit-parallel breadth-first search, which finds the distance of every goal from one start.
//!
//! What a roll does to a cube's top colour depends only on the cube's parity. So the states with
//! the same hole and the same parities are stored as one [`TopSet`], and a move maps all of one set
//! into another at once.
//!
//! Most moves need no work at all. Each state is stored in its *centred* form, which is the state
//! after the hole has moved to the centre by a fixed route. From a corner, that route is through
//! the edge that comes before it clockwise. A move along one of the eight steps of these routes
//! does not change the centred form, and a move between any other corner and edge changes it by a
//! [`CornerCycle`].
//!
//! Every move takes the hole between an edge and a cell that is not one, and can be undone. So the
//! states within `d` moves that have the hole on one kind of cell are exactly the neighbours of
//! those within `d - 1` moves that have it on the other. The search therefore needs no queue and no
//! duplicate detection.

use fewest::{Budget, Outcome, Reason, Reservation};
use memmap2::MmapMut;

use super::cube::Cube;
use super::top_set::{Address, CornerCycle, SLOTS, TopSet};
use super::{CELLS, TopsGoal, Tray, tray};
use crate::families::cubes::tray::State;

const CENTRE: usize = 4;
/// The cell of each slot. In this file a hole is numbered by its slot, or `SLOTS` for the centre.
const RING: [usize; SLOTS] = [1, 2, 5, 8, 7, 6, 3, 0];
/// The number of the hole when it is in each cell.
const HOLE_IN_CELL: [usize; CELLS] = [7, 0, 1, 6, SLOTS, 2, 5, 4, 3];
/// One huge page. The sets need only 800 KB, but the page faults on that many ordinary pages would
/// take as long as the search.
const WORKSPACE_BYTES: usize = 2 << 20;
/// The number of bits in a stored distance.
const PLANES: usize = 6;
const MAX_DEPTH: u32 = (1 << PLANES) - 2;

/// The cells that the hole passes on its way from the centre to `hole`.
fn route(hole: usize) -> &'static [usize] {
    if hole == SLOTS { &[] } else { &RING[hole & !1..=hole] }
}

/// For each hole and each slot of the centred form, the cell in which that cube really is.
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

/// The distance of every goal from one start, as far as the search came.
pub(super) struct Distances {
    /// For each hole, a set for each binary digit of the distance plus one. A goal that was not
    /// reached is in none of them.
    planes: Vec<[TopSet; PLANES]>,
    /// The outcome for a goal that was not reached.
    unreached: Outcome,
    _reservation: Reservation,
}

impl Distances {
    #[inline]
    pub fn outcome(&self, goal: &TopsGoal) -> Outcome {
        let hole = HOLE_IN_CELL[goal.hole];
        let at = Address::of(CELL_OF_SLOT[hole].map(|cell| goal.tops[cell]));
        let digits = self.planes[hole].iter().rev().map(|plane| u32::from(plane.contains(at)));
        let number = digits.fold(0, |number, digit| number * 2 + digit);
        number.checked_sub(1).map_or(self.unreached, Outcome::Solved)
    }

    /// Whether only the limit on moves stopped the search, so that another would get no further.
    pub fn is_final(&self) -> bool {
        matches!(self.unreached, Outcome::GaveUp(gave_up) if gave_up.reason == Reason::MaxMoves)
    }
}

/// The memory that a search works in, which the next one reuses.
pub(super) struct Workspace {
    memory: Option<MmapMut>,
    reservation: Reservation,
}

impl Workspace {
    pub fn new(budget: &Budget) -> Self {
        Self { memory: None, reservation: budget.reservation() }
    }

    fn memory(&mut self) -> Result<&mut [u8], Reason> {
        if let Some(ref mut memory) = self.memory {
            return Ok(memory);
        }
        self.reservation.grow_to(WORKSPACE_BYTES)?;
        let memory = MmapMut::map_anon(WORKSPACE_BYTES).map_err(|_| Reason::Memory)?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(self.memory.insert(memory))
    }

    /// Finds the distances from the start whose hole is in `cell`.
    pub fn distances_from(&mut self, cell: usize, budget: &Budget) -> Result<Distances, Reason> {
        let mut meter = budget.meter();
        let mut reservation = budget.reservation();
        reservation.grow_to(CELLS * (PLANES + 1) * size_of::<TopSet>())?;
        let mut search = BitParallelBfs::new(HOLE_IN_CELL[cell], self.memory()?);
        let mut depth = 0;
        let reason = loop {
            depth += 1;
            if let Err(reason) = meter.raise_bound(depth).and_then(|()| meter.tick(1 << 20)) {
                break reason;
            }
            if depth > MAX_DEPTH || search.reached.iter().all(|tops| *tops == TopSet::FULL) {
                break Reason::MaxMoves;
            }
            search.advance(depth);
        };
        let unreached = Outcome::gave_up(reason, depth);
        Ok(Distances { planes: search.planes, unreached, _reservation: reservation })
    }
}

/// A centred state with white on every top, in which slot `n` is odd if `parities` has bit `n`.
fn centred(parities: u8) -> State {
    let mut state = State::upright(CENTRE);
    for (slot, &cell) in RING.iter().enumerate() {
        state = state.with_cube(cell, Cube::new(0, parities >> slot & 1 == 1));
    }
    state
}

/// A bit for each slot of a centred state whose cube is odd.
fn parities_of(state: State) -> u8 {
    RING.iter().rev().fold(0, |bits, &cell| bits * 2 + u8::from(state.cube(cell).is_odd()))
}

/// The state after the hole has visited `cells`, each next to the one before.
fn walked(tray: &Tray, mut state: State, cells: impl IntoIterator<Item = usize>) -> State {
    for cell in cells {
        state = tray.rolled_from(state, cell).expect("the cells are adjacent");
    }
    state
}

/// A search in progress.
struct BitParallelBfs<'a> {
    tray: Tray,
    /// The number of the hole at the start.
    start: usize,
    /// The combinations of parities that the invariant allows, in ascending order.
    parities: Vec<u8>,
    /// For each hole but the centre and each combination of parities, the corner cycle that leads
    /// to it, after the index of the parities that it leads from.
    cycles: Vec<(usize, CornerCycle)>,
    /// For each hole and combination of parities, the top colours reached, in centred form.
    sets: &'a mut [TopSet],
    /// Whether each of `sets` has any member.
    occupied: Vec<bool>,
    /// For each hole, the real top colours that have been reached with any parities.
    reached: Vec<TopSet>,
    planes: Vec<[TopSet; PLANES]>,
}

impl<'a> BitParallelBfs<'a> {
    fn new(start: usize, memory: &'a mut [u8]) -> Self {
        let tray = tray();
        let to_centre = route(start).iter().rev().copied().chain([CENTRE]).skip(1);
        let upright = State::upright(RING.get(start).copied().unwrap_or(CENTRE));
        let root = walked(&tray, upright, to_centre);
        let is_possible = |&bits: &u8| centred(bits).invariant() == root.invariant();
        let parities: Vec<u8> = (0..=u8::MAX).filter(is_possible).collect();
        let sets =
            bytemuck::cast_slice_mut(&mut memory[..CELLS * parities.len() * size_of::<TopSet>()]);
        bytemuck::fill_zeroes(sets);
        let mut search = Self {
            tray,
            start,
            cycles: Vec::with_capacity(SLOTS * parities.len()),
            occupied: vec![false; sets.len()],
            sets,
            parities,
            reached: vec![TopSet::EMPTY; CELLS],
            planes: vec![[TopSet::EMPTY; PLANES]; CELLS],
        };
        for hole in 0..SLOTS {
            for &bits in &search.parities {
                search.cycles.push(search.cycle_into(hole, bits));
            }
        }
        let at = start * search.parities.len() + search.parity_index(root);
        search.sets[at].insert(Address::of(RING.map(|cell| root.cube(cell).top())));
        search.occupied[at] = true;
        let mut all_white = TopSet::EMPTY;
        all_white.insert(Address::of([0; SLOTS]));
        search.record(start, all_white, 0);
        search
    }

    /// The index in `self.parities` of those of a centred state.
    fn parity_index(&self, state: State) -> usize {
        self.parities.partition_point(|&bits| bits < parities_of(state))
    }

    /// The one move into `hole` that is not on a route to the centre, as an entry of `self.cycles`.
    /// It is worked out by rolling real cubes.
    fn cycle_into(&self, hole: usize, parities: u8) -> (usize, CornerCycle) {
        let next_to = |slot: usize, steps: usize| (slot + steps) % SLOTS;
        let (out, corner, back) = if hole % 2 == 1 {
            (next_to(hole, 1), hole, hole - 1)
        } else {
            (next_to(hole, SLOTS - 2), next_to(hole, SLOTS - 1), hole)
        };
        let round = |from, [a, b, c]: [usize; 3]| {
            walked(&self.tray, from, [RING[a], RING[b], RING[c], CENTRE])
        };
        let before = centred(parities_of(round(centred(parities), [back, corner, out])));
        let after = round(before, [out, corner, back]);
        let [out_gain, corner_gain, back_gain] =
            [out, corner, back].map(|slot| after.cube(RING[slot]).top());
        let (corner, clockwise) = (corner as u8 / 2, hole.is_multiple_of(2));
        let cycle = CornerCycle { corner, clockwise, corner_gain, out_gain, back_gain };
        (self.parity_index(before), cycle)
    }

    /// Adds the states that are `depth` moves from the start.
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

    /// Adds the states with the hole in the centre that are one move from those reached.
    fn gather_centre(&mut self, depth: u32) {
        let sets_per_hole = self.parities.len();
        let (ring, centre) = self.sets.split_at_mut(SLOTS * sets_per_hole);
        let mut total = TopSet::EMPTY;
        for (index, set) in centre.iter_mut().enumerate() {
            let edges = [0, 2, 4, 6].map(|edge| edge * sets_per_hole + index);
            if edges.iter().any(|&at| self.occupied[at]) {
                set.unite(edges.map(|at| &ring[at]), &mut total);
                self.occupied[SLOTS * sets_per_hole + index] = true;
            }
        }
        self.record(SLOTS, total, depth);
    }

    /// Adds the states with this `hole` that are one move from those reached. Moves from the
    /// `plain` holes keep the centred form, and the move from the `cycled` hole is a corner cycle.
    fn gather(&mut self, hole: usize, plain: [usize; 2], cycled: usize, depth: u32) {
        let sets_per_hole = self.parities.len();
        // Undoing the centring rolls one or two cubes, so only their parities affect the real
        // colours.
        let rolled = |parities: u8| usize::from(parities >> (hole & !1)) % (1 << route(hole).len());
        let mut totals = [const { None }; 4];
        for index in 0..sets_per_hole {
            let target = hole * sets_per_hole + index;
            let (source_index, cycle) = self.cycles[target];
            let cycled = cycled * sets_per_hole + source_index;
            let plain = plain.map(|hole| hole * sets_per_hole + index);
            if self.occupied[cycled] || plain.iter().any(|&at| self.occupied[at]) {
                let (before, rest) = self.sets.split_at_mut(target);
                let [set, after @ ..] = rest else { continue };
                let other = |at: usize| before.get(at).unwrap_or_else(|| &after[at - target - 1]);
                let total = totals[rolled(self.parities[index])].get_or_insert(TopSet::EMPTY);
                set.gather(plain.map(other), other(cycled), cycle, total);
                self.occupied[target] = true;
            }
        }
        let mut tops = TopSet::EMPTY;
        for (rolled, total) in totals.iter().enumerate() {
            let Some(total) = total else { continue };
            let edge = hole & !1;
            let real =
                walked(&self.tray, centred((rolled << edge) as u8), route(hole).iter().copied());
            let gain = |slot: usize| real.cube(CELL_OF_SLOT[hole][slot]).top();
            tops.add_advanced(total, edge / 2, gain(edge), gain(edge + 1));
        }
        self.record(hole, tops, depth);
    }

    /// Stores `depth` as the distance of each of the real `tops` that is new for this hole.
    fn record(&mut self, hole: usize, mut tops: TopSet, depth: u32) {
        tops.remove_all(&self.reached[hole]);
        self.reached[hole] |= &tops;
        for (digit, plane) in self.planes[hole].iter_mut().enumerate() {
            if (depth + 1) >> digit & 1 == 1 {
                *plane |= &tops;
            }
        }
    }
}
