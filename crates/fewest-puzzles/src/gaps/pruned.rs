//! A deal with most of its moves left out. It keeps a shortest win, if there is one; it does not
//! keep every win, nor every position.
//!
//! Two legal moves give the same position in either order, unless their cards are neighbours in a
//! suit. Say that the move of a card is *undisturbed* until its predecessor moves, or its successor
//! moves behind it. A win that makes a legal move while it is undisturbed could make it first, and
//! be just as long. Two rules follow.
//!
//! 1. If [`relax`] shows that no win holds back all of some set of moves until they are disturbed,
//!    every win can start with one of them, and only they are tried. If the empty set will do, the
//!    position is lost.
//! 2. Of the moves tried, each is put to *sleep* for the ones after it: it is held back until it is
//!    disturbed, since the wins that make it sooner are found by starting with it.

use fewest::{Packed, Puzzle};

use super::card::Card;
use super::deal::{Deal, Move, Position, SMALL};
use super::relax::{self, Hold};

/// Eight sets of moves, smallest first, as bits, for up to three moves and for four.
const SETS: [[u8; 8]; 2] = [
    [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111],
    [0b0000, 0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b1100, 0b0111],
];

/// For each move, the sets that it is in.
const MEMBERSHIPS: [[u8; 4]; 2] = {
    let mut table = [[0; 4]; 2];
    let mut at = 0;
    while at < 64 {
        let (many, nth, set) = (at / 32, at / 8 % 4, at % 8);
        table[many][nth] |= (SETS[many][set] >> nth & 1) << set;
        at += 1;
    }
    table
};

pub(crate) struct Pruned<const N: usize>(pub Deal<N>);

impl<const N: usize> Puzzle for Pruned<N> {
    type State = Position<N>;
    type Move = Card;

    #[inline]
    fn moves(&self, &position: &Position<N>, mut visit: impl FnMut(Card, Position<N>)) {
        let board = self.0.board(position);
        let moves = board.gap_cells().map(|gap| board.move_into(gap));
        let is_awake = moves.map(|(step, is_legal)| is_legal & !position.is_asleep(step.card));
        let count = is_awake.into_iter().map(usize::from).sum::<usize>();
        if count == 0 {
            return;
        }

        let (mut awake, mut nth) = ([Move::default(); 4], 0);
        let holds = std::array::from_fn(|gap| {
            let (step, is_legal) = moves[gap];
            let always = if is_legal { u8::MAX } else { 0 };
            let sets = if is_awake[gap] { MEMBERSHIPS[count / 4 % 2][nth % 4] } else { always };
            awake[nth % 4] = step;
            nth += usize::from(is_awake[gap]);
            Hold { step, sets }
        });
        let first_hopeless = relax::hopeful(&board, holds).trailing_ones() as usize;
        let set = SETS[count / 4 % 2].get(first_hopeless).unwrap_or(&u8::MAX);

        let (mut untried, mut parent) = (set & ((1 << count) - 1), position);
        while untried != 0 {
            let card = awake[untried.trailing_zeros() as usize % 4].card;
            untried &= untried - 1;
            visit(self.0.card(card), parent.after(card));
            parent.put_to_sleep(card);
        }
    }
}

impl Packed for Pruned<SMALL> {
    type Key = u128;

    #[inline]
    fn pack(&self, position: &Position<SMALL>) -> u128 {
        self.0.pack(position)
    }

    #[inline]
    fn unpack(&self, key: u128) -> Position<SMALL> {
        self.0.unpack(key)
    }
}
