//! The tables as a bound for IDA*. A square board with the blank's home on its diagonal is also
//! looked up transposed, in the same tables, and the greater sum counts.

use std::sync::Arc;

use fewest::{Incremental, PatternDatabase, SearchResult};

use super::group::{Group, SetNumbers, order_number, passing};
use crate::families::tiles::frame::{Position, Slides};
use crate::families::tiles::heuristic::{IdaOptions, TileHeuristic};
use crate::grid::Direction;

/// The most cells that a tile passes, in reading order, when it changes row.
const MOST_PASSED: usize = 4;

pub(in crate::families::tiles) fn heuristic(
    tables: Vec<(Group, PatternDatabase)>,
) -> Box<dyn TileHeuristic> {
    let frame = tables[0].0.frame;
    let (row, column) = frame.size.locate(frame.blank.into());
    match (frame.size.cells(), frame.size.rows == frame.size.columns && row == column) {
        (..=16, true) => Box::new(Tables::<16, 6, 2>::new(tables)),
        (..=16, false) => Box::new(Tables::<16, 3, 1>::new(tables)),
        (_, true) => Box::new(Tables::<32, 12, 2>::new(tables)),
        (_, false) => Box::new(Tables::<32, 6, 1>::new(tables)),
    }
}

/// A *slot* is one group in one view of the board.
struct Tables<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    slides: Slides<CELLS>,
    slots: Vec<Slot>,
    views: [View<CELLS>; VIEWS],
    /// By the cell of the blank, then by its direction.
    steps: [[Step<VIEWS>; 4]; CELLS],
}

struct Slot {
    table: Arc<PatternDatabase>,
    sets: SetNumbers,
    orders: usize,
}

struct View<const CELLS: usize> {
    /// What each cell, or the tile whose home it is, is seen as.
    image: [u8; CELLS],
    /// For each tile: its slot, and its place in its group.
    slots: [u8; CELLS],
    places: [u8; CELLS],
    /// [`passing`] for two tiles of one slot, and otherwise 0.
    passing: [[u16; CELLS]; CELLS],
}

#[derive(Clone, Copy)]
struct Step<const VIEWS: usize> {
    /// The two cells that change, as each view sees them.
    flips: [u32; VIEWS],
    /// The view in which the tile passes other cells, and those, padded with the blank's.
    view: u8,
    passed: [u8; MOST_PASSED],
    /// 1 if the tile goes forward in that view, and -1 if back.
    sign: u16,
}

#[derive(Clone, Copy)]
struct Cursor<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    position: Position<CELLS>,
    /// For each view, a slot whose distance is not yet up to date, and its entry.
    stale: [u8; VIEWS],
    entries: [u32; VIEWS],
    sets: [u32; SLOTS],
    orders: [u16; SLOTS],
    distances: [u8; SLOTS],
    sums: [u16; VIEWS],
}

impl<const CELLS: usize> View<CELLS> {
    fn new(groups: &[Group], first_slot: usize) -> Self {
        let (size, is_transposed) = (groups[0].frame.size, first_slot > 0);
        let transposed = |cell| size.locate(cell).1 * size.columns + size.locate(cell).0;
        let image = std::array::from_fn(|it| if is_transposed { transposed(it) } else { it } as u8);
        let find = |tile: usize| {
            let place = |(nth, group): (usize, &Group)| {
                Some((
                    (first_slot + nth) as u8,
                    group.tiles.binary_search(&image[tile]).ok()? as u8,
                ))
            };
            groups.iter().enumerate().find_map(place).filter(|_| tile < size.cells())
        };
        let passing = |tile, other| match (find(tile), find(other)) {
            (Some(one), Some(other)) if one.0 == other.0 && one != other => passing(one.1, other.1),
            _ => 0,
        };
        Self {
            image,
            slots: std::array::from_fn(|tile| find(tile).unwrap_or_default().0),
            places: std::array::from_fn(|tile| find(tile).unwrap_or_default().1),
            passing: std::array::from_fn(|tile| std::array::from_fn(|other| passing(tile, other))),
        }
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Tables<CELLS, SLOTS, VIEWS> {
    fn new(tables: Vec<(Group, PatternDatabase)>) -> Self {
        let (groups, tables): (Vec<_>, Vec<_>) =
            tables.into_iter().map(|(it, table)| (it, Arc::new(table))).unzip();
        let (frame, size) = (groups[0].frame, groups[0].frame.size);
        let slot = |(group, table): (&Group, &Arc<PatternDatabase>)| Slot {
            table: Arc::clone(table),
            sets: SetNumbers::new(size.cells(), group.tiles.len()),
            orders: group.orders(),
        };
        let views: [_; VIEWS] = std::array::from_fn(|view| View::new(&groups, view * groups.len()));
        let step = |to: usize, way: Direction| {
            let to = to % size.cells();
            let from = size.neighbour(to, way).unwrap_or(to);
            let view = usize::from(!way.is_vertical()) % VIEWS;
            let [first, last] = [from.min(to), from.max(to)].map(|cell| views[view].image[cell]);
            // Transposing twice changes nothing.
            let mut passed = (first + 1..last).map(|cell| views[view].image[usize::from(cell)]);
            Step {
                flips: std::array::from_fn(|it| {
                    1 << views[it].image[from] ^ 1 << views[it].image[to]
                }),
                view: view as u8,
                passed: std::array::from_fn(|_| passed.next().unwrap_or(to as u8)),
                sign: if from < to { 1 } else { u16::MAX },
            }
        };
        Self {
            slides: Slides::new(frame),
            slots: (0..VIEWS).flat_map(|_| groups.iter().zip(&tables).map(slot)).collect(),
            steps: std::array::from_fn(|cell| Direction::ALL.map(|way| step(cell, way))),
            views,
        }
    }

    fn cursor(&self, tiles: &[u8]) -> Cursor<CELLS, SLOTS, VIEWS> {
        let position = self.slides.position(tiles);
        let (mut sets, mut orders, mut counts) = ([0; SLOTS], [[0; 8]; SLOTS], [0; SLOTS]);
        for view in &self.views {
            for (seen, &cell) in
                view.image[..tiles.len()].iter().enumerate().filter(|it| *it.1 != position.blank)
            {
                let tile = usize::from(tiles[usize::from(cell)]);
                let slot = usize::from(view.slots[tile]);
                sets[slot] |= 1 << seen;
                orders[slot][counts[slot]] = view.places[tile];
                counts[slot] += 1;
            }
        }
        let orders = std::array::from_fn(|slot| order_number(&orders[slot][..counts[slot]]));
        let (mut distances, mut sums) = ([0; SLOTS], [0; VIEWS]);
        let (mut stale, mut entries) = ([0; VIEWS], [0; VIEWS]);
        for (nth, slot) in self.slots.iter().enumerate() {
            let view = nth * VIEWS / self.slots.len();
            (stale[view], entries[view]) = (nth as u8, slot.entry(sets[nth], orders[nth]));
            distances[nth] = slot.table[entries[view] as usize];
            sums[view] += u16::from(distances[nth]);
        }
        Cursor { position, stale, entries, sets, orders, distances, sums }
    }
}

impl Slot {
    #[inline]
    fn entry(&self, set: u32, order: u16) -> u32 {
        (self.sets.of(set) * self.orders) as u32 + u32::from(order)
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Incremental
    for Tables<CELLS, SLOTS, VIEWS>
{
    type Cursor = Cursor<CELLS, SLOTS, VIEWS>;

    #[inline]
    fn legal(&self, cursor: &Self::Cursor) -> u32 {
        self.slides.legal(&cursor.position)
    }

    #[inline]
    fn make(&self, cursor: &mut Self::Cursor, step: u8) {
        let Step { flips, view: passing_view, passed, sign } =
            &self.steps[usize::from(cursor.position.blank) % CELLS][usize::from(step) % 4];
        let passed = passed.map(|cell| cursor.position.tiles[usize::from(cell) % CELLS]);
        let tile = usize::from(self.slides.make(&mut cursor.position, step)) % CELLS;
        let passing = &self.views[usize::from(*passing_view) % VIEWS].passing[tile];
        let changes = passed.map(|other| passing[usize::from(other) % CELLS]);
        let change = changes.into_iter().fold(0, u16::wrapping_add).wrapping_mul(*sign);
        for (nth, view) in self.views.iter().enumerate() {
            let slot = usize::from(view.slots[tile]);
            let set = cursor.sets[slot] ^ flips[nth];
            let order = cursor.orders[slot]
                .wrapping_add(change * u16::from(nth == usize::from(*passing_view)));
            let entry = self.slots[slot].entry(set, order);
            self.slots[slot].table.prefetch(entry as usize);
            (cursor.sets[slot], cursor.orders[slot]) = (set, order);
            (cursor.stale[nth], cursor.entries[nth]) = (slot as u8, entry);
        }
    }

    #[inline]
    fn bound(&self, cursor: &mut Self::Cursor) -> u32 {
        let mut best = 0;
        for view in 0..VIEWS {
            let slot = usize::from(cursor.stale[view]);
            let distance = self.slots[slot].table[cursor.entries[view] as usize];
            let before = std::mem::replace(&mut cursor.distances[slot], distance);
            cursor.sums[view] = cursor.sums[view] + u16::from(distance) - u16::from(before);
            best = best.max(cursor.sums[view]);
        }
        best.into()
    }

    fn is_goal(&self, _: &Self::Cursor) -> bool {
        true
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> TileHeuristic
    for Tables<CELLS, SLOTS, VIEWS>
{
    fn bound(&self, tiles: &[u8]) -> u32 {
        Incremental::bound(self, &mut self.cursor(tiles))
    }

    fn search(&self, tiles: &[u8], ida: &IdaOptions) -> SearchResult {
        let cursor = self.cursor(tiles);
        ida.run(self, cursor, cursor.position.blank)
    }
}
