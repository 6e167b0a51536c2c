//! A position, relative to its deal.
//!
//! A card only ever moves to the cell behind its predecessor. So it is always on a *line*, a run of
//! cells for rising ranks, that passes through the place where it or a lower card of its suit was
//! dealt, or through the first column. A position names each card's line in four bits, and a move
//! copies the predecessor's.

use std::hash::{Hash, Hasher};

use super::SUITS;
use super::board::{Board, LARGE, SMALL};

const NIBBLES: u64 = u64::MAX / 0xf;

/// A word for each suit: the lines of its cards from the two up, then a flag for each of them that
/// is asleep (see [`Pruned`](super::pruned::Pruned)). Line 0 leads home; where twos may roam, so do lines 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize>(pub(super) [u64; SUITS]);

impl<const N: usize> Position<N> {
    pub const WON: Self = Self([0; SUITS]);
    const WIDTH: usize = Board::<N>::WIDTH;
    const LINE_BITS: usize = 4 * (Board::<N>::RANKS - 1);

    #[inline]
    pub(super) fn line(self, card: usize) -> usize {
        let rank = card % Self::WIDTH;
        // Shifting up first gives the ace line 0.
        (self.0[card / Self::WIDTH % SUITS] << 4 >> (4 * rank)) as usize & 0xf
    }

    #[inline]
    pub(super) fn with_line(self, card: usize, line: usize) -> Self {
        self.changing(card, |word, rank| {
            word & !(0xf << (4 * (rank - 1))) | (line as u64) << (4 * (rank - 1))
        })
    }

    /// The cards that are not on any of the first `home_lines`, which is 1 or 4.
    #[inline]
    pub(super) fn cards_astray(self, home_lines: u8) -> u32 {
        let telling = NIBBLES * u64::from(0x10 - home_lines);
        Self::count_lines(self.0.map(|lines| lines & telling))
    }

    /// The cards that are not right behind their predecessors.
    #[inline]
    pub(super) fn cards_adrift(self) -> u32 {
        Self::count_lines(self.0.map(|lines| (lines ^ lines << 4) & !0xf))
    }

    /// The cards whose four bits in `words` are not all zero.
    #[inline]
    fn count_lines(words: [u64; SUITS]) -> u32 {
        const BYTES: u64 = u64::MAX / 0xff;
        let ones = NIBBLES & ((1 << Self::LINE_BITS) - 1);
        let by_rank: u64 =
            words.iter().map(|it| it | it >> 2).map(|it| (it | it >> 1) & ones).sum();
        (((by_rank + (by_rank >> 4)) & (BYTES * 0xf)).wrapping_mul(BYTES) >> 56) as u32
    }

    /// The position after a two moves to the first column on `line`, which wakes its three.
    pub(super) fn after_opening(self, two: u8, line: u8) -> Self {
        self.after(two).with_line(two.into(), line.into())
    }

    /// A bit for each card that is asleep.
    #[inline]
    pub(super) fn asleep(self) -> u64 {
        (0..SUITS).map(|row| self.0[row] >> Self::LINE_BITS << (row * Self::WIDTH)).sum()
    }

    /// The position after `card` moves, which wakes its neighbours in the suit.
    #[inline]
    pub(super) fn after(self, card: u8) -> Self {
        self.changing(card.into(), |word, rank| {
            let line = 0xf << (4 * (rank - 1));
            let neighbours = 0b101 << (Self::LINE_BITS + rank - 1);
            word & !(line | neighbours) | word << 4 & line
        })
    }

    #[inline]
    pub(super) fn with_sleeping(self, card: u8) -> Self {
        self.changing(card.into(), |word, rank| word | 1 << (Self::LINE_BITS + rank))
    }

    /// Changes the word of `card`, given its rank. Selecting, not indexing, keeps all in registers.
    #[inline]
    fn changing(self, card: usize, change: impl FnOnce(u64, usize) -> u64) -> Self {
        let is_its = |row: usize| u64::from(row == card / Self::WIDTH).wrapping_neg();
        let old = (0..SUITS).fold(0, |word, row| word | self.0[row] & is_its(row));
        let difference = old ^ change(old, card % Self::WIDTH);
        Self(std::array::from_fn(|row| self.0[row] ^ difference & is_its(row)))
    }
}

impl Position<SMALL> {
    #[inline]
    pub(super) fn key(self) -> u128 {
        let [a, b, c, d] = self.0;
        u128::from(a | b << 32) | u128::from(c | d << 32) << 64
    }

    #[inline]
    pub(super) fn from_key(key: u128) -> Self {
        Self([0, 32, 64, 96].map(|shift| u64::from((key >> shift) as u32)))
    }
}

/// A large position in 27 bytes: the lines, and the cards that are asleep. There are at most three
/// of those, since each waits on a gap, and the gap just made has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LargeKey {
    lines: [[u8; 8]; 3],
    asleep: [u8; 3],
}

impl LargeKey {
    pub(super) fn awake(lines: [u64; 3]) -> Self {
        Self { lines: lines.map(u64::to_le_bytes), asleep: [u64::BITS as u8; 3] }
    }

    pub(super) fn lines(self) -> [u64; 3] {
        self.lines.map(u64::from_le_bytes)
    }
}

impl Hash for LargeKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lines.map(u64::from_le_bytes).iter().for_each(|&word| hasher.write_u64(word));
        hasher.write_u32(u32::from_le_bytes([self.asleep[0], self.asleep[1], self.asleep[2], 0]));
    }
}

impl Position<LARGE> {
    const LINES: u64 = (1 << Self::LINE_BITS) - 1;

    #[inline]
    pub(super) fn key(self) -> LargeKey {
        // The last suit's lines fill the quarter that each of the others has to spare.
        let lines = [0, 1, 2].map(|row| self.0[row] & Self::LINES | self.0[3] >> (16 * row) << 48);
        let mut rest = self.asleep();
        let asleep = [(); 3].map(|()| {
            let card = rest.trailing_zeros() as u8;
            rest &= rest.wrapping_sub(1);
            card
        });
        debug_assert_eq!(rest, 0);
        LargeKey { lines: lines.map(u64::to_le_bytes), asleep }
    }

    #[inline]
    pub(super) fn from_key(key: LargeKey) -> Self {
        let [a, b, c] = key.lines.map(u64::from_le_bytes);
        let lines = [a, b, c, a >> 48 | b >> 48 << 16 | c >> 48 << 32];
        let asleep =
            key.asleep.iter().fold(0, |cards, &card| cards | 1u64.unbounded_shl(card.into()));
        Self(std::array::from_fn(|row| lines[row] & Self::LINES | asleep >> (16 * row) << 48))
    }
}
