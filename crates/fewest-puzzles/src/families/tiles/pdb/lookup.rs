//! The sum of the pattern databases as a heuristic for IDA*, updated incrementally at each move.
//!
//! If the board is square and the blank's home is on its main diagonal, the transposed board is as
//! far from the goal. It is then looked up in the same databases as a second *view*, and the
//! greater of the two sums is used.

use std::sync::Arc;

use fewest::{Incremental, PatternDatabase, SearchResult};

use super::group::Group;
use super::index::{SetRanks, order_rank, rank_change};
use crate::families::tiles::heuristic::{IdaOptions, TileHeuristic};
use crate::families::tiles::normalised::Geometry;
use crate::families::tiles::space::{State, TileSpace};
use crate::grid::Direction;

/// The most cells that a tile passes, in reading order, when it changes row.
const MOST_PASSED: usize = 4;

/// The heuristic that adds up `databases`, whose groups must partition the tiles.
pub(in crate::families::tiles) fn heuristic(
    databases: Vec<(Group, PatternDatabase)>,
) -> Box<dyn TileHeuristic> {
    let geometry = databases[0].0.geometry;
    let (row, column) = geometry.size.locate(geometry.blank.into());
    match (geometry.size.cells(), geometry.size.rows == geometry.size.columns && row == column) {
        (..=16, true) => Box::new(AdditivePdb::<16, 6, 2>::new(databases)),
        (..=16, false) => Box::new(AdditivePdb::<16, 3, 1>::new(databases)),
        (_, true) => Box::new(AdditivePdb::<32, 12, 2>::new(databases)),
        (_, false) => Box::new(AdditivePdb::<32, 6, 1>::new(databases)),
    }
}

/// Additive pattern databases for a board of up to `CELLS` cells, which is looked up in `VIEWS`
/// views with up to `SLOTS` slots in all.
struct AdditivePdb<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    space: TileSpace<CELLS>,
    slots: Vec<Slot>,
    views: [View<CELLS>; VIEWS],
    /// The effect of each move, by the cell of the blank and then by its direction.
    effects: [[MoveEffect<VIEWS>; 4]; CELLS],
}

/// One group in one view, with the database in which it is looked up.
struct Slot {
    database: Arc<PatternDatabase>,
    sets: SetRanks,
    orders: usize,
}

/// The board as it is, or transposed.
struct View<const CELLS: usize> {
    /// The cell that each cell is mapped to. Tiles are numbered by their homes, so it maps them
    /// too.
    image: [u8; CELLS],
    /// The slot of each tile.
    slots: [u8; CELLS],
    /// The index of each tile in its group.
    indices: [u8; CELLS],
    /// The [`rank_change`] when one tile passes another, or 0 if they are in different slots.
    rank_changes: [[u16; CELLS]; CELLS],
}

/// What one move does to the sets and orders of the slots.
#[derive(Clone, Copy)]
struct MoveEffect<const VIEWS: usize> {
    /// For each view, a mask of the two cells that change.
    flips: [u32; VIEWS],
    /// The view in which the tile changes row, and so passes other cells in reading order.
    view: u8,
    /// The cells that it passes, padded with the cell of the blank.
    passed: [u8; MOST_PASSED],
    /// 1 if the tile goes forward in reading order, and -1 (modulo 2¹⁶) if it goes back.
    sign: u16,
}

/// A state, with the set, the order and the database's distance for each slot, and their sum for
/// each view.
#[derive(Clone, Copy)]
struct Cursor<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    state: State<CELLS>,
    /// For each view, the slot that the last move changed, whose distance is yet to be read.
    stale: [u8; VIEWS],
    /// For each view, the entry that holds that distance. It has been prefetched.
    entries: [u32; VIEWS],
    sets: [u32; SLOTS],
    orders: [u16; SLOTS],
    distances: [u8; SLOTS],
    sums: [u16; VIEWS],
}

impl<const CELLS: usize> View<CELLS> {
    fn new(groups: &[Group], first_slot: usize) -> Self {
        let size = groups[0].geometry.size;
        let is_transposed = first_slot > 0;
        let transpose = |cell| size.locate(cell).1 * size.columns + size.locate(cell).0;
        let image = std::array::from_fn(|at| if is_transposed { transpose(at) } else { at } as u8);
        let (mut slots, mut indices) = ([0; CELLS], [0; CELLS]);
        let mut rank_changes = [[0; CELLS]; CELLS];
        for (slot, group) in (first_slot..).zip(groups) {
            // Transposing is its own inverse, so these are the tiles that are mapped into the group.
            let tiles =
                (0..).zip(group.tiles.iter().map(|&tile| usize::from(image[usize::from(tile)])));
            for (index, tile) in tiles.clone() {
                slots[tile] = slot as u8;
                indices[tile] = index;
                for (other_index, other) in tiles.clone().filter(|&(_, other)| other != tile) {
                    rank_changes[tile][other] = rank_change(index, other_index);
                }
            }
        }
        Self { image, slots, indices, rank_changes }
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> AdditivePdb<CELLS, SLOTS, VIEWS> {
    fn new(databases: Vec<(Group, PatternDatabase)>) -> Self {
        let (groups, databases): (Vec<_>, Vec<_>) =
            databases.into_iter().map(|(group, pdb)| (group, Arc::new(pdb))).unzip();
        let geometry @ Geometry { size, .. } = groups[0].geometry;
        let slot = |(group, database): (&Group, &Arc<PatternDatabase>)| Slot {
            database: Arc::clone(database),
            sets: SetRanks::new(size.cells(), group.tiles.len()),
            orders: group.orders(),
        };
        let views: [_; VIEWS] = std::array::from_fn(|view| View::new(&groups, view * groups.len()));
        let effect = |to: usize, direction: Direction| {
            let to = to % size.cells();
            let from = size.neighbour(to, direction).unwrap_or(to);
            let view = usize::from(!direction.is_vertical()) % VIEWS;
            let [first, last] = [from.min(to), from.max(to)].map(|cell| views[view].image[cell]);
            // Mapping a cell of the view again gives the cell of the board.
            let mut passed = (first + 1..last).map(|cell| views[view].image[usize::from(cell)]);
            MoveEffect {
                flips: views.each_ref().map(|view| 1 << view.image[from] ^ 1 << view.image[to]),
                view: view as u8,
                passed: std::array::from_fn(|_| passed.next().unwrap_or(to as u8)),
                sign: if from < to { 1 } else { u16::MAX },
            }
        };
        Self {
            space: TileSpace::new(geometry),
            slots: (0..VIEWS).flat_map(|_| groups.iter().zip(&databases).map(slot)).collect(),
            effects: std::array::from_fn(|cell| {
                Direction::ALL.map(|direction| effect(cell, direction))
            }),
            views,
        }
    }

    /// Computes a cursor from scratch.
    fn cursor(&self, tiles: &[u8]) -> Cursor<CELLS, SLOTS, VIEWS> {
        let state = self.space.state(tiles);
        let (mut sets, mut orders, mut counts) = ([0; SLOTS], [[0; 8]; SLOTS], [0; SLOTS]);
        for view in &self.views {
            for (seen, &cell) in view.image[..tiles.len()].iter().enumerate() {
                if cell == state.blank {
                    continue;
                }
                let tile = usize::from(tiles[usize::from(cell)]);
                let slot = usize::from(view.slots[tile]);
                sets[slot] |= 1 << seen;
                orders[slot][counts[slot]] = view.indices[tile];
                counts[slot] += 1;
            }
        }
        let orders = std::array::from_fn(|slot| order_rank(&orders[slot][..counts[slot]]));
        let (mut distances, mut sums) = ([0; SLOTS], [0; VIEWS]);
        let (mut stale, mut entries) = ([0; VIEWS], [0; VIEWS]);
        for (nth, slot) in self.slots.iter().enumerate() {
            let view = nth * VIEWS / self.slots.len();
            stale[view] = nth as u8;
            entries[view] = slot.entry(sets[nth], orders[nth]);
            distances[nth] = slot.database[entries[view] as usize];
            sums[view] += u16::from(distances[nth]);
        }
        Cursor { state, stale, entries, sets, orders, distances, sums }
    }
}

impl Slot {
    #[inline]
    fn entry(&self, set: u32, order: u16) -> u32 {
        (self.sets.rank(set) * self.orders) as u32 + u32::from(order)
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Incremental
    for AdditivePdb<CELLS, SLOTS, VIEWS>
{
    type Cursor = Cursor<CELLS, SLOTS, VIEWS>;

    #[inline]
    fn legal(&self, cursor: &Self::Cursor) -> u32 {
        self.space.legal(&cursor.state)
    }

    #[inline]
    fn make(&self, cursor: &mut Self::Cursor, step: u8) {
        let MoveEffect { flips, view: reordered_view, passed, sign } =
            &self.effects[usize::from(cursor.state.blank) % CELLS][usize::from(step) % 4];
        let passed = passed.map(|cell| cursor.state.tiles[usize::from(cell) % CELLS]);
        let tile = usize::from(self.space.make(&mut cursor.state, step)) % CELLS;
        let rank_changes = &self.views[usize::from(*reordered_view) % VIEWS].rank_changes[tile];
        let changes = passed.map(|other| rank_changes[usize::from(other) % CELLS]);
        let change = changes.into_iter().fold(0, u16::wrapping_add).wrapping_mul(*sign);
        for (nth, view) in self.views.iter().enumerate() {
            let slot = usize::from(view.slots[tile]);
            let set = cursor.sets[slot] ^ flips[nth];
            let order = cursor.orders[slot]
                .wrapping_add(change * u16::from(nth == usize::from(*reordered_view)));
            let entry = self.slots[slot].entry(set, order);
            self.slots[slot].database.prefetch(entry as usize);
            cursor.sets[slot] = set;
            cursor.orders[slot] = order;
            cursor.stale[nth] = slot as u8;
            cursor.entries[nth] = entry;
        }
    }

    #[inline]
    fn bound(&self, cursor: &mut Self::Cursor) -> u32 {
        let mut best = 0;
        for view in 0..VIEWS {
            let slot = usize::from(cursor.stale[view]);
            let distance = self.slots[slot].database[cursor.entries[view] as usize];
            let before = std::mem::replace(&mut cursor.distances[slot], distance);
            cursor.sums[view] = cursor.sums[view] + u16::from(distance) - u16::from(before);
            best = best.max(cursor.sums[view]);
        }
        best.into()
    }

    /// IDA* asks only when the heuristic is 0, and then every tile is at home.
    fn is_goal(&self, _: &Self::Cursor) -> bool {
        true
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> TileHeuristic
    for AdditivePdb<CELLS, SLOTS, VIEWS>
{
    fn estimate(&self, tiles: &[u8]) -> u32 {
        self.bound(&mut self.cursor(tiles))
    }

    fn ida_star(&self, tiles: &[u8], options: &IdaOptions) -> SearchResult {
        let cursor = self.cursor(tiles);
        options.run(self, cursor, cursor.state.blank)
    }
}
