//! A position as players see it, with the rules written plainly rather than for speed.

use std::fmt;

use super::SUITS;
use super::card::{Card, CardMove, Notation};
use super::rules::{REDEAL, Rules};
use crate::interface::{Cell, Game, Picture, Tint};
use crate::text::quoted;

pub(crate) const MAX_RANKS: usize = 13;

/// Four rows that hold every card once. Column `r - 1` is the home of rank `r`, so under rules
/// without aces column 0 is not in use, and what players call the first column is column 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub rules: Rules,
    pub ranks: usize,
    pub notation: Notation,
    pub cells: [[Option<Card>; MAX_RANKS + 1]; SUITS],
}

impl Layout {
    /// Deals a whole pack, row by row, as `rules` do.
    pub fn deal(rules: Rules, pack: &[Card]) -> Self {
        let ranks = pack.len() / SUITS;
        let mut cells = [[None; MAX_RANKS + 1]; SUITS];
        let mut aces = pack.iter().copied().filter(|card| card.rank == 1);
        let mut others = pack.iter().copied().filter(|card| card.rank > 1);
        for (number, (row, cards)) in cells.iter_mut().zip(pack.chunks(ranks)).enumerate() {
            if rules == Rules::RedMoon {
                row[0] = Some(Card { suit: [0, 2, 1, 3][number], rank: 1 });
                row[2..=ranks].fill_with(|| others.next());
            } else {
                row[0] = aces.next().filter(|_| rules.has_aces());
                for (cell, &card) in row[1..].iter_mut().zip(cards) {
                    *cell = (card.rank > 1).then_some(card);
                }
            }
        }
        Self { rules, ranks, notation: Notation::Letters, cells }
    }

    /// The cells of a row that players see.
    pub fn row(&self, row: usize) -> &[Option<Card>] {
        &self.cells[row][usize::from(!self.rules.has_aces())..=self.ranks]
    }

    /// The suit that `row` has to collect, if the rules have settled it.
    pub fn suit_of(&self, row: usize) -> Option<u8> {
        match self.rules {
            Rules::Montana => None,
            Rules::Aisleriot => {
                self.cells[row][1].filter(|card| card.rank == 2).map(|two| two.suit)
            }
            Rules::Basic => Some(self.deadlocked_two(row).unwrap_or(row as u8)),
            Rules::BlueMoon | Rules::RedMoon => self.cells[row][0].map(|ace| ace.suit),
        }
    }

    /// Under the basic rules, the suit of the two that starts `row`, if it can never move.
    ///
    /// A two can move only to the start of its own row. If it stays in another row instead, then in
    /// a win that row's own two has to stay in another row too, and so on until the rows form a
    /// cycle. Each two of such a cycle waits for the next, so none of them can move, and every
    /// other two has to end in its own row. So all the wins of a deal give a row the same suit.
    fn deadlocked_two(&self, row: usize) -> Option<u8> {
        let two_in = |row: usize| self.cells[row][1].filter(|card| card.rank == 2);
        let mut next = row;
        for _ in 0..SUITS {
            next = two_in(next)?.suit.into();
            if next == row {
                return two_in(row).map(|two| two.suit);
            }
        }
        None
    }

    /// Every legal move, by gap in reading order.
    pub fn moves(&self) -> Vec<CardMove> {
        let mut moves = Vec::new();
        for (row, cells) in self.cells.iter().enumerate() {
            for column in (1..=self.ranks).filter(|&column| cells[column].is_none()) {
                if column == 1 && !self.rules.has_aces() {
                    let twos = (0..SUITS as u8).map(|suit| Card { suit, rank: 2 });
                    moves.extend(twos.map(|card| CardMove { card, row: Some(row as u8) }));
                } else if let Some(left) = cells[column - 1]
                    && usize::from(left.rank) < self.ranks
                {
                    moves.push(CardMove { card: Card { rank: left.rank + 1, ..left }, row: None });
                }
            }
        }
        moves.retain(|&step| self.endpoints(step).is_ok());
        moves
    }

    /// The moves in this layout's notation.
    pub fn format_moves(&self, steps: Vec<CardMove>) -> Vec<String> {
        steps.into_iter().map(|step| self.notation.format_move(step)).collect()
    }

    /// Makes a move, or says why it is not legal.
    pub fn make(&mut self, step: CardMove) -> Result<(), String> {
        let [from, to] = self.endpoints(step)?;
        self.cells[to.0][to.1] = self.cells[from.0][from.1].take();
        Ok(())
    }

    /// The number of cards that a redeal would leave in place, over all the rows.
    pub fn sorted(&self) -> usize {
        (0..SUITS).map(|row| self.sorted_in(row)).sum()
    }

    /// The length of the run of one suit that starts `row` with a two.
    pub fn sorted_in(&self, row: usize) -> usize {
        let Some(suit) = self.suit_of(row).or(self.cells[row][1].map(|card| card.suit)) else {
            return 0;
        };
        let is_home = |&column: &usize| {
            self.cells[row][column] == Some(Card { suit, rank: column as u8 + 1 })
        };
        (1..self.ranks).take_while(is_home).count()
    }

    /// The number of cards that have to be sorted.
    pub fn movable(&self) -> usize {
        SUITS * (self.ranks - 1)
    }

    /// The cell of `card`, counting row by row over the cells that players see.
    pub fn visible_cell(&self, card: Card) -> Option<usize> {
        (0..SUITS).flat_map(|row| self.row(row)).position(|&cell| cell == Some(card))
    }

    /// The row and column of `card`.
    fn find(&self, card: Card) -> Option<(usize, usize)> {
        (0..SUITS).find_map(|row| {
            Some((row, self.cells[row].iter().position(|&cell| cell == Some(card))?))
        })
    }

    /// The row and column that a move takes its card from, and those that it takes it to. The error
    /// says why the move is not legal.
    fn endpoints(&self, CardMove { card, row }: CardMove) -> Result<[(usize, usize); 2], String> {
        let name = |card| self.notation.format_card(card);
        let from = self.find(card).ok_or_else(|| format!("{} is not in this game", name(card)))?;
        if card.rank == 1 {
            return Err(format!("{} never moves", name(card)));
        }
        if card.rank == 2 && !self.rules.has_aces() {
            return Ok([from, (self.row_for_two(card, from, row)?, 1)]);
        }
        let lower = Card { rank: card.rank - 1, ..card };
        let (lower_row, column) = self.find(lower).unwrap_or(from);
        let must_follow = || format!("{} must follow {}", name(card), name(lower));
        match self.cells[lower_row][column + 1..=self.ranks].first() {
            _ if row.is_some() => Err(format!("{}, so it takes no row", must_follow())),
            None => Err(format!("{}, which ends its row", must_follow())),
            Some(&Some(other)) if other == card => {
                Err(format!("{}, and already does", must_follow()))
            }
            Some(&Some(other)) => Err(format!("{}, but {} is there", must_follow(), name(other))),
            Some(None) => Ok([from, (lower_row, column + 1)]),
        }
    }

    /// The row whose first column `two` moves to. The player may leave `row` out if only one is
    /// possible.
    fn row_for_two(
        &self,
        two: Card,
        from: (usize, usize),
        row: Option<u8>,
    ) -> Result<usize, String> {
        let name = self.notation.format_card(two);
        if self.rules == Rules::Aisleriot && from.1 == 1 {
            return Err(format!("{name} is locked in the first column"));
        }
        let is_open = |&row: &usize| {
            self.cells[row][1].is_none() && self.suit_of(row).is_none_or(|suit| suit == two.suit)
        };
        let open: Vec<usize> = (0..SUITS).filter(is_open).collect();
        match (row.map(usize::from), &open[..]) {
            (Some(row), _) if open.contains(&row) => Ok(row),
            (Some(row), _) => {
                Err(format!("row {} has no gap in the first column for {name}", row + 1))
            }
            (None, &[row]) => Ok(row),
            (None, []) => Err(format!("no row has a gap in the first column for {name}")),
            (None, &[row, ..]) => {
                Err(format!("{name} could go to several rows: say which, as in {name}@{}", row + 1))
            }
        }
    }

    fn label(&self, cell: Option<Card>) -> String {
        cell.map_or_else(|| "--".into(), |card| self.notation.format_card(card))
    }
}

impl Game for Layout {
    fn play(&mut self, step: &str) -> Result<(), String> {
        if step.eq_ignore_ascii_case(REDEAL) {
            return Err("this game has no redeals: give their number with --redeals".into());
        }
        let example = self.notation.format_card(Card { suit: 1, rank: 3 });
        let not_a_move =
            || format!("{} is not a move: give a card, such as {example}", quoted(step));
        self.make(CardMove::parse(step).ok_or_else(not_a_move)?)
    }

    fn is_solved(&self) -> bool {
        self.sorted() == self.movable()
    }

    fn picture(&self) -> Picture {
        const TINTS: [Tint; SUITS] = [Tint::Green, Tint::Red, Tint::Blue, Tint::Yellow];
        let cell = |&card: &Option<Card>| Cell {
            label: self.label(card),
            tint: card.map(|card| TINTS[usize::from(card.suit)]),
        };
        Picture { rows: (0..SUITS).map(|row| self.row(row).iter().map(cell).collect()).collect() }
    }
}

/// The layout as a position file.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(self.rules, Rules::Montana | Rules::BlueMoon | Rules::RedMoon) {
            writeln!(f, "rules {}", self.rules.name())?;
        }
        for row in 0..SUITS {
            let labels: Vec<_> = self.row(row).iter().map(|&cell| self.label(cell)).collect();
            writeln!(f, "{}", labels.join(" "))?;
        }
        Ok(())
    }
}
