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

/// A set of up to 384 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct WideCellSet([u128; 3]);

impl CellSet for WideCellSet {
    fn single(cell: usize) -> Self {
        let mut words = [0; 3];
        words[cell / 128] = 1 << (cell % 128);
        Self(words)
    }
}

/// Implements an operator for [`WideCellSet`] by applying it to each word.
macro_rules! bitwise_operator {
    ($trait:ident, $method:ident) => {
        impl $trait for WideCellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([0, 1, 2].map(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

bitwise_operator!(BitAnd, bitand);
bitwise_operator!(BitOr, bitor);
bitwise_operator!(BitXor, bitxor);
