//! Partial-order reduction with Valmari's stubborn sets and Godefroid's sleep sets, both of which
//! Wehrle and Helmert (2012) describe. It preserves the length of a shortest win, but not every
//! win, nor every position.
//!
//! Two legal moves are *independent*, which means that they give the same position in either order,
//! unless their cards are neighbours in a suit. A legal move stays independent of all that is
//! played until it is *disturbed*: until its card's predecessor moves, or its card's successor
//! moves to follow it. A win that makes the move before then could make it first, and be just as
//! long. Both reductions follow from this.
//!
//! 1. **Stubborn sets.** Take a set of legal moves, and block each until it is disturbed. If the
//!    [relaxation](super::relaxation) shows that the game then cannot be won, some shortest win starts with a move
//!    of the set, so only those moves are tried. If even the empty set passes this test, the state
//!    is a dead end. A move that is a stubborn set by itself is called *forced*: every win that the
//!    sleep set allows makes it before it is disturbed. So after any other move it is still forced,
//!    or else no such win is left.
//! 2. **Sleep sets.** Once a move has been tried, it is put to sleep in the successors of the moves
//!    tried after it, and is not tried again until it is disturbed. Any win that makes it sooner
//!    has a reordering that starts with it.
//!
//! If the rows are open to any suit, the moves of twos to the first column are never blocked or put
//! to sleep. They are tried last, and only if no stubborn set is found. Reordering moves does not
//! change the position that they end in, so both reductions also hold when the goal is to sort some
//! number of cards.

use fearless_simd::prelude::*;

use super::relaxation::Relaxation;
use super::vector_board::{ByteVector, VectorBoard};

/// The eight candidates for a stubborn set, smallest first, with a bit for each move. The first
/// list is for up to three moves, and the second for four.
const SETS: [[u8; 8]; 2] = [
    [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111],
    [0b0000, 0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b1100, 0b0111],
];

/// For each list of [`SETS`] and each move, a bit for each candidate that contains the move.
const MEMBERSHIPS: [[u8; 4]; 2] = {
    let mut table = [[0; 4]; 2];
    let mut at = 0;
    while at < 64 {
        let (list, nth, set) = (at / 32, at / 8 % 4, at % 8);
        table[list][nth] |= (SETS[list][set] >> nth & 1) << set;
        at += 1;
    }
    table
};

/// For each list of [`SETS`], a bit for each candidate that has just one move. Those are the three or
/// four that follow the empty set.
const SINGLETONS: [u8; 2] = [0b111 << 1, 0b1111 << 1];

/// The stubborn sets of one position. A set of moves has a bit for each gap that they fill.
pub(super) struct StubbornSets {
    /// The first candidate that is a stubborn set, if any is.
    pub first: Option<u64>,
    /// The moves that are each a stubborn set by themselves.
    pub forced: u64,
}

/// Tests every candidate at once. `awake` has a bit for each gap whose move is legal and not in the
/// sleep set.
#[inline(always)]
pub(super) fn stubborn_sets<S: Simd, V: ByteVector<S>>(
    board: &VectorBoard<V>,
    awake: u64,
    relaxation: &Relaxation,
) -> StubbornSets {
    // Nothing here branches on a move, because such branches are unpredictable.
    let simd = board.card_at.token();
    let list = usize::from(awake.count_ones() == 4);
    let mut free = V::splat(simd, 0);
    let mut rest = awake;
    for blocked_in in MEMBERSHIPS[list] {
        let is_this_gap = V::numbers(simd).simd_eq(rest.trailing_zeros() as u8);
        free = is_this_gap.select(V::splat(simd, !blocked_in), free);
        rest &= rest.wrapping_sub(1);
    }
    let winnable = relaxation.solvable(board, free);
    let first_unwinnable = !winnable & winnable.wrapping_add(1);
    let is_blocked = (free & first_unwinnable).simd_eq(0);
    // A move is forced if it is the one that an unwinnable singleton blocks.
    let blocking_candidates = !free;
    let is_optional = (blocking_candidates & (!winnable & SINGLETONS[list])).simd_eq(0);
    StubbornSets {
        first: (first_unwinnable != 0).then_some(is_blocked.to_bitmask() & awake),
        forced: !is_optional.to_bitmask() & awake,
    }
}
