//! What a puzzle tells the engine: its moves, and any further abilities, each as a small trait.

pub(crate) mod adapters;
pub(crate) mod check;
mod check_costs;
pub(crate) mod closure;
pub(crate) mod direction;
pub(crate) mod solution;
pub(crate) mod symmetry;
pub(crate) mod weighted;

use std::hash::Hash;

/// A state space: states, and the moves between them. Every move costs one, except in a
/// [weighted](crate::Weighted) search.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a puzzle",
    label = "this needs a type that implements `fewest::Puzzle`",
    note = "`fewest::from_fn` makes a puzzle of a closure, if its states are `Clone + Eq + Hash`"
)]
pub trait Puzzle {
    /// A position. States that are equal are searched once.
    type State: Clone + Eq + Hash;
    /// The name of a move, as it appears in a solution.
    type Move;

    /// Calls `visit` with each move from `state` and the state it leads to.
    ///
    /// The same state must always give the same moves, because a solution is recovered by asking
    /// again. The one exception is that a slow puzzle may stop listing moves once its search has
    /// been [cancelled](crate::Cancel): no search draws a conclusion from what it lists after that.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// The heap memory that `state` owns, which [`Budget::memory`](crate::Budget::memory) cannot
    /// count unless it is told.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The form in which [`moves`](Self::moves) would give `state`. Every search applies this to
    /// the starts and goals that it is given. Only a puzzle that merges equivalent states, as
    /// [`SymmetryReduced`](crate::SymmetryReduced) does, needs to override it.
    fn representative(&self, state: Self::State) -> Self::State {
        state
    }
}

/// A puzzle that can be searched backward from its goals. Its moves may be one-way.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backward",
    label = "this needs a puzzle that implements `fewest::Reversible`",
    note = "a puzzle from `from_fn` gets that from `with_predecessors`"
)]
pub trait Reversible: Puzzle {
    /// Calls `visit` with each state that has a move to `state`.
    ///
    /// Leaving one out can lengthen the answer or turn it into "unsolvable". Giving one that has
    /// no such move can give a wrong length. [`Check::predecessors`](crate::Check::predecessors)
    /// finds both mistakes.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State));
}

/// A puzzle whose states pack, without loss, into keys of a fixed width.
#[diagnostic::on_unimplemented(
    message = "the states of `{Self}` have no keys",
    label = "this needs a puzzle that implements `fewest::Packed`",
    note = "a search from `new` stores whole states, and needs no keys"
)]
pub trait Packed: Puzzle {
    /// An integer, or a small array of them.
    type Key: Copy + Eq + Hash;

    /// The key of `state`. Two states that share a key are taken for one, which gives wrong
    /// answers. [`Check::keys`](crate::Check::keys) finds that mistake.
    fn pack(&self, state: &Self::State) -> Self::Key;

    /// The state that [`pack`](Self::pack) made `key` from.
    fn unpack(&self, key: Self::Key) -> Self::State;
}

/// A packed puzzle with a ranking function: a perfect hash of its keys that leaves few numbers
/// unused.
#[diagnostic::on_unimplemented(
    message = "the keys of `{Self}` have no ranks",
    label = "this needs a puzzle that implements `fewest::Dense`",
    note = "a search from `packed` needs only keys"
)]
pub trait Dense: Packed {
    /// One more than the greatest rank. Each direction of a search holds this many bits.
    fn rank_count(&self) -> usize;

    /// The number of `key`, which no other key may have. [`Check::ranks`](crate::Check::ranks)
    /// tests that.
    fn rank(&self, key: Self::Key) -> usize;
}

/// A puzzle with an admissible heuristic: an estimate of the distance to a goal that is never too
/// high.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic",
    label = "this needs a puzzle that implements `fewest::Heuristic`",
    note = "`fewest::with_heuristic` adds one from a closure, and `bfs` needs none"
)]
pub trait Heuristic: Puzzle {
    /// A number of moves that any solution from `state` needs, or `u32::MAX` if no goal can be
    /// reached from it.
    ///
    /// A higher estimate makes a search faster, but one that is ever too high can give a solution
    /// that is not the shortest; [`Check::admissibility`](crate::Check::admissibility) finds that
    /// mistake. The heuristic need not be consistent.
    fn lower_bound(&self, state: &Self::State) -> u32;
}
