//! Stubborn sets on a large board, which fits one AVX-512 register with a row in each quarter.
//!
//! [`Deal::board`](super::deal::Deal::board) and [`relaxation`] are the portable form of this code,
//! and are easier to read first. Debug builds check that the two agree.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi8, _mm512_and_si512, _mm512_andnot_si512, _mm512_bslli_epi128,
    _mm512_cmpeq_epi8_mask, _mm512_cmpneq_epi64_mask, _mm512_mask_add_epi8, _mm512_mask_mov_epi8,
    _mm512_mask_set1_epi8, _mm512_maskz_add_epi8, _mm512_maskz_mov_epi8, _mm512_movepi8_mask,
    _mm512_multishift_epi64_epi8, _mm512_or_si512, _mm512_permutexvar_epi8,
    _mm512_reduce_and_epi64, _mm512_set1_epi8, _mm512_setzero_si512, _mm512_shuffle_epi8,
    _mm512_shuffle_i64x2,
};

use bytemuck::cast;

use super::SUITS;
use super::board::{Board, GAP, LARGE};
use super::partial_order::{self, ReducedDeal, StubbornSet};
use super::relaxation::{self, BlockedMove};
use super::state::State;

const ACES: u64 = Board::<LARGE>::ACES;
/// A bit for each cell that is the home of a card, which is also a bit for each card.
const HOMES: u64 = ACES * ((1 << Board::<LARGE>::RANKS) - 1);

/// The stubborn set of `state`, or `None` if the board is small or the processor lacks the
/// instructions.
#[inline]
pub(super) fn stubborn_set<const N: usize>(
    puzzle: &ReducedDeal<N>,
    state: State<N>,
) -> Option<StubbornSet> {
    let puzzle: &ReducedDeal<LARGE> = (puzzle as &dyn std::any::Any).downcast_ref()?;
    let is_supported = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    #[expect(unsafe_code)]
    // SAFETY: the processor has just said that it has these instructions.
    is_supported.then(|| unsafe { with_avx512(puzzle, State(state.0)) })
}

#[target_feature(enable = "avx512bw,avx512vbmi,bmi1,bmi2")]
fn with_avx512(puzzle: &ReducedDeal<LARGE>, state: State<LARGE>) -> StubbornSet {
    let board = board(puzzle.deal.origins, state);
    partial_order::stubborn_set(&board, state.asleep(), puzzle.deal.open_cells, |blocked| {
        let homes = reachable_homes(puzzle, &board, blocked);
        if puzzle.target.is_some() {
            return relaxation::solvable::<LARGE>(
                &cast(homes),
                puzzle.deal.first_column(),
                puzzle.target,
            );
        }
        let homes = _mm512_mask_set1_epi8(homes, !HOMES, -1);
        let columns = _mm512_reduce_and_epi64(homes).cast_unsigned();
        [32, 16, 8].into_iter().fold(columns, |columns, shift| columns & columns >> shift) as u8
    })
}

/// A register with `byte(cell)` in each cell.
#[inline]
fn by_cell(byte: impl Fn(u8) -> u8) -> __m512i {
    cast(std::array::from_fn::<u8, LARGE, _>(|cell| byte(cell as u8)))
}

/// Unpacks a state.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn board(origins: [[u8; 16]; SUITS], state: State<LARGE>) -> Board<LARGE> {
    let words = cast(state.0.map(|alignments| [alignments << 4; 2]));
    let alignments = _mm512_multishift_epi64_epi8(by_cell(|card| card % 16 * 4), words);
    let origins =
        _mm512_shuffle_epi8(cast(origins), _mm512_and_si512(alignments, _mm512_set1_epi8(0xf)));
    let cell_of: [u8; LARGE] = cast(_mm512_add_epi8(origins, by_cell(|card| card % 16)));

    let mut card_at: [u8; LARGE] = cast(by_cell(|cell| if cell % 16 == 0 { cell } else { GAP }));
    // Read from memory, the bytes come quicker than they can be picked out of the register.
    let stored = std::hint::black_box(&cell_of);
    for ace in [0, 16, 32, 48] {
        for card in ace + 1..ace + Board::<LARGE>::RANKS {
            card_at[usize::from(stored[card]) % LARGE] = card as u8;
        }
    }
    Board { cell_of, card_at, gaps: _mm512_movepi8_mask(cast(card_at)) & Board::<LARGE>::CELLS }
}

/// The vector form of [`relaxation::reachable_homes`].
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn reachable_homes(
    puzzle: &ReducedDeal<LARGE>,
    board: &Board<LARGE>,
    blocked: [BlockedMove; SUITS],
) -> __m512i {
    let (or, and) = (|a, b| _mm512_or_si512(a, b), |a, b| _mm512_and_si512(a, b));
    let look_up = |table, indices| _mm512_permutexvar_epi8(indices, table);
    let card_at: __m512i = cast(board.card_at);
    let mut free =
        blocked.iter().fold(_mm512_setzero_si512(), |free, BlockedMove { step, blocked_in }| {
            _mm512_mask_set1_epi8(free, 1 << step.gap, !blocked_in.cast_signed())
        });

    // A gap is treated as holding the successor of the card that would move into it, for the reason
    // that `avx2.rs` gives.
    let holder = _mm512_mask_add_epi8(
        card_at,
        board.gaps,
        _mm512_bslli_epi128::<1>(card_at),
        _mm512_set1_epi8(2),
    );

    // For each cell, where its card would land in a run from the card 1, 2, … 12 ranks lower. If
    // there is no such card it is cell 0, which is never free.
    let mut landing: __m512i = cast(board.cell_of);
    let landings: [__m512i; 12] = std::array::from_fn(|lower| {
        let cards = HOMES & !(ACES * ((2 << lower) - 1));
        landing =
            _mm512_maskz_add_epi8(cards, _mm512_bslli_epi128::<1>(landing), _mm512_set1_epi8(1));
        look_up(landing, holder)
    });
    let has_open_rows = puzzle.deal.open_cells != 0;
    let in_play = HOMES & !(ACES * ((1 << puzzle.deal.first_column()) - 1));

    loop {
        // The cells that end a run of 1, 2, … 12 free ones.
        let left = _mm512_bslli_epi128::<1>(free);
        let two = and(free, left);
        let [three, four] = [free, two].map(|run| and(two, _mm512_bslli_epi128::<2>(run)));
        let short = [free, two, three, four];
        let medium = short.map(|run| and(four, _mm512_bslli_epi128::<4>(run)));
        let long = short.map(|run| and(medium[3], _mm512_bslli_epi128::<8>(run)));
        let mut freed = _mm512_maskz_mov_epi8(board.gaps, left);
        for (runs, landings) in [short, medium, long].iter().zip(landings.chunks(4)) {
            let via = |nth: usize| look_up(runs[nth], landings[nth]);
            freed = or(freed, or(or(via(0), via(1)), or(via(2), via(3))));
        }
        if has_open_rows {
            freed = or(freed, _mm512_shuffle_epi8(open_ranks(free, in_play), card_at));
        }
        let grown = or(free, freed);
        if _mm512_cmpneq_epi64_mask(free, grown) == 0 {
            break;
        }
        // Most cells are freed by moving to the predecessor, and a round of only that is quicker.
        free = or(grown, look_up(grown, landings[0]));
        free = or(free, look_up(free, landings[0]));
    }

    let compared_bits =
        _mm512_set1_epi8(if has_open_rows { GAP | 0xf } else { u8::MAX }.cast_signed());
    let settled = _mm512_cmpeq_epi8_mask(
        and(card_at, compared_bits),
        and(by_cell(|cell| cell), compared_bits),
    );
    _mm512_mask_mov_epi8(free, settled, _mm512_set1_epi8(-1))
}

/// For each column, the relaxations in which some row is free from the first column as far as that
/// one. Every row of the result is the same.
#[inline]
#[target_feature(enable = "avx512bw")]
fn open_ranks(free: __m512i, in_play: u64) -> __m512i {
    let or = |a, b| _mm512_or_si512(a, b);
    let mut occupied =
        _mm512_maskz_mov_epi8(in_play, _mm512_andnot_si512(free, _mm512_set1_epi8(-1)));
    occupied = or(occupied, _mm512_bslli_epi128::<1>(occupied));
    occupied = or(occupied, _mm512_bslli_epi128::<2>(occupied));
    occupied = or(occupied, _mm512_bslli_epi128::<4>(occupied));
    occupied = or(occupied, _mm512_bslli_epi128::<8>(occupied));
    let open = _mm512_maskz_mov_epi8(in_play, _mm512_andnot_si512(occupied, _mm512_set1_epi8(-1)));
    let halves = or(open, _mm512_shuffle_i64x2::<0b01_00_11_10>(open, open));
    or(halves, _mm512_shuffle_i64x2::<0b10_11_00_01>(halves, halves))
}
