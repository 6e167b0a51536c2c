//! The choice of moves on a small board, which fits one AVX2 register with a row in each quarter.
//! [`Deal::board`](super::deal::Deal::board) and [`relax`](super::relax) are the same thing in plain words.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256, _mm256_blendv_epi8, _mm256_cmpeq_epi8,
    _mm256_cvtepu32_epi64, _mm256_movemask_epi8, _mm256_or_si256, _mm256_permute4x64_epi64,
    _mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_slli_epi64, _mm256_srli_epi16,
    _mm256_testc_si256, _mm256_xor_si256,
};

use bytemuck::cast;

use super::SUITS;
use super::board::{Board, GAP, SMALL};
use super::position::Position;
use super::pruned::{self, Choice, Pruned};
use super::relax::Hold;

/// `None` if the game or the processor does not suit.
#[inline]
pub(super) fn choose<const N: usize>(game: &Pruned<N>, position: Position<N>) -> Option<Choice> {
    let suits = N == SMALL
        && game.deal.openings == 0
        && game.target.is_none()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    let [a, b, c, d] = position.0;
    #[expect(unsafe_code)]
    // SAFETY: the processor has just said that it has these instructions.
    suits.then(|| unsafe { choose_small(&game.deal.origins, a | b << 32, c | d << 32) })
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn choose_small(origins: &[[u8; 16]; SUITS], low: u64, high: u64) -> Choice {
    let asleep = [low, high].map(|words| words >> 24 & 0xff | words >> 48 & 0xff00);
    let board = board(origins, _mm256_cvtepu32_epi64(cast([low, high])));
    pruned::choose(&board, asleep[0] | asleep[1] << 16, 0, |holds| hopeful(&board, holds))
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

#[inline]
#[target_feature(enable = "avx2")]
fn board(origins: &[[u8; 16]; SUITS], words: __m256i) -> Board<SMALL> {
    // A shuffle indexes a half, which is two rows.
    let row_starts = cast([[0u8; 8], [8; 8], [0; 8], [8; 8]]);
    let spread = _mm256_add_epi8(rows([0, 0, 1, 1, 2, 2, 3, 3]), row_starts);
    let pairs = _mm256_shuffle_epi8(_mm256_slli_epi64::<4>(words), spread);
    let even = _mm256_and_si256(pairs, rows([7, 0, 7, 0, 7, 0, 7, 0]));
    let odd = _mm256_and_si256(_mm256_srli_epi16::<4>(pairs), rows([0, 7, 0, 7, 0, 7, 0, 0]));
    let lines = _mm256_or_si256(_mm256_or_si256(even, odd), row_starts);
    let origins = cast(origins.map(|origins| cast::<_, [u64; 2]>(origins)[0]));
    let cells =
        _mm256_add_epi8(_mm256_shuffle_epi8(origins, lines), rows([0, 1, 2, 3, 4, 5, 6, 7]));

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

/// Where to find a byte for each cell, for a shuffle, which cannot reach across halves: those in the
/// cell's own half, and those in the other. An index is negative where the byte is not there.
#[inline]
#[target_feature(enable = "avx2")]
fn near_and_far(indices: __m256i) -> [__m256i; 2] {
    let within_31 = _mm256_and_si256(indices, _mm256_set1_epi8(31));
    let relative = _mm256_xor_si256(within_31, cast([[0u8; 16], [16; 16]]));
    [0x70, -0x10].map(|offset| _mm256_add_epi8(relative, _mm256_set1_epi8(offset)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn hopeful(board: &Board<SMALL>, holds: [Hold; SUITS]) -> u8 {
    let (or, and, shuffle) = (
        |a, b| _mm256_or_si256(a, b),
        |a, b| _mm256_and_si256(a, b),
        |a, b| _mm256_shuffle_epi8(a, b),
    );
    let card_at: __m256i = cast(board.card_at);
    let gaps = _mm256_cmpeq_epi8(card_at, _mm256_set1_epi8(GAP.cast_signed()));
    let mut free = [0; SMALL];
    for Hold { step, sets } in holds {
        free[usize::from(step.gap) % SMALL] = !sets;
    }
    let mut free: __m256i = cast(free);

    // A held gap is freed by the very test that frees the cell of its card's successor, so it is
    // treated as holding that card. Tests on that card's longer lines pass only when the gap is
    // free, or the cell to its left will be.
    let successors = _mm256_add_epi8(_mm256_slli_epi64::<8>(card_at), _mm256_set1_epi8(2));
    let [near, far] = near_and_far(_mm256_blendv_epi8(card_at, successors, gaps));

    // For each cell, where its card would land on the line of the card 1, 2, … 6 ranks lower.
    // Where there is no such card it is cell 0, which is never free.
    let mut landing: __m256i = cast(board.cell_of);
    let landings: [[__m256i; 2]; 6] = std::array::from_fn(|lower| {
        let step = rows(std::array::from_fn(|rank| u8::from(rank > lower)));
        landing = _mm256_add_epi8(_mm256_slli_epi64::<8>(landing), step);
        let of_cards = and(landing, rows([255, 255, 255, 255, 255, 255, 255, 0]));
        let [near, far] =
            near_and_far(or(shuffle(of_cards, near), shuffle(swap_halves(of_cards), far)));
        [near, swap_halves(far)]
    });

    loop {
        // The cells that end a run of 1, 2, … 6 free ones.
        let left = _mm256_slli_epi64::<8>(free);
        let two = and(free, left);
        let four = and(two, _mm256_slli_epi64::<16>(two));
        let three = and(two, _mm256_slli_epi64::<16>(free));
        let [five, six] = [free, two].map(|run| and(four, _mm256_slli_epi64::<32>(run)));
        let runs = [free, two, three, four, five, six];
        let [near, far] = [0, 1].map(|half| {
            let via = |nth: usize| shuffle(runs[nth], landings[nth][half]);
            or(or(or(via(0), via(1)), or(via(2), via(3))), or(via(4), via(5)))
        });
        let freed = or(or(near, and(left, gaps)), swap_halves(far));
        if _mm256_testc_si256(free, freed) == 1 {
            break;
        }
        free = or(free, freed);
        // Most cells are freed by the nearest line, and a round of that alone is much shorter.
        let [near, far] = landings[0].map(|landing| shuffle(free, landing));
        free = or(or(free, near), swap_halves(far));
    }

    let homes = cast(std::array::from_fn::<u8, SMALL, _>(|cell| cell as u8));
    let settled = or(_mm256_cmpeq_epi8(card_at, homes), rows([0, 0, 0, 0, 0, 0, 0, 255]));
    let columns =
        cast::<_, [u64; SUITS]>(or(free, settled)).into_iter().fold(u64::MAX, |a, b| a & b);
    [32, 16, 8].into_iter().fold(columns, |columns, shift| columns & columns >> shift) as u8
}
