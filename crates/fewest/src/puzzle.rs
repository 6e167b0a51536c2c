//! What a puzzle tells the engine: its moves, and any further abilities.

use std::hash::Hash;

/// States and the moves between them. Every move costs one.
pub trait Puzzle {
    /// A position. States that are equal are searched once.
    type State: Clone + Eq + Hash;
    /// The name of a move, as it appears in a solution.
    type Move;

    /// Calls `visit` with each move from `state` and the state it leads to.
    ///
    /// The same state must always give the same moves, because a solution is recovered by asking
    /// again.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// The heap memory that `state` owns, which [`Budget::memory`](crate::Budget::memory) cannot
    /// count unless it is told.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }
}

/// A puzzle that can be searched backward from its goals.
pub trait Reversible: Puzzle {
    /// Calls `visit` with each state that has a move to `state`.
    ///
    /// Leaving one out can lengthen the answer or turn it into "unsolvable". Giving one that has
    /// no such move can give a wrong length.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State));
}

/// A puzzle whose states pack, without loss, into keys of a fixed width.
pub trait Packed: Puzzle {
    /// An integer, or a small array of them.
    type Key: Copy + Eq + Hash;

    /// The key of `state`. Two states that share a key are taken for one, and answers go wrong.
    fn pack(&self, state: &Self::State) -> Self::Key;

    /// The state that [`pack`](Self::pack) made `key` from.
    fn unpack(&self, key: Self::Key) -> Self::State;
}

/// A packed puzzle whose keys can be numbered with few numbers to spare.
pub trait Dense: Packed {
    /// One more than the greatest rank. Each side of a search holds this many bits.
    fn rank_count(&self) -> usize;

    /// The number of `key`, which no other key may have.
    fn rank(&self, key: Self::Key) -> usize;
}

/// A puzzle that can tell, cheaply, that a state is some way from every goal.
pub trait Bounded: Puzzle {
    /// A number of moves that any solution from `state` needs. The higher the faster, but one that
    /// is ever too high can give a solution that is not the shortest.
    fn lower_bound(&self, state: &Self::State) -> u32;
}
