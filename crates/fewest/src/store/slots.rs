//! The index of a hash table: four bytes a slot, probed linearly.
//!
//! A slot's low bits number an entry. The bits that the table is too small to need hold part of its
//! hash, so that most strangers are told apart without a look at the entry.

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
}

/// What the first few slots for a hash say of it.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    /// Whether any has its tag; and if just one has, the number there.
    pub has_suspect: bool,
    pub suspect: usize,
    pub is_full: bool,
    /// The first that is empty, unless none is.
    pub vacancy: usize,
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
        zeroed(&mut self.words, len + WINDOW)?;
        self.words[len..].fill(FILLED);
        self.len = len;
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
        (hash >> 32) as usize & (self.len - 1)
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
        let window = &self.words[home..][..WINDOW];
        let if_tagged = |&slot: &u32| slot & u32::from(slot & !number_bits == tag).wrapping_neg();
        let suspects = window.iter().map(if_tagged).fold(0, |all, slot| all | slot);
        // Written so, the compiler does all eight at once.
        let if_empty = |(&slot, bit): (&u32, u32)| bit & u32::from(slot == 0).wrapping_neg();
        let empty = window
            .iter()
            .zip([1, 2, 4, 8, 16, 32, 64, 128])
            .map(if_empty)
            .fold(0, |all, bit| all | bit);
        Glance {
            has_suspect: suspects != 0,
            suspect: (suspects & number_bits) as usize,
            is_full: empty == 0,
            vacancy: home + empty.trailing_zeros() as usize % WINDOW,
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
            at = (at + 1) & (self.len - 1);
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
