//! The choice of moves on a large board, which fits one AVX-512 register with a row in each quarter.
//! [`Deal::board`](super::deal::Deal::board) and [`relax`] are the same thing in plain words.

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
use super::position::Position;
use super::pruned::{self, Choice, Pruned};
use super::relax::{self, Hold};

const ACES: u64 = Board::<LARGE>::ACES;
/// The columns that are homes; as cards, those that exist.
const HOMES: u64 = ACES * ((1 << Board::<LARGE>::RANKS) - 1);

/// `None` if the board or the processor does not suit.
#[inline]
pub(super) fn choose<const N: usize>(game: &Pruned<N>, position: Position<N>) -> Option<Choice> {
    let game: &Pruned<LARGE> = (game as &dyn std::any::Any).downcast_ref()?;
    let suits = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    #[expect(unsafe_code)]
    // SAFETY: the processor has just said that it has these instructions.
    suits.then(|| unsafe { choose_large(game, Position(position.0)) })
}

#[target_feature(enable = "avx512bw,avx512vbmi,bmi1,bmi2")]
fn choose_large(game: &Pruned<LARGE>, position: Position<LARGE>) -> Choice {
    let board = board(game.deal.origins, position);
    pruned::choose(&board, position.asleep(), game.deal.openings, |holds| {
        let ready = ready(game, &board, holds);
        if game.target.is_some() {
            return relax::hopeful::<LARGE>(&cast(ready), game.deal.first_column(), game.target);
        }
        let ready = _mm512_mask_set1_epi8(ready, !HOMES, -1);
        let columns = _mm512_reduce_and_epi64(ready).cast_unsigned();
        [32, 16, 8].into_iter().fold(columns, |columns, shift| columns & columns >> shift) as u8
    })
}

#[inline]
fn by_cell(byte: impl Fn(u8) -> u8) -> __m512i {
    cast(std::array::from_fn::<u8, LARGE, _>(|cell| byte(cell as u8)))
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn board(origins: [[u8; 16]; SUITS], position: Position<LARGE>) -> Board<LARGE> {
    let words = cast(position.0.map(|lines| [lines << 4; 2]));
    let lines = _mm512_multishift_epi64_epi8(by_cell(|card| card % 16 * 4), words);
    let origins =
        _mm512_shuffle_epi8(cast(origins), _mm512_and_si512(lines, _mm512_set1_epi8(0xf)));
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

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn ready(game: &Pruned<LARGE>, board: &Board<LARGE>, holds: [Hold; SUITS]) -> __m512i {
    let (or, and) = (|a, b| _mm512_or_si512(a, b), |a, b| _mm512_and_si512(a, b));
    let look_up = |table, indices| _mm512_permutexvar_epi8(indices, table);
    let card_at: __m512i = cast(board.card_at);
    let mut free = holds.iter().fold(_mm512_setzero_si512(), |free, Hold { step, sets }| {
        _mm512_mask_set1_epi8(free, 1 << step.gap, !sets.cast_signed())
    });

    // As on a small board, a gap is treated as holding the successor of the card that it waits for.
    let holder = _mm512_mask_add_epi8(
        card_at,
        board.gaps,
        _mm512_bslli_epi128::<1>(card_at),
        _mm512_set1_epi8(2),
    );

    // For each cell, where its card would land on the line of the card 1, 2, … 12 ranks lower.
    // Where there is no such card it is cell 0, which is never free.
    let mut landing: __m512i = cast(board.cell_of);
    let landings: [__m512i; 12] = std::array::from_fn(|lower| {
        let cards = HOMES & !(ACES * ((2 << lower) - 1));
        landing =
            _mm512_maskz_add_epi8(cards, _mm512_bslli_epi128::<1>(landing), _mm512_set1_epi8(1));
        look_up(landing, holder)
    });
    let twos_roam = game.deal.openings != 0;
    let in_play = HOMES & !(ACES * ((1 << game.deal.first_column()) - 1));

    loop {
        // The cells that end a run of 1, 2, … 12 free ones.
        let left = _mm512_bslli_epi128::<1>(free);
        let two = and(free, left);
        let [three, four] = [free, two].map(|run| and(two, _mm512_bslli_epi128::<2>(run)));
        let short = [free, two, three, four];
        let middling = short.map(|run| and(four, _mm512_bslli_epi128::<4>(run)));
        let long = short.map(|run| and(middling[3], _mm512_bslli_epi128::<8>(run)));
        let mut freed = _mm512_maskz_mov_epi8(board.gaps, left);
        for (runs, landings) in [short, middling, long].iter().zip(landings.chunks(4)) {
            let via = |nth: usize| look_up(runs[nth], landings[nth]);
            freed = or(freed, or(or(via(0), via(1)), or(via(2), via(3))));
        }
        if twos_roam {
            freed = or(freed, _mm512_shuffle_epi8(open_ranks(free, in_play), card_at));
        }
        let grown = or(free, freed);
        if _mm512_cmpneq_epi64_mask(free, grown) == 0 {
            break;
        }
        // Most cells are freed by the nearest line, and a round of that alone is much shorter.
        free = (0..2).fold(grown, |free, _| or(free, look_up(free, landings[0])));
    }

    let telling = _mm512_set1_epi8(if twos_roam { GAP | 0xf } else { u8::MAX }.cast_signed());
    let settled = _mm512_cmpeq_epi8_mask(and(card_at, telling), and(by_cell(|cell| cell), telling));
    _mm512_mask_mov_epi8(free, settled, _mm512_set1_epi8(-1))
}

/// In every row, for each column: whether some row is free from the first column as far as that.
#[inline]
#[target_feature(enable = "avx512bw")]
fn open_ranks(free: __m512i, in_play: u64) -> __m512i {
    let or = |a, b| _mm512_or_si512(a, b);
    let mut blocked =
        _mm512_maskz_mov_epi8(in_play, _mm512_andnot_si512(free, _mm512_set1_epi8(-1)));
    blocked = or(blocked, _mm512_bslli_epi128::<1>(blocked));
    blocked = or(blocked, _mm512_bslli_epi128::<2>(blocked));
    blocked = or(blocked, _mm512_bslli_epi128::<4>(blocked));
    blocked = or(blocked, _mm512_bslli_epi128::<8>(blocked));
    let open = _mm512_maskz_mov_epi8(in_play, _mm512_andnot_si512(blocked, _mm512_set1_epi8(-1)));
    let halves = or(open, _mm512_shuffle_i64x2::<0b01_00_11_10>(open, open));
    or(halves, _mm512_shuffle_i64x2::<0b10_11_00_01>(halves, halves))
}
