//! An index of keys that have dense ranks: for each rank, the position of its key in a list.

use std::hash::Hash;

use super::hash_table::HashTable;
use super::vectors::{prefetch, recycle, reserve, zeroed};
use super::{Index, List};
use crate::outcome::Reason;
use crate::puzzle::Dense;

/// A list of distinct keys, and an array that finds each of them by its rank.
pub struct RankIndex<K> {
    keys: Vec<K>,
    /// For each rank, one more than the position of its key, or 0 if the key is not in the list.
    positions: Vec<u32>,
}

impl<K> Default for RankIndex<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), positions: Vec::new() }
    }
}

impl<K> List<K> for RankIndex<K> {
    #[inline]
    fn entries(&self) -> &[K] {
        &self.keys
    }

    fn clear(&mut self) {
        recycle(&mut self.keys);
        recycle(&mut self.positions);
    }
}

impl<K: Copy + Eq + Hash, P: Dense<Key = K>> Index<P, K> for RankIndex<K> {
    fn bytes_to_hold(&self, puzzle: &P, len: usize) -> usize {
        puzzle.rank_count().saturating_mul(size_of::<u32>()).saturating_add(len * size_of::<K>())
    }

    fn grow(&mut self, puzzle: &P, extra: usize) -> Result<(), Reason> {
        if self.positions.is_empty() {
            zeroed(&mut self.positions, puzzle.rank_count())?;
        }
        reserve(&mut self.keys, extra)
    }

    #[inline]
    fn locate(&self, puzzle: &P, key: &K) -> u64 {
        let rank = puzzle.rank(*key);
        prefetch(&self.positions, rank);
        rank as u64
    }

    #[inline]
    fn prefetch_likely(&self, rank: u64) -> usize {
        self.positions[rank as usize].saturating_sub(1) as usize
    }

    #[inline]
    fn insert_at(&mut self, rank: u64, key: K) -> usize {
        let position = &mut self.positions[rank as usize];
        if *position == 0 {
            self.keys.push(key);
            *position = self.keys.len() as u32;
        }
        *position as usize - 1
    }

    #[inline]
    fn look_up(&self, puzzle: &P, key: &K) -> Option<usize> {
        (*self.positions.get(puzzle.rank(*key))? as usize).checked_sub(1)
    }

    fn into_hash_table(self) -> Result<HashTable<K>, Reason> {
        drop(self.positions);
        HashTable::of_distinct(self.keys)
    }
}
