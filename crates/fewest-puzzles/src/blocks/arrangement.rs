//! A state: the set of placements that are taken. It does not say by which piece, so pieces of one
//! kind are interchangeable at no cost.

use std::ops::{BitAnd, BitOr, BitXor};

use fewest::census::Key;

pub(super) type Placement = u16;

/// A bit for each cell that is not a wall.
pub(super) trait Cells:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn narrow(cells: u128) -> Self;
}

impl Cells for u64 {
    fn narrow(cells: u128) -> Self {
        cells as Self
    }
}

impl Cells for u128 {
    fn narrow(cells: u128) -> Self {
        cells
    }
}

pub(super) trait Arrangement: Key + 'static {
    type Cells: Cells;

    fn of(placements: impl IntoIterator<Item = Placement>) -> Self;

    /// In rising order.
    fn placements(self) -> impl Iterator<Item = Placement>;

    /// The placements that pass `test`, which a processor could only guess, so no branch is on it.
    fn select(self, test: impl Fn(Placement) -> bool) -> impl Iterator<Item = Placement>;

    fn replace(self, from: Placement, to: Placement) -> Self;

    /// Whether every placement of `part` is in this.
    fn includes(self, part: Self) -> bool;
}

/// A bit for each placement, on a board of up to 64 cells.
macro_rules! arrangement_as_bits {
    ($word:ty) => {
        impl Arrangement for $word {
            type Cells = u64;

            #[inline]
            fn of(placements: impl IntoIterator<Item = Placement>) -> Self {
                placements.into_iter().fold(0, |bits, placement| bits | 1 << placement)
            }

            #[inline]
            fn placements(mut self) -> impl Iterator<Item = Placement> {
                std::iter::from_fn(move || {
                    let lowest = (self != 0).then(|| self.trailing_zeros() as Placement);
                    self &= self.wrapping_sub(1);
                    lowest
                })
            }

            #[inline]
            fn select(self, test: impl Fn(Placement) -> bool) -> impl Iterator<Item = Placement> {
                self.placements().fold(0, |bits, at| bits | Self::from(test(at)) << at).placements()
            }

            #[inline]
            fn replace(self, from: Placement, to: Placement) -> Self {
                self ^ 1 << from ^ 1 << to
            }

            #[inline]
            fn includes(self, part: Self) -> bool {
                self & part == part
            }
        }
    };
}

arrangement_as_bits!(u64);
arrangement_as_bits!(u128);

/// A sorted list of up to `N` placements, for any board.
impl<const N: usize> Arrangement for [Placement; N] {
    type Cells = u128;

    fn of(placements: impl IntoIterator<Item = Placement>) -> Self {
        let mut list = [Placement::MAX; N];
        list.iter_mut().zip(placements).for_each(|(slot, placement)| *slot = placement);
        list.sort_unstable();
        list
    }

    #[inline]
    fn placements(self) -> impl Iterator<Item = Placement> {
        self.into_iter().take_while(|&placement| placement != Placement::MAX)
    }

    #[inline]
    fn select(self, test: impl Fn(Placement) -> bool) -> impl Iterator<Item = Placement> {
        let slots = self.placements().enumerate().map(|(slot, at)| u64::from(test(at)) << slot);
        slots.sum::<u64>().placements().map(move |slot| self[usize::from(slot) % N])
    }

    /// It selects and never branches, so the compiler can do many slots at once.
    #[inline(never)]
    fn replace(self, from: Placement, to: Placement) -> Self {
        let after = |at: usize| self.get(at + 1).copied().unwrap_or(Placement::MAX);
        let without: Self =
            std::array::from_fn(|at| if self[at] < from { self[at] } else { after(at) });
        let before = |at: usize| if at == 0 { 0 } else { without[at - 1] };
        std::array::from_fn(|at| without[at].min(before(at).max(to)))
    }

    #[inline]
    fn includes(self, part: Self) -> bool {
        part.placements().all(|placement| self.contains(&placement))
    }
}
