//! Sets of cells as bit masks, in three widths.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor};

/// A set with a bit for each cell that is not a wall. The default is the empty set.
pub(super) trait CellSet:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn single(cell: usize) -> Self;

    #[inline]
    fn overlaps(self, other: Self) -> bool {
        self & other != Self::default()
    }
}

impl CellSet for u64 {
    fn single(cell: usize) -> Self {
        1 << cell
    }
}

impl CellSet for u128 {
    fn single(cell: usize) -> Self {
        1 << cell
    }
}

/// A set of up to 256 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct WideCellSet([u128; 2]);

impl CellSet for WideCellSet {
    fn single(cell: usize) -> Self {
        let mut halves = [0; 2];
        halves[cell / 128] = 1 << (cell % 128);
        Self(halves)
    }
}

/// Implements an operator for [`WideCellSet`] by applying it to each half.
macro_rules! bitwise_operator {
    ($trait:ident, $method:ident) => {
        impl $trait for WideCellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([0, 1].map(|half| self.0[half].$method(other.0[half])))
            }
        }
    };
}

bitwise_operator!(BitAnd, bitand);
bitwise_operator!(BitOr, bitor);
bitwise_operator!(BitXor, bitxor);
