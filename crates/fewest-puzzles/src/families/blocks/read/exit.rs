//! The goal of a box that has a gate in its edge: the target has to leave the box through the gate.
//!
//! The board is extended with just the cells that the target needs outside, so that from then on this
//! is a goal like any that is drawn.

use crate::families::blocks::board::{Board, SlidingPiece};
use crate::families::blocks::rules::Rules;
use crate::families::blocks::setup::Setup;
use crate::families::blocks::shape::Shape;
use crate::grid::{Direction, Size};

/// The board with the goal of leaving it, or the reason why it cannot have that goal. There is neither
/// if no gate is in its edge.
pub(super) fn through_gate(board: &Board, target: Option<&str>) -> Option<Result<Board, String>> {
    has_gate_in_the_edge(&board.setup).then(|| leave_through_gate(board.clone(), target))
}

fn has_gate_in_the_edge(setup: &Setup) -> bool {
    let mut cells = setup.gates.iter().flat_map(|gates| &gates.cells);
    cells.any(|&cell| setup.size.neighbours(cell).count() < Direction::ALL.len())
}

/// Gives the target a home just outside the one gate that it fits through.
fn leave_through_gate(mut board: Board, name: Option<&str>) -> Result<Board, String> {
    let target = find_target(&board, name)?;
    let SlidingPiece { name, shape, .. } = &board.pieces[target];
    match exits(&board.setup, &board.pieces[target])[..] {
        [(direction, anchor)] => {
            let depth = extent(shape, direction);
            extend(&mut board, target, direction, depth, anchor);
            Ok(board)
        }
        [] => {
            Err(format!("{name} cannot go straight out through a gate: draw a `goal` outside it"))
        }
        _ => {
            Err(format!("{name} could leave the box in several places: draw a `goal` outside one"))
        }
    }
}

/// The piece that is named, or else `*`, or else the only 2×2 piece, or else the only car that can leave.
fn find_target(board: &Board, name: Option<&str>) -> Result<usize, String> {
    let named = |name: &str| board.pieces.iter().position(|piece| piece.name == name);
    if let Some(name) = name {
        return named(name).ok_or_else(|| format!("there is no piece {name} to get out"));
    }
    let is_candidate = |&piece: &usize| match board.setup.rules {
        Rules::Klotski => board.pieces[piece].shape == Shape::rectangle(2, 2),
        Rules::RushHour => !exits(&board.setup, &board.pieces[piece]).is_empty(),
    };
    let candidates: Vec<_> = (0..board.pieces.len()).filter(is_candidate).collect();
    match (named("*"), &candidates[..]) {
        (Some(piece), _) | (None, &[piece]) => Ok(piece),
        _ => Err("no piece is clearly the one to leave through the gate: give --target".into()),
    }
}

/// Each way for `piece` to slide straight off the board over gates: its direction, and its last
/// anchor on the board.
fn exits(setup: &Setup, piece: &SlidingPiece) -> Vec<(Direction, usize)> {
    let leaves_over_gates = |&(direction, anchor): &(Direction, usize)| {
        let ahead = |cell| [cell].into_iter().chain(setup.size.ray(cell, direction));
        let mut cells = setup.cover(&piece.shape, anchor).flatten();
        let is_at_the_edge =
            piece.shape.cells(anchor, setup.size).flatten().any(|cell| ahead(cell).count() == 1);
        is_at_the_edge
            && (setup.rules == Rules::Klotski || piece.shape.lies_along(direction))
            && cells.all(|cell| {
                ahead(cell).all(|at| !setup.walls[at])
                    && ahead(cell).last().is_some_and(|at| setup.is_gate(at))
            })
    };
    let anchors = setup.reachable_anchors(&piece.shape, true, [piece.anchor]);
    let all = anchors.into_iter().flat_map(|anchor| Direction::ALL.map(|way| (way, anchor)));
    all.filter(leaves_over_gates).collect()
}

/// The number of cells that `shape` measures along `direction`.
fn extent(shape: &Shape, direction: Direction) -> usize {
    let along =
        || shape.0.iter().map(|&(down, right)| if direction.is_vertical() { down } else { right });
    along().max().unwrap_or(0).abs_diff(along().min().unwrap_or(0)) + 1
}

/// Adds `depth` rows or columns on one side, which are walls except where the target passes on its
/// way out from `last_anchor`.
fn extend(board: &mut Board, target: usize, side: Direction, depth: usize, last_anchor: usize) {
    let old = board.setup.size;
    let (more_rows, more_columns) = if side.is_vertical() { (depth, 0) } else { (0, depth) };
    let size = Size { rows: old.rows + more_rows, columns: old.columns + more_columns };
    let is_before = matches!(side, Direction::Up | Direction::Left);
    let shift = if is_before { more_rows * size.columns + more_columns } else { 0 };
    let renumber = |cell: usize| cell / old.columns * size.columns + cell % old.columns + shift;

    let mut walls = vec![true; size.cells()];
    for (cell, &is_wall) in board.setup.walls.iter().enumerate() {
        walls[renumber(cell)] = is_wall;
    }
    for anchor in size.ray(renumber(last_anchor), side).take(depth) {
        for cell in board.pieces[target].shape.cells(anchor, size).flatten() {
            walls[cell] = false;
        }
        board.pieces[target].home = Some(anchor);
    }
    for piece in &mut board.pieces {
        piece.anchor = renumber(piece.anchor);
    }
    for cell in board.setup.gates.iter_mut().flat_map(|gates| &mut gates.cells) {
        *cell = renumber(*cell);
    }
    board.setup.size = size;
    board.setup.walls = walls;
}
