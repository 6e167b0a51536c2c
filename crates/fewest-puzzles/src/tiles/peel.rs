//! A solution for a board of any size, found as a person would: by putting an outer line of tiles in
//! place, and never touching it again.
//!
//! Tiles go home two at a time, each pair by its shortest way. The last two of a line could not go
//! one by one.

use fewest::{Budget, Outcome, Reason, Search};

use super::board::cell_of;
use super::frame::Frame;
use crate::grid::Direction;

/// The blank's moves, for a board that can be solved.
pub(super) fn solve(frame: Frame, tiles: &[u8], budget: &Budget) -> Result<Vec<u8>, Reason> {
    let (mut tiles, mut moves) = (tiles.to_vec(), Vec::new());
    let mut is_locked = vec![false; tiles.len()];
    for group in groups(frame) {
        let free = |cell, way| frame.size.neighbour(cell, way).filter(|&next| !is_locked[next]);
        // A state is the cells of the group, and then that of the blank.
        let puzzle = fewest::from_fn(|&[one, other, blank]: &[u8; 3]| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let next = free(blank.into(), way)? as u8;
                let [one, other] = [one, other].map(|cell| if cell == next { blank } else { cell });
                Some(((way, blank, next), [one, other, next]))
            })
        });
        let start = [group[0], group[1], frame.blank].map(|tile| cell_of(tile, &tiles) as u8);
        let is_last = is_locked.iter().filter(|&&it| !it).count() == 4;
        let is_home = |at: &[u8; 3]| at[..2] == group && (!is_last || at[2] == frame.blank);
        let mut search = Search::new().budget(budget.clone());
        let report = search.bfs(&puzzle, [start], is_home);
        if let Outcome::GaveUp(gave_up) = report.outcome() {
            return Err(gave_up.reason);
        }
        for (way, from, to) in report.solution().expect("what is left has room to turn").moves {
            tiles.swap(from.into(), to.into());
            if moves.pop_if(|last| *last == way.opposite() as u8).is_none() {
                moves.push(way as u8);
            }
        }
        for cell in group {
            is_locked[usize::from(cell)] = true;
        }
    }
    Ok(moves)
}

/// The tiles in the order that they go home, ending with two of the last square. One that goes alone
/// is given twice.
fn groups(Frame { size, blank }: Frame) -> Vec<[u8; 2]> {
    let (mut spans, strides) = ([0..size.rows, 0..size.columns], [size.columns, 1]);
    let (home, mut groups) = (<[_; 2]>::from(size.locate(blank.into())), Vec::new());
    while spans.iter().all(|span| span.len() >= 2) {
        let axis = usize::from(spans[1].len() > spans[0].len());
        let span = &mut spans[axis];
        let outer = if home[axis] == span.end - 1 { span.next() } else { span.next_back() };
        let first = outer.unwrap_or_default() * strides[axis];
        let line = spans[1 - axis].clone().map(|along| (first + along * strides[1 - axis]) as u8);
        let line: Vec<_> = line.collect();
        groups.extend(line.rchunks(2).rev().map(|tiles| [tiles[0], tiles[tiles.len() - 1]]));
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::dice::Dice;
    use crate::grid::Size;
    use crate::tiles::board::Board;
    use crate::tiles::frame::Framed;

    #[test]
    fn every_shape_is_solved_for_any_goal() {
        let dice = &mut Dice::new(1, 0);
        let shapes = (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns)));
        for (rows, columns) in shapes.cycle().take(100).chain([(8, 8), (2, 32), (21, 3)]) {
            let mut board = Board::solved(Size { rows, columns }, false);
            dice.shuffle(&mut board.goal);
            board.tiles.clone_from(&board.goal);
            board.stroll(5000 + dice.below(9), dice);
            let framed = Framed::new(&board);
            let moves = solve(framed.frame, &framed.tiles, &Budget::new()).unwrap();
            framed.spell(moves).iter().for_each(|tile| board.play(tile).unwrap());
            assert!(board.is_solved(), "{board}");
        }
    }
}
