//! The cards on the table, and the rules in their plain form.

use super::SUITS;
use super::card::Card;
use crate::{Cell, Picture, Tint};

pub(crate) const MAX_RANKS: usize = 13;

/// Four rows, each an ace and then `ranks` more cells, holding every card once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub ranks: usize,
    cells: [[Option<Card>; MAX_RANKS + 1]; SUITS],
}

impl Layout {
    /// Lays out a whole pack, row by row from the second column, and takes each ace to the head of
    /// its suit's row.
    pub fn deal(pack: &[Card]) -> Self {
        let ranks = pack.len() / SUITS;
        let mut cells = [[None; MAX_RANKS + 1]; SUITS];
        for (suit, (row, cards)) in cells.iter_mut().zip(pack.chunks(ranks)).enumerate() {
            row[0] = Some(Card { suit: suit as u8, rank: 1 });
            for (cell, &card) in row[1..].iter_mut().zip(cards) {
                *cell = (card.rank > 1).then_some(card);
            }
        }
        Self { ranks, cells }
    }

    pub fn row(&self, row: usize) -> &[Option<Card>] {
        &self.cells[row][..=self.ranks]
    }

    /// The row and column of `card`.
    fn find(&self, card: Card) -> Option<(usize, usize)> {
        (0..SUITS).find_map(|row| Some((row, self.row(row).iter().position(|&c| c == Some(card))?)))
    }

    /// Moves `card` behind its predecessor, or says why it cannot go there.
    pub fn play(&mut self, card: Card) -> Result<(), String> {
        let predecessor = Card { rank: card.rank - 1, ..card };
        let (Some(from), Some((row, column))) = (self.find(card), self.find(predecessor)) else {
            return Err(format!("{card} follows no card, so it never moves"));
        };
        match self.row(row).get(column + 1) {
            None => Err(format!("{card} must follow {predecessor}, which ends its row")),
            Some(&Some(other)) if other == card => {
                Err(format!("{card} already follows {predecessor}"))
            }
            Some(Some(other)) => {
                Err(format!("{card} must follow {predecessor}, but {other} is there"))
            }
            Some(None) => {
                self.cells[row][column + 1] = self.cells[from.0][from.1].take();
                Ok(())
            }
        }
    }

    pub fn is_won(&self) -> bool {
        (0..SUITS).all(|row| {
            self.row(row)[..self.ranks].array_windows().all(|pair| match *pair {
                [Some(left), Some(right)] => right == Card { rank: left.rank + 1, ..left },
                _ => false,
            })
        })
    }

    pub fn picture(&self) -> Picture {
        const TINTS: [Tint; SUITS] = [Tint::Green, Tint::Red, Tint::Blue, Tint::Yellow];
        let cell = |card: &Option<Card>| Cell {
            label: card.map_or_else(|| "--".into(), |card| card.to_string()),
            tint: card.map(|card| TINTS[usize::from(card.suit)]),
        };
        Picture { rows: (0..SUITS).map(|row| self.row(row).iter().map(cell).collect()).collect() }
    }
}
