//! The abstract state space of a group, in which all the other tiles are alike. Searching it gives
//! the group's pattern database.
//!
//! Moving the other tiles costs nothing, so all that matters about the blank is its *region*: the
//! cells that it can reach without moving a tile of the group. A segment is a set of cells with one
//! of its regions, and an offset is the rank of the tiles' order.

use fewest::census::{Bitmap, Members, Segmented};

use super::group::Group;
use super::index::{SetRanks, order_rank, rank_change};
use crate::families::tiles::permutation::unrank;

/// The segments of a group's abstract space, and the moves between them.
pub(super) struct AbstractSpace {
    orders: usize,
    /// For each segment, the rank of its set and the end of its part of `links`.
    segments: Vec<(u32, u32)>,
    /// For each move into a segment, the segment that it comes from and an index into `order_maps`.
    links: Vec<(u32, u8)>,
    /// For each index in the order that a tile can leave, and each that it can go to, the new rank
    /// of every order. A map is empty if it changes nothing.
    order_maps: Vec<Vec<u16>>,
    /// The segment of the goal.
    goal: usize,
}

fn cells_in(set: u32) -> impl Iterator<Item = usize> {
    let sets = std::iter::successors(Some(set), |&set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The masks below `end` that have `members` bits set, in rising order (Gosper's hack).
fn sets(members: usize, end: u32) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << members) - 1), next).take_while(move |&set| set < end)
}

/// Splits the `free` cells into connected regions by flood fill. `neighbours` has a mask for each cell.
fn split_into_regions(mut free: u32, neighbours: &[u32], mut visit: impl FnMut(u32)) {
    while free != 0 {
        let mut region = 0;
        let mut frontier = 1 << free.trailing_zeros();
        while frontier != 0 {
            region |= frontier;
            free ^= frontier;
            frontier = cells_in(frontier).fold(0, |next, cell| next | neighbours[cell]) & free;
        }
        visit(region);
    }
}

impl AbstractSpace {
    pub fn new(group: &Group) -> Self {
        let size = group.geometry.size;
        let members = group.tiles.len();
        let neighbours = |cell| size.neighbours(cell).map(|neighbour| 1 << neighbour).sum();
        let neighbours: Vec<u32> = (0..size.cells()).map(neighbours).collect();
        let (mut regions, mut first_regions) = (Vec::new(), Vec::new());
        for set in sets(members, 1 << size.cells()) {
            first_regions.push(regions.len());
            let free = !set & ((1 << size.cells()) - 1);
            split_into_regions(free, &neighbours, |region| regions.push((set, region)));
        }

        let set_ranks = SetRanks::new(size.cells(), members);
        let segment = |set: u32, blank: usize| {
            let first = first_regions[set_ranks.rank(set)];
            first
                + regions[first..].iter().take_while(|(_, region)| region >> blank & 1 == 0).count()
        };
        let (mut segments, mut links) = (Vec::new(), Vec::new());
        let mut order_maps = vec![Vec::new(); members * members];
        let orders = all_orders(group);
        for &(set, region) in &regions {
            // The last move brought a tile to `cell` from `origin`, where the blank now is.
            for cell in cells_in(set) {
                let others = set ^ 1 << cell;
                let index_in_order = |at: usize| (others & ((1 << at) - 1)).count_ones() as usize;
                for origin in cells_in(neighbours[cell] & region) {
                    let (from, to) = (index_in_order(origin), index_in_order(cell));
                    let map = from * members + to;
                    if from != to && order_maps[map].is_empty() {
                        order_maps[map] = order_map(&orders, from, to);
                    }
                    links.push((segment(others | 1 << origin, cell) as u32, map as u8));
                }
            }
            segments.push((set_ranks.rank(set) as u32, links.len() as u32));
        }
        let goal =
            segment(group.tiles.iter().map(|tile| 1 << tile).sum(), group.geometry.blank.into());
        Self { orders: orders.len(), segments, links, order_maps, goal }
    }

    /// The number of sets of cells.
    pub fn sets(&self) -> usize {
        self.set_of(self.segments.len() - 1) + 1
    }

    /// The rank of the set of cells that `segment` has.
    pub fn set_of(&self, segment: usize) -> usize {
        self.segments[segment].0 as usize
    }

    /// The rank of the goal, whose tiles are in order.
    pub fn goal(&self) -> u64 {
        self.goal as u64 * self.orders as u64
    }
}

/// Every order of the group's tiles, indexed by [`order_rank`].
fn all_orders(group: &Group) -> Vec<[u8; 8]> {
    let members = group.tiles.len();
    let mut orders = vec![[0; 8]; group.orders()];
    for rank in 0..orders.len() {
        let mut order = [0; 8];
        unrank(rank, members, &mut order[..members]);
        orders[usize::from(order_rank(&order[..members]))] = order;
    }
    orders
}

/// The new rank of each of `orders` when the tile at index `from` moves to index `to`.
fn order_map(orders: &[[u8; 8]], from: usize, to: usize) -> Vec<u16> {
    let new_rank = |(rank, order): (u16, &[u8; 8])| {
        let tile = order[from];
        let forward = (from + 1..=to).map(|passed| rank_change(tile, order[passed]));
        let backward = (to..from).map(|passed| rank_change(order[passed], tile));
        forward.chain(backward).fold(rank, u16::wrapping_add)
    };
    (0..).zip(orders).map(new_rank).collect()
}

impl Segmented for AbstractSpace {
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
        for &(source, map) in &self.links[first as usize..self.segments[segment].1 as usize] {
            visit(source as usize, map);
        }
    }

    #[inline]
    fn carry(&self, map: u8, from: Members, to: &mut Bitmap) {
        match &self.order_maps[usize::from(map)][..] {
            [] => to.add(from),
            map => to.add_mapped(from, |order| map[order].into()),
        }
    }
}
