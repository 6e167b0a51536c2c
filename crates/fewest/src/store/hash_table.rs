//! A hash set for searching: entries are only added, and come in batches.
//!
//! The entries lie in one list, which doubles as the search's queue. Growing rebuilds the slots
//! from the list, so two tables never coexist.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::quality::FixedState;

use super::slots::Slots;
use super::vectors::{prefetch, recycle, reserve};
use super::{CHUNK, Index, List, Set, ones};
use crate::outcome::Reason;

const MIN_SLOTS: usize = 256;
/// The most shards that states can be divided into. A table uses only the bits of a hash above these.
pub(crate) const MAX_SHARDS: usize = MIN_SLOTS;
/// A table with up to this many slots fits in the processor's cache, so it is kept sparse for speed.
const CACHED_SLOTS: usize = 1 << 16;
const MAX_SLOTS: usize = 1 << 31;
/// So few entries are looked up one by one, since setting up a chunk would take longer.
const FEW_QUERIES: usize = 4;

/// A list of distinct entries, and the slots that index them.
pub struct HashTable<E> {
    entries: Vec<E>,
    slots: Slots,
}

impl<E> Default for HashTable<E> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Slots::default() }
    }
}

#[inline]
fn hash_of(entry: &impl Hash) -> u64 {
    FixedState::default().hash_one(entry)
}

/// The one of `count` shards that `entry` belongs in. The count is a power of two.
#[inline]
pub(crate) fn shard_of(entry: &impl Hash, count: usize) -> usize {
    hash_of(entry) as usize & (count - 1)
}

/// The most entries that a table with so many slots may hold.
fn capacity(slots: usize) -> usize {
    if slots <= CACHED_SLOTS { slots / 4 } else { slots / 8 * 5 }
}

/// The results of looking up one chunk of entries, before any of them is inserted.
struct ChunkLookup {
    hashes: [u64; CHUNK],
    /// The hashes of the next chunk, whose slots are on their way into the cache.
    next_hashes: [u64; CHUNK],
    /// The slot where each entry belongs, as long as that slot is still empty.
    empty_slots: [u32; CHUNK],
    /// The position that each entry most likely has.
    candidates: [u32; CHUNK],
    /// A bit for each entry that is in the table, at that position.
    known: u64,
    /// A bit for each entry that one probe could not prove to be present or absent.
    unsettled: u64,
}

impl<E: Eq + Hash> HashTable<E> {
    /// The hash of `entry`, whose slots it starts to fetch.
    #[inline]
    pub fn hash_and_prefetch(&self, entry: &E) -> u64 {
        let hash = hash_of(entry);
        self.slots.prefetch(hash);
        hash
    }

    /// The position of `entry`, which is added at the end if it is new. There must be room.
    #[inline]
    pub fn insert(&mut self, entry: E) -> usize {
        self.insert_hashed(hash_of(&entry), entry)
    }

    /// Adds the entries of `batch` that are new, for all of which there must be room, and calls `on_new`
    /// with the index of each. If any of the others is at one of the `watched` positions, the index and
    /// the position of one such are returned.
    #[inline(always)]
    pub fn insert_watching(
        &mut self,
        batch: impl Iterator<Item = E>,
        watched: Range<usize>,
        mut on_new: impl FnMut(usize),
    ) -> Option<(usize, usize)> {
        // The batch is appended to the list, and its new entries are then moved to the front of it.
        let start = self.entries.len();
        let mut kept = start;
        self.entries.extend(batch);
        let mut lookup = self.start_lookup(&self.entries[kept..]);
        let mut found = None;
        let mut note_known = |index: usize, position: usize| {
            if position.wrapping_sub(watched.start) < watched.len() {
                found = found.or(Some((index, position)));
            }
        };
        for first in (kept..self.entries.len()).step_by(CHUNK) {
            self.look_up_chunk(&self.entries[first..], kept, &mut lookup);
            if !watched.is_empty() {
                ones(lookup.known).for_each(|nth| {
                    note_known(first - start + nth, lookup.candidates[nth] as usize);
                });
            }
            let all = u64::MAX >> (CHUNK - CHUNK.min(self.entries.len() - first));
            for nth in ones(all & !lookup.known) {
                let hash = lookup.hashes[nth];
                let empty = lookup.empty_slots[nth] as usize;
                let slot = if lookup.unsettled >> nth & 1 == 1 || self.slots.is_filled(empty) {
                    self.find(&self.entries[first + nth], hash)
                } else {
                    Err(empty)
                };
                match slot {
                    Ok(position) => note_known(first - start + nth, position),
                    Err(empty) => {
                        self.slots.fill(empty, hash, kept);
                        self.entries.swap(kept, first + nth);
                        kept += 1;
                        on_new(first - start + nth);
                    }
                }
            }
        }
        self.entries.truncate(kept);
        found
    }

    /// A table of `entries`, no two of which are equal.
    pub fn of_distinct(entries: Vec<E>) -> Result<Self, Reason> {
        let mut table = Self { entries, slots: Slots::default() };
        table.make_room(0).map(|()| table)
    }

    /// The position of `entry`, if it is there.
    #[inline]
    pub fn get(&self, entry: &E) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        self.find(entry, hash_of(entry)).ok()
    }

    #[inline(always)]
    fn insert_hashed(&mut self, hash: u64, entry: E) -> usize {
        self.find(&entry, hash).unwrap_or_else(|empty| {
            self.slots.fill(empty, hash, self.entries.len());
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    /// The position of `entry`, or else the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, entry: &E, hash: u64) -> Result<usize, usize> {
        self.slots.search(hash, |position| self.entries[position] == *entry)
    }

    /// Looks up `queries[..CHUNK]` among the first `len` entries. Whether an entry is known is
    /// unpredictable, so the candidates are listed with no branch, and compared afterward.
    #[inline]
    fn look_up_chunk(&self, queries: &[E], len: usize, lookup: &mut ChunkLookup) {
        let mut unsettled = 0;
        let later = queries.get(CHUNK..).unwrap_or_default();
        for nth in (0..queries.len().min(CHUNK)).rev() {
            let hash = lookup.next_hashes[nth];
            if let Some(later) = later.get(nth) {
                lookup.next_hashes[nth] = self.hash_and_prefetch(later);
            }
            let probe = self.slots.probe(hash);
            prefetch(&self.entries, probe.candidate as usize);
            unsettled = 2 * unsettled + u64::from(probe.may_be_present);
            lookup.hashes[nth] = hash;
            lookup.empty_slots[nth] = probe.first_empty;
            lookup.candidates[nth] = probe.candidate;
        }
        let entries = &self.entries[..len];
        let is_known =
            |&nth: &usize| entries.get(lookup.candidates[nth] as usize) == Some(&queries[nth]);
        lookup.known = ones(unsettled).filter(is_known).map(|nth| 1 << nth).sum();
        lookup.unsettled = unsettled & !lookup.known;
    }

    /// Hashes the first chunk of `queries`, and starts to fetch their slots.
    #[inline]
    fn start_lookup(&self, queries: &[E]) -> ChunkLookup {
        let mut next_hashes = [0; CHUNK];
        next_hashes
            .iter_mut()
            .zip(queries)
            .for_each(|(hash, query)| *hash = self.hash_and_prefetch(query));
        ChunkLookup {
            hashes: next_hashes,
            next_hashes,
            empty_slots: [0; CHUNK],
            candidates: [0; CHUNK],
            known: 0,
            unsettled: 0,
        }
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
        self.slots.reset(slots)?;
        if self.entries.is_empty() {
            return Ok(());
        }
        let mut next_hashes = self.start_lookup(&self.entries).next_hashes;
        for position in 0..self.entries.len() {
            let later =
                self.entries.get(position + CHUNK).map_or(0, |later| self.hash_and_prefetch(later));
            self.slots.add(std::mem::replace(&mut next_hashes[position % CHUNK], later), position);
        }
        Ok(())
    }
}

impl<E> List<E> for HashTable<E> {
    #[inline]
    fn entries(&self) -> &[E] {
        &self.entries
    }

    fn clear(&mut self) {
        recycle(&mut self.entries);
        self.slots.clear();
    }
}

impl<P, E: Eq + Hash> Set<P, E> for HashTable<E> {
    const IS_HASHED: bool = true;

    #[inline]
    fn make_room_for(&mut self, _: &P, extra: usize) -> Result<(), Reason> {
        self.make_room(extra)
    }

    #[inline(always)]
    fn insert_one(&mut self, _: &P, entry: E) {
        self.insert_hashed(hash_of(&entry), entry);
    }

    #[inline]
    fn bytes_for(&self, _: &P, len: usize) -> usize {
        self.slots_for(len) * size_of::<u32>() + len * size_of::<E>()
    }

    #[inline]
    fn insert_batch(&mut self, _: &P, batch: &mut Vec<E>) -> Result<(), Reason> {
        self.make_room(batch.len())?;
        // In a tiny table, setting up a lookup would take longer than it saves.
        if self.slots.len() <= 4 * MIN_SLOTS {
            batch.drain(..).for_each(|entry| _ = self.insert(entry));
            return Ok(());
        }
        self.insert_watching(batch.drain(..), 0..0, |_| {});
        Ok(())
    }

    fn first_member(&self, _: &P, queries: &[E]) -> Option<usize> {
        if self.entries.is_empty() || queries.len() <= FEW_QUERIES {
            return queries.iter().position(|query| self.get(query).is_some());
        }
        let mut lookup = self.start_lookup(queries);
        (0..queries.len()).step_by(CHUNK).find_map(|first| {
            let queries = &queries[first..];
            self.look_up_chunk(queries, self.entries.len(), &mut lookup);
            let is_member = |&nth: &usize| self.find(&queries[nth], lookup.hashes[nth]).is_ok();
            Some(first + ones(lookup.known | lookup.unsettled).find(is_member)?)
        })
    }

    fn position(&mut self, _: &P, entry: &E) -> Option<usize> {
        self.get(entry)
    }
}

impl<P, E: Eq + Hash> Index<P, E> for HashTable<E> {
    fn bytes_to_hold(&self, puzzle: &P, len: usize) -> usize {
        self.bytes_for(puzzle, len)
    }

    fn grow(&mut self, _: &P, extra: usize) -> Result<(), Reason> {
        self.make_room(extra)
    }

    #[inline]
    fn locate(&self, _: &P, entry: &E) -> u64 {
        let hash = hash_of(entry);
        if self.slots.len() >= CACHED_SLOTS {
            self.slots.prefetch(hash);
        }
        hash
    }

    #[inline]
    fn prefetch_likely(&self, hash: u64) -> usize {
        let position = self.slots.probe(hash).candidate as usize;
        prefetch(&self.entries, position);
        position
    }

    #[inline(always)]
    fn insert_at(&mut self, hash: u64, entry: E) -> usize {
        self.insert_hashed(hash, entry)
    }

    #[inline]
    fn look_up(&self, _: &P, entry: &E) -> Option<usize> {
        self.get(entry)
    }

    fn into_hash_table(self) -> Result<Self, Reason> {
        Ok(self)
    }
}
