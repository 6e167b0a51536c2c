//! Counts the states of a board at each distance, with one bit for each state where the board is
//! small enough.
//!
//! A state's rank has two parts. Its *segment* is given by the cells of the blank and of the first
//! few tiles, the *leading* ones. Its *offset* is the rank of the order in which the other tiles
//! are read, halved, because the segment decides whether that order is odd or even. Most moves
//! therefore keep the offset, and the rest move one tile past a few others, which changes only a
//! few of its digits.

use std::sync::OnceLock;

use fewest::census::{Bitmap, Census, Counts, Error, Members, Segmented};

use super::MAX_CELLS;
use super::board::{Board, cell_of};
use super::normalised::{Geometry, NormalisedBoard};
use super::permutation::{self, move_item, parities, rank, unrank};
use super::space::TileSpace;
use crate::grid::is_odd;
use crate::interface::Scope;

const MOST_RANKED_CELLS: usize = 16;
/// A table of offsets covers the order of this many tiles, the last ones.
const TABLE_TILES: usize = 8;
/// The entries of such a table, which are half of 8!.
const TABLE_LEN: usize = 20_160;
/// Copying a shorter run of bits is no faster than mapping them one at a time.
const SHORTEST_RUN: usize = 32;

/// Counts the states at each distance from `board`, and lists the tiles of the farthest ones.
pub(super) fn count(board: &Board, census: Census, scope: Scope) -> Result<Counts<Vec<u8>>, Error> {
    // With the start as its goal, the normalised board starts from the tiles in order.
    let start = Board { goal: board.tiles.clone(), ..board.clone() };
    let normalised = NormalisedBoard::new(&start);
    let cells = board.size.cells();
    // Bitmaps do not suit the first layers of a large space, which have few states in each segment.
    let is_shallow = || {
        let space = TileSpace::<MOST_RANKED_CELLS>::new(normalised.geometry);
        let ranks = (3..=cells).map(|factor| factor as f64).product();
        scope.suits_keys(&space, &[space.goal()], ranks, &census)
    };
    if cells > MOST_RANKED_CELLS || (cells > 12 && is_shallow()) {
        return match cells {
            ..=16 => by_keys::<16>(&normalised, census),
            17..=64 => by_keys::<64>(&normalised, census),
            _ => by_keys::<MAX_CELLS>(&normalised, census),
        };
    }
    let ranks = RankedSpace::new(normalised.geometry);
    let counts = census.ranked(&ranks, [ranks.rank(&normalised.tiles)])?;
    Ok(counts.map(|rank| normalised.denormalise(&ranks.tiles(rank))))
}

/// The census that stores each state as a key, and not as a bit.
fn by_keys<const CELLS: usize>(
    normalised: &NormalisedBoard,
    census: Census,
) -> Result<Counts<Vec<u8>>, Error> {
    let space = TileSpace::<CELLS>::new(normalised.geometry);
    Ok(census.two_way(&space, [space.goal()])?.map(|state| normalised.denormalise(&state.tiles)))
}

/// The states of one geometry, ranked by segment and offset.
struct RankedSpace {
    geometry: Geometry,
    /// The tiles whose cells make a segment, with the blank last.
    leading: Vec<u8>,
    /// The other tiles, whose order makes an offset.
    ordered: Vec<u8>,
    /// For each block of [`TABLE_LEN`] offsets, whether the digits that come before those of the
    /// table add up to an odd number.
    parities: Vec<bool>,
    /// A map for each index in the order that a tile can leave, and each that it can go to.
    offset_maps: Vec<OnceLock<OffsetMap>>,
}

/// How offsets change when one tile moves to another index in the order.
enum OffsetMap {
    /// Runs of this many offsets stay together. The table permutes each block of consecutive runs.
    Runs(usize, Vec<u32>),
    /// Offsets are mapped one at a time, by one table if the order of the last tiles is even, and
    /// by the other if it is odd.
    Single([Vec<u16>; 2]),
}

/// A kind of move between two segments, which takes the tile at index `from` of the order to index
/// `to`.
pub(super) struct Reordering {
    from: usize,
    to: usize,
    /// Whether the order is odd before the move.
    is_odd: bool,
}

impl RankedSpace {
    fn new(geometry: Geometry) -> Self {
        let mut leading: Vec<_> =
            (0..geometry.size.cells() as u8).filter(|&tile| tile != geometry.blank).collect();
        // The orders of ten tiles make a segment that fits the processor's cache. A large board
        // orders more, since over three leading tiles would make too many segments.
        let count = leading.len().min(10).max(leading.len() - leading.len().min(3));
        let ordered = leading.split_off(leading.len() - count);
        leading.push(geometry.blank);
        let parities = parities(count, count.saturating_sub(TABLE_TILES));
        let offset_maps = (0..count * count).map(|_| OnceLock::new()).collect();
        Self { geometry, leading, ordered, parities, offset_maps }
    }

    fn rank(&self, tiles: &[u8]) -> u64 {
        let cells: Vec<_> = self.leading.iter().map(|&tile| cell_of(tile, tiles) as u8).collect();
        let index = |tile| Some(self.ordered.binary_search(tile).ok()? as u8);
        let order: Vec<_> = tiles.iter().filter_map(index).collect();
        (rank(&cells, tiles.len()) * self.segment_len() + rank(&order, order.len()) / 2) as u64
    }

    /// The inverse of [`Self::rank`].
    fn tiles(&self, rank: u64) -> Vec<u8> {
        let len = self.segment_len() as u64;
        let count = self.ordered.len();
        let cells = self.cells((rank / len) as usize);
        let mut order = vec![0; count];
        unrank((rank % len) as usize * 2, count, &mut order);
        if is_odd(&order) != self.is_order_odd(&cells) {
            order.swap(count - 2, count - 1);
        }
        self.arrange(&cells, order.into_iter())
    }

    /// The cells of the leading tiles in `segment`.
    fn cells(&self, segment: usize) -> Vec<u8> {
        let mut cells = vec![0; self.leading.len()];
        unrank(segment, self.geometry.size.cells(), &mut cells);
        cells
    }

    /// The board that has the leading tiles in `cells`, and the others in `order`.
    fn arrange(&self, cells: &[u8], order: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut others = order.map(|index| self.ordered[usize::from(index)]);
        let leading = |cell| Some(self.leading[cells.iter().position(|&at| at == cell)?]);
        (0..self.geometry.size.cells() as u8)
            .filter_map(|cell| leading(cell).or_else(|| others.next()))
            .collect()
    }

    /// Whether the order of the other tiles is odd in every reachable state that has the leading
    /// tiles in `cells`.
    fn is_order_odd(&self, cells: &[u8]) -> bool {
        let steps =
            self.geometry.size.distance(cells[cells.len() - 1].into(), self.geometry.blank.into());
        is_odd(&self.arrange(cells, 0..)) != (steps % 2 == 1)
    }

    fn offset_map(&self, from: usize, to: usize) -> OffsetMap {
        let count = self.ordered.len();
        let (first, last) = (from.min(to), from.max(to));
        let run = permutation::count(count - 1 - last, count - 1 - last) / 2;
        let items = count - first;
        let mut order = vec![0; if run >= SHORTEST_RUN { last + 1 - first } else { items }];
        let new_ranks = (0..permutation::count(items, order.len())).map(|before| {
            unrank(before, items, &mut order);
            move_item(&mut order, from - first, to - first);
            rank(&order, items) as u32
        });
        let new_ranks: Vec<_> = new_ranks.collect();
        if run >= SHORTEST_RUN {
            return OffsetMap::Runs(run, new_ranks);
        }
        // The digits before index `first` do not change, so the same map repeats for each of their values.
        let mut tables = [Vec::new(), Vec::new()];
        let covered = count.min(TABLE_TILES);
        let bases = (0..).step_by(new_ranks.len());
        let afters = bases.flat_map(|base| new_ranks.iter().map(move |after| base + after));
        for (after, was_odd) in afters.zip(parities(covered, covered)) {
            tables[usize::from(was_odd)].push((after / 2) as u16);
        }
        OffsetMap::Single(tables)
    }
}

impl Segmented for RankedSpace {
    type Link = Reordering;

    fn segments(&self) -> usize {
        permutation::count(self.geometry.size.cells(), self.leading.len())
    }

    fn segment_len(&self) -> usize {
        permutation::count(self.ordered.len(), self.ordered.len()) / 2
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Reordering)) {
        let size = self.geometry.size;
        let cells = self.cells(segment);
        let blank = cells[cells.len() - 1];
        let is_odd = self.is_order_odd(&cells);
        // The index in the order of the tile in `cell`, where the leading tiles are in `cells`.
        let index = |cell: u8, cells: &[u8]| {
            usize::from(cell) - cells.iter().filter(|&&at| at < cell).count()
        };
        for cell in size.neighbours(blank.into()) {
            // Before the move the blank was in `cell`, and that cell's tile was where the blank is.
            let cell = cell as u8;
            let mut source = cells.clone();
            source[cells.len() - 1] = cell;
            let (from, to) = if let Some(leading) = cells.iter().position(|&at| at == cell) {
                source[leading] = blank;
                (0, 0)
            } else {
                (index(blank, &source), index(cell, &cells))
            };
            let is_odd = is_odd != (from.abs_diff(to) % 2 == 1);
            visit(rank(&source, size.cells()), Reordering { from, to, is_odd });
        }
    }

    fn carry(
        &self,
        Reordering { from, to, is_odd }: Reordering,
        members: Members,
        bitmap: &mut Bitmap,
    ) {
        if from == to {
            return bitmap.add(members);
        }
        match self.offset_maps[from * self.ordered.len() + to]
            .get_or_init(|| self.offset_map(from, to))
        {
            OffsetMap::Runs(len, table) => bitmap.add_runs(members, *len, |run| {
                run - run % table.len() + table[run % table.len()] as usize
            }),
            OffsetMap::Single(tables) => {
                let (mut base, mut table) = (0, &[][..]);
                bitmap.add_mapped(members, |offset| {
                    if offset - base >= table.len() {
                        base = offset - offset % TABLE_LEN;
                        table = &tables[usize::from(is_odd != self.parities[offset / TABLE_LEN])];
                    }
                    base + usize::from(table[offset - base])
                });
            }
        }
    }
}
