//! The index of a hash table: four bytes a slot, probed linearly.
//!
//! A slot's low bits number an entry. The bits that the table is too small to need hold part of its
//! hash, so that most strangers are told apart without a look at the entry.

use std::hint::select_unpredictable;

use wide::u32x8;

use super::vectors::HEADER;
use super::{prefetch, recycle, zeroed};
use crate::Reason;

/// The slots that are compared at once.
const WINDOW: usize = 8;
/// Set in every slot that is in use.
const FILLED: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Slots {
    /// After the real slots is a window of filled ones, so that a glance need not wrap round.
    words: Vec<u32>,
    /// A power of two, or 0.
    len: usize,
    /// A few less than that, so that all the words fit in whole huge pages.
    real: usize,
}

/// What the first few slots for a hash say of it.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    /// Whether any has its tag, or none is empty.
    pub is_doubtful: bool,
    /// The number in the first that has its tag, or else 0, whose entry costs nothing to fetch again.
    pub suspect: u32,
    /// The first that is empty, unless none is.
    pub vacancy: u32,
}

impl Slots {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        recycle(&mut self.words);
        self.len = 0;
    }

    pub fn reset(&mut self, len: usize) -> Result<(), Reason> {
        self.len = 0;
        zeroed(&mut self.words, len - HEADER / size_of::<u32>())?;
        (self.len, self.real) = (len, self.words.len() - WINDOW);
        self.words[self.real..].fill(FILLED);
        Ok(())
    }

    #[inline]
    fn number_bits(&self) -> u32 {
        (self.len - 1) as u32
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.number_bits() | FILLED
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.real as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.words, self.home(hash));
        prefetch(&self.words, self.home(hash) + WINDOW - 1);
    }

    /// Nothing here branches, since the processor could only guess which way.
    #[inline(always)]
    pub fn glance(&self, hash: u64) -> Glance {
        let (home, tag, number_bits) = (self.home(hash), self.tag(hash), self.number_bits());
        let window: &[u32; WINDOW] = &self.words[home..][..WINDOW].as_chunks().0[0];
        let slots = u32x8::from_array(*window);
        let tagged = (slots & u32x8::splat(!number_bits)).simd_eq(u32x8::splat(tag)).to_bitmask();
        // The mask is made of the top bits, which are `FILLED`.
        let empty = !slots.to_bitmask();
        let first = |mask: u32| (mask | 1 << WINDOW).trailing_zeros() as usize % WINDOW;
        Glance {
            is_doubtful: tagged | u32::from(empty as u8 == 0) != 0,
            suspect: window[first(tagged)] & select_unpredictable(tagged == 0, 0, number_bits),
            vacancy: (home + first(empty)) as u32,
        }
    }

    /// The number of the entry with this hash that `is_it`, or else the slot where it belongs.
    #[inline]
    pub fn search(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut at = self.home(hash);
        while let slot @ 1.. = self.words[at] {
            let number = slot ^ self.tag(hash);
            if number <= self.number_bits() && is_it(number as usize) {
                return Ok(number as usize);
            }
            at = if at + 1 < self.real { at + 1 } else { 0 };
        }
        Err(at)
    }

    /// Adds an entry that is known to be new.
    #[inline]
    pub fn add(&mut self, hash: u64, number: usize) {
        if let Err(empty) = self.search(hash, |_| false) {
            self.fill(empty, hash, number);
        }
    }

    #[inline]
    pub fn is_filled(&self, slot: usize) -> bool {
        self.words[slot] != 0
    }

    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u64, number: usize) {
        self.words[slot] = self.tag(hash) | number as u32;
    }
}
