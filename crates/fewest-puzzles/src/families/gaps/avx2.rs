//! Stubborn sets on a small board, which fits one AVX2 register with a row in each quarter.
//!
//! [`Deal::board`](super::deal::Deal::board) and [`relaxation`](super::relaxation) are the portable
//! form of this code, and are easier to read first. Debug builds check that the two agree.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256, _mm256_blendv_epi8, _mm256_cmpeq_epi8,
    _mm256_cvtepu32_epi64, _mm256_movemask_epi8, _mm256_or_si256, _mm256_permute4x64_epi64,
    _mm256_permutexvar_epi8, _mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_slli_epi64,
    _mm256_srli_epi16, _mm256_testc_si256, _mm256_xor_si256,
};

use bytemuck::cast;

use super::SUITS;
use super::board::{Board, GAP, SMALL};
use super::partial_order::{self, ReducedDeal, StubbornSet};
use super::relaxation::BlockedMove;
use super::state::State;

/// The stubborn set of `state`. It is `None` unless the board is small, the rows have fixed suits,
/// the goal is a full win, and the processor has the instructions.
#[inline]
pub(super) fn stubborn_set<const N: usize>(
    puzzle: &ReducedDeal<N>,
    state: State<N>,
) -> Option<StubbornSet> {
    let is_supported = N == SMALL
        && puzzle.deal.open_cells == 0
        && puzzle.target.is_none()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    let [a, b, c, d] = state.0;
    let (origins, words) = (&puzzle.deal.origins, [a | b << 32, c | d << 32]);
    let has_vbmi =
        || is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512vl");
    #[expect(unsafe_code)]
    // SAFETY: the processor has just said that it has these instructions.
    is_supported.then(|| unsafe {
        debug_assert!(!has_vbmi() || with_vbmi(origins, words) == with_avx2(origins, words));
        if has_vbmi() { with_vbmi(origins, words) } else { with_avx2(origins, words) }
    })
}

/// An AVX2 shuffle stays within a half of the register, so each look-up takes one for each half.
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn with_avx2(origins: &[[u8; 16]; SUITS], words: [u64; 2]) -> StubbornSet {
    let board = board::<false>(origins, _mm256_cvtepu32_epi64(cast(words)));
    let prepare = |indices| {
        let [near, far] = near_and_far(indices);
        [near, swap_halves(far)]
    };
    let gather = |lookups: &[(__m256i, [__m256i; 2])]| {
        let [near, far] = [0, 1].map(|half| {
            any(lookups.iter().map(|&(table, at)| _mm256_shuffle_epi8(table, at[half])))
        });
        _mm256_or_si256(near, swap_halves(far))
    };
    partial_order::stubborn_set(&board, asleep(words), 0, |blocked| {
        solvable(&board, blocked, prepare, gather)
    })
}

/// With a shuffle that reaches across the whole register, a look-up is one instruction.
#[target_feature(enable = "avx2,bmi1,bmi2,avx512vbmi,avx512vl")]
fn with_vbmi(origins: &[[u8; 16]; SUITS], words: [u64; 2]) -> StubbornSet {
    let board = board::<true>(origins, _mm256_cvtepu32_epi64(cast(words)));
    let gather = |lookups: &[(__m256i, __m256i)]| {
        any(lookups.iter().map(|&(table, indices)| _mm256_permutexvar_epi8(indices, table)))
    };
    partial_order::stubborn_set(&board, asleep(words), 0, |blocked| {
        solvable(&board, blocked, |indices| indices, gather)
    })
}

/// A bit for each card in the sleep set, from a state with two suits in each word.
#[inline]
fn asleep(words: [u64; 2]) -> u64 {
    let [low, high] = words.map(|words| words >> 24 & 0xff | words >> 48 & 0xff00);
    low | high << 16
}

/// The bitwise OR of some registers.
#[inline]
#[target_feature(enable = "avx2")]
fn any(all: impl Iterator<Item = __m256i>) -> __m256i {
    all.fold(rows([0; 8]), |any, bytes| _mm256_or_si256(any, bytes))
}

/// The same eight bytes in each row.
#[inline]
fn rows(bytes: [u8; 8]) -> __m256i {
    cast([bytes; SUITS])
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_halves(bytes: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b01_00_11_10>(bytes)
}

/// Unpacks a state. `FOR_VBMI` only gives each caller a copy of its own, which is then sure to be
/// inlined.
#[inline]
#[target_feature(enable = "avx2")]
fn board<const FOR_VBMI: bool>(origins: &[[u8; 16]; SUITS], words: __m256i) -> Board<SMALL> {
    // A shuffle indexes a half, which is two rows.
    let row_starts = cast([[0u8; 8], [8; 8], [0; 8], [8; 8]]);
    let spread = _mm256_add_epi8(rows([0, 0, 1, 1, 2, 2, 3, 3]), row_starts);
    let pairs = _mm256_shuffle_epi8(_mm256_slli_epi64::<4>(words), spread);
    let even = _mm256_and_si256(pairs, rows([7, 0, 7, 0, 7, 0, 7, 0]));
    let odd = _mm256_and_si256(_mm256_srli_epi16::<4>(pairs), rows([0, 7, 0, 7, 0, 7, 0, 0]));
    let alignments = _mm256_or_si256(_mm256_or_si256(even, odd), row_starts);
    let origins = cast(origins.map(|origins| cast::<_, [u64; 2]>(origins)[0]));
    let cells =
        _mm256_add_epi8(_mm256_shuffle_epi8(origins, alignments), rows([0, 1, 2, 3, 4, 5, 6, 7]));

    let cells = _mm256_and_si256(cells, _mm256_set1_epi8(31));

    let cell_of: [u8; SMALL] = cast(cells);
    let mut card_at: [u8; SMALL] =
        std::array::from_fn(|cell| if cell % 8 == 0 { cell as u8 } else { GAP });
    // Read from memory, the bytes come quicker than they can be picked out of the register.
    let stored = std::hint::black_box(&cell_of);
    for ace in [0, 8, 16, 24] {
        for card in ace + 1..ace + 7 {
            card_at[usize::from(stored[card]) % SMALL] = card as u8;
        }
    }
    Board { cell_of, card_at, gaps: _mm256_movemask_epi8(cast(card_at)).cast_unsigned().into() }
}

/// Splits `indices` for a shuffle that cannot reach across halves: first those that point into
/// their own half, and then those that point into the other. The rest are made negative, which
/// gives a zero byte.
#[inline]
#[target_feature(enable = "avx2")]
fn near_and_far(indices: __m256i) -> [__m256i; 2] {
    let within_31 = _mm256_and_si256(indices, _mm256_set1_epi8(31));
    let relative = _mm256_xor_si256(within_31, cast([[0u8; 16], [16; 16]]));
    [0x70, -0x10].map(|offset| _mm256_add_epi8(relative, _mm256_set1_epi8(offset)))
}

/// A bit for each relaxation that can be won. `gather` takes pairs of a table and indices that have
/// been through `prepare`, and returns the bitwise OR of those look-ups.
#[inline]
#[target_feature(enable = "avx2")]
fn solvable<Indices: Copy>(
    board: &Board<SMALL>,
    blocked: [BlockedMove; SUITS],
    prepare: impl Fn(__m256i) -> Indices,
    gather: impl Fn(&[(__m256i, Indices)]) -> __m256i,
) -> u8 {
    let (or, and) = (|a, b| _mm256_or_si256(a, b), |a, b| _mm256_and_si256(a, b));
    let card_at: __m256i = cast(board.card_at);
    let gaps = _mm256_cmpeq_epi8(card_at, _mm256_set1_epi8(GAP.cast_signed()));
    let mut free = [0; SMALL];
    for BlockedMove { step, blocked_in } in blocked {
        free[usize::from(step.gap) % SMALL] = !blocked_in;
    }
    let mut free: __m256i = cast(free);

    // The gap of a blocked move is freed by the same test that frees the cell of the moving card's
    // successor, so it is treated as holding that successor. The tests for longer runs then pass
    // only when the gap is free, or the cell before it will be.
    let successors = _mm256_add_epi8(_mm256_slli_epi64::<8>(card_at), _mm256_set1_epi8(2));
    let cards = prepare(_mm256_blendv_epi8(card_at, successors, gaps));

    // For each cell, where its card would land in a run from the card 1, 2, … 6 ranks lower. If
    // there is no such card it is cell 0, which is never free.
    let mut landing: __m256i = cast(board.cell_of);
    let landings: [Indices; 6] = std::array::from_fn(|lower| {
        let step = rows(std::array::from_fn(|rank| u8::from(rank > lower)));
        landing = _mm256_add_epi8(_mm256_slli_epi64::<8>(landing), step);
        let of_cards = and(landing, rows([255, 255, 255, 255, 255, 255, 255, 0]));
        prepare(gather(&[(of_cards, cards)]))
    });

    loop {
        // The cells that end a run of 1, 2, … 6 free ones.
        let left = _mm256_slli_epi64::<8>(free);
        let two = and(free, left);
        let four = and(two, _mm256_slli_epi64::<16>(two));
        let three = and(two, _mm256_slli_epi64::<16>(free));
        let [five, six] = [free, two].map(|run| and(four, _mm256_slli_epi64::<32>(run)));
        let runs = [free, two, three, four, five, six];
        let lookups: [_; 6] = std::array::from_fn(|nth| (runs[nth], landings[nth]));
        let freed = or(gather(&lookups), and(left, gaps));
        if _mm256_testc_si256(free, freed) == 1 {
            break;
        }
        free = or(free, freed);
        // Most cells are freed by moving to the predecessor, and a round of only that is quicker.
        free = or(free, gather(&[(free, landings[0])]));
    }

    let homes = cast(std::array::from_fn::<u8, SMALL, _>(|cell| cell as u8));
    let settled = or(_mm256_cmpeq_epi8(card_at, homes), rows([0, 0, 0, 0, 0, 0, 0, 255]));
    let columns =
        cast::<_, [u64; SUITS]>(or(free, settled)).into_iter().fold(u64::MAX, |a, b| a & b);
    [32, 16, 8].into_iter().fold(columns, |columns, shift| columns & columns >> shift) as u8
}
