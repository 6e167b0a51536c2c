//! Could the game be won if gaps never closed, and a card stayed in every cell it had been in?
//!
//! That easier game has no choices to regret, so it is played out by marking cells *free* until no
//! more can be. A card's cell is free once the card could move: when, for some lower card of its
//! suit, the cells behind that one are free as far as its own place on that line; or, where
//! twos roam, those of some row are, from the first column as far as its rank. Any real game
//! frees only cells that are marked, so if the home of some card is neither marked nor already
//! filled by it, the real game is lost.
//!
//! Eight such games are played at once, one in each bit of a byte. Each holds back a different set
//! of the legal moves: the gap of a held move is not free until the move could be disturbed, when
//! the cell to its left is free, or the one behind its card.

use super::SUITS;
use super::board::{Board, GAP, Move};
use super::deal::Deal;

/// The move into one gap, and the games that hold it back: none, if there is no such move.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub step: Move,
    pub sets: u8,
}

/// A bit for each game that is won, or that sorts `target` cards, given the cells that are `ready`.
#[inline]
pub(super) fn hopeful<const N: usize>(
    ready: &[u8; N],
    first_column: usize,
    target: Option<usize>,
) -> u8 {
    let rows = ready.chunks(Board::<N>::WIDTH).map(|row| &row[first_column..Board::<N>::RANKS]);
    let Some(target) = target else {
        return rows.flatten().fold(u8::MAX, |games, ready| games & ready);
    };
    // A byte of `sorted` counts for each game.
    let mut sorted = 0;
    for row in rows {
        let mut games = u8::MAX;
        for ready in row {
            games &= ready;
            sorted += (u64::from(games).wrapping_mul(0x8040_2010_0804_0201) >> 7
                & (u64::MAX / 0xff))
                .swap_bytes();
        }
    }
    (0..8).map(|game| u8::from(usize::from(sorted.to_le_bytes()[game]) >= target) << game).sum()
}

/// For each cell, the games in which it is free, or already has a card that could stay there.
pub(super) fn ready<const N: usize>(
    deal: &Deal<N>,
    board: &Board<N>,
    holds: [Hold; SUITS],
) -> [u8; N] {
    let (width, ranks) = (Board::<N>::WIDTH, Board::<N>::RANKS);
    // A line that runs off its row meets an ace or padding, and those are never free.
    let behind = |card: usize, steps: usize| (usize::from(board.cell_of[card]) + steps) % N;
    let mut free = [0u8; N];
    for Hold { step, sets } in holds {
        free[usize::from(step.gap)] = !sets;
    }
    loop {
        let before = free;
        for ace in (0..N).step_by(width) {
            let mut open = [u8::MAX; 16];
            for card in ace + 1..ace + ranks {
                let mut movable = 0;
                for (lower, open) in (ace..card).zip(&mut open) {
                    *open &= free[behind(lower, card - lower)];
                    movable |= *open;
                }
                free[behind(card, 0)] |= movable;
            }
        }
        if deal.openings != 0 {
            let mut open = [u8::MAX; SUITS];
            for rank in deal.first_column()..ranks {
                (0..SUITS).for_each(|row| open[row] &= free[row * width + rank]);
                let movable = open.iter().fold(0, |games, open| games | open);
                (0..SUITS).for_each(|suit| free[behind(suit * width + rank, 0)] |= movable);
            }
        }
        for Hold { step, .. } in holds {
            let (card, gap) = (usize::from(step.card), usize::from(step.gap));
            let has_successor = card % width < ranks - 1;
            free[gap] |= free[gap - 1] | if has_successor { free[behind(card, 1)] } else { 0 };
        }
        if free == before {
            break;
        }
    }
    // Where twos roam, a card of the right rank might end in any row.
    let telling = if deal.openings == 0 { u8::MAX } else { GAP | (width as u8 - 1) };
    std::array::from_fn(|cell| {
        if (board.card_at[cell] ^ cell as u8) & telling == 0 { u8::MAX } else { free[cell] }
    })
}
