//! A set of top colours for the eight cubes around the centre, as 3⁸ bits.
//!
//! The cubes are in slots 0 to 7, clockwise from the middle of the back row, so edges have even
//! slots and corners odd ones. Each top is a ternary digit of a bit's address: the edges' digits
//! pick one of 81 rows, the last corner's picks a lane in it, and the other corners' a bit in that.
//! Changing one digit of every member is then a matter of moving rows, lanes or groups of bits.

use std::ops::BitOrAssign;

use crate::cubes::cube::Colour;

pub(super) const SLOTS: usize = 8;
const ROWS: usize = 81;
const POWERS: [usize; 4] = [1, 3, 9, 27];
const ALL_27_BITS: u32 = (1 << 27) - 1;

/// Three lanes, and an idle fourth that makes a row one vector register.
type Row = [u32; 4];

#[derive(Clone, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Block([Row; ROWS]);

/// The place of one member in a [`Block`].
#[derive(Clone, Copy)]
pub(super) struct Address {
    row: usize,
    lane: usize,
    bit: usize,
}

impl Address {
    #[inline]
    pub fn of(tops: [Colour; SLOTS]) -> Self {
        let number = |first: usize, digits: usize| {
            (0..digits).map(|nth| usize::from(tops[first + 2 * nth]) * POWERS[nth]).sum()
        };
        Self { row: number(0, 4), lane: number(7, 1), bit: number(1, 3) }
    }
}

/// What the hole does to the tops by going from the centre round a corner and back: the corner's
/// cube ends where the hole went out, the cube from there ends where it came in, and the cube from
/// there ends in the corner. Each top advances by a fixed number of colours.
#[derive(Clone, Copy)]
pub(super) struct Twist {
    pub corner: u8,
    /// The edges, from 0 to 3, by which the hole goes out and comes in.
    pub out: u8,
    pub back: u8,
    /// How far the top advances for the cube that ends in each of the three.
    pub corner_gain: Colour,
    pub out_gain: Colour,
    pub back_gain: Colour,
}

impl Block {
    pub const EMPTY: Self = Self([[0; 4]; ROWS]);
    pub const FULL: Self = Self([[ALL_27_BITS, ALL_27_BITS, ALL_27_BITS, 0]; ROWS]);

    #[inline]
    pub fn contains(&self, at: Address) -> bool {
        self.0[at.row][at.lane] >> at.bit & 1 == 1
    }

    pub fn insert(&mut self, at: Address) {
        self.0[at.row][at.lane] |= 1 << at.bit;
    }

    #[inline]
    pub fn remove_all(&mut self, other: &Self) {
        for (lane, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *lane &= !other;
        }
    }

    /// Adds the members of `other`, with the tops of one edge and the corner after it advanced.
    #[inline]
    pub fn add_advanced(
        &mut self,
        other: &Self,
        edge: usize,
        edge_gain: Colour,
        corner_gain: Colour,
    ) {
        let gains = (usize::from(edge_gain), usize::from(corner_gain));
        match edge {
            0 => self.add_advanced_at::<0>(other, gains),
            1 => self.add_advanced_at::<1>(other, gains),
            2 => self.add_advanced_at::<2>(other, gains),
            _ => self.add_advanced_at::<3>(other, gains),
        }
    }

    /// Adds the members of `other` as `twist` leaves them.
    #[inline]
    pub fn add_twisted(&mut self, other: &Self, twist: Twist) {
        match twist.corner {
            0 => self.add_twisted_at::<0>(other, twist),
            1 => self.add_twisted_at::<1>(other, twist),
            2 => self.add_twisted_at::<2>(other, twist),
            _ => self.add_twisted_at::<3>(other, twist),
        }
    }

    #[inline]
    fn add_advanced_at<const CORNER: usize>(&mut self, other: &Self, gains: (usize, usize)) {
        let stride = POWERS[CORNER];
        for (at, &row) in other.0.iter().enumerate() {
            let digit = at / stride % 3;
            let target = &mut self.0[at - digit * stride + (digit + gains.0) % 3 * stride];
            for from in 0..3 {
                add(target, moved::<CORNER>(row, from, (from + gains.1) % 3));
            }
        }
    }

    /// Exchanging the corner's digit with an edge's is a 3×3 transposition among three rows.
    #[inline]
    fn add_twisted_at<const CORNER: usize>(&mut self, other: &Self, twist: Twist) {
        let (out, back) = (POWERS[usize::from(twist.out)], POWERS[usize::from(twist.back)]);
        let advanced = |gain: Colour| [0, 1, 2].map(|digit| (digit + usize::from(gain)) % 3);
        let sources = advanced(3 - twist.corner_gain).map(|digit| digit * back);
        let targets = advanced(twist.out_gain).map(|digit| digit * out);
        let (far, farther) = (POWERS[(CORNER + 2) % 4], POWERS[(CORNER + 3) % 4]);
        for (leaving, arriving) in advanced(twist.back_gain).into_iter().enumerate() {
            for untouched in (0..9).map(|digits| digits % 3 * far + digits / 3 * farther) {
                let rows = sources.map(|source| other.0[untouched + leaving * out + source]);
                for (from, target) in targets.into_iter().enumerate() {
                    let target = &mut self.0[untouched + arriving * back + target];
                    for (to, row) in rows.into_iter().enumerate() {
                        add(target, moved::<CORNER>(row, from, to));
                    }
                }
            }
        }
    }
}

impl BitOrAssign<&Self> for Block {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        for (lane, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *lane |= other;
        }
    }
}

#[inline]
fn add(row: &mut Row, other: Row) {
    *row = std::array::from_fn(|lane| row[lane] | other[lane]);
}

/// The members of `row` whose digit for `CORNER` is `from`, with that digit changed to `to`.
#[inline]
fn moved<const CORNER: usize>(row: Row, from: usize, to: usize) -> Row {
    if CORNER == 3 {
        return std::array::from_fn(|lane| if lane == to { row[from] } else { 0 });
    }
    let stride = POWERS[CORNER];
    // The bits whose digit is 0: runs of `stride` ones, with twice as many zeros between them.
    let zeros = ALL_27_BITS / ((1 << (3 * stride)) - 1) * ((1 << stride) - 1);
    row.map(|lane| (lane >> (from * stride) & zeros) << (to * stride))
}
