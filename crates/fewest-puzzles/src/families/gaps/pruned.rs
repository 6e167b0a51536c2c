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
//!
//! Where twos roam, their moves to the first column are never held back or put to sleep, and are
//! tried last, unless the first rule applies. Neither rule changes where a line of play ends, so
//! both hold just as well when a "win" is any position with enough cards sorted.

use std::hint::select_unpredictable;

use fewest::{Heuristic, Packed, Puzzle};

use super::board::{Board, LARGE, SMALL};
use super::deal::{Deal, Shift};
use super::position::{LargeKey, Position};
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

pub(crate) struct Pruned<const N: usize> {
    pub deal: Deal<N>,
    /// The number of sorted cards that counts as a win, if it is not all of them.
    pub target: Option<usize>,
    /// Whether to use the second rule. It can store one board with several sets of sleepers, and
    /// where twos roam that costs more than it saves.
    pub sleeps: bool,
}

/// The moves to try: those of `awake` whose bits are in `set`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    awake: [u8; 4],
    set: u8,
    /// The gaps to try each two in.
    openings: u64,
}

/// Applies the first rule, given `board` and a way to play the easier game on it.
#[inline(always)]
pub(super) fn choose<const N: usize>(
    board: &Board<N>,
    asleep: u64,
    openings: u64,
    hopeful: impl FnOnce([Hold; 4]) -> u8,
) -> Choice {
    // Nothing here branches on a move, since the processor could only guess.
    let moves = board.gap_cells().map(|gap| board.move_into(gap, openings));
    let is_awake = moves.map(|(step, is_legal)| u64::from(is_legal) & !(asleep >> step.card) == 1);
    let count = is_awake.into_iter().map(usize::from).sum::<usize>();
    let table = usize::from(count == 4);

    let (mut awake, mut nth) = (0u32, 0);
    let holds = std::array::from_fn(|gap| {
        let (step, is_legal) = moves[gap];
        // A sleeping move is held back in every game.
        let otherwise = if is_legal { u8::MAX } else { 0 };
        let sets = select_unpredictable(is_awake[gap], MEMBERSHIPS[table][nth % 4], otherwise);
        awake |= (u32::from(step.card) * u32::from(is_awake[gap])) << (8 * (nth % 4));
        nth += usize::from(is_awake[gap]);
        Hold { step, sets }
    });
    let openings = openings & board.gaps;
    // With no choice to make, playing on is cheaper than asking whether it is any use.
    let winnable = if count <= 1 && openings == 0 { u8::MAX } else { hopeful(holds) };
    let (awake, all) = (awake.to_le_bytes(), (1 << count) - 1);
    let first_hopeless = SETS[table].get(winnable.trailing_ones() as usize);
    first_hopeless.map_or(Choice { awake, set: all, openings }, |set| Choice {
        awake,
        set: set & all,
        openings: 0,
    })
}

impl<const N: usize> Pruned<N> {
    #[inline]
    pub fn is_won(&self, position: Position<N>) -> bool {
        let all = 4 * (Board::<N>::RANKS - self.deal.first_column());
        self.deal.sorted(position) >= self.target.unwrap_or(all)
    }

    fn choose_portably(&self, position: Position<N>) -> Choice {
        let board = self.deal.board(position);
        choose(&board, position.asleep(), self.deal.openings, |holds| {
            relax::hopeful(
                &relax::ready(&self.deal, &board, holds),
                self.deal.first_column(),
                self.target,
            )
        })
    }

    #[inline]
    fn choose(&self, position: Position<N>) -> Choice {
        #[cfg(target_arch = "x86_64")]
        if let Some(choice) =
            super::avx2::choose(self, position).or_else(|| super::avx512::choose(self, position))
        {
            debug_assert_eq!(choice, self.choose_portably(position));
            return choice;
        }
        self.choose_portably(position)
    }
}

impl<const N: usize> Puzzle for Pruned<N> {
    type State = Position<N>;
    type Move = Shift;

    #[inline]
    fn moves(&self, &position: &Position<N>, mut visit: impl FnMut(Shift, Position<N>)) {
        let Choice { awake, mut set, openings } = self.choose(position);
        let mut parent = position;
        while set != 0 {
            let card = awake[set.trailing_zeros() as usize % 4];
            visit(Shift { card, line: 0 }, parent.after(card));
            set &= set - 1;
            if self.sleeps && u64::from(set) | openings != 0 {
                parent = parent.with_sleeping(card);
            }
        }
        if openings != 0 {
            self.deal.open(parent, openings, &mut visit);
        }
    }
}

impl<const N: usize> Heuristic for Pruned<N> {
    /// For a real win, each card that is not in its column has to move.
    #[inline]
    fn lower_bound(&self, position: &Position<N>) -> u32 {
        if self.target.is_some() { 0 } else { position.cards_astray(self.deal.home_lines()) }
    }
}

impl Packed for Pruned<SMALL> {
    type Key = u128;

    #[inline]
    fn pack(&self, position: &Position<SMALL>) -> u128 {
        position.key()
    }

    #[inline]
    fn unpack(&self, key: u128) -> Position<SMALL> {
        Position::<SMALL>::from_key(key)
    }
}

impl Packed for Pruned<LARGE> {
    type Key = LargeKey;

    #[inline]
    fn pack(&self, position: &Position<LARGE>) -> LargeKey {
        position.key()
    }

    #[inline]
    fn unpack(&self, key: LargeKey) -> Position<LARGE> {
        Position::<LARGE>::from_key(key)
    }
}
