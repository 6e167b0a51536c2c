//! A hash set for searching: entries are only added, and come in batches.
//!
//! The entries lie in one list, which doubles as the search's queue. The table proper is four
//! bytes a slot, probed linearly: the low bits number an entry, from 1, and the bits that the
//! table is too small to need hold part of its hash, so that most strangers are told apart without
//! a look at the list. Growing rebuilds the slots from the list, so two tables never coexist.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use foldhash::quality::FixedState;

use super::{List, Set, recycle, reserve, zeroed};
use crate::Reason;

const MIN_SLOTS: usize = 256;
/// Up to here a table fits the processor's cache, and sparseness is worth more than space.
const CACHED_SLOTS: usize = 1 << 16;
const MAX_SLOTS: usize = 1 << 31;
/// Slots requested from memory at once.
const LOOKAHEAD: usize = 64;

pub struct Table<E> {
    entries: Vec<E>,
    slots: Vec<u32>,
    hashes: Vec<u64>,
}

impl<E> Default for Table<E> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Vec::new(), hashes: Vec::new() }
    }
}

#[inline]
fn hash_of(entry: &impl Hash) -> u64 {
    FixedState::default().hash_one(entry)
}

fn capacity(slots: usize) -> usize {
    if slots <= CACHED_SLOTS { slots / 4 } else { slots / 8 * 5 }
}

#[inline]
fn home(hash: u64, slots: &[u32]) -> usize {
    (hash >> 32) as usize & (slots.len() - 1)
}

/// The part of a slot that comes from the hash.
#[inline]
fn tag(hash: u64, slots: &[u32]) -> u32 {
    hash as u32 & !((slots.len() - 1) as u32)
}

/// Pulls the home slots of `hashes` into the cache. The loads depend on nothing, so the processor
/// overlaps them, as it cannot when a branch follows each.
#[inline]
fn prefetch(hashes: &[u64], slots: &[u32]) {
    if slots.len() > CACHED_SLOTS {
        black_box(hashes.iter().fold(0, |sum, &hash| sum ^ slots[home(hash, slots)]));
    }
}

/// Hashes up to [`LOOKAHEAD`] entries into `buffer`, and prefetches their slots.
#[inline]
fn look_ahead<'a>(entries: &[impl Hash], buffer: &'a mut [u64], slots: &[u32]) -> &'a [u64] {
    let hashes = &mut buffer[..entries.len()];
    for (hash, entry) in hashes.iter_mut().zip(entries) {
        *hash = hash_of(entry);
    }
    prefetch(hashes, slots);
    hashes
}

impl<E: Eq + Hash> Table<E> {
    /// Starts to fetch the slots of `entries`, which are about to be inserted one by one.
    pub fn expect<'a>(&mut self, entries: impl Iterator<Item = &'a E>)
    where
        E: 'a,
    {
        self.hashes.clear();
        self.hashes.extend(entries.map(hash_of));
        prefetch(&self.hashes, &self.slots);
    }

    /// The position of `entry`, which is added at the end if it is new. There must be room.
    #[inline]
    pub fn insert(&mut self, entry: E) -> usize {
        let hash = hash_of(&entry);
        self.insert_hashed(entry, hash)
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a probe in the cache")]
    fn insert_hashed(&mut self, entry: E, hash: u64) -> usize {
        self.find(&entry, hash).unwrap_or_else(|empty| {
            self.entries.push(entry);
            self.slots[empty] = tag(hash, &self.slots) | self.entries.len() as u32;
            self.entries.len() - 1
        })
    }

    /// The position of `entry`, or else the empty slot where it belongs.
    #[inline]
    fn find(&self, entry: &E, hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let tag = tag(hash, &self.slots);
        let mut at = home(hash, &self.slots);
        while self.slots[at] != 0 {
            let number = (self.slots[at] ^ tag) as usize;
            if number <= mask && self.entries[number - 1] == *entry {
                return Ok(number - 1);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[inline]
    fn slots_for(&self, len: usize) -> usize {
        let mut slots = self.slots.len().max(MIN_SLOTS);
        while capacity(slots) < len && slots <= MAX_SLOTS {
            slots = slots.saturating_mul(if slots < CACHED_SLOTS { 4 } else { 2 });
        }
        slots
    }

    #[inline]
    pub fn make_room(&mut self, extra: usize) -> Result<(), Reason> {
        let slots = self.slots_for(self.entries.len() + extra);
        if slots != self.slots.len() {
            self.rebuild(slots)?;
        }
        reserve(&mut self.entries, extra)
    }

    #[cold]
    fn rebuild(&mut self, slots: usize) -> Result<(), Reason> {
        if slots > MAX_SLOTS {
            return Err(Reason::Memory);
        }
        zeroed(&mut self.slots, slots)?;
        let mut buffer = [0; LOOKAHEAD];
        let mut number = 0;
        for entries in self.entries.chunks(LOOKAHEAD) {
            for &hash in look_ahead(entries, &mut buffer, &self.slots) {
                let mut at = home(hash, &self.slots);
                while self.slots[at] != 0 {
                    at = (at + 1) & (slots - 1);
                }
                number += 1;
                self.slots[at] = tag(hash, &self.slots) | number;
            }
        }
        Ok(())
    }
}

impl<E> List<E> for Table<E> {
    #[inline]
    fn entries(&self) -> &[E] {
        &self.entries
    }

    fn clear(&mut self) {
        recycle(&mut self.entries);
        recycle(&mut self.slots);
    }
}

impl<P, E: Eq + Hash> Set<P, E> for Table<E> {
    #[inline]
    fn bytes_for(&self, _: &P, len: usize) -> usize {
        self.slots_for(len) * size_of::<u32>() + len * size_of::<E>()
    }

    #[inline]
    fn absorb(&mut self, _: &P, batch: &mut Vec<E>) -> Result<(), Reason> {
        self.make_room(batch.len())?;
        self.expect(batch.iter());
        for (nth, entry) in batch.drain(..).enumerate() {
            self.insert_hashed(entry, self.hashes[nth]);
        }
        Ok(())
    }

    fn first_member(&self, _: &P, probes: &[E]) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        let mut buffer = [0; LOOKAHEAD];
        probes.chunks(LOOKAHEAD).enumerate().find_map(|(chunk, probes)| {
            let hashes = look_ahead(probes, &mut buffer, &self.slots);
            let is_member = |(probe, &hash)| self.find(probe, hash).is_ok();
            Some(chunk * LOOKAHEAD + probes.iter().zip(hashes).position(is_member)?)
        })
    }

    fn position(&mut self, _: &P, entry: &E) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        self.find(entry, hash_of(entry)).ok()
    }
}
