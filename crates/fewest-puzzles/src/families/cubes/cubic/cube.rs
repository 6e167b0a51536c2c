//! The contest's cube. Its six orientation classes are numbered so that the top colour and the
//! parity can be read from the bits of a state.

use super::{CELLS, COLOURS};
use crate::families::cubes::faces::Faces;
use crate::families::cubes::tray::State;

/// One of a cube's three colours, as 0, 1 or 2.
pub(crate) type Colour = u8;

/// One of six orientations: the top colour, and whether the front and side colours follow it in
/// their usual cyclic order (even) or against it (odd).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cube(u8);

impl Cube {
    const BITS: usize = 3;

    pub const fn new(top: Colour, odd: bool) -> Self {
        Self(top * 2 + odd as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self)
    }

    pub const fn top(self) -> Colour {
        self.0 / 2
    }

    pub const fn is_odd(self) -> bool {
        self.0 % 2 == 1
    }

    pub const fn front(self) -> Colour {
        (self.top() + 1 + self.is_odd() as u8) % 3
    }

    pub const fn side(self) -> Colour {
        3 - self.top() - self.front()
    }

    pub fn faces(self) -> Faces {
        let colours = [self.top(), self.front(), self.side()];
        Faces(std::array::from_fn(|face| COLOURS[usize::from(colours[face % 3])].into()))
    }
}

impl State {
    #[inline]
    pub(super) fn cube(self, cell: usize) -> Cube {
        Cube((self.0[0] >> (cell * Cube::BITS)) as u8 & 0b111)
    }

    #[inline]
    pub(super) fn with_cube(self, cell: usize, cube: Cube) -> Self {
        Self([self.0[0] ^ u64::from(self.cube(cell).0 ^ cube.0) << (cell * Cube::BITS)])
    }

    /// A number that no move changes: how many cubes have a parity that differs from the colour of
    /// their cell, with the tray coloured as a checkerboard. A roll swaps two of a cube's colours,
    /// which flips its parity, and takes it to a cell of the other colour.
    #[inline]
    pub(super) fn invariant(self) -> u32 {
        const PARITIES: u64 = ((1 << (CELLS * Cube::BITS)) - 1) / 0b111;
        const DARK: u64 = 0o010_101_010;
        ((self.0[0] ^ DARK) & (PARITIES ^ 1 << (self.hole() * Cube::BITS))).count_ones()
    }
}
