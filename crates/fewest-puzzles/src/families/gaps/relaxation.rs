//! A delete relaxation of Gaps, which proves that some states cannot be won.
//!
//! In the relaxed game a gap never closes, and a card stays in every cell that it has been in. No
//! move can then do harm, so the game is solved by marking cells as *free* until a fixed point is
//! reached. The cell of a card becomes free once the card could move, which is when either of these
//! holds:
//!
//! - For some lower card of its suit, the cells after that card are free, as far as the one that
//!   this card would have in a run from it.
//! - The rows are open to any suit, and some row is free from the first column as far as this
//!   card's rank.
//!
//! Every cell that a real game empties gets marked. So if the home of some card is not marked, and
//! the card is not there already, the real game is lost.
//!
//! Eight relaxations are solved at once, one in each bit of a byte. Each blocks the moves of one
//! candidate for a [stubborn set](super::partial_order). The gap of a blocked move is not free
//! until the move could be disturbed, which is when the cell before the gap, or the cell after the
//! card, is free.

use super::SUITS;
use super::board::{Board, GAP, GapMove};
use super::deal::Deal;

/// The move into one gap, and the relaxations that block it.
#[derive(Clone, Copy)]
pub(super) struct BlockedMove {
    pub step: GapMove,
    /// A bit for each relaxation that blocks the move. It is 0 if the move is not legal.
    pub blocked_in: u8,
}

/// A bit for each relaxation in which every card, or `target` cards, can be sorted. `homes` is the
/// result of [`reachable_homes`].
#[inline]
pub(super) fn solvable<const N: usize>(
    homes: &[u8; N],
    first_column: usize,
    target: Option<usize>,
) -> u8 {
    let rows = homes.chunks(Board::<N>::WIDTH).map(|row| &row[first_column..Board::<N>::RANKS]);
    let Some(target) = target else {
        return rows.flatten().fold(u8::MAX, |all, home| all & home);
    };
    // Each byte of `sorted` is the count for one relaxation. The multiplication spreads the eight
    // bits of `relaxations` over eight bytes.
    let mut sorted = 0;
    for row in rows {
        let mut relaxations = u8::MAX;
        for home in row {
            relaxations &= home;
            sorted += (u64::from(relaxations).wrapping_mul(0x8040_2010_0804_0201) >> 7
                & (u64::MAX / 0xff))
                .swap_bytes();
        }
    }
    (0..8).map(|bit| u8::from(usize::from(sorted.to_le_bytes()[bit]) >= target) << bit).sum()
}

/// For each cell, a bit for each relaxation in which it becomes free, or already holds a card that
/// could end there.
pub(super) fn reachable_homes<const N: usize>(
    deal: &Deal<N>,
    board: &Board<N>,
    blocked: [BlockedMove; SUITS],
) -> [u8; N] {
    let (width, ranks) = (Board::<N>::WIDTH, Board::<N>::RANKS);
    // A run that goes past the end of its row meets an ace or padding, and those are never free.
    let cell_after = |card: usize, steps: usize| (usize::from(board.cell_of[card]) + steps) % N;
    let mut free = [0u8; N];
    for BlockedMove { step, blocked_in } in blocked {
        free[usize::from(step.gap)] = !blocked_in;
    }
    loop {
        let before = free;
        for ace in (0..N).step_by(width) {
            let mut is_run_free = [u8::MAX; 16];
            for card in ace + 1..ace + ranks {
                let mut movable = 0;
                for (lower, is_run_free) in (ace..card).zip(&mut is_run_free) {
                    *is_run_free &= free[cell_after(lower, card - lower)];
                    movable |= *is_run_free;
                }
                free[cell_after(card, 0)] |= movable;
            }
        }
        if deal.open_cells != 0 {
            let mut is_run_free = [u8::MAX; SUITS];
            for rank in deal.first_column()..ranks {
                for (row, is_run_free) in is_run_free.iter_mut().enumerate() {
                    *is_run_free &= free[row * width + rank];
                }
                let movable = is_run_free.iter().fold(0, |any, run| any | run);
                for suit in 0..SUITS {
                    free[cell_after(suit * width + rank, 0)] |= movable;
                }
            }
        }
        for BlockedMove { step, .. } in blocked {
            let (card, gap) = (usize::from(step.card), usize::from(step.gap));
            let has_successor = card % width < ranks - 1;
            free[gap] |= free[gap - 1] | if has_successor { free[cell_after(card, 1)] } else { 0 };
        }
        if free == before {
            break;
        }
    }
    // If the rows are open to any suit, a card of the right rank might end in any row.
    let compared_bits = if deal.open_cells == 0 { u8::MAX } else { GAP | (width as u8 - 1) };
    std::array::from_fn(|cell| {
        if (board.card_at[cell] ^ cell as u8) & compared_bits == 0 { u8::MAX } else { free[cell] }
    })
}
