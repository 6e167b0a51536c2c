//! Partial-order reduction with Valmari's stubborn sets and Godefroid's sleep sets, both of which
//! Wehrle and Helmert (2012) describe. It preserves the length of a shortest win, but not every
//! win, nor every position.
//!
//! Two legal moves are *independent*, which means that they give the same position in either order,
//! unless their cards are neighbours in a suit. A legal move stays independent of all that is
//! played until it is *disturbed*: until its card's predecessor moves, or its card's successor
//! moves to follow it. A win that makes the move before then could make it first, and be just as
//! long. Both reductions follow from this.
//!
//! 1. **Stubborn sets.** Take a set of legal moves, and block each until it is disturbed. If the
//!    [`relaxation`] shows that the game then cannot be won, some shortest win starts with a move
//!    of the set, so only those moves are tried. If even the empty set passes this test, the state
//!    is a dead end.
//! 2. **Sleep sets.** Once a move has been tried, it is put to sleep in the successors of the moves
//!    tried after it, and is not tried again until it is disturbed. Any win that makes it sooner
//!    has a reordering that starts with it.
//!
//! If the rows are open to any suit, the moves of twos to the first column are never blocked or put
//! to sleep. They are tried last, and only if no stubborn set is found. Reordering moves does not
//! change the position that they end in, so both reductions also hold when the goal is to sort some
//! number of cards.

use std::hint::select_unpredictable;

use fewest::{Heuristic, Packed, Puzzle};

use super::board::Board;
use super::deal::{Deal, PackedMove};
use super::relaxation::{self, BlockedMove};
use super::state::State;

/// The eight candidates for a stubborn set, smallest first, with a bit for each move. The first
/// list is for up to three moves, and the second for four.
const SETS: [[u8; 8]; 2] = [
    [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111],
    [0b0000, 0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b1100, 0b0111],
];

/// For each list of [`SETS`] and each move, a bit for each candidate that contains the move.
const MEMBERSHIPS: [[u8; 4]; 2] = {
    let mut table = [[0; 4]; 2];
    let mut at = 0;
    while at < 64 {
        let (list, nth, set) = (at / 32, at / 8 % 4, at % 8);
        table[list][nth] |= (SETS[list][set] >> nth & 1) << set;
        at += 1;
    }
    table
};

/// A deal as a puzzle for the engine, with only the moves that partial-order reduction keeps.
pub(crate) struct ReducedDeal<const N: usize> {
    pub deal: Deal<N>,
    /// The number of sorted cards that counts as a win, if it is not all of them.
    pub target: Option<usize>,
    /// Whether to use sleep sets. A search may then store one board several times, with different
    /// sleep sets. If the rows are open to any suit, that costs more than it saves.
    pub uses_sleep_sets: bool,
}

/// The moves to try from one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StubbornSet {
    /// The cards whose moves are legal and not in the sleep set.
    awake: [u8; 4],
    /// A bit for each entry of `awake` that is to be tried.
    set: u8,
    /// The gaps in the first column in which every two is to be tried.
    open_cells: u64,
}

/// Finds the smallest candidate that is a stubborn set, or else gives every move that is not
/// asleep. `solvable` evaluates the relaxation for all eight candidates, and returns a bit for each
/// one under which the game may still be won.
#[inline(always)]
pub(super) fn stubborn_set<const N: usize>(
    board: &Board<N>,
    asleep: u64,
    open_cells: u64,
    solvable: impl FnOnce([BlockedMove; 4]) -> u8,
) -> StubbornSet {
    // Nothing here branches on a move, because such branches are unpredictable.
    let moves = board.gap_cells().map(|gap| board.move_into(gap, open_cells));
    let is_awake = moves.map(|(step, is_legal)| u64::from(is_legal) & !(asleep >> step.card) == 1);
    let count = is_awake.into_iter().map(usize::from).sum::<usize>();
    let table = usize::from(count == 4);

    let (mut awake, mut nth) = (0u32, 0);
    let blocked = std::array::from_fn(|gap| {
        let (step, is_legal) = moves[gap];
        // A sleeping move is blocked under every candidate.
        let otherwise = if is_legal { u8::MAX } else { 0 };
        let blocked_in =
            select_unpredictable(is_awake[gap], MEMBERSHIPS[table][nth % 4], otherwise);
        awake |= (u32::from(step.card) * u32::from(is_awake[gap])) << (8 * (nth % 4));
        nth += usize::from(is_awake[gap]);
        BlockedMove { step, blocked_in }
    });
    let open_cells = open_cells & board.gaps;
    // With at most one move, searching on is cheaper than testing for a dead end.
    let winnable = if count <= 1 && open_cells == 0 { u8::MAX } else { solvable(blocked) };
    let (awake, all) = (awake.to_le_bytes(), (1 << count) - 1);
    match SETS[table].get(winnable.trailing_ones() as usize) {
        Some(set) => StubbornSet { awake, set: set & all, open_cells: 0 },
        None => StubbornSet { awake, set: all, open_cells },
    }
}

impl<const N: usize> ReducedDeal<N> {
    #[inline]
    pub fn is_won(&self, state: State<N>) -> bool {
        let all = 4 * (Board::<N>::RANKS - self.deal.first_column());
        self.deal.sorted(state) >= self.target.unwrap_or(all)
    }

    /// The stubborn set, computed without vector instructions.
    fn portable_stubborn_set(&self, state: State<N>) -> StubbornSet {
        let board = self.deal.board(state);
        stubborn_set(&board, state.asleep(), self.deal.open_cells, |blocked| {
            let homes = relaxation::reachable_homes(&self.deal, &board, blocked);
            relaxation::solvable(&homes, self.deal.first_column(), self.target)
        })
    }

    /// The stubborn set, computed in the fastest way that the processor allows.
    #[inline]
    fn stubborn_set(&self, state: State<N>) -> StubbornSet {
        #[cfg(target_arch = "x86_64")]
        if let Some(set) = super::avx2::stubborn_set(self, state)
            .or_else(|| super::avx512::stubborn_set(self, state))
        {
            debug_assert_eq!(set, self.portable_stubborn_set(state));
            return set;
        }
        self.portable_stubborn_set(state)
    }
}

impl<const N: usize> Puzzle for ReducedDeal<N> {
    type State = State<N>;
    type Move = PackedMove;

    #[inline]
    fn moves(&self, &state: &State<N>, mut visit: impl FnMut(PackedMove, State<N>)) {
        let StubbornSet { awake, mut set, open_cells } = self.stubborn_set(state);
        let mut parent = state;
        while set != 0 {
            let card = awake[set.trailing_zeros() as usize % 4];
            visit(PackedMove { card, alignment: 0 }, parent.after(card));
            set &= set - 1;
            if self.uses_sleep_sets && u64::from(set) | open_cells != 0 {
                parent = parent.with_sleeping(card);
            }
        }
        if open_cells != 0 {
            self.deal.moves_of_twos(parent, open_cells, &mut visit);
        }
    }
}

impl<const N: usize> Heuristic for ReducedDeal<N> {
    /// Each card that is not in a cell where it could end has to move at least once. That does not
    /// hold if only some cards have to be sorted.
    #[inline]
    fn lower_bound(&self, state: &State<N>) -> u32 {
        if self.target.is_some() { 0 } else { state.misplaced_cards(self.deal.goal_alignments()) }
    }
}

impl<const N: usize> Packed for ReducedDeal<N>
where
    Deal<N>: Packed<State = State<N>>,
{
    type Key = <Deal<N> as Packed>::Key;

    #[inline]
    fn pack(&self, state: &State<N>) -> Self::Key {
        self.deal.pack(state)
    }

    #[inline]
    fn unpack(&self, key: Self::Key) -> State<N> {
        self.deal.unpack(key)
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;
    use crate::families::gaps::board::{LARGE, SMALL};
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
                let reduced = ReducedDeal { deal, target: None, uses_sleep_sets: true };
                let check = Check::new(&reduced, [reduced.deal.start()], 2000);
                check.keys().unwrap();
                if check.states().iter().any(|&state| reduced.is_won(state)) {
                    check.admissibility(|&state| reduced.is_won(state)).unwrap();
                    winnable += 1;
                }
            }
        }
        assert!(winnable >= 5, "only {winnable} samples have a win");
    }
}
