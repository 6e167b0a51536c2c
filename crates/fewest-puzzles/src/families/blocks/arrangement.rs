//! A state: the set of placements that are taken. It does not say by which piece, so pieces of one
//! kind are interchangeable at no cost.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

use fewest::census::Key;

pub(super) type Placement = u16;

/// A bit for each cell that is not a wall.
pub(super) trait Cells:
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

impl Cells for u64 {
    fn single(cell: usize) -> Self {
        1 << cell
    }
}

impl Cells for u128 {
    fn single(cell: usize) -> Self {
        1 << cell
    }
}

/// A bit for each of up to 256 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits256([u128; 2]);

impl Cells for Bits256 {
    fn single(cell: usize) -> Self {
        let mut halves = [0; 2];
        halves[cell / 128] = 1 << (cell % 128);
        Self(halves)
    }
}

macro_rules! bitwise_operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Bits256 {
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

/// A sorted list of up to `N` placements, for any board whose cells fit in `C`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct List<const N: usize, C>([Placement; N], PhantomData<C>);

impl<const N: usize, C: Cells> Key for List<N, C> {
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

impl<const N: usize, C: Cells> Arrangement for List<N, C> {
    type Cells = C;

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

    /// It selects and never branches, so the compiler can do many slots at once.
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
