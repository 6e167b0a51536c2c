//! Every position of a board, in rank space.
//!
//! A segment is the cells of the blank and of the first few tiles. An offset is the order of the
//! other tiles, in reading order, halved: the segment decides whether that order is odd or even. So
//! most moves keep the offset, and the rest carry one tile past a few, which changes few digits.

use std::sync::OnceLock;

use fewest::Packed;
use fewest::census::{Bitmap, Census, Counts, Error, Members, Segmented};

use super::MAX_CELLS;
use super::board::{Board, cell_of};
use super::frame::{Frame, Framed, Position, Slides};
use super::permutation::{parities, rank, shift, unrank, ways};
use crate::grid::{Direction, is_odd};

const MOST_RANKED_CELLS: usize = 16;
/// A table covers the last eight tiles, which have so many offsets.
const TABLE_TILES: usize = 8;
const TABLE_LEN: usize = 20_160;
/// Shorter runs are no faster than single states.
const SHORTEST_RUN: usize = 32;

/// The tally from `board`'s tiles, with the farthest arrangements of them.
pub(super) fn count(
    board: &Board,
    census: Census,
    is_shallow: bool,
) -> Result<Counts<Vec<u8>>, Error> {
    let home = Board { goal: board.tiles.clone(), ..board.clone() };
    let (framed, cells) = (Framed::new(&home), board.size.cells());
    // The first layers of a vast space would be a few bits in each of many segments.
    if cells > MOST_RANKED_CELLS || (cells > 12 && is_shallow) {
        return match cells {
            ..=16 => by_keys::<16>(&framed, census),
            17..=64 => by_keys::<64>(&framed, census),
            _ => by_keys::<MAX_CELLS>(&framed, census),
        };
    }
    let ranks = Ranks::new(framed.frame);
    let tally = census.ranked(&ranks, [ranks.rank(&framed.tiles)])?;
    Ok(tally.map(|rank| framed.restore(&ranks.tiles(rank))))
}

fn by_keys<const CELLS: usize>(framed: &Framed, census: Census) -> Result<Counts<Vec<u8>>, Error> {
    let slides = Slides::<CELLS>::new(framed.frame);
    Ok(census.two_way(&slides, [slides.goal()])?.map(|position| framed.restore(&position.tiles)))
}

impl<const CELLS: usize> Packed for Slides<CELLS> {
    type Key = [u8; CELLS];

    fn pack(&self, position: &Position<CELLS>) -> Self::Key {
        position.tiles
    }

    fn unpack(&self, tiles: Self::Key) -> Position<CELLS> {
        self.position(&tiles)
    }
}

struct Ranks {
    frame: Frame,
    /// The tiles whose cells make a segment, with the blank last; and the others.
    leading: Vec<u8>,
    ordered: Vec<u8>,
    /// For each [`TABLE_LEN`] offsets, whether the digits above the table's add up to an odd number.
    parities: Vec<bool>,
    /// By the place in the order that a tile leaves, and then the one that it takes.
    shuffles: Vec<OnceLock<Shuffle>>,
}

enum Shuffle {
    /// Runs of so many offsets stay together, and the table rearranges each few runs.
    Runs(usize, Vec<u32>),
    /// A table for when the last tiles' order is even, and one for odd.
    Single([Vec<u16>; 2]),
}

pub(super) struct Link {
    from: usize,
    to: usize,
    is_odd: bool,
}

impl Ranks {
    fn new(frame: Frame) -> Self {
        let mut leading: Vec<_> =
            (0..frame.size.cells() as u8).filter(|&it| it != frame.blank).collect();
        // Ten tiles make a segment that fits the cache; a vast board must not have too many.
        let count = leading.len().min(10).max(leading.len() - leading.len().min(3));
        let ordered = leading.split_off(leading.len() - count);
        leading.push(frame.blank);
        let parities = parities(count, count.saturating_sub(TABLE_TILES));
        let shuffles = (0..count * count).map(|_| OnceLock::new()).collect();
        Self { frame, leading, ordered, parities, shuffles }
    }

    fn rank(&self, tiles: &[u8]) -> u64 {
        let cells: Vec<_> = self.leading.iter().map(|&tile| cell_of(tile, tiles) as u8).collect();
        let place = |tile| Some(self.ordered.binary_search(tile).ok()? as u8);
        let order: Vec<_> = tiles.iter().filter_map(place).collect();
        (rank(&cells, tiles.len()) * self.segment_len() + rank(&order, order.len()) / 2) as u64
    }

    fn tiles(&self, rank: u64) -> Vec<u8> {
        let (len, count) = (self.segment_len() as u64, self.ordered.len());
        let (cells, mut order) = (self.cells((rank / len) as usize), vec![0; count]);
        unrank((rank % len) as usize * 2, count, &mut order);
        if is_odd(&order) != self.is_order_odd(&cells) {
            order.swap(count - 2, count - 1);
        }
        self.arrange(&cells, order.into_iter())
    }

    fn cells(&self, segment: usize) -> Vec<u8> {
        let mut cells = vec![0; self.leading.len()];
        unrank(segment, self.frame.size.cells(), &mut cells);
        cells
    }

    fn arrange(&self, cells: &[u8], order: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut others = order.map(|place| self.ordered[usize::from(place)]);
        let leading = |cell| Some(self.leading[cells.iter().position(|&it| it == cell)?]);
        (0..self.frame.size.cells() as u8)
            .filter_map(|cell| leading(cell).or_else(|| others.next()))
            .collect()
    }

    fn is_order_odd(&self, cells: &[u8]) -> bool {
        let steps =
            self.frame.size.distance(cells[cells.len() - 1].into(), self.frame.blank.into());
        is_odd(&self.arrange(cells, 0..)) != (steps % 2 == 1)
    }

    fn shuffle(&self, from: usize, to: usize) -> Shuffle {
        let (count, first, last) = (self.ordered.len(), from.min(to), from.max(to));
        let run = ways(count - 1 - last, count - 1 - last) / 2;
        let things = count - first;
        let mut picks = vec![0; if run >= SHORTEST_RUN { last + 1 - first } else { things }];
        let shuffled = (0..ways(things, picks.len())).map(|before| {
            unrank(before, things, &mut picks);
            shift(&mut picks, from - first, to - first);
            rank(&picks, things) as u32
        });
        let shuffled: Vec<_> = shuffled.collect();
        if run >= SHORTEST_RUN {
            return Shuffle::Runs(run, shuffled);
        }
        // The digits above the first that changes only repeat the pattern.
        let (mut tables, covered) = ([Vec::new(), Vec::new()], count.min(TABLE_TILES));
        let bases = (0..).step_by(shuffled.len());
        let afters = bases.flat_map(|base| shuffled.iter().map(move |after| base + after));
        for (after, was_odd) in afters.zip(parities(covered, covered)) {
            tables[usize::from(was_odd)].push((after / 2) as u16);
        }
        Shuffle::Single(tables)
    }
}

impl Segmented for Ranks {
    type Link = Link;

    fn segments(&self) -> usize {
        ways(self.frame.size.cells(), self.leading.len())
    }

    fn segment_len(&self) -> usize {
        ways(self.ordered.len(), self.ordered.len()) / 2
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Link)) {
        let (size, cells) = (self.frame.size, self.cells(segment));
        let (blank, is_odd) = (cells[cells.len() - 1], self.is_order_odd(&cells));
        for cell in Direction::ALL.iter().filter_map(|&way| size.neighbour(blank.into(), way)) {
            // The tile in `cell` came from where the blank is.
            let swap = |it: u8| {
                if it == blank {
                    cell as u8
                } else if it == cell as u8 {
                    blank
                } else {
                    it
                }
            };
            let source: Vec<_> = cells.iter().copied().map(swap).collect();
            let place = |at: u8, cells: &[u8]| {
                usize::from(at) - cells.iter().filter(|&&it| it < at).count()
            };
            let (from, to) = if cells.contains(&(cell as u8)) {
                (0, 0)
            } else {
                (place(blank, &source), place(cell as u8, &cells))
            };
            let is_odd = is_odd != (from.abs_diff(to) % 2 == 1);
            visit(rank(&source, size.cells()), Link { from, to, is_odd });
        }
    }

    fn carry(&self, Link { from, to, is_odd }: Link, members: Members, bitmap: &mut Bitmap) {
        if from == to {
            return bitmap.add(members);
        }
        match self.shuffles[from * self.ordered.len() + to].get_or_init(|| self.shuffle(from, to)) {
            Shuffle::Runs(len, table) => bitmap.add_runs(members, *len, |run| {
                run - run % table.len() + table[run % table.len()] as usize
            }),
            Shuffle::Single(tables) => {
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
