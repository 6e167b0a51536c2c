//! The census of Gaps, which counts positions by their distance from a deal or to a win. Moves
//! cannot be undone, and one may lead to any earlier layer, so both censuses are one-way.

use fewest::census::{Census, Counts, Error};
use fewest::{Budget, Packed, Puzzle, Reason};

use super::SUITS;
use super::board::LARGE;
use super::card::{Card, CardMove};
use super::deal::Deal;
use super::layout::{Layout, MAX_RANKS};
use super::methods::{suit_assignments, suit_orders};
use super::rules::Rules;
use super::state::{LargeKey, State};
use crate::interface::{Game, count_dead_ends};

/// Counts the positions that can be reached from `layout`.
pub(super) fn from_start(layout: &Layout, census: Census) -> Result<Counts<Layout>, Error> {
    let puzzle = UnreducedDeal::new(layout);
    Ok(census
        .one_way(&puzzle, [puzzle.deal.start()])?
        .map(|state| puzzle.deal.layout(state, layout)))
}

/// Counts those of them from which the game cannot be won.
pub(super) fn dead_ends(layout: &Layout, budget: &Budget) -> Result<u64, Reason> {
    let puzzle = UnreducedDeal::new(layout);
    // The suits that this deal gives the rows may not be those of a win, so the layout decides. In a
    // win only the twos can be detached, which is quicker to test.
    let is_won = |state: &State<LARGE>| {
        state.detached_cards() <= SUITS as u32 && puzzle.deal.layout(*state, layout).is_solved()
    };
    count_dead_ends(&puzzle, puzzle.deal.start(), is_won, budget)
}

/// A deal with every legal move, and with keys that leave out the sleep set.
struct UnreducedDeal {
    deal: Deal<LARGE>,
    /// Whether a two in the first column has to stay there, as under Aisleriot.
    locks_twos: bool,
}

impl UnreducedDeal {
    fn new(layout: &Layout) -> Self {
        let deal = match layout.rules {
            Rules::Montana | Rules::Aisleriot => Deal::with_open_rows(layout),
            // The rows' suits decide the keys, which are stored. A two that gives its row another suit
            // never moves, so the rows' own suits allow the same moves.
            Rules::Basic => Deal::with_fixed_suits(layout, [0, 1, 2, 3]),
            Rules::BlueMoon | Rules::RedMoon => {
                Deal::with_fixed_suits(layout, suit_assignments(layout)[0])
            }
        };
        Self { deal, locks_twos: layout.rules == Rules::Aisleriot }
    }
}

impl Puzzle for UnreducedDeal {
    type State = State<LARGE>;
    type Move = ();

    #[inline]
    fn moves(&self, state: &Self::State, mut visit: impl FnMut((), Self::State)) {
        self.deal.moves(state, |step, next| {
            if !(self.locks_twos && self.deal.is_two_at_home(*state, step.card)) {
                visit((), next);
            }
        });
    }
}

impl Packed for UnreducedDeal {
    type Key = [u64; 3];

    #[inline]
    fn pack(&self, state: &Self::State) -> Self::Key {
        self.deal.pack(state).alignments()
    }

    #[inline]
    fn unpack(&self, alignments: Self::Key) -> Self::State {
        self.deal.unpack(LargeKey::awake(alignments))
    }
}

/// Counts the positions that can be won, among all those with the pack, rules and aces of `layout`.
pub(super) fn from_goals(layout: &Layout, census: Census) -> Result<Counts<Layout>, Error> {
    let won = |suits: [u8; SUITS]| {
        let mut won = layout.clone();
        for (row, suit) in won.cells.iter_mut().zip(suits) {
            row[1..].fill(None);
            for (cell, rank) in row[1..layout.ranks].iter_mut().zip(2..) {
                *cell = Some(Card { suit, rank });
            }
        }
        won
    };
    // Without aces, some deal is won with the suits in any given order.
    let orders =
        if layout.rules.has_aces() { suit_assignments(layout) } else { suit_orders().collect() };
    census.one_way(&ReversedGame(layout), orders.into_iter().map(won))
}

/// The game with its moves reversed. These reach the positions of every deal, so a key has to hold
/// the whole layout.
struct ReversedGame<'a>(&'a Layout);

impl Puzzle for ReversedGame<'_> {
    type State = Layout;
    type Move = ();

    fn moves(&self, layout: &Layout, mut visit: impl FnMut((), Layout)) {
        let cells =
            || (0..SUITS).flat_map(|row| (1..=layout.ranks).map(move |column| (row, column)));
        for (row, column) in cells() {
            let Some(card) = layout.cells[row][column] else { continue };
            let starts_row = column == 1 && !layout.rules.has_aces() && card.rank == 2;
            if !starts_row
                && layout.cells[row][column - 1] != Some(Card { rank: card.rank - 1, ..card })
            {
                continue;
            }
            for gap in cells().filter(|&(row, column)| layout.cells[row][column].is_none()) {
                let mut earlier = layout.clone();
                earlier.cells[gap.0][gap.1] = earlier.cells[row][column].take();
                if earlier
                    .clone()
                    .make(CardMove { card, row: starts_row.then_some(row as u8) })
                    .is_ok()
                {
                    visit((), earlier);
                }
            }
        }
    }
}

impl Packed for ReversedGame<'_> {
    type Key = [[u8; MAX_RANKS + 1]; SUITS];

    fn pack(&self, layout: &Layout) -> Self::Key {
        layout.cells.map(|row| row.map(|cell| cell.map_or(0, |card| card.suit << 4 | card.rank)))
    }

    fn unpack(&self, key: Self::Key) -> Layout {
        let card = |byte: u8| (byte != 0).then_some(Card { suit: byte >> 4, rank: byte & 0xf });
        Layout { cells: key.map(|row| row.map(card)), ..self.0.clone() }
    }
}
