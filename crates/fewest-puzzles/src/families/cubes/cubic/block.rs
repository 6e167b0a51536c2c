//! A set of top colours for the eight cubes around the centre, as 3⁸ bits.
//!
//! The cubes are in slots 0 to 7, clockwise from the middle of the back row, so edges have even
//! slots and corners odd ones. Each top is a ternary digit of a bit's address: the edges' digits
//! pick one of 81 rows, the last corner's picks a lane in it, and the other corners' a bit in that.
//! Changing one digit of every member is then a matter of moving rows, lanes or groups of bits.

use std::ops::BitOrAssign;

use bytemuck::{Pod, Zeroable};

use super::cube::Colour;

pub(super) const SLOTS: usize = 8;
const ROWS: usize = 81;
const POWERS: [usize; 4] = [1, 3, 9, 27];
const ALL_27_BITS: u32 = (1 << 27) - 1;

/// Three lanes, and an idle fourth that makes a row one vector register.
type Row = wide::u32x4;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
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
    /// From 0 to 3.
    pub corner: u8,
    pub clockwise: bool,
    /// How far the top advances for the cube that ends in each of the three.
    pub corner_gain: Colour,
    pub out_gain: Colour,
    pub back_gain: Colour,
}

impl Block {
    pub const EMPTY: Self = Self([Row::ZERO; ROWS]);
    pub const FULL: Self =
        Self([Row::from_array([ALL_27_BITS, ALL_27_BITS, ALL_27_BITS, 0]); ROWS]);

    #[inline]
    pub fn contains(&self, at: Address) -> bool {
        self.0[at.row].as_array()[at.lane] >> at.bit & 1 == 1
    }

    pub fn insert(&mut self, at: Address) {
        self.0[at.row].as_mut_array()[at.lane] |= 1 << at.bit;
    }

    pub fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(row, &other)| *row &= !other);
    }

    /// Adds the members of `other`, with the tops of one edge and the corner after it advanced.
    pub fn add_advanced(
        &mut self,
        other: &Self,
        edge: usize,
        edge_gain: Colour,
        corner_gain: Colour,
    ) {
        match edge {
            0 => self.add_advanced_at::<0>(other, edge_gain, corner_gain),
            1 => self.add_advanced_at::<1>(other, edge_gain, corner_gain),
            2 => self.add_advanced_at::<2>(other, edge_gain, corner_gain),
            _ => self.add_advanced_at::<3>(other, edge_gain, corner_gain),
        }
    }

    /// Becomes the union of four blocks, and adds that to `tally`.
    pub fn unite(&mut self, [a, b, c, d]: [&Self; 4], tally: &mut Self) {
        for at in 0..ROWS {
            self.0[at] = a.0[at] | b.0[at] | c.0[at] | d.0[at];
            tally.0[at] |= self.0[at];
        }
    }

    /// Becomes the union of `plain` and of `twisted` as `twist` leaves it, and adds that to `tally`.
    pub fn gather(&mut self, plain: [&Self; 2], twisted: &Self, twist: Twist, tally: &mut Self) {
        let gather = match (twist.corner, twist.clockwise) {
            (0, false) => Self::gather_at::<0, false>,
            (1, false) => Self::gather_at::<1, false>,
            (2, false) => Self::gather_at::<2, false>,
            (_, false) => Self::gather_at::<3, false>,
            (0, true) => Self::gather_at::<0, true>,
            (1, true) => Self::gather_at::<1, true>,
            (2, true) => Self::gather_at::<2, true>,
            (_, true) => Self::gather_at::<3, true>,
        };
        gather(self, plain, twisted, twist, tally);
    }

    fn add_advanced_at<const CORNER: usize>(
        &mut self,
        other: &Self,
        edge_gain: Colour,
        corner_gain: Colour,
    ) {
        let stride = POWERS[CORNER];
        let targets = self.0.chunks_exact_mut(3 * stride);
        for (targets, sources) in targets.zip(other.0.chunks_exact(3 * stride)) {
            for (digit, sources) in sources.chunks_exact(stride).enumerate() {
                let targets = &mut targets[advanced(digit, edge_gain) * stride..];
                for (target, &row) in targets.iter_mut().zip(sources) {
                    *target |= match corner_gain {
                        0 => row,
                        1 => rotated::<CORNER>(row, 1),
                        _ => rotated::<CORNER>(row, 2),
                    };
                }
            }
        }
    }

    fn gather_at<const CORNER: usize, const CLOCKWISE: bool>(
        &mut self,
        [first, second]: [&Self; 2],
        twisted: &Self,
        twist: Twist,
        tally: &mut Self,
    ) {
        let [before, after, far, farther] = [0, 1, 2, 3].map(|nth| POWERS[(CORNER + nth) % 4]);
        let (out, back) = if CLOCKWISE { (before, after) } else { (after, before) };
        let sources = [0, 1, 2].map(|digit| advanced(digit, 3 - twist.corner_gain) * back);
        let targets = [0, 1, 2].map(|digit| advanced(digit, twist.out_gain) * out);
        for leaving in 0..3 {
            let arriving = advanced(leaving, twist.back_gain);
            for high in 0..3 {
                for low in 0..3 {
                    let untouched = high * farther + low * far;
                    let rows = sources.map(|source| twisted.0[untouched + leaving * out + source]);
                    for (row, target) in transposed::<CORNER>(rows).into_iter().zip(targets) {
                        let at = untouched + arriving * back + target;
                        self.0[at] = row | first.0[at] | second.0[at];
                        tally.0[at] |= self.0[at];
                    }
                }
            }
        }
    }
}

impl BitOrAssign<&Self> for Block {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(row, &other)| *row |= other);
    }
}

#[inline]
fn advanced(digit: usize, gain: Colour) -> usize {
    (digit + usize::from(gain)) % 3
}

/// The bits of a lane in which the digit of a corner, other than the last, is `digit`.
#[inline]
fn bits_where(corner: usize, digit: u32) -> Row {
    let stride = POWERS[corner] as u32;
    // Runs of `stride` ones, with twice as many zeros between them.
    Row::splat((ALL_27_BITS / ((1 << (3 * stride)) - 1) * ((1 << stride) - 1)) << (digit * stride))
}

/// Advances the digit of `CORNER` by 1 or 2.
#[inline]
fn rotated<const CORNER: usize>(row: Row, gain: u32) -> Row {
    if CORNER == 3 {
        let [a, b, c, idle] = row.to_array();
        return Row::from_array(if gain == 1 { [c, a, b, idle] } else { [b, c, a, idle] });
    }
    let stride = POWERS[CORNER] as u32;
    let wrapping = row & (bits_where(CORNER, 2) | bits_where(CORNER, 3 - gain));
    (row ^ wrapping) << (gain * stride) | wrapping >> ((3 - gain) * stride)
}

/// Exchanges the digit of `CORNER` with the choice among three rows.
#[inline]
fn transposed<const CORNER: usize>([a, b, c]: [Row; 3]) -> [Row; 3] {
    if CORNER == 3 {
        let [a, b, c, _] = Row::transpose([a, b, c, Row::ZERO]);
        return [a, b, c];
    }
    let stride = POWERS[CORNER] as u32;
    let [is_0, is_1, is_2] = [0, 1, 2].map(|digit| bits_where(CORNER, digit));
    [
        a & is_0 | (b << stride) & is_1 | (c << (2 * stride)) & is_2,
        (a >> stride) & is_0 | b & is_1 | (c << stride) & is_2,
        (a >> (2 * stride)) & is_0 | (b >> stride) & is_1 | c & is_2,
    ]
}
