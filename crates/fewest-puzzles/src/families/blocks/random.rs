//! Makes random boards of Klotski and of Rush Hour.

use super::board::{Board, SlidingPiece};
use super::notation::letters;
use super::rules::{KLOTSKI_BOX, KLOTSKI_EXIT, Metric, RUSH_HOUR_GRID, Rules};
use super::setup::Setup;
use super::shape::Shape;
use crate::grid::Direction;
use crate::rng::Rng;

pub(super) fn board(rules: Rules, metric: Metric, rng: &mut Rng) -> Board {
    let size = if rules == Rules::Klotski { KLOTSKI_BOX } else { RUSH_HOUR_GRID };
    let walls = vec![false; size.cells()];
    let setup = Setup { size, walls, gates: None, rules, metric, is_interchangeable: false };
    let empty = Board { setup, pieces: Vec::new() };
    let attempt = if rules == Rules::Klotski { klotski } else { rush_hour };
    loop {
        if let Some(board) = attempt(empty.clone(), rng) {
            return board;
        }
    }
}

/// Tries to place the classic set of pieces, with each of its five long pieces lying either way.
fn klotski(mut board: Board, rng: &mut Rng) -> Option<Board> {
    add_piece(&mut board, Shape::rectangle(2, 2), rng)?;
    board.pieces[0].home = Some(KLOTSKI_EXIT);
    for length in [2, 2, 2, 2, 2, 1, 1, 1, 1] {
        add_piece(&mut board, bar(length, rng), rng)?;
    }
    Some(board)
}

/// Places the target in the third row, and up to twelve other cars. It fails if one of those lies
/// along that row too.
fn rush_hour(mut board: Board, rng: &mut Rng) -> Option<Board> {
    /// The first cell of the third row.
    const LANE: usize = 12;
    let (anchor, home) = (LANE + rng.below(3), Some(LANE + 4));
    board.pieces.push(SlidingPiece {
        name: "A".into(),
        shape: Shape::rectangle(1, 2),
        anchor,
        home,
    });
    for _ in 0..12 {
        add_piece(&mut board, bar(2 + usize::from(rng.below(4) == 0), rng), rng);
    }
    let is_in_lane = |car: &SlidingPiece| car.anchor / 6 == LANE / 6 && car.shape.0[1] == (0, 1);
    (!board.pieces[1..].iter().any(is_in_lane)).then_some(board)
}

/// Adds a piece of a usual shape other than the target's, if one fits.
pub(super) fn add_small_piece(board: &mut Board, rng: &mut Rng) -> Option<()> {
    let length = match board.setup.rules {
        Rules::Klotski => 1 + rng.below(2),
        Rules::RushHour => 2 + usize::from(rng.below(4) == 0),
    };
    add_piece(board, bar(length, rng), rng)?;
    // Another car in the target's lane would either block it for good or not matter.
    let (added, target) = (board.pieces.last()?, board.target()?);
    let lane = |car: &SlidingPiece| {
        (car.shape.lies_along(Direction::Right), board.setup.lane(&car.shape, car.anchor))
    };
    (board.setup.rules == Rules::Klotski || lane(added) != lane(target)).then_some(())
}

/// Names the target `A`, and the other pieces `B`, `C` and so on in reading order.
pub(super) fn name_in_order(board: &mut Board) {
    board.pieces.sort_by_key(|piece| (piece.home.is_none(), piece.anchor));
    for (index, piece) in board.pieces.iter_mut().enumerate() {
        piece.name = letters(index).to_uppercase();
    }
}

fn bar(length: usize, rng: &mut Rng) -> Shape {
    if rng.below(2) == 0 { Shape::rectangle(1, length) } else { Shape::rectangle(length, 1) }
}

/// Adds a piece at a random anchor where it fits, if there is one.
fn add_piece(board: &mut Board, shape: Shape, rng: &mut Rng) -> Option<()> {
    let owners = board.owners(|piece| Some(piece.anchor));
    let fits = |&anchor: &usize| {
        board.setup.cover(&shape, anchor).all(|cell| cell.is_some_and(|at| owners[at].is_none()))
    };
    let anchors: Vec<_> = (0..owners.len()).filter(fits).collect();
    let anchor = *anchors.get(rng.below(anchors.len()))?;
    let name = letters(board.pieces.len()).to_uppercase();
    board.pieces.push(SlidingPiece { name, shape, anchor, home: None });
    Some(())
}
