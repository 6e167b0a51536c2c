//! Some tiles that have a table, and the numbering of its entries.

use fewest::{Budget, PatternDatabase, Reason};

use super::regions::Regions;
use crate::families::tiles::frame::Frame;
use crate::families::tiles::permutation::ways;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::families::tiles) struct Group {
    pub frame: Frame,
    /// In rising order; at most eight.
    pub tiles: Vec<u8>,
}

impl Group {
    /// It says all that the table's contents depend on.
    pub fn name(&self) -> String {
        let tiles: Vec<_> = self.tiles.iter().map(u8::to_string).collect();
        format!("tiles-{}-blank{}-{}", self.frame.size, self.frame.blank, tiles.join("-"))
    }

    pub fn entries(&self) -> usize {
        ways(self.frame.size.cells(), self.tiles.len())
    }

    pub fn build(&self, budget: &Budget) -> Result<PatternDatabase, Reason> {
        let regions = Regions::new(self);
        let row = |segment| regions.set_of(segment);
        PatternDatabase::build_segmented(&regions, [regions.goal()], regions.sets(), row, budget)
    }

    pub(super) fn orders(&self) -> usize {
        ways(self.tiles.len(), self.tiles.len())
    }
}

/// The number of an order of 0, 1, 2…: each pair that is the wrong way round adds the factorial of
/// its greater item.
pub(super) fn order_number(order: &[u8]) -> u16 {
    let inversions = |(at, &item): (usize, &u8)| {
        let greater = order[..at].iter().filter(move |&&earlier| earlier > item);
        greater.map(move |&earlier| passing(item, earlier))
    };
    order.iter().enumerate().flat_map(inversions).fold(0, u16::wrapping_add)
}

/// What is added to the number of an order when `item` goes from just before `other` to just after.
pub(super) fn passing(item: u8, other: u8) -> u16 {
    let weight = (1..=u16::from(item.max(other))).product();
    if item < other { weight } else { u16::wrapping_neg(weight) }
}

/// Numbers the sets of so many cells in rising order of their bits, by a table for each half.
#[derive(Clone)]
pub(super) struct SetNumbers {
    half: u32,
    low: Vec<u32>,
    high: Vec<u32>,
}

impl SetNumbers {
    pub fn new(cells: usize, members: usize) -> Self {
        let (half, mut with_ones) = (cells as u32 / 2, [0; 33]);
        let take = |count: &mut u32, more| std::mem::replace(count, *count + more);
        let low = (0..1u32 << half)
            .map(|bits| take(&mut with_ones[bits.count_ones() as usize], 1))
            .collect();
        let lows = |bits: u32| {
            members.checked_sub(bits.count_ones() as usize).map_or(0, |it| with_ones[it])
        };
        let high = (0..1 << (cells as u32 - half))
            .scan(0, |sets, bits| Some(take(sets, lows(bits))))
            .collect();
        Self { half, low, high }
    }

    #[inline]
    pub fn of(&self, set: u32) -> usize {
        (self.high[(set >> self.half) as usize] + self.low[set as usize & (self.low.len() - 1)])
            as usize
    }
}
