//! The state of a search, which is the set of placements that are taken.
//!
//! A state does not say which piece takes which placement, so states that differ only by swapping
//! pieces of one kind are equal.

use std::marker::PhantomData;

use fewest::census::Key;

use super::cell_set::CellSet;

/// The number of a kind of piece at an anchor, among a board's
/// [`Placements`](super::placements::Placements).
pub(super) type Placement = u16;

/// A set of placements, which is its own key. Small boards use a bit mask, and others a
/// [`SortedList`].
pub(super) trait Arrangement: Key + 'static {
    /// A set that is wide enough for the cells of the board.
    type CellSet: CellSet;

    fn of(placements: impl IntoIterator<Item = Placement>) -> Self;

    /// The placements, in rising order.
    fn placements(self) -> impl Iterator<Item = Placement>;

    /// The placements that pass `test`. It does not branch on the result, which a processor could
    /// not predict.
    fn select(self, test: impl Fn(Placement) -> bool) -> impl Iterator<Item = Placement>;

    /// The arrangement after the piece at `from` has moved to `to`.
    fn replace(self, from: Placement, to: Placement) -> Self;

    /// Whether every placement of `part` is in this arrangement.
    fn includes(self, part: Self) -> bool;
}

/// Makes an integer an arrangement with a bit for each placement, for a board of up to 64 cells.
macro_rules! arrangement_as_bits {
    ($word:ty) => {
        impl Arrangement for $word {
            type CellSet = u64;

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

/// A sorted list of up to `N` placements, padded with `Placement::MAX`, for any board whose cells
/// fit in `C`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SortedList<const N: usize, C>([Placement; N], PhantomData<C>);

impl<const N: usize, C: CellSet> Key for SortedList<N, C> {
    const BYTES: usize = <[Placement; N]>::BYTES;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self(Key::read(bytes), PhantomData)
    }
}

impl<const N: usize, C: CellSet> Arrangement for SortedList<N, C> {
    type CellSet = C;

    fn of(placements: impl IntoIterator<Item = Placement>) -> Self {
        let mut list = [Placement::MAX; N];
        for (slot, placement) in list.iter_mut().zip(placements) {
            *slot = placement;
        }
        list.sort_unstable();
        Self(list, PhantomData)
    }

    #[inline]
    fn placements(self) -> impl Iterator<Item = Placement> {
        self.0.into_iter().take_while(|&placement| placement != Placement::MAX)
    }

    #[inline]
    fn select(self, test: impl Fn(Placement) -> bool) -> impl Iterator<Item = Placement> {
        let mut chosen = [0; N];
        let mut count = 0;
        for placement in self.placements() {
            chosen[count % N] = placement;
            count += usize::from(test(placement));
        }
        chosen.into_iter().take(count)
    }

    /// Removes and inserts without branches, so that the compiler can vectorise both.
    #[inline(never)]
    fn replace(self, from: Placement, to: Placement) -> Self {
        let list = self.0;
        let after = |at: usize| list.get(at + 1).copied().unwrap_or(Placement::MAX);
        let without: [_; N] =
            std::array::from_fn(|at| if list[at] < from { list[at] } else { after(at) });
        let before = |at: usize| if at == 0 { 0 } else { without[at - 1] };
        Self(std::array::from_fn(|at| without[at].min(before(at).max(to))), PhantomData)
    }

    #[inline]
    fn includes(self, part: Self) -> bool {
        part.placements().all(|placement| self.0.contains(&placement))
    }
}
