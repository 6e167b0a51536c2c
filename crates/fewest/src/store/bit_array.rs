//! A set of keys that have dense ranks: a bit for each rank, and a list of the keys.

use super::vectors::{prefetch, recycle, reserve, zeroed};
use super::{CHUNK, List, Set, ones};
use crate::outcome::Reason;
use crate::puzzle::Dense;

/// Scanning the list this many times over costs about as much as indexing it.
const SCANS_PER_INDEX: usize = 8;

/// A set of keys, with one bit for each rank that says whether its key is in the list.
pub struct BitArray<K> {
    keys: Vec<K>,
    words: Vec<u64>,
    index: PositionIndex,
    /// The number of keys that linear scans have passed since the index was last built.
    scanned: usize,
}

/// The position of each key in the list, in order of rank. It is built only once linear scans have
/// cost more than building it would, as happens in a search that serves many queries.
#[derive(Default)]
struct PositionIndex {
    /// The number of bits set before each word.
    ones_before: Vec<u32>,
    positions: Vec<u32>,
}

impl<K> Default for BitArray<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), words: Vec::new(), index: PositionIndex::default(), scanned: 0 }
    }
}

impl<K: Copy> BitArray<K> {
    #[inline]
    fn has(&self, rank: usize) -> bool {
        self.words.get(rank / 64).is_some_and(|word| word >> (rank % 64) & 1 == 1)
    }

    /// Ranks a chunk of `keys`, and starts to fetch their bits.
    #[inline]
    fn rank_and_prefetch(
        &self,
        puzzle: &impl Dense<Key = K>,
        keys: &[K],
        ranks: &mut [usize; CHUNK],
    ) {
        for (rank, &key) in ranks.iter_mut().zip(keys) {
            *rank = puzzle.rank(key);
            prefetch(&self.words, *rank / 64);
        }
    }

    /// The number of members below `rank`. The index must be up to date.
    fn members_below(&self, rank: usize) -> usize {
        let below = self.words[rank / 64] & ((1 << (rank % 64)) - 1);
        (self.index.ones_before[rank / 64] + below.count_ones()) as usize
    }

    fn build_index(&mut self, rank_of: impl Fn(K) -> usize) -> Result<(), Reason> {
        self.scanned = 0;
        zeroed(&mut self.index.ones_before, self.words.len())?;
        zeroed(&mut self.index.positions, self.keys.len())?;
        let mut ones = 0;
        for (before, word) in self.index.ones_before.iter_mut().zip(&self.words) {
            *before = ones;
            ones += word.count_ones();
        }
        for (position, &key) in self.keys.iter().enumerate() {
            let place = self.members_below(rank_of(key));
            self.index.positions[place] = position as u32;
        }
        Ok(())
    }
}

impl<K> List<K> for BitArray<K> {
    #[inline]
    fn entries(&self) -> &[K] {
        &self.keys
    }

    fn clear(&mut self) {
        recycle(&mut self.keys);
        recycle(&mut self.words);
        self.index = PositionIndex::default();
        self.scanned = 0;
    }
}

impl<P: Dense> Set<P, P::Key> for BitArray<P::Key> {
    const IS_HASHED: bool = false;

    #[inline]
    fn make_room_for(&mut self, puzzle: &P, extra: usize) -> Result<(), Reason> {
        if self.words.is_empty() {
            zeroed(&mut self.words, puzzle.rank_count().div_ceil(64))?;
        }
        reserve(&mut self.keys, extra)
    }

    #[inline]
    fn insert_one(&mut self, puzzle: &P, key: P::Key) {
        let rank = puzzle.rank(key);
        if !self.has(rank) {
            self.words[rank / 64] |= 1 << (rank % 64);
            self.keys.push(key);
        }
    }

    #[inline]
    fn bytes_for(&self, puzzle: &P, len: usize) -> usize {
        // Room for the index is reserved whether or not it is ever built.
        let words = puzzle.rank_count().div_ceil(64);
        words * (size_of::<u64>() + size_of::<u32>())
            + len * (size_of::<P::Key>() + size_of::<u32>())
    }

    #[inline]
    fn insert_batch(&mut self, puzzle: &P, batch: &mut Vec<P::Key>) -> Result<(), Reason> {
        self.make_room_for(puzzle, batch.len())?;
        let mut ranks = [0; CHUNK];
        for keys in batch.chunks(CHUNK) {
            self.rank_and_prefetch(puzzle, keys, &mut ranks);
            // Whether a key is new is unpredictable, so nothing here branches on it.
            let mut new = 0;
            for (nth, rank) in ranks[..keys.len()].iter().enumerate() {
                let word = &mut self.words[rank / 64];
                new |= (!*word >> (rank % 64) & 1) << nth;
                *word |= 1 << (rank % 64);
            }
            self.keys.extend(ones(new).map(|nth| keys[nth]));
        }
        batch.clear();
        Ok(())
    }

    fn first_member(&self, puzzle: &P, keys: &[P::Key]) -> Option<usize> {
        let mut ranks = [0; CHUNK];
        keys.chunks(CHUNK).enumerate().find_map(|(chunk, keys)| {
            self.rank_and_prefetch(puzzle, keys, &mut ranks);
            Some(chunk * CHUNK + ranks[..keys.len()].iter().position(|&rank| self.has(rank))?)
        })
    }

    fn position(&mut self, puzzle: &P, key: &P::Key) -> Option<usize> {
        let rank = puzzle.rank(*key);
        if !self.has(rank) {
            return None;
        }
        let mut is_indexed = self.index.positions.len() == self.keys.len();
        if !is_indexed && self.scanned > SCANS_PER_INDEX * self.keys.len() {
            is_indexed = self.build_index(|key| puzzle.rank(key)).is_ok();
        }
        if is_indexed {
            return Some(self.index.positions[self.members_below(rank)] as usize);
        }
        // The scan starts from the end, because the two directions of a search meet in their last layers.
        let position = self.keys.iter().rposition(|other| other == key)?;
        self.scanned += self.keys.len() - position;
        Some(position)
    }
}
