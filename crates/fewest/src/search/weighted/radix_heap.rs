//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan 1990): a priority queue for whole numbers of any
//! size, in which no priority is pushed that is below the last one popped.
//!
//! Priorities are read as digits in base 64. An item's *level* is the highest digit in which its
//! priority differs from the *floor*, which is the lowest priority seen at the front so far, and its
//! bucket is its own value of that digit. So each bucket of level 0 holds a single priority. When
//! level 0 is empty, the floor rises into the first bucket above, whose items then move down.

use crate::cost::Cost;
use crate::outcome::Reason;
use crate::store::vectors::reserve;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// A queue that has never been this long is one sorted list, which needs no allocation.
const MAX_SORTED: usize = 32;
/// An empty bucket with room for more items than this is freed.
const MAX_SPARE: usize = 1 << 12;

/// A priority, and the position of a state.
type Item<C> = (C, u32);

/// The buckets for one digit.
struct Level<C> {
    /// A bit for each bucket that has items.
    occupied: u64,
    buckets: [Vec<Item<C>>; BUCKETS],
}

/// A queue of the positions of states. Of those with the same priority, the newest comes first.
pub(crate) struct RadixHeap<C> {
    /// For as long as there are no levels, this circular buffer has all the items, in order from `first`.
    sorted: [Item<C>; MAX_SORTED],
    first: usize,
    levels: Vec<Level<C>>,
    floor: C,
    len: usize,
}

impl<C: Cost> RadixHeap<C> {
    pub fn new() -> Self {
        let sorted = [(C::ZERO, 0); MAX_SORTED];
        Self { sorted, first: 0, levels: Vec::new(), floor: C::ZERO, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The least priority that may be pushed.
    pub fn floor(&self) -> C {
        self.floor
    }

    /// The memory in use, allowing for the copy that is made of a bucket as it moves down.
    pub fn bytes(&self) -> usize {
        2 * self.len * size_of::<Item<C>>() + size_of_val(self.levels.as_slice())
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, position: u32) -> Result<(), Reason> {
        self.len += 1;
        if self.levels.is_empty() {
            self.push_sorted((priority, position))
        } else {
            self.put_in_bucket((priority, position))
        }
    }

    /// The item that is next to be popped. This raises the floor to its priority.
    #[inline(always)]
    pub fn front(&mut self) -> Result<Option<Item<C>>, Reason> {
        let front = if self.len == 0 {
            None
        } else if self.levels.is_empty() {
            Some(&self.sorted[self.first % MAX_SORTED])
        } else {
            if self.levels[0].occupied == 0 {
                self.move_down()?;
            }
            let level = &self.levels[0];
            level.buckets[level.occupied.trailing_zeros() as usize % BUCKETS].last()
        };
        if let Some(&(priority, _)) = front {
            self.floor = priority;
        }
        Ok(front.copied())
    }

    /// Whether it is quick to tell that some item has a priority of at most `limit`.
    #[inline(always)]
    pub fn has_item_up_to(&self, limit: C) -> bool {
        let Some(level) = self.levels.iter().find(|level| level.occupied != 0) else {
            return false;
        };
        let bucket = &level.buckets[level.occupied.trailing_zeros() as usize % BUCKETS];
        bucket.last().is_some_and(|&(priority, _)| priority <= limit)
    }

    /// Removes the newest item whose priority is the floor, if there is one.
    #[inline(always)]
    pub fn pop_at_floor(&mut self) -> Option<u32> {
        let (_, position) = if let Some(level) = self.levels.first_mut() {
            let digit = self.floor.widen() as usize % BUCKETS;
            let bucket = &mut level.buckets[digit];
            let item = bucket.pop()?;
            if bucket.is_empty() {
                level.occupied &= !(1 << digit);
                if bucket.capacity() > MAX_SPARE {
                    *bucket = Vec::new();
                }
            }
            item
        } else {
            let item = self.sorted[self.first % MAX_SORTED];
            if self.len == 0 || item.0 != self.floor {
                return None;
            }
            self.first = (self.first + 1) % MAX_SORTED;
            item
        };
        self.len -= 1;
        Some(position)
    }

    #[inline(always)]
    fn push_sorted(&mut self, item: Item<C>) -> Result<(), Reason> {
        if item.0 == self.floor {
            self.first = (self.first + MAX_SORTED - 1) % MAX_SORTED;
            self.sorted[self.first] = item;
        } else {
            let mut place = self.first + self.len - 1;
            while place > self.first && self.sorted[(place - 1) % MAX_SORTED].0 >= item.0 {
                self.sorted[place % MAX_SORTED] = self.sorted[(place - 1) % MAX_SORTED];
                place -= 1;
            }
            self.sorted[place % MAX_SORTED] = item;
        }
        if self.len == MAX_SORTED { self.leave_sorted_list() } else { Ok(()) }
    }

    #[cold]
    fn leave_sorted_list(&mut self) -> Result<(), Reason> {
        for place in (self.first..self.first + self.len).rev() {
            self.put_in_bucket(self.sorted[place % MAX_SORTED])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn put_in_bucket(&mut self, item: Item<C>) -> Result<(), Reason> {
        let height = ((item.0.widen() ^ self.floor.widen()) | 1).ilog2() / DIGIT_BITS;
        let digit = (item.0.widen() >> (height * DIGIT_BITS)) as usize % BUCKETS;
        if self.levels.len() <= height as usize {
            self.add_levels(height as usize + 1);
        }
        let level = &mut self.levels[height as usize];
        level.occupied |= 1 << digit;
        reserve(&mut level.buckets[digit], 1)?;
        level.buckets[digit].push(item);
        Ok(())
    }

    #[cold]
    fn add_levels(&mut self, len: usize) {
        let empty = || Level { occupied: 0, buckets: [const { Vec::new() }; BUCKETS] };
        self.levels.resize_with(len, empty);
    }

    /// Raises the floor to the lowest priority, and spreads its bucket over the levels below.
    fn move_down(&mut self) -> Result<(), Reason> {
        let Some(height) = self.levels.iter().position(|level| level.occupied != 0) else {
            return Ok(());
        };
        let level = &mut self.levels[height];
        let digit = level.occupied.trailing_zeros() as usize;
        level.occupied &= !(1 << digit);
        let mut items = std::mem::take(&mut level.buckets[digit]);
        self.floor = items.iter().map(|item| item.0).min().unwrap_or(self.floor);
        for &item in &items {
            self.put_in_bucket(item)?;
        }
        if items.capacity() <= MAX_SPARE {
            items.clear();
            self.levels[height].buckets[digit] = items;
        }
        Ok(())
    }
}
