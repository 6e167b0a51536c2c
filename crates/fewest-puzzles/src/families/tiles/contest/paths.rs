//! A shortest solution for every board of the 8-puzzle, from one search backward from the goal.
//!
//! None has more than 31 moves, so each fits a word, and no path has to be traced.

use fewest::{Budget, Dense, Outcome, Packed, Puzzle, Reason, Reservation, Search};

use crate::families::tiles::permutation::unrank;
use crate::grid::is_odd;

const ORDERS: usize = 20_160;
const BOARDS: usize = 9 * ORDERS;
const BLANK_SHIFT: u32 = 24;
/// The tiles less one, in octal and in reading order from the lowest digit, under the blank's cell.
const GOAL: u32 = 8 << BLANK_SHIFT | 0o7654_3210;

/// A board's rank is in two parts: which tiles come first, and the order of the last four.
struct Boards {
    first_four: Vec<u16>,
    last_four: Vec<u8>,
}

impl Boards {
    fn new() -> Self {
        let mut boards = Self { first_four: vec![0; 1 << 12], last_four: vec![0; 1 << 12] };
        for number in 0..ORDERS / 12 {
            let mut four = [0; 4];
            unrank(number, 8, &mut four);
            let digits = four.iter().rev().fold(0, |digits, &it| digits * 8 + usize::from(it));
            let below =
                |at: usize| four[at + 1..].iter().filter(|&&later| later < four[at]).count();
            boards.first_four[digits] = number as u16 * 12;
            boards.last_four[digits] = (below(0) * 3 + below(1)) as u8;
        }
        boards
    }
}

impl Puzzle for Boards {
    type State = u32;
    type Move = u64;

    /// Along a row the order stays. Along a column a tile passes two others.
    #[inline]
    fn moves(&self, &board: &u32, mut visit: impl FnMut(u64, u32)) {
        let blank = board >> BLANK_SHIFT;
        let rotated = |first: u32, by: u32| {
            let three = board >> (3 * first) & 0o777;
            board ^ (three ^ (three * 0o1001) >> (3 * by) & 0o777) << (3 * first)
        };
        if blank >= 3 {
            visit(0, rotated(blank - 3, 1) - (3 << BLANK_SHIFT));
        }
        if blank < 6 {
            visit(1, rotated(blank, 2) + (3 << BLANK_SHIFT));
        }
        if !blank.is_multiple_of(3) {
            visit(2, board - (1 << BLANK_SHIFT));
        }
        if blank % 3 < 2 {
            visit(3, board + (1 << BLANK_SHIFT));
        }
    }
}

impl Packed for Boards {
    type Key = u32;

    fn pack(&self, &board: &u32) -> u32 {
        board
    }

    fn unpack(&self, key: u32) -> u32 {
        key
    }
}

impl Dense for Boards {
    fn rank_count(&self) -> usize {
        BOARDS
    }

    /// Only even orders are ranked, since only they can be solved.
    #[inline]
    fn rank(&self, board: u32) -> usize {
        let [first, last, blank] =
            [0, 12, BLANK_SHIFT].map(|shift| (board >> shift & 0xfff) as usize);
        blank * ORDERS + usize::from(self.first_four[first]) + usize::from(self.last_four[last])
    }
}

pub(super) struct Paths {
    boards: Boards,
    /// Two bits for each move, from the lowest, and then a 1.
    by_rank: Vec<u64>,
    _lease: Reservation,
}

impl Paths {
    pub fn new(budget: &Budget) -> Result<Self, Reason> {
        let mut lease = budget.reservation();
        lease.grow_to(BOARDS * size_of::<u64>())?;
        let (boards, mut paths) = (Boards::new(), vec![0; BOARDS]);
        // Boards come in order of distance, and no move joins two that are equally far.
        let record = |board: &u32| {
            let mut path = u64::from(*board == GOAL);
            boards.moves(board, |step, next| {
                let rest = paths[boards.rank(next)];
                path = path.max((rest << 2 | step) * u64::from(rest != 0));
            });
            paths[boards.rank(*board)] = path;
            false
        };
        let mut search = Search::dense().budget(budget.clone().max_moves(u32::MAX));
        if let Outcome::GaveUp(gave_up) = search.bfs(&boards, [GOAL], record).outcome() {
            return Err(gave_up.reason);
        }
        Ok(Self { boards, by_rank: paths, _lease: lease })
    }

    /// The moves from these nine tiles, in `letters`.
    #[inline]
    pub fn from(&self, tiles: &[u8], letters: [u8; 4]) -> Option<Box<[u8]>> {
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let order: [u8; 8] = std::array::from_fn(|at| tiles[at + usize::from(at >= blank)] - 1);
        let board = order.iter().rev().fold(blank as u32, |digits, &it| digits * 8 + u32::from(it));
        let path = (!is_odd(&order)).then(|| self.by_rank[self.boards.rank(board)])?;
        let all: [u8; 32] = std::array::from_fn(|nth| letters[(path >> (2 * nth)) as usize % 4]);
        Some(all[..path.ilog2() as usize / 2].into())
    }
}
