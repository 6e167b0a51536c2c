//! A hash set for searching: entries are only added, and come in batches.
//!
//! The entries lie in one list, which doubles as the search's queue. Growing rebuilds the slots
//! from the list, so two tables never coexist.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::slots::Slots;
use super::{CHUNK, List, Set, ones, prefetch, recycle, reserve};
use crate::Reason;

const MIN_SLOTS: usize = 256;
/// Up to here a table fits the processor's cache, and sparseness is worth more than space.
const CACHED_SLOTS: usize = 1 << 16;
const MAX_SLOTS: usize = 1 << 31;

pub struct Table<E> {
    entries: Vec<E>,
    slots: Slots,
}

impl<E> Default for Table<E> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Slots::default() }
    }
}

#[inline]
fn hash_of(entry: &impl Hash) -> u64 {
    FixedState::default().hash_one(entry)
}

fn capacity(slots: usize) -> usize {
    if slots <= CACHED_SLOTS { slots / 4 } else { slots / 8 * 5 }
}

/// What a look at some entries, which changed nothing, has found.
struct Survey {
    hashes: [u64; CHUNK],
    /// The hashes of the next chunk, whose slots are on their way into the cache.
    coming: [u64; CHUNK],
    /// Where each belongs, as long as that slot is still empty.
    vacancies: [u32; CHUNK],
    /// A bit for each that is in the table, and for each that a glance could not settle.
    known: u64,
    doubtful: u64,
}

impl<E: Eq + Hash> Table<E> {
    /// The hash of `entry`, whose slots it starts to fetch.
    #[inline]
    pub fn expect(&self, entry: &E) -> u64 {
        let hash = hash_of(entry);
        self.slots.prefetch(hash);
        hash
    }

    /// The position of `entry`, which is added at the end if it is new. There must be room.
    #[inline]
    pub fn insert(&mut self, entry: E) -> usize {
        let hash = hash_of(&entry);
        self.find(&entry, hash).unwrap_or_else(|empty| {
            self.slots.fill(empty, hash, self.entries.len());
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    /// The position of `entry`, or else the empty slot where it belongs.
    #[inline]
    fn find(&self, entry: &E, hash: u64) -> Result<usize, usize> {
        self.slots.search(hash, |number| self.entries[number] == *entry)
    }

    /// Looks up `probes[..CHUNK]` among the first `len` entries. Whether an entry is known cannot be
    /// foreseen, so the suspects are listed with no branch, and compared afterward.
    #[inline]
    fn survey(&self, probes: &[E], len: usize, survey: &mut Survey) {
        let (mut doubtful, mut suspects) = (0, [0; CHUNK]);
        let later = probes.get(CHUNK..).unwrap_or_default();
        for nth in (0..probes.len().min(CHUNK)).rev() {
            let hash = survey.coming[nth];
            if let Some(later) = later.get(nth) {
                survey.coming[nth] = self.expect(later);
            }
            let glance = self.slots.glance(hash);
            prefetch(&self.entries, glance.suspect as usize);
            doubtful = 2 * doubtful + u64::from(glance.is_doubtful);
            (survey.hashes[nth], survey.vacancies[nth]) = (hash, glance.vacancy);
            suspects[nth] = glance.suspect;
        }
        let entries = &self.entries[..len];
        let is_known = |&nth: &usize| entries.get(suspects[nth] as usize) == Some(&probes[nth]);
        survey.known = ones(doubtful).filter(is_known).map(|nth| 1 << nth).sum();
        survey.doubtful = doubtful & !survey.known;
    }

    #[inline]
    fn first_survey(&self, probes: &[E]) -> Survey {
        let mut coming = [0; CHUNK];
        coming.iter_mut().zip(probes).for_each(|(hash, probe)| *hash = self.expect(probe));
        Survey { hashes: coming, coming, vacancies: [0; CHUNK], known: 0, doubtful: 0 }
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
        let mut coming = self.first_survey(&self.entries).coming;
        for number in 0..self.entries.len() {
            let later = self.entries.get(number + CHUNK).map_or(0, |later| self.expect(later));
            self.slots.add(std::mem::replace(&mut coming[number % CHUNK], later), number);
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
        self.slots.clear();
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
        // In a tiny table, setting up a survey would take longer than it saves.
        if self.slots.len() <= 4 * MIN_SLOTS {
            batch.drain(..).for_each(|entry| _ = self.insert(entry));
            return Ok(());
        }
        let mut kept = self.entries.len();
        self.entries.append(batch);
        let mut survey = self.first_survey(&self.entries[kept..]);
        for first in (kept..self.entries.len()).step_by(CHUNK) {
            self.survey(&self.entries[first..], kept, &mut survey);
            let all = u64::MAX >> (CHUNK - CHUNK.min(self.entries.len() - first));
            for nth in ones(all & !survey.known) {
                let (hash, mut slot) = (survey.hashes[nth], Err(survey.vacancies[nth] as usize));
                if survey.doubtful >> nth & 1 == 1
                    || self.slots.is_filled(survey.vacancies[nth] as usize)
                {
                    slot =
                        self.slots.search(hash, |it| self.entries[it] == self.entries[first + nth]);
                }
                if let Err(empty) = slot {
                    self.slots.fill(empty, hash, kept);
                    self.entries.swap(kept, first + nth);
                    kept += 1;
                }
            }
        }
        self.entries.truncate(kept);
        Ok(())
    }

    fn first_member(&self, _: &P, probes: &[E]) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        let mut survey = self.first_survey(probes);
        (0..probes.len()).step_by(CHUNK).find_map(|first| {
            let probes = &probes[first..];
            self.survey(probes, self.entries.len(), &mut survey);
            let is_member = |&nth: &usize| self.find(&probes[nth], survey.hashes[nth]).is_ok();
            Some(first + ones(survey.known | survey.doubtful).find(is_member)?)
        })
    }

    fn position(&mut self, _: &P, entry: &E) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        self.find(entry, hash_of(entry)).ok()
    }
}
