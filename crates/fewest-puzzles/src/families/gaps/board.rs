//! An unpacked state: arrays that give the cell of each card and the card in each cell.
//!
//! `N` is the number of cells, counting the padding that makes a row 8 or 16 wide. Cells are
//! numbered by row and then column, and cards by suit and then rank in the same way. So the *home*
//! of a card, the cell that it has in a win, has the card's own number.
//!
//! Every board has aces in column 0, whatever the rules. A pack with fewer ranks is stored as a
//! full one whose lowest ranks are already at home.

use super::SUITS;

/// The `N` for packs of up to 7 ranks.
pub(crate) const SMALL: usize = 32;
/// The `N` for packs of up to 13 ranks.
pub(crate) const LARGE: usize = 64;
/// What [`Board::card_at`] holds for a gap, and for padding.
pub(super) const GAP: u8 = 0x80;

/// Where every card and every gap is.
pub(super) struct Board<const N: usize> {
    pub cell_of: [u8; N],
    pub card_at: [u8; N],
    /// A bit for each cell that is a gap.
    pub gaps: u64,
}

/// The move of a card into a gap, in the numbers of a [`Board`].
#[derive(Clone, Copy)]
pub(super) struct GapMove {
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

    /// The cells that are gaps. There are always four, and none is in the aces' column.
    #[inline]
    pub fn gap_cells(&self) -> [u8; SUITS] {
        let mut gaps = self.gaps;
        std::array::from_fn(|_| {
            let gap = gaps.trailing_zeros() as u8;
            gaps &= gaps - 1;
            gap
        })
    }

    /// The move into `gap`, and whether it is legal. It is not if the gap follows a card of the top
    /// rank or another gap, or if it is one of the `open_cells`, whose moves the caller generates.
    #[inline]
    pub fn move_into(&self, gap: u8, open_cells: u64) -> (GapMove, bool) {
        let left = self.card_at[usize::from(gap - 1) % N];
        let has_successor = (left != GAP) & (usize::from(left) % Self::WIDTH != Self::RANKS - 1);
        let is_legal = u64::from(has_successor) & !(open_cells >> gap) == 1;
        (GapMove { card: (left + 1) % N as u8, gap }, is_legal)
    }
}
