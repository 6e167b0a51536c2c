//! Could the game be won if gaps never closed, and a card stayed in every cell it had been in?
//!
//! That easier game has no choices to regret, so it is played out by marking cells *free* until no
//! more can be. A card's cell is free once the card could move: when, for some lower card of its
//! suit, the cells behind that one are free as far as its own place on that line. Any real game
//! frees only cells that are marked, so if the home of some card is neither marked nor already
//! filled by it, the real game is lost.
//!
//! Eight such games are played at once, one in each bit of a byte. Each holds back a different set
//! of the legal moves: the gap of a held move is not free until the move could be disturbed, when
//! the cell to its left is free, or the one behind its card.

use super::SUITS;
use super::deal::{Board, Move};

/// The move into one gap, and the games that hold it back: none, if there is no such move.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub step: Move,
    pub sets: u8,
}

/// A bit for each of the eight games that can be won.
pub(super) fn hopeful<const N: usize>(board: &Board<N>, holds: [Hold; SUITS]) -> u8 {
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
        for Hold { step, .. } in holds {
            let (card, gap) = (usize::from(step.card), usize::from(step.gap));
            let has_successor = card % width < ranks - 1;
            free[gap] |= free[gap - 1] | if has_successor { free[behind(card, 1)] } else { 0 };
        }
        if free == before {
            break;
        }
    }
    (0..N)
        .filter(|&home| home % width < ranks && usize::from(board.card_at[home]) != home)
        .fold(u8::MAX, |hopeful, home| hopeful & free[home])
}
