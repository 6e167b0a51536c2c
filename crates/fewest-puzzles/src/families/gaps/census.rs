//! Every position of a game. No move can be undone, and one may lead to any earlier layer.

use fewest::census::{Census, Counts, Error};
use fewest::{Packed, Puzzle};

use super::SUITS;
use super::board::LARGE;
use super::card::{Card, Step};
use super::deal::Deal;
use super::layout::{Layout, MAX_RANKS};
use super::methods::{fixed_games, suit_orders};
use super::position::{LargeKey, Position};
use super::rules::Rules;

pub(super) fn from_start(layout: &Layout, census: Census) -> Result<Counts<Layout>, Error> {
    let deal = match layout.rules {
        Rules::Montana | Rules::Aisleriot => Deal::roaming(layout),
        // The rows' suits decide the keys, which are stored. A two that gives its row another suit
        // never moves, so the rows' own suits allow the same moves.
        Rules::Basic => Deal::fixed(layout, [0, 1, 2, 3]),
        Rules::BlueMoon | Rules::RedMoon => Deal::fixed(layout, fixed_games(layout)[0]),
    };
    let game = Forward { deal, locks_twos: layout.rules == Rules::Aisleriot };
    Ok(census
        .one_way(&game, [game.deal.start()])?
        .map(|position| game.deal.layout(position, layout)))
}

struct Forward {
    deal: Deal<LARGE>,
    locks_twos: bool,
}

impl Puzzle for Forward {
    type State = Position<LARGE>;
    type Move = ();

    #[inline]
    fn moves(&self, position: &Self::State, mut visit: impl FnMut((), Self::State)) {
        self.deal.moves(position, |shift, next| {
            if !(self.locks_twos && self.deal.is_two_at_home(*position, shift.card)) {
                visit((), next);
            }
        });
    }
}

impl Packed for Forward {
    type Key = [u64; 3];

    #[inline]
    fn pack(&self, position: &Self::State) -> Self::Key {
        position.key().lines()
    }

    #[inline]
    fn unpack(&self, lines: Self::Key) -> Self::State {
        Position::<LARGE>::from_key(LargeKey::awake(lines))
    }
}

/// All the positions that can be won, with the same pack and rules, and the same aces.
pub(super) fn from_goals(layout: &Layout, census: Census) -> Result<Counts<Layout>, Error> {
    let won = |suits: [u8; SUITS]| {
        let mut won = layout.clone();
        for (row, suit) in won.cells.iter_mut().zip(suits) {
            row[1..].fill(None);
            (1..layout.ranks)
                .for_each(|column| row[column] = Some(Card { suit, rank: column as u8 + 1 }));
        }
        won
    };
    // Without aces, some deal is won with the suits in any given order.
    let orders =
        if layout.rules.has_aces() { fixed_games(layout) } else { suit_orders().collect() };
    census.one_way(&Backward(layout), orders.into_iter().map(won))
}

/// Moves taken back. These reach positions of every deal, so a key is the whole table.
struct Backward<'a>(&'a Layout);

impl Puzzle for Backward<'_> {
    type State = Layout;
    type Move = ();

    fn moves(&self, layout: &Layout, mut visit: impl FnMut((), Layout)) {
        let cells =
            || (0..SUITS).flat_map(|row| (1..=layout.ranks).map(move |column| (row, column)));
        for (row, column) in cells() {
            let Some(card) = layout.cells[row][column] else { continue };
            let is_opening = column == 1 && !layout.rules.has_aces() && card.rank == 2;
            if !is_opening
                && layout.cells[row][column - 1] != Some(Card { rank: card.rank - 1, ..card })
            {
                continue;
            }
            for gap in cells().filter(|&(row, column)| layout.cells[row][column].is_none()) {
                let mut earlier = layout.clone();
                earlier.cells[gap.0][gap.1] = earlier.cells[row][column].take();
                if earlier.clone().make(Step { card, row: is_opening.then_some(row as u8) }).is_ok()
                {
                    visit((), earlier);
                }
            }
        }
    }
}

impl Packed for Backward<'_> {
    type Key = [[u8; MAX_RANKS + 1]; SUITS];

    fn pack(&self, layout: &Layout) -> Self::Key {
        layout.cells.map(|row| row.map(|cell| cell.map_or(0, |card| card.suit << 4 | card.rank)))
    }

    fn unpack(&self, key: Self::Key) -> Layout {
        let card = |byte: u8| (byte != 0).then_some(Card { suit: byte >> 4, rank: byte & 0xf });
        Layout { cells: key.map(|row| row.map(card)), ..self.0.clone() }
    }
}
