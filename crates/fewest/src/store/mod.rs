//! The sets that remember visited states, and what they store for each state.

mod bits;
mod slots;
mod table;
mod vectors;

pub(crate) use bits::ones;
pub(crate) use table::Table;
use vectors::zeroed;
pub(crate) use vectors::{KEPT_CLAIM, prefetch, recycle, reserve};

use std::hash::Hash;

use crate::{Dense, Packed, Puzzle, Reason};

/// Entries that are looked up together, with a bit of a word for each.
const CHUNK: usize = 64;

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
    type Entry: Eq + Hash;
    type Set: Set<P, Self::Entry>;

    fn encode(puzzle: &P, state: P::State) -> Self::Entry;

    fn with_state<R>(puzzle: &P, entry: &Self::Entry, use_it: impl FnOnce(&P::State) -> R) -> R;

    fn heap_bytes(_puzzle: &P, _entry: &Self::Entry) -> usize {
        0
    }
}

/// A set that keeps its entries in the order they came, so that a layer is a slice of them.
pub trait List<Entry>: Default {
    fn entries(&self) -> &[Entry];

    /// Empties the set. Small allocations are kept for the next search.
    fn clear(&mut self);
}

/// The rest of a set, which may need the puzzle to rank an entry.
pub trait Set<P, Entry>: List<Entry> {
    /// The memory that the set needs to hold `len` entries.
    fn bytes_for(&self, puzzle: &P, len: usize) -> usize;

    /// Drains `batch`, keeping the entries that are new.
    fn absorb(&mut self, puzzle: &P, batch: &mut Vec<Entry>) -> Result<(), Reason>;

    /// The index of the first of `probes` that is in the set.
    fn first_member(&self, puzzle: &P, probes: &[Entry]) -> Option<usize>;

    /// Where `entry` is in [`entries`](Self::entries).
    fn position(&mut self, puzzle: &P, entry: &Entry) -> Option<usize>;
}

impl<P: Puzzle> Encoding<P> for ByState {
    type Entry = P::State;
    type Set = Table<P::State>;

    fn encode(_: &P, state: P::State) -> P::State {
        state
    }

    fn with_state<R>(_: &P, state: &P::State, use_it: impl FnOnce(&P::State) -> R) -> R {
        use_it(state)
    }

    fn heap_bytes(puzzle: &P, state: &P::State) -> usize {
        puzzle.heap_bytes(state)
    }
}

impl<P: Packed> Encoding<P> for ByKey {
    type Entry = P::Key;
    type Set = Table<P::Key>;

    fn encode(puzzle: &P, state: P::State) -> P::Key {
        puzzle.pack(&state)
    }

    fn with_state<R>(puzzle: &P, key: &P::Key, use_it: impl FnOnce(&P::State) -> R) -> R {
        use_it(&puzzle.unpack(*key))
    }
}

impl<P: Dense> Encoding<P> for ByRank {
    type Entry = P::Key;
    type Set = bits::BitArray<P::Key>;

    fn encode(puzzle: &P, state: P::State) -> P::Key {
        ByKey::encode(puzzle, state)
    }

    fn with_state<R>(puzzle: &P, key: &P::Key, use_it: impl FnOnce(&P::State) -> R) -> R {
        ByKey::with_state(puzzle, key, use_it)
    }
}
