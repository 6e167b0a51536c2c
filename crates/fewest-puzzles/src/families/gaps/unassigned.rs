//! Symmetry reduction for the twos of Montana. It preserves whether a game can be won, but not the
//! length of a win.
//!
//! While the first column has a gap, the twos in that column can be put in any order, and put back. So
//! a state says only that they are there. Such a two is *unassigned*: it has no row, and the board
//! shows a gap in its place. Its three may fill a gap after any of those cells.
//!
//! When the column's last gap is filled, the twos could have been left in any order, so they stay
//! unassigned. A three that then moves assigns its two to that row. All the twos become unassigned
//! again if another cell of the column is vacated.
//!
//! Once all four twos are in the column, it has no gap and no other card that could leave one, so no two
//! can move again. If a three could then move, the search may branch on which two is before the gap.
//! That is not a move of the game, but it makes the three's move an ordinary one, which the
//! [partial-order reduction](super::partial_order) can put off.

use fewest::{Budget, Outcome, Packed, Puzzle, Reason, Search, SearchResult};

use super::SUITS;
use super::board::{Board, GapMove, LARGE};
use super::card::CardMove;
use super::deal::Deal;
use super::layout::Layout;
use super::reduced_deal::{Choices, ReducedDeal};
use super::state::{LargeKey, State};
use super::vector_board::LARGE_GAP;

/// The alignment of an unassigned two. A two has at most five real ones.
pub(super) const UNASSIGNED: u8 = 0xf;
const WIDTH: usize = Board::<LARGE>::WIDTH;
/// The gap in the move of a two to the first column, where it gets no row.
const ANY_ROW: u8 = 0;
/// The gap in a step that only assigns a two to a row.
const NO_MOVE: u8 = u8::MAX;

/// A deal of Montana in which twos are unassigned wherever they can be.
pub(super) struct UnassignedTwos<'a> {
    layout: &'a Layout,
    reduced: ReducedDeal,
}

impl<'a> UnassignedTwos<'a> {
    /// It is `None` for a pack that has no threes.
    pub fn new(layout: &'a Layout) -> Option<Self> {
        let reduced = ReducedDeal::new(Deal::with_open_rows(layout), None);
        (layout.ranks > 2).then_some(Self { layout, reduced })
    }

    /// Looks for any win, until it finds one or has searched every state. The budget must have no
    /// limit on moves, since those between the cells of the first column are not counted.
    pub fn search(&self, budget: Budget) -> SearchResult<(), CardMove> {
        let is_won = |&state: &State<LARGE>| {
            state.has_kings_in_place() && self.reduced.is_won(self.with_twos_before_threes(state))
        };
        let cost = |&state: &_| self.reduced.score(self.with_twos_before_threes(state));
        let mut search = Search::packed().budget(budget);
        let report = search.cyclic_best_first(self, [self.start()], is_won, cost);
        let states = report.states() as u64;
        let Some(win) = report.solution() else {
            return SearchResult::new(report.outcome(), Vec::new(), states);
        };
        let unproved = Outcome::gave_up(Reason::Incomplete, 0);
        let steps: Vec<_> = win.moves.into_iter().filter(|step| step.gap != NO_MOVE).collect();
        SearchResult::new(unproved, self.with_moves_between_rows(&steps), states)
    }

    fn start(&self) -> State<LARGE> {
        let start = self.reduced.deal.start();
        let has_gap = self.layout.cells.iter().any(|row| row[1].is_none());
        if has_gap { self.with_all_unassigned(start) } else { start }
    }

    #[inline]
    fn twos(&self) -> [u8; SUITS] {
        std::array::from_fn(|suit| (suit * WIDTH + self.reduced.deal.first_column()) as u8)
    }

    #[inline]
    fn is_unassigned(state: State<LARGE>, two: u8) -> bool {
        state.alignment(two.into()) == usize::from(UNASSIGNED)
    }

    #[inline]
    fn unassigned_twos(&self, state: State<LARGE>) -> impl Iterator<Item = u8> + Clone {
        self.twos().into_iter().filter(move |&two| Self::is_unassigned(state, two))
    }

    /// The state in which every two in the first column is unassigned.
    fn with_all_unassigned(&self, mut state: State<LARGE>) -> State<LARGE> {
        for two in self.twos() {
            if self.reduced.deal.is_two_at_home(state, two) {
                state = state.after_move_to(two, UNASSIGNED);
            }
        }
        state
    }

    /// The state in which each unassigned two is before its three, if that is in the second column. It
    /// may have two cards in one cell, so it serves only to count the cards that are in order.
    #[inline]
    fn with_twos_before_threes(&self, state: State<LARGE>) -> State<LARGE> {
        let shift = 4 * (self.reduced.deal.first_column() - 1);
        State(state.0.map(|word| {
            let (two, three) = (word >> shift & 0xf, word >> shift >> 4 & 0xf);
            let row = if three < SUITS as u64 { three } else { 0 };
            if two == u64::from(UNASSIGNED) { word ^ (two ^ row) << shift } else { word }
        }))
    }

    /// Assigns a two to `cell` if no other two is unassigned.
    fn with_last_assigned(&self, state: State<LARGE>, cell: u32) -> State<LARGE> {
        let mut unassigned = self.unassigned_twos(state);
        match (unassigned.next(), unassigned.next()) {
            (Some(two), None) => state.with_alignment(two.into(), alignment_in(cell, two).into()),
            _ => state,
        }
    }

    /// The cell to assign a two to before any move is tried, if there is one. That pays only if moves
    /// at the open cells would have to be tried as well as others.
    #[inline]
    fn cell_to_assign(&self, state: State<LARGE>, choices: &Choices) -> Option<u8> {
        let has_both_kinds_of_move = choices.open_cells != 0 && choices.gaps != 0;
        let has_arrived =
            |two| Self::is_unassigned(state, two) || self.reduced.deal.is_two_at_home(state, two);
        if !has_both_kinds_of_move || !self.twos().into_iter().all(has_arrived) {
            return None;
        }
        self.open_cells_before_gaps(&choices.card_at, choices.open_cells).next()
    }

    /// Visits each way to assign a two to `cell`, which is one of the `open_cells`.
    #[inline(never)]
    fn assignments(
        &self,
        state: State<LARGE>,
        cell: u8,
        open_cells: u64,
        visit: &mut dyn FnMut(GapMove, State<LARGE>),
    ) {
        // This is used only if two cells are open, when assigning one decides the other.
        let other_cell = (open_cells ^ 1 << cell).trailing_zeros();
        for two in self.unassigned_twos(state) {
            let next = state.with_alignment(two.into(), alignment_in(cell.into(), two).into());
            visit(GapMove { card: two, gap: NO_MOVE }, self.with_last_assigned(next, other_cell));
        }
    }

    #[inline]
    fn open_cells_before_gaps(
        &self,
        card_at: &[u8; LARGE],
        open_cells: u64,
    ) -> impl Iterator<Item = u8> {
        // The first column's cells have the same numbers as the twos.
        let open = self.twos().into_iter().filter(move |cell| open_cells >> cell & 1 == 1);
        open.filter(|&cell| card_at[usize::from(cell) + 1] == LARGE_GAP)
    }

    /// Visits the moves that need one of the `open_cells`: those of threes to the gaps after them, and
    /// those of twos to the first column.
    #[inline(never)]
    fn moves_at_open_cells(
        &self,
        state: State<LARGE>,
        card_at: &[u8; LARGE],
        open_cells: u64,
        visit: &mut dyn FnMut(GapMove, State<LARGE>),
    ) {
        let twos = self.twos();
        let unassigned = self.unassigned_twos(state);
        let gaps = open_cells.count_ones() - unassigned.clone().count() as u32;
        for cell in self.open_cells_before_gaps(card_at, open_cells) {
            for two in unassigned.clone() {
                let alignment = alignment_in(cell.into(), two);
                let mut next = state.after_move_to(two + 1, alignment);
                if self.is_in_first_column(card_at, two + 1) {
                    next = self.with_all_unassigned(next);
                } else if gaps == 0 {
                    next = next.with_alignment(two.into(), alignment.into());
                    next = self.with_last_assigned(next, (open_cells ^ 1 << cell).trailing_zeros());
                }
                visit(GapMove { card: two + 1, gap: cell + 1 }, next);
            }
        }
        for two in twos.into_iter().filter(|&two| gaps > 0 && !Self::is_unassigned(state, two)) {
            let mut next = state.after_move_to(two, UNASSIGNED);
            if gaps == 1 {
                next = self.with_last_assigned(next, open_cells.trailing_zeros());
            }
            visit(GapMove { card: two, gap: ANY_ROW }, next);
        }
    }

    #[inline]
    fn is_in_first_column(&self, card_at: &[u8; LARGE], card: u8) -> bool {
        self.twos().map(|cell| card_at[usize::from(cell) % LARGE]).contains(&card)
    }

    /// The real moves of a win. A breadth-first search finds the fewest moves of twos from row to row
    /// that let the `steps` be made in turn.
    fn with_moves_between_rows(&self, steps: &[GapMove]) -> Vec<CardMove> {
        let deal = &self.reduced.deal;
        let game = fewest::from_fn(|&(made, state): &(usize, State<LARGE>)| {
            let mut moves = Vec::new();
            deal.moves(&state, |step, next| {
                let gap = deal.board(next).cell_of[usize::from(step.card)];
                let is_next =
                    |it: &GapMove| it.card == step.card && [gap, ANY_ROW].contains(&it.gap);
                if deal.is_two_at_home(state, step.card) {
                    moves.push((deal.card_move(step), (made, next)));
                } else if steps.get(made).is_some_and(is_next) {
                    moves.push((deal.card_move(step), (made + 1, next)));
                }
            });
            moves
        });
        let mut search = Search::new();
        let report = search.bfs(&game, [(0, deal.start())], |&(_, at)| self.reduced.is_won(at));
        report.solution().expect("the twos can be put in the order that the steps need").moves
    }
}

/// The alignment that `two` has in `cell`, which is in the first column.
#[inline]
fn alignment_in(cell: u32, two: u8) -> u8 {
    ((cell as usize / WIDTH + SUITS - usize::from(two) / WIDTH) % SUITS) as u8
}

impl Puzzle for UnassignedTwos<'_> {
    type State = State<LARGE>;
    type Move = GapMove;

    #[inline]
    fn moves(&self, state: &State<LARGE>, mut visit: impl FnMut(GapMove, State<LARGE>)) {
        let choices = self.reduced.choices(state);
        if let Some(cell) = self.cell_to_assign(*state, &choices) {
            return self.assignments(*state, cell, choices.open_cells, &mut visit);
        }
        let parent = self.reduced.following_moves(*state, &choices, |step, mut next| {
            if self.is_in_first_column(&choices.card_at, step.card) {
                next = self.with_all_unassigned(next);
            }
            visit(step, next);
        });
        if choices.open_cells != 0 {
            self.moves_at_open_cells(parent, &choices.card_at, choices.open_cells, &mut visit);
        }
    }
}

impl Packed for UnassignedTwos<'_> {
    type Key = LargeKey;

    #[inline]
    fn pack(&self, state: &State<LARGE>) -> LargeKey {
        self.reduced.pack(state)
    }

    #[inline]
    fn unpack(&self, key: LargeKey) -> State<LARGE> {
        self.reduced.unpack(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::gaps::card::Card;
    use crate::families::gaps::rules::Rules;
    use crate::interface::Game;
    use crate::rng::Rng;

    /// A random deal with up to four twos moved to its first column.
    fn deal(ranks: u8, rng: &mut Rng) -> Layout {
        let card = |nth| Card { suit: nth % 4, rank: nth / 4 + 1 };
        let mut pack: Vec<_> = (0..4 * ranks).map(card).collect();
        rng.shuffle(&mut pack);
        for suit in 0..rng.below(5) as u8 {
            let two = pack.iter().position(|&card| card == Card { suit, rank: 2 }).unwrap();
            pack.swap(two, rng.below(SUITS) * usize::from(ranks));
        }
        Layout::deal(Rules::Montana, &pack)
    }

    #[test]
    fn verdicts_agree_with_a_search_of_every_move_and_wins_can_be_played() {
        let (rng, mut verdicts) = (&mut Rng::new(1, 0), [0; 2]);
        for ranks in (3..=7).cycle().take(1500) {
            let layout = deal(ranks, rng);
            let merged = UnassignedTwos::new(&layout).unwrap();
            let (plain, budget) = (&merged.reduced.deal, Budget::new().max_states(20_000));
            let mut search = Search::packed().budget(budget);
            let truth =
                search.bfs(plain, [plain.start()], |&at| merged.reduced.is_won(at)).outcome();

            let result = merged.search(Budget::new());
            let mut end = layout.clone();
            for &step in &result.moves {
                end.make(step).unwrap();
            }
            assert_eq!(end.is_solved(), result.outcome != Outcome::Unsolvable, "{layout}");
            if !matches!(truth, Outcome::GaveUp(_)) {
                assert_eq!(end.is_solved(), truth != Outcome::Unsolvable, "{layout}");
                verdicts[usize::from(end.is_solved())] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
