//! A deal as a puzzle for the engine, with only the moves that [partial-order
//! reduction](super::partial_order) keeps.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u64x8};
use fewest::{Heuristic, Packed, Puzzle};

use super::SUITS;
use super::board::{Board, GapMove, LARGE};
use super::deal::{Deal, PackedMove};
use super::partial_order::stubborn_sets;
use super::relaxation::{OpenRows, Relaxation};
use super::state::{LargeKey, State};
use super::unassigned::UNASSIGNED;
use super::vector_board::{ByteVector, LARGE_GAP, VectorBoard};
use crate::simd;

const WIDTH: usize = Board::<LARGE>::WIDTH;
const RANKS: usize = Board::<LARGE>::RANKS;
/// The cell that an unassigned two is given. It is beyond the end of a row, so no card can follow it.
const OFF_THE_BOARD: u8 = 14;

/// A deal, with the options of its reduction.
pub(crate) struct ReducedDeal {
    pub deal: Deal<LARGE>,
    /// The number of sorted cards that counts as a win, if it is not all of them.
    pub target: Option<usize>,
    /// Whether to use sleep sets. A search may then store one board several times, with different
    /// sleep sets.
    uses_sleep_sets: bool,
    level: Level,
}

/// The moves to try from one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choices {
    /// The card in each cell, as in a [`VectorBoard`].
    pub card_at: [u8; LARGE],
    /// A bit for each gap that is to be filled by the successor of the card before it.
    pub gaps: u64,
    /// A bit for each cell of the first column that is a gap or holds an unassigned two. It is 0 if
    /// the other moves form a stubborn set.
    pub open_cells: u64,
}

impl ReducedDeal {
    pub fn new(deal: Deal<LARGE>, target: Option<usize>) -> Self {
        Self { deal, target, uses_sleep_sets: true, level: simd::level() }
    }

    pub fn without_sleep_sets(self) -> Self {
        Self { uses_sleep_sets: false, ..self }
    }

    #[inline]
    pub fn is_won(&self, state: State<LARGE>) -> bool {
        let all = SUITS * (RANKS - self.deal.first_column());
        self.deal.sorted(state) >= self.target.unwrap_or(all)
    }

    #[inline(never)]
    pub(super) fn choices(&self, state: &State<LARGE>) -> Choices {
        dispatch!(self.level, simd => self.choices_with(simd, state))
    }

    /// Visits the `choices` in which a card follows its predecessor, and returns the state that the
    /// remaining moves are to be made from, in which those are asleep.
    #[inline(always)]
    pub(super) fn following_moves(
        &self,
        mut parent: State<LARGE>,
        choices: &Choices,
        mut visit: impl FnMut(GapMove, State<LARGE>),
    ) -> State<LARGE> {
        let mut gaps = choices.gaps;
        while gaps != 0 {
            let gap = gaps.trailing_zeros() as u8;
            let card = choices.card_at[usize::from(gap - 1) % LARGE] + 1;
            visit(GapMove { card, gap }, parent.after(card));
            gaps &= gaps - 1;
            if self.uses_sleep_sets {
                parent = parent.with_sleeping(card);
            }
        }
        parent
    }

    #[inline(always)]
    fn choices_with<S: Simd>(&self, simd: S, state: &State<LARGE>) -> Choices {
        let (board, unassigned) = self.board(simd, state);
        let asleep = u8x64::splat(simd, 1).only(mask8x64::from_bitmask(simd, state.asleep()));
        let movers = (board.card_at.shifted::<1>() + 1) & (LARGE as u8 - 1);
        let is_awake = board.fillable_gaps() & asleep.swizzle_dyn(movers).simd_eq(0);
        let awake = is_awake.to_bitmask() & !self.deal.cells_for_any_two;

        let gaps = board.gaps().to_bitmask();
        let open_cells = gaps & self.deal.cells_for_any_two;
        let has_gap = open_cells.count_ones() > unassigned.count_ones();
        let all = Choices { card_at: board.card_at.to_array(), gaps: awake, open_cells };
        // With at most one move, searching on is cheaper than testing for a dead end.
        if awake.count_ones() <= 1 && !has_gap && gaps & open_cells << 1 == 0 {
            return all;
        }
        let first_column = self.deal.first_column();
        let unassigned_suits = (unassigned >> first_column) * ((1 << RANKS) - (2 << first_column));
        let twos = board.card_at.ranks().simd_eq(first_column as u8).to_bitmask();
        let is_settled = twos == self.deal.cells_for_any_two;
        let open_rows = OpenRows { cells: open_cells, has_gap, is_settled, unassigned_suits };
        let open_rows = (self.deal.cells_for_any_two != 0).then_some(open_rows);
        let relaxation = Relaxation { first_column, target: self.target, open_rows };
        match stubborn_sets(&board, awake, &relaxation).first {
            Some(gaps) => Choices { gaps, open_cells: 0, ..all },
            None => all,
        }
    }

    /// The vector form of [`Deal::board`], and a bit for each two that is unassigned.
    #[inline(always)]
    fn board<S: Simd>(&self, simd: S, state: &State<LARGE>) -> (VectorBoard<u8x64<S>>, u64) {
        // Shifting up gives each ace alignment 0.
        let words = u64x8::from_fn(simd, |half_row| state.0[half_row / 2]) << 4;
        let even: u8x64<S> = words.bitcast();
        let odd: u8x64<S> = (words >> 4).bitcast();
        let cards = u8x64::numbers(simd);
        let byte_of_card = u8x64::from_fn(simd, |card| (card % WIDTH / 2) as u8);
        let alignments = (cards & 1).simd_eq(0).select(
            even.swizzle_dyn_within_blocks(byte_of_card),
            odd.swizzle_dyn_within_blocks(byte_of_card),
        ) & 0xf;
        let origins = u8x64::from_slice(simd, self.deal.origins.as_flattened());
        let cells = origins.swizzle_dyn_within_blocks(alignments) + cards.ranks();
        let is_unassigned =
            alignments.simd_eq(UNASSIGNED) & cards.ranks().simd_eq(self.deal.first_column() as u8);
        let cell_of = is_unassigned.select(u8x64::splat(simd, OFF_THE_BOARD), cells);

        // An array that any byte can index needs no checks of its bounds.
        let mut card_at = [0; 256];
        let empty = cards.ranks().simd_eq(0).select(cards, u8x64::splat(simd, LARGE_GAP));
        empty.store_slice(&mut card_at[..LARGE]);
        // Read from memory, the bytes come quicker than they can be picked out of the register.
        let stored = cell_of.to_array();
        let stored = std::hint::black_box(&stored);
        for ace in [0, WIDTH, 2 * WIDTH, 3 * WIDTH] {
            for card in ace + 1..ace + RANKS {
                card_at[usize::from(stored[card])] = card as u8;
            }
        }
        let is_on_board = cards.ranks().simd_le(RANKS as u8);
        let card_at = u8x64::from_slice(simd, &card_at[..LARGE]).only(is_on_board);
        (VectorBoard { cell_of, card_at }, is_unassigned.to_bitmask())
    }
}

impl Puzzle for ReducedDeal {
    type State = State<LARGE>;
    type Move = PackedMove;

    #[inline]
    fn moves(&self, state: &State<LARGE>, mut visit: impl FnMut(PackedMove, State<LARGE>)) {
        let choices = self.choices(state);
        let parent = self.following_moves(*state, &choices, |GapMove { card, .. }, next| {
            visit(PackedMove { card, alignment: 0 }, next);
        });
        if choices.open_cells != 0 {
            self.deal.moves_of_twos(parent, choices.open_cells, &mut visit);
        }
    }
}

impl Heuristic for ReducedDeal {
    /// Each card that is not in a cell where it could end has to move at least once. That does not
    /// hold if only some cards have to be sorted.
    #[inline]
    fn lower_bound(&self, state: &State<LARGE>) -> u32 {
        if self.target.is_some() { 0 } else { state.misplaced_cards(self.deal.goal_alignments()) }
    }
}

impl Packed for ReducedDeal {
    type Key = LargeKey;

    #[inline]
    fn pack(&self, state: &State<LARGE>) -> LargeKey {
        self.deal.pack(state)
    }

    #[inline]
    fn unpack(&self, key: LargeKey) -> State<LARGE> {
        self.deal.unpack(key)
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;
    use crate::families::gaps::board::SMALL;
    use crate::families::gaps::card::Card;
    use crate::families::gaps::layout::Layout;
    use crate::families::gaps::rules::Rules;
    use crate::rng::Rng;

    #[test]
    fn packed_deals_pass_the_engines_checks() {
        let mut winnable = 0;
        for seed in 0..20 {
            let mut pack: Vec<_> =
                (0..16).map(|nth| Card { suit: nth % 4, rank: nth / 4 + 1 }).collect();
            Rng::new(seed, 0).shuffle(&mut pack);
            let layout = Layout::deal(Rules::Montana, &pack);

            let small = Deal::<SMALL>::with_fixed_suits(&layout, [0, 1, 2, 3]);
            let check = Check::new(&small, [small.start()], 2000);
            check.keys().unwrap();
            check.predecessors().unwrap();

            for deal in [
                Deal::<LARGE>::with_fixed_suits(&layout, [0, 1, 2, 3]),
                Deal::with_open_rows(&layout),
            ] {
                let reduced = ReducedDeal::new(deal, None);
                let check = Check::new(&reduced, [reduced.deal.start()], 2000);
                check.keys().unwrap();
                for (name, level) in simd::levels() {
                    let other =
                        ReducedDeal { level, ..ReducedDeal::new(reduced.deal.clone(), None) };
                    let agrees = |state| other.choices(state) == reduced.choices(state);
                    assert!(check.states().iter().all(agrees), "{name}");
                }
                if check.states().iter().any(|&state| reduced.is_won(state)) {
                    check.admissibility(|&state| reduced.is_won(state)).unwrap();
                    winnable += 1;
                }
            }
        }
        assert!(winnable >= 5, "only {winnable} samples have a win");
    }
}
