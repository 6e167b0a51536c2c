//! Whole searches through the library's interface: `cargo bench --bench workloads [-- NAME]`.
//!
//! Name one to run it alone, and so to measure its memory from outside.

mod tiles;

use std::hint::black_box;
use std::time::Instant;

use fewest::{
    ByKey, ByRank, Dense, IdaStar, Incremental, MovePruning, Packed, Puzzle, Reversible, Search,
    Storage,
};
use tiles::{HARD_STACK, KORF_2, THREE_BY_FOUR, Tiles, blank, doubling, flips, pack};

/// The sliding-tile puzzle of one size.
struct Board<const ROWS: u32, const COLUMNS: u32>;

impl<const ROWS: u32, const COLUMNS: u32> Board<ROWS, COLUMNS> {
    const TILES: Tiles = Tiles { rows: ROWS, columns: COLUMNS };
}

impl<const ROWS: u32, const COLUMNS: u32> Puzzle for Board<ROWS, COLUMNS> {
    type State = u64;
    type Move = u8;

    fn moves(&self, &board: &u64, mut visit: impl FnMut(u8, u64)) {
        Self::TILES.successors(board).for_each(|next| visit(0, next));
    }
}

impl<const ROWS: u32, const COLUMNS: u32> Reversible for Board<ROWS, COLUMNS> {
    fn predecessors(&self, &board: &u64, visit: impl FnMut(u64)) {
        Self::TILES.successors(board).for_each(visit);
    }
}

impl<const ROWS: u32, const COLUMNS: u32> Packed for Board<ROWS, COLUMNS> {
    type Key = u64;

    fn pack(&self, &board: &u64) -> u64 {
        board
    }

    fn unpack(&self, key: u64) -> u64 {
        key
    }
}

impl Dense for Board<3, 4> {
    fn rank_count(&self) -> usize {
        (3..=12).product()
    }

    /// The rank is the blank's cell, then the order of all the tiles but two, which parity decides.
    fn rank(&self, board: u64) -> usize {
        let blank = blank(board);
        // For each tile, four bits hold its place among the tiles that have not been ranked yet.
        let mut places = 0xa98_7654_3210 << 4;
        let before = (1 << (4 * blank)) - 1;
        let tiles = board & before | board >> 4 & !before;
        (0..9).fold(blank as usize, |rank, nth| {
            let shift = 4 * (tiles >> (4 * nth) & 0xf);
            let place: u64 = places >> shift & 0xf;
            places -= 0x1111_1111_1110 << shift & 0xffff_ffff_ffff;
            rank * (11 - nth) + place as usize
        })
    }
}

/// The 15-puzzle with the Manhattan distance heuristic.
struct Manhattan {
    /// For each cell of the blank, the mask of its legal moves and the cells that they lead to.
    moves: [(u32, [u32; 4]); 16],
    /// For each tile, its distance from each cell to its own.
    distances: [[u8; 16]; 16],
}

impl Incremental for Manhattan {
    /// The board, its blank and its distance.
    type Cursor = (u64, u32, u32);

    fn legal(&self, &(_, blank, _): &Self::Cursor) -> u32 {
        self.moves[blank as usize % 16].0
    }

    fn make(&self, (board, blank, distance): &mut Self::Cursor, step: u8) {
        let from = self.moves[*blank as usize % 16].1[usize::from(step) % 4];
        let distances = &self.distances[(*board >> (4 * from)) as usize % 16];
        *distance += u32::from(distances[*blank as usize % 16]);
        *distance -= u32::from(distances[from as usize % 16]);
        *board = Tiles::slide(*board, *blank, from);
        *blank = from;
    }

    fn bound(&self, &mut (_, _, distance): &mut Self::Cursor) -> u32 {
        distance
    }

    fn is_goal(&self, _: &Self::Cursor) -> bool {
        true
    }
}

fn both_ends<S: Storage<Board<3, 4>>>() -> usize {
    let start = pack(&THREE_BY_FOUR);
    let goal = Board::<3, 4>::TILES.goal();
    let mut search = Search::<_, S>::default();
    search.bidirectional(&Board, [start], [goal]).path().map_or(0, |path| path.len() - 1)
}

fn whole_space() -> usize {
    Search::packed().bfs(&Board::<2, 5>, [Board::<2, 5>::TILES.goal()], |_| false).states()
}

fn ida_star() -> usize {
    let tiles = Board::<4, 4>::TILES;
    let start = pack(&KORF_2);
    let steps = |cell| {
        let neighbours = tiles.neighbours(cell as u32);
        let legal =
            (0..4).map(|direction| u32::from(neighbours[direction].is_some()) << direction).sum();
        (legal, neighbours.map(Option::unwrap_or_default))
    };
    let distances =
        |tile| std::array::from_fn(|cell| tiles.distance(tile as u32, cell as u32) as u8);
    let puzzle =
        Manhattan { moves: std::array::from_fn(steps), distances: std::array::from_fn(distances) };
    let pruning = MovePruning::without_reversals(&[1, 0, 3, 2]);
    let search = IdaStar::new(&puzzle).move_pruning(&pruning);
    search.search((start, blank(start), tiles.manhattan(start))).moves.len()
}

fn vectors() -> usize {
    let path =
        fewest::shortest(HARD_STACK.to_vec(), |stack| flips(stack), |stack| stack.is_sorted());
    path.ok().flatten().map_or(0, |path| path.len() - 1)
}

fn tiny() -> usize {
    let length = |goal| fewest::shortest(1, |&n| doubling(n), |&n| n == goal).ok().flatten();
    (0..1_000_000)
        .filter_map(|nth| length(black_box(nth % 49 + 1)))
        .map(|path| path.len() - 1)
        .sum()
}

fn main() {
    let wanted = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let names = ["both-ends", "both-ends-ranked", "whole-space", "deepening", "vectors", "tiny"];
    for (name, work) in names.into_iter().zip([
        both_ends::<ByKey>,
        both_ends::<ByRank>,
        whole_space,
        ida_star,
        vectors,
        tiny,
    ]) {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            let started = Instant::now();
            let answer = work();
            println!("{name:16} {answer:9} in {:.3} s", started.elapsed().as_secs_f64());
        }
    }
}
