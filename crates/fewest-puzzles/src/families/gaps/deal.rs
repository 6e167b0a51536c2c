//! A deal as a puzzle for the engine, with every legal move.

use fewest::{Packed, Puzzle, Reversible};

use super::SUITS;
use super::board::{Board, GAP, Move, SMALL};
use super::card::{Card, Step};
use super::layout::Layout;
use super::position::Position;

/// A move in a deal's own numbers: a card, and if it is a two, the line that it goes to.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub card: u8,
    pub line: u8,
}

#[derive(Clone)]
pub(crate) struct Deal<const N: usize> {
    /// For each suit and line, the cell that the ace would have, which may be off the board.
    pub(super) origins: [[u8; 16]; SUITS],
    /// For each card, how many of its suit's lines it can be on.
    line_counts: [u8; N],
    /// The suit whose cards have the numbers of each row.
    suits: [u8; SUITS],
    /// The ranks by which the pack falls short of the full one.
    padding: usize,
    /// The cells that any two may fill: the first column if twos roam, and otherwise none.
    pub(super) openings: u64,
    has_aces: bool,
    start: Position<N>,
}

impl<const N: usize> Deal<N> {
    const WIDTH: usize = Board::<N>::WIDTH;
    const RANKS: usize = Board::<N>::RANKS;

    /// The game in which each row collects its suit of `suits`, and takes no other two.
    pub fn fixed(layout: &Layout, suits: [u8; SUITS]) -> Self {
        Self::new(layout, suits, false)
    }

    /// The game in which any two may move to the first column of any row, at any time.
    pub fn roaming(layout: &Layout) -> Self {
        Self::new(layout, [0, 1, 2, 3], true)
    }

    fn new(layout: &Layout, suits: [u8; SUITS], twos_roam: bool) -> Self {
        let padding = Self::RANKS - layout.ranks;
        let mut row_of_suit = [0; SUITS];
        for (row, &suit) in suits.iter().enumerate() {
            row_of_suit[usize::from(suit)] = row;
        }
        let mut cell_of: [u8; N] = std::array::from_fn(|home| home as u8);
        for (row, cells) in layout.cells.iter().enumerate() {
            for (column, card) in cells[..=layout.ranks].iter().enumerate() {
                let Some(Card { suit, rank }) = *card else { continue };
                let card = row_of_suit[usize::from(suit)] * Self::WIDTH + usize::from(rank - 1);
                cell_of[card + padding] = (row * Self::WIDTH + column + padding) as u8;
            }
        }
        let mut deal = Self {
            origins: [[0; 16]; SUITS],
            line_counts: [0; N],
            suits,
            padding,
            openings: if twos_roam { Board::<N>::ACES << (padding + 1) } else { 0 },
            has_aces: layout.rules.has_aces(),
            start: Position::WON,
        };
        for row in 0..SUITS {
            deal.draw_lines(row, &cell_of);
        }
        deal
    }

    /// Numbers the lines of one suit. Cards that were dealt on one line share its number, so that
    /// each board has exactly one position.
    fn draw_lines(&mut self, row: usize, cell_of: &[u8; N]) {
        let mut count = usize::from(self.home_lines());
        let (ace, origins) = (row * Self::WIDTH, &mut self.origins[row]);
        for (line, origin) in origins[..count].iter_mut().enumerate() {
            *origin = ((row + line) % SUITS * Self::WIDTH) as u8;
        }
        for rank in 1..Self::RANKS {
            let origin = cell_of[ace + rank].wrapping_sub(rank as u8);
            let line = origins[..count].iter().position(|&known| known == origin).unwrap_or(count);
            origins[line] = origin;
            count = count.max(line + 1);
            self.line_counts[ace + rank] = count as u8;
            self.start = self.start.with_line(ace + rank, line);
        }
    }

    pub fn start(&self) -> Position<N> {
        self.start
    }

    /// The lines of each suit that start in the first column.
    #[inline]
    pub(super) fn home_lines(&self) -> u8 {
        if self.openings == 0 { 1 } else { SUITS as u8 }
    }

    /// The column that is the home of the twos.
    pub(super) fn first_column(&self) -> usize {
        self.padding + 1
    }

    /// The cards in each suit's run from its two, where that is in the first column.
    #[inline]
    pub fn sorted(&self, position: Position<N>) -> usize {
        let ranks = Self::RANKS - self.first_column();
        let run = |word: u64| {
            let lines = word >> (4 * self.padding);
            let strays = lines ^ ((lines & 0xf) * (u64::MAX / 0xf));
            let is_home = lines & 0xf < self.home_lines().into();
            usize::from(is_home) * ranks.min(strays.trailing_zeros() as usize / 4)
        };
        position.0.into_iter().map(run).sum()
    }

    /// The move as a player would give it.
    pub fn step(&self, Shift { card, line }: Shift) -> Step {
        let (row, rank) = (usize::from(card) / Self::WIDTH, usize::from(card) % Self::WIDTH);
        let card = Card { suit: self.suits[row], rank: (rank + 1 - self.padding) as u8 };
        Step {
            card,
            row: (card.rank == 2 && !self.has_aces).then_some((row as u8 + line) % SUITS as u8),
        }
    }

    /// The cards of `position`, on the table of `dealt`.
    pub fn layout(&self, position: Position<N>, dealt: &Layout) -> Layout {
        let (board, mut layout) = (self.board(position), dealt.clone());
        for (row, cells) in layout.cells.iter_mut().enumerate() {
            for (column, cell) in cells[..=dealt.ranks].iter_mut().enumerate().skip(1) {
                let card = board.card_at[row * Self::WIDTH + column + self.padding];
                *cell = (card != GAP).then(|| self.step(Shift { card, line: 0 }).card);
            }
        }
        layout
    }

    /// Whether `card` is a two that is in the first column.
    #[inline]
    pub fn is_two_at_home(&self, position: Position<N>, card: u8) -> bool {
        usize::from(card) % Self::WIDTH == self.first_column()
            && position.line(card.into()) < self.home_lines().into()
    }

    /// Visits the move of each two into each of `gaps`, which are in the first column.
    #[inline]
    pub(super) fn open(
        &self,
        position: Position<N>,
        gaps: u64,
        visit: &mut impl FnMut(Shift, Position<N>),
    ) {
        for row in
            (0..SUITS).filter(|row| gaps >> (row * Self::WIDTH + self.first_column()) & 1 == 1)
        {
            for suit in 0..SUITS {
                let card = (suit * Self::WIDTH + self.first_column()) as u8;
                let line = ((row + SUITS - suit) % SUITS) as u8;
                visit(Shift { card, line }, position.after_opening(card, line));
            }
        }
    }

    #[inline]
    pub(super) fn board(&self, position: Position<N>) -> Board<N> {
        let mut board = Board { cell_of: [0; N], card_at: [GAP; N], gaps: Board::<N>::CELLS };
        for (row, origins) in self.origins.iter().enumerate() {
            for rank in 0..Self::RANKS {
                let card = row * Self::WIDTH + rank;
                let cell = origins[position.line(card)].wrapping_add(rank as u8);
                board.cell_of[card] = cell;
                board.card_at[usize::from(cell) % N] = card as u8;
                board.gaps ^= 1 << (cell % 64);
            }
        }
        board
    }
}

impl<const N: usize> Puzzle for Deal<N> {
    type State = Position<N>;
    type Move = Shift;

    #[inline]
    fn moves(&self, &position: &Position<N>, mut visit: impl FnMut(Shift, Position<N>)) {
        let board = self.board(position);
        for gap in board.gap_cells() {
            if let (Move { card, .. }, true) = board.move_into(gap, self.openings) {
                visit(Shift { card, line: 0 }, position.after(card));
            }
        }
        self.open(position, board.gaps & self.openings, &mut visit);
    }
}

/// Only the contest searches backward, and its twos do not roam.
impl Reversible for Deal<SMALL> {
    /// A card behind its predecessor can have come from any gap on one of its lines. Other
    /// positions have no key, but neither can they be reached from the deal.
    fn predecessors(&self, &position: &Position<SMALL>, mut visit: impl FnMut(Position<SMALL>)) {
        debug_assert_eq!(self.openings, 0);
        let gaps = self.board(position).gap_cells();
        for (row, origins) in self.origins.iter().enumerate() {
            for rank in 1..Self::RANKS {
                let card = row * Self::WIDTH + rank;
                if position.line(card) != position.line(card - 1) {
                    continue;
                }
                for (line, origin) in origins[..self.line_counts[card].into()].iter().enumerate() {
                    if gaps.contains(&origin.wrapping_add(rank as u8)) {
                        visit(position.with_line(card, line));
                    }
                }
            }
        }
    }
}

impl Packed for Deal<SMALL> {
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
