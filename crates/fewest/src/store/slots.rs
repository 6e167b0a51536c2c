//! The index of a hash table: four bytes a slot, probed linearly.
//!
//! The low bits of a slot hold the position of an entry in the table's list. The bits that the table
//! is too small to need hold a *tag*, which is part of the entry's hash. Comparing tags rules out most
//! other entries without reading them.

use std::hint::select_unpredictable;

use super::vectors::{HEADER, prefetch, recycle, zeroed};
use crate::outcome::Reason;

/// The number of slots that one vector instruction compares.
const WINDOW: usize = 8;
/// This bit is set in every slot that is in use.
const FILLED: u32 = 1 << 31;

/// The slots of one hash table.
#[derive(Default)]
pub(super) struct Slots {
    /// After the usable slots is a window of filled ones, so that a probe need not wrap round.
    words: Vec<u32>,
    /// The nominal number of slots, which is a power of two or 0.
    len: usize,
    /// The number that can be used. It is a little lower, so that the words fit in whole huge pages.
    usable: usize,
}

/// What the first window of slots for a hash says about an entry with that hash.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// Whether any slot has its tag, or no slot is empty. If neither holds, the entry is new.
    pub may_be_present: bool,
    /// The position in the first slot that has its tag. If none has, it is 0, which is cheap to fetch.
    pub candidate: u32,
    /// The first slot that is empty. It means nothing if none is.
    pub first_empty: u32,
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

    /// Makes `len` empty slots.
    pub fn reset(&mut self, len: usize) -> Result<(), Reason> {
        self.len = 0;
        zeroed(&mut self.words, len - HEADER / size_of::<u32>())?;
        self.len = len;
        self.usable = self.words.len() - WINDOW;
        self.words[self.usable..].fill(FILLED);
        Ok(())
    }

    #[inline]
    fn position_mask(&self) -> u32 {
        (self.len - 1) as u32
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.position_mask() | FILLED
    }

    /// The slot at which probing for `hash` begins.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.usable as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.words, self.home(hash));
        prefetch(&self.words, self.home(hash) + WINDOW - 1);
    }

    /// Looks at the first window of slots for `hash`. It has no branches, which would be unpredictable.
    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Probe {
        let home = self.home(hash);
        let position_mask = self.position_mask();
        let window: &[u32; WINDOW] = &self.words[home..][..WINDOW].as_chunks().0[0];
        let (tagged, filled) = compare(window, !position_mask, self.tag(hash));
        let empty = !filled;
        let first = |mask: u32| (mask | 1 << WINDOW).trailing_zeros() as usize % WINDOW;
        Probe {
            may_be_present: tagged | u32::from(empty as u8 == 0) != 0,
            candidate: window[first(tagged)] & select_unpredictable(tagged == 0, 0, position_mask),
            first_empty: (home + first(empty)) as u32,
        }
    }

    /// The position of the entry with this hash that `is_match`, or else the slot where it belongs.
    #[inline]
    pub fn search(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut at = self.home(hash);
        while let slot @ 1.. = self.words[at] {
            let position = slot ^ self.tag(hash);
            if position <= self.position_mask() && is_match(position as usize) {
                return Ok(position as usize);
            }
            at = if at + 1 < self.usable { at + 1 } else { 0 };
        }
        Err(at)
    }

    /// Adds an entry that is known to be new.
    #[inline]
    pub fn add(&mut self, hash: u64, position: usize) {
        if let Err(empty) = self.search(hash, |_| false) {
            self.fill(empty, hash, position);
        }
    }

    #[inline]
    pub fn is_filled(&self, slot: usize) -> bool {
        self.words[slot] != 0
    }

    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u64, position: usize) {
        self.words[slot] = self.tag(hash) | position as u32;
    }
}

/// Two masks with a bit for each slot of `window`: the slots whose `tag_bits` equal `tag`, and those
/// that are filled. This does what `portable_compare` does without the crate `wide`, which takes
/// longer to compile than all of this crate.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn compare(window: &[u32; WINDOW], tag_bits: u32, tag: u32) -> (u32, u32) {
    use std::arch::x86_64::{
        _mm_and_si128, _mm_castsi128_ps, _mm_cmpeq_epi32, _mm_loadu_si128, _mm_movemask_ps,
        _mm_set1_epi32,
    };
    #[expect(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE2, and each load reads four of the window's eight slots.
    unsafe {
        let halves = [0, 4].map(|first| _mm_loadu_si128(window[first..].as_ptr().cast()));
        let [tag_bits, tag] = [tag_bits, tag].map(|bits| _mm_set1_epi32(bits.cast_signed()));
        let top_bits = |half| _mm_movemask_ps(_mm_castsi128_ps(half)).cast_unsigned();
        let mask = |[low, high]: [_; 2]| top_bits(low) | top_bits(high) << 4;
        (mask(halves.map(|half| _mm_cmpeq_epi32(_mm_and_si128(half, tag_bits), tag))), mask(halves))
    }
}

#[cfg(not(target_arch = "x86_64"))]
use portable_compare as compare;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_compare(window: &[u32; WINDOW], tag_bits: u32, tag: u32) -> (u32, u32) {
    use wide::u32x8;
    let slots = u32x8::from_array(*window);
    // A bitmask is made of the top bits, which in a slot is `FILLED`.
    ((slots & u32x8::splat(tag_bits)).simd_eq(u32x8::splat(tag)).to_bitmask(), slots.to_bitmask())
}

#[cfg(test)]
mod tests {
    use super::{FILLED, compare, portable_compare};

    #[test]
    fn both_comparisons_agree() {
        let kinds = [0, FILLED | 0x305, FILLED | 0x405];
        for number in 0..3_usize.pow(8) {
            let window = std::array::from_fn(|slot| kinds[number / 3_usize.pow(slot as u32) % 3]);
            let tag = FILLED | 0x300;
            assert_eq!(compare(&window, !0xff, tag), portable_compare(&window, !0xff, tag));
        }
    }
}
