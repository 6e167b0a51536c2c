//! The contest's game as a puzzle for A*, with [partial-order reduction](super::super::partial_order).
//!
//! A deal has only a hundred or so states that matter, so they are stored unpacked, as the two vectors
//! that the relaxation works on. A move is then a few vector instructions.

use std::hash::{Hash, Hasher};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use fewest::{Heuristic, Puzzle};

use super::RANKS;
use crate::contest::Dataset;
use crate::families::gaps::board::{Board, SMALL};
use crate::families::gaps::card::Card;
use crate::families::gaps::partial_order::stubborn_sets;
use crate::families::gaps::relaxation::Relaxation;
use crate::families::gaps::vector_board::{ByteVector, VectorBoard};
use crate::simd;

const WIDTH: usize = Board::<SMALL>::WIDTH;
/// A gap is written as a card whose rank is one above the highest.
const GAP: u8 = WIDTH as u8 - 1;
/// A gap whose move is in the sleep set is written as such a card of the second suit.
const SLEEPING_GAP: u8 = GAP + WIDTH as u8;
const RELAXATION: Relaxation = Relaxation { first_column: 1, target: None, open_rows: None };

/// A [`VectorBoard`] in memory. `card_at` alone tells positions apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    card_at: [u8; SMALL],
    cell_of: [u8; SMALL],
    /// The value of the heuristic.
    estimate: u32,
    /// A bit for each gap whose move is already known to be forced. Equal positions may differ in this,
    /// and so in their moves. That is safe because A* expands, and traces its path through, only the
    /// first copy of a position that it stored.
    forced: u32,
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.card_at == other.card_at
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &half in self.card_at.as_chunks().0 {
            hasher.write_u128(u128::from_le_bytes(half));
        }
    }
}

impl Position {
    /// The position after the aces have gone to the first column.
    pub fn dealt(Dataset(digits): &Dataset) -> Self {
        let mut dealt = Self { card_at: [GAP; SMALL], cell_of: [0; SMALL], estimate: 0, forced: 0 };
        for (nth, digits) in digits.iter().enumerate() {
            let card = (digits / 10 - 1) * WIDTH as u8 + digits % 10 - 1;
            let is_ace = digits % 10 == 1;
            let cell = if is_ace { card.into() } else { nth / RANKS * WIDTH + nth % RANKS + 1 };
            dealt.card_at[cell] = card;
            dealt.cell_of[usize::from(card)] = cell as u8;
        }
        dispatch!(simd::level(), simd => Self::of(dealt.board(simd)))
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.estimate == 0
    }

    #[inline(always)]
    fn board<S: Simd>(&self, simd: S) -> VectorBoard<u8x32<S>> {
        VectorBoard {
            card_at: u8x32::load_array(simd, self.card_at),
            cell_of: u8x32::load_array(simd, self.cell_of),
        }
    }

    #[inline(always)]
    fn of<S: Simd>(board: VectorBoard<u8x32<S>>) -> Self {
        let (card_at, cell_of) = (board.card_at.to_array(), board.cell_of.to_array());
        Self { card_at, cell_of, estimate: estimate(&board), forced: 0 }
    }
}

/// An admissible heuristic. Each card that is not at home has to move.
///
/// A card has to move twice if it is in the home of a lower card of its suit, and no card between the
/// two is at home. To go straight home it would have to end a run of its suit that starts at home, and
/// every such run passes through the cell that it is still in.
#[inline(always)]
fn estimate<S: Simd>(board: &VectorBoard<u8x32<S>>) -> u32 {
    const HOMES: u32 = 0x7f7f_7f7f;
    let cells = u8x32::numbers(board.card_at.token());
    let at_home = board.card_at.simd_eq(cells).to_bitmask() as u32 & HOMES;
    // A card is in the home of a lower card of its suit if its number exceeds the cell's by at least 1,
    // and by at most the number of ranks that are above the cell's.
    let ranks_above = u8x32::splat(cells.token(), RANKS as u8 - 1).saturating_sub(cells.ranks());
    let blocking = (board.card_at - cells - 1).simd_lt(ranks_above).to_bitmask() as u32;
    // It is quicker to leave out every card that has one at home anywhere to its right. The masks
    // keep each shift within its row.
    let mut before_one_at_home = at_home;
    before_one_at_home |= before_one_at_home >> 1 & 0x7f7f_7f7f;
    before_one_at_home |= before_one_at_home >> 2 & 0x3f3f_3f3f;
    before_one_at_home |= before_one_at_home >> 4 & 0x0f0f_0f0f;
    (at_home ^ HOMES).count_ones() + (blocking & !before_one_at_home).count_ones()
}

/// The moves that the reduction keeps.
pub(super) struct ReducedGame {
    level: Level,
}

impl ReducedGame {
    pub fn new() -> Self {
        Self { level: simd::level() }
    }
}

impl Puzzle for ReducedGame {
    type State = Position;
    type Move = Card;

    #[inline]
    fn moves(&self, position: &Position, visit: impl FnMut(Card, Position)) {
        dispatch!(self.level, simd => moves(simd, position, visit));
    }
}

#[inline(always)]
fn moves<S: Simd>(simd: S, position: &Position, mut visit: impl FnMut(Card, Position)) {
    let mut board = position.board(simd);
    let awake = (board.fillable_gaps() & board.card_at.simd_eq(GAP)).to_bitmask();
    let mut forced = u64::from(position.forced) & awake;
    let mut gaps = if forced != 0 {
        // Not solving the relaxation saves more than finding a dead end one move sooner would.
        1 << forced.trailing_zeros()
    } else if awake.count_ones() > 1 {
        let sets = stubborn_sets(&board, awake, &RELAXATION);
        forced = sets.forced;
        sets.first.unwrap_or(awake)
    } else {
        // With at most one move, searching on is cheaper than testing for a dead end.
        awake
    };
    let still_forced = (forced & !gaps) as u32;
    let (numbers, left) = (u8x32::numbers(simd), board.card_at.shifted::<1>());
    while gaps != 0 {
        let gap = gaps.trailing_zeros() as u8;
        gaps &= gaps - 1;
        let card = position.card_at[usize::from(gap - 1) % SMALL] + 1;
        let (moving, is_target) = (u8x32::splat(simd, card), numbers.simd_eq(gap));
        // The moves of the card's successor and predecessor are disturbed, and so wake.
        let is_disturbed = left.simd_eq(moving) | (left + 2).simd_eq(moving);
        let wakes = is_disturbed & board.card_at.simd_eq(SLEEPING_GAP);
        let vacated = board.card_at.simd_eq(moving) | wakes;
        let next = VectorBoard {
            card_at: is_target
                .select(moving, vacated.select(u8x32::splat(simd, GAP), board.card_at)),
            cell_of: numbers.simd_eq(moving).select(u8x32::splat(simd, gap), board.cell_of),
        };
        let moved = Card { suit: card / WIDTH as u8, rank: card % WIDTH as u8 + 1 };
        visit(moved, Position { forced: still_forced, ..Position::of(next) });
        board.card_at = is_target.select(u8x32::splat(simd, SLEEPING_GAP), board.card_at);
    }
}

impl Heuristic for ReducedGame {
    #[inline]
    fn lower_bound(&self, position: &Position) -> u32 {
        position.estimate
    }
}

#[cfg(test)]
mod tests {
    use fewest::{Check, Search};

    use super::*;
    use crate::contest::ProblemDescription;
    use crate::families::gaps::contest::Gap;
    use crate::rng::Rng;

    #[test]
    fn the_heuristic_is_admissible_and_every_instruction_set_gives_the_same_search() {
        let (rng, mut winnable) = (&mut Rng::new(1, 0), 0);
        for _ in 0..100 {
            let (game, start) = (ReducedGame::new(), Position::dealt(&Gap.random(rng)));
            let search = |game| {
                let mut search = Search::new();
                let report = search.a_star(&game, [start], Position::is_won);
                (report.path(), report.states())
            };
            let expected = search(ReducedGame::new());
            for (name, level) in simd::levels() {
                assert_eq!(search(ReducedGame { level }), expected, "{name}");
            }
            if expected.0.is_some() {
                Check::new(&game, [start], 100_000).admissibility(Position::is_won).unwrap();
                winnable += 1;
            }
        }
        assert!(winnable >= 15, "only {winnable} deals have a win");
    }
}
