//! A set of combinations of top colours for the eight cubes around the centre, as 3⁸ bits.
//!
//! The cubes are in *slots* 0 to 7, clockwise from the middle of the back row, so edges have even
//! slots and corners odd ones. Each top colour is a ternary digit of a bit's address. The digits of
//! the edges pick one of 81 rows, that of the last corner picks a vector lane in the row, and those
//! of the other corners pick a bit in the lane. Changing one digit of every member then only moves
//! rows, lanes or groups of bits.

use std::ops::BitOrAssign;

use bytemuck::{Pod, Zeroable};

use super::cube::Colour;

pub(super) const SLOTS: usize = 8;
const ROWS: usize = 81;
const POWERS: [usize; 4] = [1, 3, 9, 27];
const ALL_27_BITS: u32 = (1 << 27) - 1;

/// One row of a set: three lanes, and an unused fourth that makes it a whole vector register.
type Lanes = wide::u32x4;

/// A set of combinations of top colours, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct TopSet([Lanes; ROWS]);

/// The place of one member in a [`TopSet`].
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

/// The effect on the top colours when the hole goes from the centre out to an edge, round a corner,
/// and back from the next edge. Three cubes change places: the corner's goes to the edge where the
/// hole went out, that edge's goes to the edge where it came back, and that one's goes to the
/// corner. Each top colour advances by a fixed *gain*, modulo 3.
#[derive(Clone, Copy)]
pub(super) struct CornerCycle {
    /// Which corner, from 0 to 3.
    pub corner: u8,
    pub clockwise: bool,
    /// The gain of the cube that ends in the corner.
    pub corner_gain: Colour,
    /// The gain of the cube that ends where the hole went out.
    pub out_gain: Colour,
    /// The gain of the cube that ends where the hole came back.
    pub back_gain: Colour,
}

impl TopSet {
    pub const EMPTY: Self = Self([Lanes::ZERO; ROWS]);
    pub const FULL: Self =
        Self([Lanes::from_array([ALL_27_BITS, ALL_27_BITS, ALL_27_BITS, 0]); ROWS]);

    #[inline]
    pub fn contains(&self, at: Address) -> bool {
        self.0[at.row].as_array()[at.lane] >> at.bit & 1 == 1
    }

    pub fn insert(&mut self, at: Address) {
        self.0[at.row].as_mut_array()[at.lane] |= 1 << at.bit;
    }

    pub fn remove_all(&mut self, other: &Self) {
        for (row, &other) in self.0.iter_mut().zip(&other.0) {
            *row &= !other;
        }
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

    /// Sets `self` to the union of four sets, and adds that to `total`.
    pub fn unite(&mut self, [a, b, c, d]: [&Self; 4], total: &mut Self) {
        for at in 0..ROWS {
            self.0[at] = a.0[at] | b.0[at] | c.0[at] | d.0[at];
            total.0[at] |= self.0[at];
        }
    }

    /// Sets `self` to the union of the `plain` sets and the image of `cycled` under `cycle`, and
    /// adds that to `total`.
    pub fn gather(
        &mut self,
        plain: [&Self; 2],
        cycled: &Self,
        cycle: CornerCycle,
        total: &mut Self,
    ) {
        let gather = match (cycle.corner, cycle.clockwise) {
            (0, false) => Self::gather_at::<0, false>,
            (1, false) => Self::gather_at::<1, false>,
            (2, false) => Self::gather_at::<2, false>,
            (_, false) => Self::gather_at::<3, false>,
            (0, true) => Self::gather_at::<0, true>,
            (1, true) => Self::gather_at::<1, true>,
            (2, true) => Self::gather_at::<2, true>,
            (_, true) => Self::gather_at::<3, true>,
        };
        gather(self, plain, cycled, cycle, total);
    }

    /// [`Self::add_advanced`] with the corner as a constant, so that its strides and masks are
    /// constants too.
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

    /// [`Self::gather`] with the corner and the direction as constants.
    fn gather_at<const CORNER: usize, const CLOCKWISE: bool>(
        &mut self,
        [first, second]: [&Self; 2],
        cycled: &Self,
        cycle: CornerCycle,
        total: &mut Self,
    ) {
        let [before, after, far, farther] = [0, 1, 2, 3].map(|nth| POWERS[(CORNER + nth) % 4]);
        let (out, back) = if CLOCKWISE { (before, after) } else { (after, before) };
        let sources = [0, 1, 2].map(|digit| advanced(digit, 3 - cycle.corner_gain) * back);
        let targets = [0, 1, 2].map(|digit| advanced(digit, cycle.out_gain) * out);
        for leaving in 0..3 {
            let arriving = advanced(leaving, cycle.back_gain);
            for high in 0..3 {
                for low in 0..3 {
                    let untouched = high * farther + low * far;
                    let rows = sources.map(|source| cycled.0[untouched + leaving * out + source]);
                    for (row, target) in transposed::<CORNER>(rows).into_iter().zip(targets) {
                        let at = untouched + arriving * back + target;
                        self.0[at] = row | first.0[at] | second.0[at];
                        total.0[at] |= self.0[at];
                    }
                }
            }
        }
    }
}

impl BitOrAssign<&Self> for TopSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        for (row, &other) in self.0.iter_mut().zip(&other.0) {
            *row |= other;
        }
    }
}

#[inline]
fn advanced(digit: usize, gain: Colour) -> usize {
    (digit + usize::from(gain)) % 3
}

/// The bits of a lane in which the digit of a corner, other than the last, is `digit`.
#[inline]
fn bits_where(corner: usize, digit: u32) -> Lanes {
    let stride = POWERS[corner] as u32;
    // Runs of `stride` ones, with twice as many zeros between them.
    Lanes::splat(
        (ALL_27_BITS / ((1 << (3 * stride)) - 1) * ((1 << stride) - 1)) << (digit * stride),
    )
}

/// Advances the digit of `CORNER` by 1 or 2.
#[inline]
fn rotated<const CORNER: usize>(row: Lanes, gain: u32) -> Lanes {
    if CORNER == 3 {
        let [a, b, c, unused] = row.to_array();
        return Lanes::from_array(if gain == 1 { [c, a, b, unused] } else { [b, c, a, unused] });
    }
    let stride = POWERS[CORNER] as u32;
    let wrapping = row & (bits_where(CORNER, 2) | bits_where(CORNER, 3 - gain));
    (row ^ wrapping) << (gain * stride) | wrapping >> ((3 - gain) * stride)
}

/// Exchanges the digit of `CORNER` with the digit that picks one of these three rows.
#[inline]
fn transposed<const CORNER: usize>([a, b, c]: [Lanes; 3]) -> [Lanes; 3] {
    if CORNER == 3 {
        let [a, b, c, _] = Lanes::transpose([a, b, c, Lanes::ZERO]);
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
