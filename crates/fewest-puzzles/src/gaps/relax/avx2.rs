//! The easier game for a small board, which fits one AVX2 register with a row in each quarter.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256, _mm256_blendv_epi8, _mm256_cmpeq_epi8,
    _mm256_extract_epi64, _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_set1_epi8,
    _mm256_set1_epi64x, _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_shuffle_epi32,
    _mm256_slli_epi64, _mm256_testc_si256, _mm256_xor_si256,
};

use super::{Board, Hold, SUITS};
use crate::gaps::deal::SMALL;

/// `None` if the board or the processor does not suit.
#[inline]
pub(super) fn hopeful<const N: usize>(board: &Board<N>, holds: [Hold; SUITS]) -> Option<u8> {
    let cell_of = board.cell_of.as_slice().try_into().ok()?;
    let card_at = board.card_at.as_slice().try_into().ok()?;
    #[expect(unsafe_code)]
    // SAFETY: the processor has just said that it has AVX2.
    is_x86_feature_detected!("avx2").then(|| unsafe { play(cell_of, card_at, holds) })
}

/// A register and the same with its halves exchanged, since a shuffle stays within a half.
#[derive(Clone, Copy)]
struct Table([__m256i; 2]);

/// Indices into a [`Table`], for each of its registers; negative where the other has the byte.
#[derive(Clone, Copy)]
struct Indices([__m256i; 2]);

impl Table {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(bytes: __m256i) -> Self {
        Self([bytes, _mm256_permute4x64_epi64::<0b01_00_11_10>(bytes)])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn get(self, Indices(at): Indices) -> __m256i {
        _mm256_or_si256(
            _mm256_shuffle_epi8(self.0[0], at[0]),
            _mm256_shuffle_epi8(self.0[1], at[1]),
        )
    }

    /// The bits that each byte shares with the one before it in its row.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn and_left_neighbour(self) -> Self {
        Self(self.0.map(|bytes| _mm256_and_si256(bytes, _mm256_slli_epi64::<8>(bytes))))
    }
}

impl Indices {
    /// Takes each index modulo 32.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(indices: __m256i) -> Self {
        let own_half = bytemuck::cast([[0u8; 16], [16; 16]]);
        let relative = _mm256_xor_si256(_mm256_and_si256(indices, _mm256_set1_epi8(31)), own_half);
        let near = _mm256_add_epi8(relative, _mm256_set1_epi8(0x70));
        Self([near, _mm256_xor_si256(near, _mm256_set1_epi8(i8::MIN))])
    }
}

#[target_feature(enable = "avx2")]
fn play(cell_of: &[u8; SMALL], card_at: &[u8; SMALL], holds: [Hold; SUITS]) -> u8 {
    let numbers: __m256i = bytemuck::cast(std::array::from_fn::<u8, SMALL, _>(|at| at as u8));
    let last_column = _mm256_set1_epi64x(-1 << 56);
    let card_at: __m256i = bytemuck::cast(*card_at);

    // A held gap is freed by the very test that frees the cell of its card's successor, so it is
    // treated as holding that card. Tests on that card's longer lines pass only when the gap is
    // free, or the cell to its left will be.
    let (mut free, mut gaps, mut holder) =
        (_mm256_setzero_si256(), _mm256_setzero_si256(), card_at);
    for Hold { step, sets } in holds {
        let gap = _mm256_cmpeq_epi8(numbers, _mm256_set1_epi8(step.gap.cast_signed()));
        gaps = _mm256_or_si256(gaps, gap);
        free = _mm256_or_si256(free, _mm256_and_si256(gap, _mm256_set1_epi8(!sets.cast_signed())));
        holder = _mm256_blendv_epi8(holder, _mm256_set1_epi8(step.card.cast_signed() + 1), gap);
    }

    // For each cell, where its card would land on the line of the card 1, 2, … 6 ranks lower.
    // Where there is no such card it is cell 0, which is never free.
    let holder = Indices::new(holder);
    let mut landing: __m256i = bytemuck::cast(*cell_of);
    let landings: [Indices; 6] = std::array::from_fn(|lower| {
        let has_card = _mm256_set1_epi64x(0x0001_0101_0101_0101 & (-1 << (8 * lower + 8)));
        let cards = _mm256_set1_epi64x((1 << 56) - 1);
        landing =
            _mm256_add_epi8(_mm256_and_si256(_mm256_slli_epi64::<8>(landing), cards), has_card);
        Indices::new(Table::new(landing).get(holder))
    });

    loop {
        let mut run = Table::new(free);
        let mut freed = _mm256_and_si256(_mm256_slli_epi64::<8>(free), gaps);
        for landing in landings {
            freed = _mm256_or_si256(freed, run.get(landing));
            run = run.and_left_neighbour();
        }
        if _mm256_testc_si256(free, freed) == 1 {
            break;
        }
        free = _mm256_or_si256(free, freed);
    }

    let settled = _mm256_or_si256(_mm256_cmpeq_epi8(card_at, numbers), last_column);
    let Table([ready, exchanged]) = Table::new(_mm256_or_si256(free, settled));
    let ready = _mm256_and_si256(ready, exchanged);
    let ready = _mm256_and_si256(ready, _mm256_shuffle_epi32::<0b01_00_11_10>(ready));
    let columns = _mm256_extract_epi64::<0>(ready);
    [32, 16, 8].into_iter().fold(columns, |columns, shift| columns & columns >> shift).to_le_bytes()
        [0]
}
