//! The goal of a board: the one that is drawn, or the exit of Klotski or Rush Hour.

use super::marks::{Mark, Marks, Role};
use crate::families::blocks::board::{Board, SlidingPiece};
use crate::families::blocks::rules::{KLOTSKI_EXIT, RUSH_HOUR_GRID, exit_row};
use crate::families::blocks::shape::Shape;
use crate::grid::Direction;
use crate::position_file::Grid;
use crate::text::InputError;

pub(super) fn set_drawn(
    board: &mut Board,
    goal: &Grid,
    marks: &Marks,
    target: Option<&str>,
) -> Result<(), InputError> {
    for (cell, word) in goal.cells.iter().enumerate() {
        let role = marks.role(word.text);
        // A goal need not draw the walls again.
        if role != Role::Empty && (role == Role::Wall) != board.setup.walls[cell] {
            let place = goal.size.place(cell);
            let cause = format!("only one of the start and the goal has a wall in {place}");
            return Err(goal.error(cell, cause));
        }
        // The start cannot show a gate that the target stands on.
        if let (Role::Gate, Some(gates)) = (role, &mut board.setup.gates) {
            gates.cells.push(cell);
        }
    }
    if let Some(gates) = &mut board.setup.gates {
        gates.cells.sort_unstable();
        gates.cells.dedup();
    }
    let mut wanted = Mark::all(goal);
    wanted.retain(|mark| marks.role(mark.name) == Role::Piece);
    for mark in &wanted {
        if board.setup.is_interchangeable {
            set_places(board, mark, goal, marks)?;
            continue;
        } else if !mark.is_connected() {
            return Err(mark.in_two_parts(goal, ""));
        }
        let error =
            |cause| goal.error(mark.cells[0], format!("the goal's piece {} {cause}", mark.name));
        let Some(piece) = board.pieces.iter_mut().find(|piece| piece.name == mark.name) else {
            let is_shared = marks.pieces().any(|other| other.name == mark.name);
            let cause = if is_shared {
                "is several in the start: give --interchangeable if any of them will do"
            } else {
                "is not in the start"
            };
            return Err(error(cause));
        };
        if piece.shape != Shape::of(&mark.cells, goal.size) {
            return Err(error("has another shape in the start"));
        }
        piece.home = Some(mark.cells[0]);
    }
    match target {
        _ if wanted.is_empty() => Err(goal.error(0, "the goal shows no piece")),
        Some(target) if wanted.iter().all(|mark| mark.name != target) => {
            Err(goal.error(0, format!("the goal does not show the target, {target}")))
        }
        _ => Ok(()),
    }
}

/// Gives the places that `mark` shows in the goal to pieces of their shape. If the start has the mark
/// too, its pieces settle that shape, and otherwise each connected part is one place.
fn set_places(
    board: &mut Board,
    mark: &Mark,
    goal: &Grid,
    marks: &Marks,
) -> Result<(), InputError> {
    let error = |cell, cause| goal.error(cell, format!("the goal's piece {} {cause}", mark.name));
    let first_cell = marks.pieces().find(|other| other.name == mark.name).map(|it| it.cells[0]);
    let namesake = board
        .pieces
        .iter()
        .find(|piece| piece.name == mark.name || Some(piece.anchor) == first_cell);
    let places: Vec<_> = match namesake {
        Some(SlidingPiece { shape, .. }) => {
            let anchors = shape.tiling(&mark.cells, goal.size);
            let anchors =
                anchors.ok_or_else(|| error(mark.cells[0], "has another shape in the start"))?;
            anchors.into_iter().map(|anchor| (shape.clone(), anchor)).collect()
        }
        None => mark.parts.iter().map(|part| (Shape::of(part, goal.size), part[0])).collect(),
    };
    for (shape, anchor) in places {
        let free = board.pieces.iter_mut().filter(|it| it.shape == shape && it.home.is_none());
        let piece = free.min_by_key(|piece| piece.name != mark.name);
        let cause = "cannot be placed: the start has too few pieces of its shape";
        piece.ok_or_else(|| error(anchor, cause))?.home = Some(anchor);
    }
    Ok(())
}

/// The 2×2 piece has to reach the bottom centre.
pub(super) fn set_klotski_exit(
    board: &mut Board,
    target: Option<&str>,
    start: &Grid,
) -> Result<(), InputError> {
    let is_target = |piece: &SlidingPiece| {
        piece.shape == Shape::rectangle(2, 2) && target.is_none_or(|name| piece.name == name)
    };
    let squares: Vec<_> =
        (0..board.pieces.len()).filter(|&it| is_target(&board.pieces[it])).collect();
    let set = match (&squares[..], target) {
        (&[square], _) => send_to_exit(board, square, KLOTSKI_EXIT),
        (_, Some(name)) => {
            Err(format!("there is no 2×2 piece {name}: draw a `goal` for any other"))
        }
        (all, None) => Err(format!(
            "the Klotski box needs one 2×2 piece, and has {}: name it with --target, with \
            --separate for a mark that several single cells share, or draw a `goal`",
            all.len()
        )),
    };
    set.map_err(|cause| start.error(0, cause))
}

/// The target car has to reach the right edge. Returns a warning if another could be the target.
pub(super) fn set_rush_hour_exit(
    board: &mut Board,
    target: Option<&str>,
    prefers_a: bool,
    marks: &Marks,
) -> Result<Option<String>, String> {
    let (name, warning) = match target {
        Some(name) => (name.to_owned(), None),
        None => infer_target(board, prefers_a, marks)?,
    };
    let index = board.pieces.iter().position(|piece| piece.name == name);
    let index = index.ok_or_else(|| format!("there is no piece {name} to drive out"))?;
    let (size, SlidingPiece { shape, anchor, .. }) = (board.setup.size, &board.pieces[index]);
    if !shape.lies_along(Direction::Right) {
        return Err(format!(
            "piece {name} has to reach the right edge, so it must lie along a row: give another \
            --target, or draw a `goal`"
        ));
    }
    let exit = (size.locate(*anchor).0 + 1) * size.columns - shape.0.len();
    send_to_exit(board, index, exit).map(|()| warning)
}

/// Programs call the target `A`, and the printed cards call it `X`; both put it in the exit row.
/// On a board that has not six rows, `prefers_a` keeps `A` the target wherever it lies.
fn infer_target(
    board: &Board,
    prefers_a: bool,
    marks: &Marks,
) -> Result<(String, Option<String>), String> {
    let size = board.setup.size;
    let is_in_exit_row = |cell| size.locate(cell).0 == exit_row(size.rows);
    let lying = || board.pieces.iter().filter(|car| car.shape.lies_along(Direction::Right));
    let in_exit_row: Vec<_> =
        lying().filter(|car| is_in_exit_row(car.anchor)).map(|car| car.name.as_str()).collect();
    let if_lying = |name| lying().any(|car| car.name == name).then_some(name);
    let only_in_exit_row = if let [only] = in_exit_row[..] { Some(only) } else { None };
    let usual_in_exit_row = ["A", "X"].into_iter().find(|name| in_exit_row.contains(name));

    let target = if size.rows == RUSH_HOUR_GRID.rows && !in_exit_row.is_empty() {
        usual_in_exit_row.or(only_in_exit_row)
    } else {
        let standard = if_lying("A").filter(|_| prefers_a);
        standard.or(usual_in_exit_row).or(if_lying("A")).or(if_lying("X")).or(only_in_exit_row)
    };
    let small_x = marks.default_wall().filter(|walls| {
        walls.parts.iter().any(|part| part.len() > 1 && part.iter().all(|&it| is_in_exit_row(it)))
    });
    let Some(target) = target else {
        let example = if small_x.is_some() { " x" } else { " NAME" };
        return Err(format!(
            "there is no goal, and no car is clearly the one to drive out: give --target{example}"
        ));
    };
    let rival = if in_exit_row.contains(&target) {
        in_exit_row.contains(&"X").then_some("X").filter(|&x| x != target)
    } else {
        let x = if_lying("X").filter(|&x| x != target);
        small_x.map(|walls| walls.name).or(x).or(only_in_exit_row)
    };
    let warning = match rival {
        Some(rival) => {
            Some(format!("{target} was taken for the target; if {rival} is, give --target {rival}"))
        }
        None if matches!(target, "A" | "X") => None,
        None => Some(format!(
            "{target} was taken for the target, since it lies in the exit row; give --target if it is not"
        )),
    };
    Ok((target.into(), warning))
}

/// A wall there is more likely part of a drawn border than a puzzle with no solution.
fn send_to_exit(board: &mut Board, index: usize, exit: usize) -> Result<(), String> {
    let piece = &mut board.pieces[index];
    if board.setup.cover(&piece.shape, exit).any(|cell| cell.is_none()) {
        return Err(format!("a wall covers the exit of piece {}: give a `goal`", piece.name));
    }
    piece.home = Some(exit);
    Ok(())
}

/// Checks that gates belong to one target, which passes through them, and that no other is on one.
pub(super) fn check_gates(board @ Board { setup, pieces }: &Board) -> Result<(), String> {
    let Some(gates) = &setup.gates else { return Ok(()) };
    let is_on_gate = |piece: &SlidingPiece, anchor| setup.is_on_gate(&piece.shape, anchor);
    if gates.cells.is_empty() {
        Err("no cell has the mark that --gate names".into())
    } else if setup.is_interchangeable {
        Err("only the target may cross a gate, so pieces cannot be --interchangeable".into())
    } else if board.target().is_none() {
        Err("only the target may cross a gate, so the goal must show exactly one piece".into())
    } else if pieces.iter().any(|piece| piece.home.is_some_and(|home| is_on_gate(piece, home))) {
        Err("the target may cross a gate, but the goal cannot leave it on one".into())
    } else if let Some(piece) =
        pieces.iter().find(|it| it.home.is_none() && is_on_gate(it, it.anchor))
    {
        Err(format!("the goal shows a gate where {} starts, which is not the target", piece.name))
    } else {
        Ok(())
    }
}
