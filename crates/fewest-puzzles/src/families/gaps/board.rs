//! A position spelled out, cell by cell.
//!
//! `N` is the number of cells, and of cards, counting the padding that makes a row 8 or 16 wide.
//! Cards and cells are numbered alike, by row and then column, so a card's home is its own number.
//! Aces are always there, and a short pack is the full one with its lowest ranks already sorted.

use super::SUITS;

/// The size for packs of up to 7 ranks.
pub(crate) const SMALL: usize = 32;
/// The size for packs of up to 13.
pub(crate) const LARGE: usize = 64;
/// What [`Board::card_at`] holds for a gap, and for padding.
pub(super) const GAP: u8 = 0x80;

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

impl<const N: usize> Board<N> {
    pub const WIDTH: usize = N / SUITS;
    pub const RANKS: usize = if N == SMALL { 7 } else { 13 };
    /// A bit for the first cell of each row.
    pub const ACES: u64 = 1 | 1 << Self::WIDTH | 1 << (2 * Self::WIDTH) | 1 << (3 * Self::WIDTH);
    /// A bit for each cell that is not padding.
    pub const CELLS: u64 = Self::ACES * ((1 << (Self::RANKS + 1)) - 1);

    /// There are always four, and never in the aces' column.
    #[inline]
    pub fn gap_cells(&self) -> [u8; SUITS] {
        let mut gaps = self.gaps;
        std::array::from_fn(|_| {
            let gap = gaps.trailing_zeros() as u8;
            gaps &= gaps - 1;
            gap
        })
    }

    /// The move into `gap`, and whether there is one: nothing follows a top card or another gap,
    /// and `openings` are left to the caller.
    #[inline]
    pub fn move_into(&self, gap: u8, openings: u64) -> (Move, bool) {
        let left = self.card_at[usize::from(gap - 1) % N];
        let has_successor = (left != GAP) & (usize::from(left) % Self::WIDTH != Self::RANKS - 1);
        let is_legal = u64::from(has_successor) & !(openings >> gap) == 1;
        (Move { card: (left + 1) % N as u8, gap }, is_legal)
    }
}
