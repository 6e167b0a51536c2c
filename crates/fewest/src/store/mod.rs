//! Duplicate detection: the sets that remember visited states, and what they store for each state.

mod bit_array;
pub(crate) mod hash_table;
mod rank_index;
mod slots;
pub(crate) mod vectors;

use std::hash::Hash;

use crate::outcome::Reason;
use crate::puzzle::{Dense, Packed, Puzzle};
use bit_array::BitArray;
use hash_table::HashTable;
use rank_index::RankIndex;

/// The number of entries that are looked up together. Each has one bit of a `u64` mask.
const CHUNK: usize = 64;

/// The indices of the bits of `word` that are set, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Stores whole states in a hash table.
pub enum ByState {}

/// Stores [`Packed`] keys in a hash table.
pub enum ByKey {}

/// Marks [`Dense`] ranks in a bit array.
pub enum ByRank {}

/// A way to remember the states of `P`: [`ByState`], [`ByKey`] or [`ByRank`].
///
/// It is only for use as a bound: the items of its supertrait are no part of the interface.
pub trait Storage<P: Puzzle>: Encoding<P> {}

impl<P: Puzzle, S: Encoding<P>> Storage<P> for S {}

/// The private half of [`Storage`].
#[doc(hidden)]
pub trait Encoding<P: Puzzle> {
    /// What is stored for each state: the state itself, or its key.
    type Entry: Clone + Eq + Hash;
    type Set: Set<P, Self::Entry>;
    type Index: Index<P, Self::Entry>;

    fn encode(puzzle: &P, state: P::State) -> Self::Entry;

    /// Lends `read` the state of `entry`, without cloning a state that is stored whole.
    fn with_state<R>(puzzle: &P, entry: &Self::Entry, read: impl FnOnce(&P::State) -> R) -> R;

    fn decode(puzzle: &P, entry: &Self::Entry) -> P::State {
        Self::with_state(puzzle, entry, Clone::clone)
    }

    fn heap_bytes(_puzzle: &P, _entry: &Self::Entry) -> usize {
        0
    }
}

/// A set that keeps its entries in the order of insertion, so that a layer is a slice of them.
pub trait List<Entry>: Default {
    fn entries(&self) -> &[Entry];

    /// Empties the set. Small allocations are kept for the next search.
    fn clear(&mut self);
}

/// The operations of a set that may need the puzzle, to rank an entry.
pub trait Set<P, Entry>: List<Entry> {
    /// Whether this is a hash table.
    const IS_HASHED: bool;

    /// The memory that the set needs to hold `len` entries.
    fn bytes_for(&self, puzzle: &P, len: usize) -> usize;

    /// Makes room for `extra` more entries.
    fn make_room_for(&mut self, puzzle: &P, extra: usize) -> Result<(), Reason>;

    /// Adds `entry` if it is new. There must be room.
    fn insert_one(&mut self, puzzle: &P, entry: Entry);

    /// Drains `batch`, keeping the entries that are new.
    fn insert_batch(&mut self, puzzle: &P, batch: &mut Vec<Entry>) -> Result<(), Reason>;

    /// The index of the first of `entries` that is in the set.
    fn first_member(&self, puzzle: &P, entries: &[Entry]) -> Option<usize>;

    /// The index of `entry` in [`List::entries`].
    fn position(&mut self, puzzle: &P, entry: &Entry) -> Option<usize>;
}

/// A set that quickly gives the position of any entry, so that a search can keep a cost for each.
pub trait Index<P, Entry>: List<Entry> {
    /// The memory that the index needs to hold `len` entries.
    fn bytes_to_hold(&self, puzzle: &P, len: usize) -> usize;

    /// Makes room for `extra` more entries.
    fn grow(&mut self, puzzle: &P, extra: usize) -> Result<(), Reason>;

    /// The hash or the rank of `entry`. It starts to fetch the memory that inserting it will read.
    fn locate(&self, puzzle: &P, entry: &Entry) -> u64;

    /// The position that the entry at `place` most likely has, if it is known. It starts to fetch
    /// the rest of what inserting that entry will read. There must be room.
    fn prefetch_likely(&self, place: u64) -> usize;

    /// The position of `entry`, which is added at the end if it is new. `place` is what
    /// [`locate`](Self::locate) gave, and there must be room.
    fn insert_at(&mut self, place: u64, entry: Entry) -> usize;

    /// The position of `entry`, if it is there.
    fn look_up(&self, puzzle: &P, entry: &Entry) -> Option<usize>;

    /// The same entries at the same positions, in a form that needs no puzzle.
    fn into_hash_table(self) -> Result<HashTable<Entry>, Reason>;
}

impl<P: Puzzle> Encoding<P> for ByState {
    type Entry = P::State;
    type Set = HashTable<P::State>;
    type Index = HashTable<P::State>;

    fn encode(_: &P, state: P::State) -> P::State {
        state
    }

    #[inline(always)]
    fn with_state<R>(_: &P, state: &P::State, read: impl FnOnce(&P::State) -> R) -> R {
        read(state)
    }

    fn heap_bytes(puzzle: &P, state: &P::State) -> usize {
        puzzle.heap_bytes(state)
    }
}

impl<P: Packed> Encoding<P> for ByKey {
    type Entry = P::Key;
    type Set = HashTable<P::Key>;
    type Index = HashTable<P::Key>;

    fn encode(puzzle: &P, state: P::State) -> P::Key {
        puzzle.pack(&state)
    }

    #[inline(always)]
    fn with_state<R>(puzzle: &P, key: &P::Key, read: impl FnOnce(&P::State) -> R) -> R {
        read(&puzzle.unpack(*key))
    }
}

impl<P: Dense> Encoding<P> for ByRank {
    type Entry = P::Key;
    type Set = BitArray<P::Key>;
    type Index = RankIndex<P::Key>;

    fn encode(puzzle: &P, state: P::State) -> P::Key {
        ByKey::encode(puzzle, state)
    }

    #[inline(always)]
    fn with_state<R>(puzzle: &P, key: &P::Key, read: impl FnOnce(&P::State) -> R) -> R {
        ByKey::with_state(puzzle, key, read)
    }
}
