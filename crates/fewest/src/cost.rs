//! The types that the cost of a move can have.

use std::fmt::{Debug, Display};

/// The cost of a move or of a path. It is implemented for every unsigned integer type.
///
/// A move may cost zero. No sum of costs ever wraps round: if the answer does not fit in the type,
/// the search gives up for [`Reason::Overflow`](crate::Reason::Overflow).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a move",
    label = "a cost must be an unsigned integer",
    note = "a number with no suffix is an `i32`, so write `1_u32` for `1`",
    note = "successors are pairs of a state and a cost, in that order"
)]
pub trait Cost: Copy + Ord + Debug + Display + Send + Sync + 'static + Arithmetic {
    /// The cost of the empty path.
    const ZERO: Self;
    /// The greatest cost. As a heuristic's estimate, it means that no goal can be reached.
    const MAX: Self;
}

/// The private half of [`Cost`], which also keeps other crates from implementing it.
#[doc(hidden)]
pub trait Arithmetic: Sized {
    /// The sum, or `None` if it overflows.
    fn plus(self, other: Self) -> Option<Self>;

    fn widen(self) -> u128;

    /// The cost that equals `wide`, or the greatest cost if none does.
    fn saturate(wide: u128) -> Self;
}

macro_rules! unsigned_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;
        }

        impl Arithmetic for $integer {
            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn widen(self) -> u128 {
                u128::try_from(self).unwrap_or(u128::MAX)
            }

            #[inline]
            fn saturate(wide: u128) -> Self {
                Self::try_from(wide).unwrap_or(Self::MAX)
            }
        }
    )*};
}

unsigned_costs!(u8, u16, u32, u64, u128, usize);
