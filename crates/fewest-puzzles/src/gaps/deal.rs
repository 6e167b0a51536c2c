//! A deal as a puzzle for the engine, with positions packed relative to it.
//!
//! A card only ever moves to the cell behind its predecessor. So it is always on a *line*, a run of
//! cells for rising ranks, that passes through the place where it or a lower card of its suit was
//! dealt. A position names each card's line in four bits, and a move copies the predecessor's.
//!
//! `N` is the number of cells, and of cards, counting the padding that makes a row 8 or 16 wide.
//! Cards and cells are numbered alike, by row and then column, so a card's home is its own number.
//! A short pack is played as the full one for `N` with its lowest ranks already sorted.

use fewest::{Packed, Puzzle, Reversible};

use super::SUITS;
use super::card::Card;
use super::layout::Layout;

/// The size for packs of up to 7 ranks.
pub(crate) const SMALL: usize = 32;
/// What [`Board::card_at`] holds for a gap.
pub(super) const GAP: u8 = 0x80;

/// A word for each suit: the lines of its cards from the two up, then a flag for each of them that
/// is asleep (see [`Pruned`](super::pruned::Pruned)). Line 0 leads home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize>(pub(super) [u64; SUITS]);

/// A position spelled out.
pub(super) struct Board<const N: usize> {
    pub cell_of: [u8; N],
    pub card_at: [u8; N],
    /// A bit for each cell that is a gap.
    pub gaps: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub card: u8,
    pub gap: u8,
}

#[derive(Clone)]
pub(crate) struct Deal<const N: usize> {
    /// For each suit and line, the cell that the ace would have, which may be off the board.
    pub(super) origins: [[u8; 16]; SUITS],
    /// For each card, how many of its suit's lines it can be on.
    line_counts: [u8; N],
    /// The suit that each row collects.
    suits: [u8; SUITS],
    /// The ranks by which the pack falls short of the full one.
    padding: usize,
    start: Position<N>,
}

impl<const N: usize> Position<N> {
    pub const WON: Self = Self([0; SUITS]);
    const WIDTH: usize = Board::<N>::WIDTH;
    const LINE_BITS: usize = 4 * (Board::<N>::RANKS - 1);

    #[inline]
    fn line(self, card: usize) -> usize {
        let rank = card % Self::WIDTH;
        // Shifting up first gives the ace line 0.
        (self.0[card / Self::WIDTH % SUITS] << 4 >> (4 * rank)) as usize & 0xf
    }

    #[inline]
    fn with_line(self, card: usize, line: usize) -> Self {
        self.changing(card, |word, rank| {
            word & !(0xf << (4 * (rank - 1))) | (line as u64) << (4 * (rank - 1))
        })
    }

    /// The cards that are not at home, each of which has to move.
    #[inline]
    pub(super) fn cards_astray(self) -> u32 {
        const BYTES: u64 = u64::MAX / 255;
        let ones = (BYTES * 0x11) & ((1 << Self::LINE_BITS) - 1);
        let by_rank: u64 =
            self.0.iter().map(|lines| lines | lines >> 2).map(|it| (it | it >> 1) & ones).sum();
        (((by_rank + (by_rank >> 4)) & (BYTES * 0xf)).wrapping_mul(BYTES) >> 56) as u32
    }

    /// A bit for each card that is asleep.
    #[inline]
    pub(super) fn asleep(self) -> u64 {
        (0..SUITS).map(|row| self.0[row] >> Self::LINE_BITS << (row * Self::WIDTH)).sum()
    }

    /// The position after `card` moves, which wakes its neighbours in the suit.
    #[inline]
    pub(super) fn after(self, card: u8) -> Self {
        self.changing(card.into(), |word, rank| {
            let line = 0xf << (4 * (rank - 1));
            let neighbours = 0b101 << (Self::LINE_BITS + rank - 1);
            word & !(line | neighbours) | word << 4 & line
        })
    }

    #[inline]
    pub(super) fn with_sleeping(self, card: u8) -> Self {
        self.changing(card.into(), |word, rank| word | 1 << (Self::LINE_BITS + rank))
    }

    /// Changes the word of `card`, given its rank. Selecting, not indexing, keeps all in registers.
    #[inline]
    fn changing(self, card: usize, change: impl FnOnce(u64, usize) -> u64) -> Self {
        let is_its = |row: usize| u64::from(row == card / Self::WIDTH).wrapping_neg();
        let old = (0..SUITS).fold(0, |word, row| word | self.0[row] & is_its(row));
        let difference = old ^ change(old, card % Self::WIDTH);
        Self(std::array::from_fn(|row| self.0[row] ^ difference & is_its(row)))
    }
}

impl<const N: usize> Board<N> {
    pub const WIDTH: usize = N / SUITS;
    pub const RANKS: usize = if N == SMALL { 7 } else { 13 };
    /// A bit for each cell that is not padding.
    const CELLS: u64 = {
        let row = (1 << (Self::RANKS + 1)) - 1;
        row | row << Self::WIDTH | row << (2 * Self::WIDTH) | row << (3 * Self::WIDTH)
    };

    /// There are always four, and never in the first column.
    #[inline]
    pub fn gap_cells(&self) -> [u8; SUITS] {
        let mut gaps = self.gaps;
        std::array::from_fn(|_| {
            let gap = gaps.trailing_zeros() as u8;
            gaps &= gaps - 1;
            gap
        })
    }

    /// The move into `gap`, and whether there is one: nothing follows a top card or another gap.
    #[inline]
    pub fn move_into(&self, gap: u8) -> (Move, bool) {
        let left = self.card_at[usize::from(gap - 1) % N];
        let is_legal = (left != GAP) & (usize::from(left) % Self::WIDTH != Self::RANKS - 1);
        (Move { card: (left + 1) % N as u8, gap }, is_legal)
    }
}

impl<const N: usize> Deal<N> {
    const WIDTH: usize = Board::<N>::WIDTH;
    const RANKS: usize = Board::<N>::RANKS;

    pub fn new(layout: &Layout) -> Self {
        let padding = Self::RANKS - layout.ranks;
        let suits = std::array::from_fn(|row| layout.row(row)[0].map_or(0, |ace| ace.suit));
        let mut row_of_suit = [0; SUITS];
        for (row, &suit) in suits.iter().enumerate() {
            row_of_suit[usize::from(suit)] = row;
        }
        let mut cell_of: [u8; N] = std::array::from_fn(|home| home as u8);
        for row in 0..SUITS {
            for (column, card) in layout.row(row).iter().enumerate() {
                let Some(Card { suit, rank }) = *card else { continue };
                let card = row_of_suit[usize::from(suit)] * Self::WIDTH + usize::from(rank - 1);
                cell_of[card + padding] = (row * Self::WIDTH + column + padding) as u8;
            }
        }
        let (origins, line_counts, start) = ([[0; 16]; SUITS], [0; N], Position::WON);
        let mut deal = Self { origins, line_counts, suits, padding, start };
        for row in 0..SUITS {
            deal.draw_lines(row, &cell_of);
        }
        deal
    }

    /// Numbers the lines of one suit. Cards that were dealt on one line share its number, so that
    /// each board has exactly one position.
    fn draw_lines(&mut self, row: usize, cell_of: &[u8; N]) {
        let (ace, origins) = (row * Self::WIDTH, &mut self.origins[row]);
        origins[0] = ace as u8;
        let mut count = 1;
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

    /// The card that this module numbers `card`.
    #[inline]
    pub(super) fn card(&self, card: u8) -> Card {
        let (row, rank) = (usize::from(card) / Self::WIDTH, usize::from(card) % Self::WIDTH);
        Card { suit: self.suits[row % SUITS], rank: (rank + 1 - self.padding) as u8 }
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
    type Move = Card;

    #[inline]
    fn moves(&self, &position: &Position<N>, mut visit: impl FnMut(Card, Position<N>)) {
        let board = self.board(position);
        for gap in board.gap_cells() {
            if let (Move { card, .. }, true) = board.move_into(gap) {
                visit(self.card(card), position.after(card));
            }
        }
    }
}

impl<const N: usize> Reversible for Deal<N> {
    /// A card behind its predecessor can have come from any gap on one of its lines. Other
    /// positions have no key, but neither can they be reached from the deal.
    fn predecessors(&self, &position: &Position<N>, mut visit: impl FnMut(Position<N>)) {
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
    fn pack(&self, Position([a, b, c, d]): &Position<SMALL>) -> u128 {
        u128::from(a | b << 32) | u128::from(c | d << 32) << 64
    }

    #[inline]
    fn unpack(&self, key: u128) -> Position<SMALL> {
        Position([0, 32, 64, 96].map(|shift| u64::from((key >> shift) as u32)))
    }
}
