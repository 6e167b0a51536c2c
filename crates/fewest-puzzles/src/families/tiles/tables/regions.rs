//! A group's tiles among blank ones, as a puzzle in rank space.
//!
//! Moving the other tiles is free, so all that matters of the blank is its *region*: the cells that
//! it can reach without moving one of the group. A segment is a set of cells with one of its regions.

use fewest::census::{Bitmap, Members, Segmented};

use super::group::{Group, SetNumbers, order_number, passing};
use crate::families::tiles::permutation::unrank;
use crate::grid::Direction;

pub(super) struct Regions {
    orders: usize,
    /// For each segment: the number of its set, and where its links end.
    segments: Vec<(u32, u32)>,
    /// A source segment, and the index of its shuffle.
    links: Vec<(u32, u8)>,
    /// What each order becomes when the tile at one place goes to another; empty for no change.
    shuffles: Vec<Vec<u16>>,
    goal: usize,
}

fn cells_in(set: u32) -> impl Iterator<Item = usize> {
    let sets = std::iter::successors(Some(set), |&set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The sets of `members` cells below `end`, in rising order.
fn sets(members: usize, end: u32) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << members) - 1), next).take_while(move |&set| set < end)
}

impl Regions {
    pub fn new(group: &Group) -> Self {
        let (size, members) = (group.frame.size, group.tiles.len());
        let around = |cell| {
            Direction::ALL.iter().filter_map(|&it| size.neighbour(cell, it)).map(|it| 1 << it).sum()
        };
        let around: Vec<u32> = (0..size.cells()).map(around).collect();
        let (mut regions, mut first_regions) = (Vec::new(), Vec::new());
        for set in sets(members, 1 << size.cells()) {
            first_regions.push(regions.len());
            let mut free = !set & ((1 << size.cells()) - 1);
            while free != 0 {
                let (mut region, mut edge) = (0, 1 << free.trailing_zeros());
                while edge != 0 {
                    (region, free) = (region | edge, free ^ edge);
                    edge = cells_in(edge).fold(0, |next, cell| next | around[cell]) & free;
                }
                regions.push((set, region));
            }
        }

        let numbers = SetNumbers::new(size.cells(), members);
        let segment = |set: u32, blank: usize| {
            let first = first_regions[numbers.of(set)];
            first + regions[first..].iter().take_while(|(_, it)| it >> blank & 1 == 0).count()
        };
        let (mut segments, mut links) = (Vec::new(), Vec::new());
        let mut shuffles = vec![Vec::new(); members * members];
        let orders = all_orders(group);
        for &(set, region) in &regions {
            for (tile, origin) in cells_in(set)
                .flat_map(|it| cells_in(around[it] & region).map(move |from| (it, from)))
            {
                let others = set ^ 1 << tile;
                let [from, to] =
                    [origin, tile].map(|it| (others & ((1 << it) - 1)).count_ones() as usize);
                let index = from * members + to;
                if from != to && shuffles[index].is_empty() {
                    shuffles[index] = (0..)
                        .zip(&orders)
                        .map(|(it, order)| shuffled(it, order, from, to))
                        .collect();
                }
                links.push((segment(others | 1 << origin, tile) as u32, index as u8));
            }
            segments.push((numbers.of(set) as u32, links.len() as u32));
        }
        let goal =
            segment(group.tiles.iter().map(|tile| 1 << tile).sum(), group.frame.blank.into());
        Self { orders: orders.len(), segments, links, shuffles, goal }
    }

    pub fn sets(&self) -> usize {
        self.set_of(self.segments.len() - 1) + 1
    }

    pub fn set_of(&self, segment: usize) -> usize {
        self.segments[segment].0 as usize
    }

    pub fn goal(&self) -> u64 {
        self.goal as u64 * self.orders as u64
    }
}

/// By number.
fn all_orders(group: &Group) -> Vec<[u8; 8]> {
    let (members, mut orders) = (group.tiles.len(), vec![[0; 8]; group.orders()]);
    for rank in 0..orders.len() {
        let mut order = [0; 8];
        unrank(rank, members, &mut order[..members]);
        orders[usize::from(order_number(&order[..members]))] = order;
    }
    orders
}

fn shuffled(number: u16, order: &[u8], from: usize, to: usize) -> u16 {
    let forward = order[from..=to.max(from)].iter().skip(1).map(|&it| passing(order[from], it));
    let backward = order[to.min(from)..from].iter().map(|&it| passing(it, order[from]));
    forward.chain(backward).fold(number, u16::wrapping_add)
}

impl Segmented for Regions {
    type Link = u8;

    fn segments(&self) -> usize {
        self.segments.len()
    }

    fn segment_len(&self) -> usize {
        self.orders
    }

    #[inline]
    fn links(&self, segment: usize, mut visit: impl FnMut(usize, u8)) {
        let first = segment.checked_sub(1).map_or(0, |before| self.segments[before].1);
        for &(source, shuffle) in &self.links[first as usize..self.segments[segment].1 as usize] {
            visit(source as usize, shuffle);
        }
    }

    #[inline]
    fn carry(&self, shuffle: u8, from: Members, to: &mut Bitmap) {
        match &self.shuffles[usize::from(shuffle)][..] {
            [] => to.add(from),
            shuffle => to.add_mapped(from, |order| shuffle[order].into()),
        }
    }
}
