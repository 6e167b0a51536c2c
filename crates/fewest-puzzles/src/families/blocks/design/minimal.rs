//! Minimal boards, on which every piece is needed: without it, the solution would be shorter.

use fewest::{Budget, Outcome, Reason};

use crate::families::blocks::board::Board;
use crate::families::blocks::methods;
use crate::interface::Request;

/// The names of the pieces without any one of which `board` still needs `length` moves.
pub(super) fn spare_pieces(
    board: &Board,
    length: u32,
    budget: &Budget,
) -> Result<Vec<String>, Reason> {
    let mut names = Vec::new();
    for (index, piece) in board.pieces.iter().enumerate() {
        if let Some(rest) = without_piece(board, index)
            && needs(&rest, length, budget)?
        {
            names.push(piece.name.clone());
        }
    }
    Ok(names)
}

/// Takes away pieces and walls for as long as `board` still needs `length` moves. One pass is enough,
/// because a piece that is needed is still needed when others have gone.
pub(super) fn without_spare_pieces(
    mut board: Board,
    length: u32,
    budget: &Budget,
) -> Result<Board, Reason> {
    for index in (0..board.pieces.len()).rev() {
        if let Some(rest) = without_piece(&board, index)
            && needs(&rest, length, budget)?
        {
            board = rest;
        }
    }
    for cell in 0..board.setup.walls.len() {
        let mut rest = board.clone();
        if std::mem::take(&mut rest.setup.walls[cell]) && needs(&rest, length, budget)? {
            board = rest;
        }
    }
    Ok(board)
}

/// The board without one piece, unless that piece could fill a place in the goal.
fn without_piece(board: &Board, index: usize) -> Option<Board> {
    let mut rest = board.clone();
    let piece = rest.pieces.remove(index);
    board.homes_for(&piece).next().is_none().then_some(rest)
}

/// Whether `board` has no solution of fewer than `length` moves.
fn needs(board: &Board, length: u32, budget: &Budget) -> Result<bool, Reason> {
    let Some(shorter) = length.checked_sub(1) else { return Ok(true) };
    let request = Request { budget: budget.clone().max_moves(shorter), ..Request::default() };
    match methods::solver(board).solve(&request).outcome {
        Outcome::GaveUp(gave_up) if gave_up.lower_bound < length => Err(gave_up.reason),
        Outcome::Solved(fewest) => Ok(fewest >= length),
        _ => Ok(true),
    }
}
