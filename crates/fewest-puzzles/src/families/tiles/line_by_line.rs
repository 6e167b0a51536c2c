//! Finds a solution, though not a shortest one, for a board of any size. It works as a person
//! would, by putting an outer row or column in place and never touching that line again.
//!
//! Tiles go home in pairs, because the last two of a line cannot go one at a time. Each pair is
//! moved by a breadth-first search that treats the other tiles as alike.

use fewest::{Budget, Outcome, Reason, Search};

use super::board::cell_of;
use super::normalised::Geometry;
use super::routing::TileRouter;
use crate::grid::Direction;

/// On a larger board a pair has too many states, so a [`TileRouter`] moves the tiles one at a time.
const MAX_CELLS_FOR_PAIRS: usize = 64;

/// Two tiles that go home together. A tile that goes alone is given twice.
type Pair = [u8; 2];

/// The moves of the blank that solve `tiles`, which must be solvable.
pub(super) fn solve(geometry: Geometry, tiles: &[u8], budget: &Budget) -> Result<Vec<u8>, Reason> {
    let is_locked = vec![false; tiles.len()];
    let mut board = PartlySolved { geometry, tiles: tiles.to_vec(), is_locked, moves: Vec::new() };
    let router = (tiles.len() > MAX_CELLS_FOR_PAIRS).then(|| TileRouter::new(geometry));
    for pair in pairs(geometry) {
        if let Some(router) = &router {
            // The search for a pair stays small if each of its tiles is brought close first.
            let radius = usize::from(pair[0] != pair[1]);
            for tile in pair {
                let steps = router.route(
                    &board.tiles,
                    tile,
                    radius,
                    &board.is_locked,
                    &mut budget.meter(),
                )?;
                for step in steps {
                    board.move_blank(Direction::ALL[usize::from(step)]);
                }
            }
        }
        board.bring_home(pair, budget)?;
        for cell in pair {
            board.is_locked[usize::from(cell)] = true;
        }
    }
    Ok(board.moves)
}

/// A board with some tiles locked in their home cells, and the moves that led to it.
struct PartlySolved {
    geometry: Geometry,
    tiles: Vec<u8>,
    is_locked: Vec<bool>,
    moves: Vec<u8>,
}

impl PartlySolved {
    /// Makes the fewest moves that bring both tiles of `pair` home.
    fn bring_home(&mut self, pair: Pair, budget: &Budget) -> Result<(), Reason> {
        let Geometry { size, blank: blank_home } = self.geometry;
        let is_locked = &self.is_locked;
        // A state is the cells of the pair, and then that of the blank.
        let puzzle = fewest::from_fn(|&[one, other, blank]: &[u8; 3]| {
            Direction::ALL.into_iter().filter_map(move |direction| {
                let next =
                    size.neighbour(blank.into(), direction).filter(|&at| !is_locked[at])? as u8;
                let [one, other] = [one, other].map(|cell| if cell == next { blank } else { cell });
                Some((direction, [one, other, next]))
            })
        });
        let start = [pair[0], pair[1], blank_home].map(|tile| cell_of(tile, &self.tiles) as u8);
        // In the last 2×2 square, the third tile is home once the pair and the blank are.
        let is_last = is_locked.iter().filter(|&&locked| !locked).count() == 4;
        let is_goal = |&[one, other, blank]: &[u8; 3]| {
            [one, other] == pair && (!is_last || blank == blank_home)
        };
        let mut search = Search::new().budget(budget.clone());
        let report = search.bfs(&puzzle, [start], is_goal);
        if let Outcome::GaveUp(gave_up) = report.outcome() {
            return Err(gave_up.reason);
        }
        for direction in report.solution().expect("the unlocked cells leave room").moves {
            self.move_blank(direction);
        }
        Ok(())
    }

    fn move_blank(&mut self, direction: Direction) {
        let blank = cell_of(self.geometry.blank, &self.tiles);
        let next = self.geometry.size.neighbour(blank, direction);
        self.tiles.swap(blank, next.expect("a search makes only legal moves"));
        // A move that undoes the previous pair's last move cancels it.
        if self.moves.pop_if(|last| *last == direction.opposite() as u8).is_none() {
            self.moves.push(direction as u8);
        }
    }
}

/// The tiles in the order in which they go home. Each line is taken from the longer side of what is
/// left, at the end that does not have the blank's home.
fn pairs(Geometry { size, blank }: Geometry) -> Vec<Pair> {
    // Each of these has an entry for the rows, and then one for the columns.
    let mut spans = [0..size.rows, 0..size.columns];
    let strides = [size.columns, 1];
    let home: [usize; 2] = size.locate(blank.into()).into();
    let mut pairs = Vec::new();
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
    use crate::families::tiles::goal::Goal;
    use crate::families::tiles::normalised::NormalisedBoard;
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
            board.make_random_moves(5000 + rng.below(9), rng);
            let normalised = NormalisedBoard::new(&board);
            let moves = solve(normalised.geometry, &normalised.tiles, &Budget::new()).unwrap();
            for tile in normalised.format_moves(moves) {
                board.play(&tile).unwrap();
            }
            assert!(board.is_solved(), "{board}");
        }
    }
}
