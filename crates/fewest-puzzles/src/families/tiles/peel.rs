//! A solution, not the shortest, for a board of any size. It is found as a person would find it: by
//! putting an outer line of tiles in place, and never touching that line again.
//!
//! Tiles go home two at a time, each pair by a breadth-first search that ignores the other tiles.
//! The last two of a line cannot go one by one.

use fewest::{Budget, Outcome, Reason, Search};

use super::board::cell_of;
use super::frame::Frame;
use crate::grid::Direction;

/// On a larger board a pair has too many states, so tiles go one at a time wherever they can.
const MAX_CELLS_FOR_PAIRS: usize = 64;

/// Two tiles that go home together. A tile that goes alone is given twice.
type Pair = [u8; 2];

/// The blank's moves, for a board that can be solved.
pub(super) fn solve(frame: Frame, tiles: &[u8], budget: &Budget) -> Result<Vec<u8>, Reason> {
    let is_locked = vec![false; tiles.len()];
    let mut board = PartlySolved { frame, tiles: tiles.to_vec(), is_locked, moves: Vec::new() };
    for pair in pairs(frame) {
        if tiles.len() > MAX_CELLS_FOR_PAIRS && pair[0] != pair[1] {
            for tile in pair {
                board.bring([tile, tile], 1, budget)?;
            }
        }
        board.bring(pair, 0, budget)?;
        for cell in pair {
            board.is_locked[usize::from(cell)] = true;
        }
    }
    Ok(board.moves)
}

/// A board with some tiles locked in their home cells, and the moves that led to it.
struct PartlySolved {
    frame: Frame,
    tiles: Vec<u8>,
    is_locked: Vec<bool>,
    moves: Vec<u8>,
}

impl PartlySolved {
    /// Makes the fewest moves that bring each tile of `pair` within `radius` cells of its home.
    fn bring(&mut self, pair: Pair, radius: usize, budget: &Budget) -> Result<(), Reason> {
        let (Frame { size, blank: blank_home }, is_locked) = (self.frame, &self.is_locked);
        // A state is the cells of the pair, and then that of the blank.
        let puzzle = fewest::from_fn(|&[one, other, blank]: &[u8; 3]| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let next = size.neighbour(blank.into(), way).filter(|&it| !is_locked[it])? as u8;
                let [one, other] = [one, other].map(|cell| if cell == next { blank } else { cell });
                Some(((way, blank, next), [one, other, next]))
            })
        });
        let start = [pair[0], pair[1], blank_home].map(|tile| cell_of(tile, &self.tiles) as u8);
        let is_last = radius == 0 && is_locked.iter().filter(|&&it| !it).count() == 4;
        let is_near = |cell: u8, home: u8| size.distance(cell.into(), home.into()) <= radius;
        let is_goal = |&[one, other, blank]: &[u8; 3]| {
            is_near(one, pair[0]) && is_near(other, pair[1]) && (!is_last || blank == blank_home)
        };
        let mut search = Search::new().budget(budget.clone());
        let report = search.bfs(&puzzle, [start], is_goal);
        if let Outcome::GaveUp(gave_up) = report.outcome() {
            return Err(gave_up.reason);
        }
        for (way, from, to) in report.solution().expect("what is left has room to turn").moves {
            self.tiles.swap(from.into(), to.into());
            if self.moves.pop_if(|last| *last == way.opposite() as u8).is_none() {
                self.moves.push(way as u8);
            }
        }
        Ok(())
    }
}

/// The tiles in the order in which they go home, ending with two of the last square.
fn pairs(Frame { size, blank }: Frame) -> Vec<Pair> {
    let (mut spans, strides) = ([0..size.rows, 0..size.columns], [size.columns, 1]);
    let (home, mut pairs) = (<[_; 2]>::from(size.locate(blank.into())), Vec::new());
    let at_a_time = if size.cells() > MAX_CELLS_FOR_PAIRS { 1 } else { 2 };
    while spans.iter().all(|span| span.len() >= 2) {
        let axis = usize::from(spans[1].len() > spans[0].len());
        let span = &mut spans[axis];
        let outer = if home[axis] == span.end - 1 { span.next() } else { span.next_back() };
        let first = outer.unwrap_or_default() * strides[axis];
        let line = spans[1 - axis].clone().map(|along| (first + along * strides[1 - axis]) as u8);
        let line: Vec<_> = line.collect();
        let (others, last_two) = line.split_at(line.len() - 2);
        for tiles in others.rchunks(at_a_time).rev().chain([last_two]) {
            pairs.push([tiles[0], tiles[tiles.len() - 1]]);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::board::Board;
    use crate::families::tiles::frame::Framed;
    use crate::families::tiles::goal::Goal;
    use crate::grid::Size;
    use crate::interface::Game;
    use crate::rng::Rng;

    #[test]
    fn every_shape_is_solved_for_any_goal() {
        let rng = &mut Rng::new(1, 0);
        let shapes = (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns)));
        for (rows, columns) in
            shapes.cycle().take(100).chain([(8, 8), (2, 32), (21, 3), (2, 40), (11, 9)])
        {
            let mut board = Board::solved(Size { rows, columns }, Goal::BlankLast);
            rng.shuffle(&mut board.goal);
            board.tiles.clone_from(&board.goal);
            board.stroll(5000 + rng.below(9), rng);
            let framed = Framed::new(&board);
            let moves = solve(framed.frame, &framed.tiles, &Budget::new()).unwrap();
            framed.spell(moves).iter().for_each(|tile| board.play(tile).unwrap());
            assert!(board.is_solved(), "{board}");
        }
    }
}
