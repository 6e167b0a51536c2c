//! A shortest solution for every board of the 8-puzzle, from one breadth-first search backward from
//! the goal.
//!
//! No solution has more than 31 moves, so each is stored whole in 64 bits.

use fewest::{Budget, Dense, Outcome, Packed, Puzzle, Reason, Reservation, Search};

use crate::families::tiles::permutation::unrank;
use crate::grid::is_odd;

/// The even permutations of eight tiles.
const ORDERS: usize = 20_160;
const BOARDS: usize = 9 * ORDERS;
const BLANK_SHIFT: u32 = 24;
/// A board is packed as an octal digit for each tile, which is its number less one. The digits are
/// in reading order from the lowest, and the cell of the blank is above them.
const GOAL: u32 = 8 << BLANK_SHIFT | 0o7654_3210;

/// The solvable boards of the 8-puzzle. The rank of an order of tiles is the sum of two table
/// look-ups, one for its first four tiles and one for its last four.
struct EightSpace {
    first_four: Vec<u16>,
    last_four: Vec<u8>,
}

impl EightSpace {
    fn new() -> Self {
        let mut space = Self { first_four: vec![0; 1 << 12], last_four: vec![0; 1 << 12] };
        for number in 0..ORDERS / 12 {
            let mut four = [0; 4];
            unrank(number, 8, &mut four);
            let digits = four.iter().rev().fold(0, |digits, &tile| digits * 8 + usize::from(tile));
            let below =
                |at: usize| four[at + 1..].iter().filter(|&&later| later < four[at]).count();
            space.first_four[digits] = number as u16 * 12;
            space.last_four[digits] = (below(0) * 3 + below(1)) as u8;
        }
        space
    }
}

impl Puzzle for EightSpace {
    type State = u32;
    type Move = u64;

    /// A move along a row keeps the order of the tiles. In a move along a column, one tile passes
    /// two others, which rotates three digits.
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

impl Packed for EightSpace {
    type Key = u32;

    fn pack(&self, &board: &u32) -> u32 {
        board
    }

    fn unpack(&self, key: u32) -> u32 {
        key
    }
}

impl Dense for EightSpace {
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

/// A shortest solution for each solvable board.
pub(super) struct SolutionTable {
    space: EightSpace,
    /// Each solution has two bits for each move, from the lowest bits up, and then a 1 to mark its
    /// end.
    by_rank: Vec<u64>,
    _reservation: Reservation,
}

impl SolutionTable {
    pub fn new(budget: &Budget) -> Result<Self, Reason> {
        let mut reservation = budget.reservation();
        reservation.grow_to(BOARDS * size_of::<u64>())?;
        let space = EightSpace::new();
        let mut paths = vec![0; BOARDS];
        // Boards are visited in order of distance, and no move joins two that are equally far. So any
        // neighbour that already has a solution is one move nearer to the goal.
        let record = |board: &u32| {
            let mut path = u64::from(*board == GOAL);
            space.moves(board, |step, next| {
                let rest = paths[space.rank(next)];
                path = path.max((rest << 2 | step) * u64::from(rest != 0));
            });
            paths[space.rank(*board)] = path;
            false
        };
        let mut search = Search::dense().budget(budget.clone().max_moves(u32::MAX));
        if let Outcome::GaveUp(gave_up) = search.bfs(&space, [GOAL], record).outcome() {
            return Err(gave_up.reason);
        }
        Ok(Self { space, by_rank: paths, _reservation: reservation })
    }

    /// A shortest solution for these nine tiles, written in `letters`, if there is one.
    #[inline]
    pub fn solution(&self, tiles: &[u8], letters: [u8; 4]) -> Option<Box<[u8]>> {
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let order: [u8; 8] = std::array::from_fn(|at| tiles[at + usize::from(at >= blank)] - 1);
        let board =
            order.iter().rev().fold(blank as u32, |digits, &tile| digits * 8 + u32::from(tile));
        let path = (!is_odd(&order)).then(|| self.by_rank[self.space.rank(board)])?;
        let all: [u8; 32] = std::array::from_fn(|nth| letters[(path >> (2 * nth)) as usize % 4]);
        Some(all[..path.ilog2() as usize / 2].into())
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;

    #[test]
    fn keys_and_ranks_pass_the_engines_checks() {
        let space = EightSpace::new();
        let check = Check::new(&space, [GOAL], usize::MAX);
        assert_eq!(check.states().len(), BOARDS);
        check.keys().unwrap();
        check.ranks().unwrap();
        check.two_way().unwrap();
    }
}
