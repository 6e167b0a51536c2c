//! Position files: a character for each cell; or a whole board of a classic size on one line.

use super::board::{Board, Frame, Piece, Shape};
use super::rules::{METRIC, Metric, RULES, Rules};
use super::{MAX_CELLS, MAX_PIECES};
use crate::grid::{Direction, Size, distances};
use crate::puzzle::sheet::{Format, Grid, LINES, Row, Sheet};
use crate::puzzle::{Position, Setting};
use crate::text::{InputError, Line, is_figure, is_label, quoted};

pub(super) const KLOTSKI_BOX: Size = Size { rows: 5, columns: 4 };
pub(super) const CAR_PARK: Size = Size { rows: 6, columns: 6 };
/// The anchor of Klotski's largest piece when it is at the bottom centre.
pub(super) const KLOTSKI_EXIT: usize = 13;

pub(super) struct File;

impl Format for File {
    const SETTINGS: &'static [Setting] = &[RULES, METRIC, LINES];

    fn is_cell(word: &[u8]) -> bool {
        letters(word).count() == 1
    }

    /// A row is one word, or a word for each cell.
    fn is_title(line: Line) -> bool {
        let is_real_word =
            |word: &[u8]| word.iter().filter(|it| it.is_ascii_lowercase()).count() > 1;
        line.words().count() > 1 && line.words().any(is_real_word) && one_line(line).is_none()
    }

    fn position(sheet: &Sheet) -> Result<Position, InputError> {
        let classic = match &sheet.start[..] {
            [row] if sheet.goal.len() != 1 => one_line(row.line()),
            _ => None,
        };
        let is_list = sheet.goal.is_empty()
            && sheet.start.len() > 1
            && sheet.start.iter().all(|row| one_line(row.line()).is_some());
        let start = match &classic {
            Some((size, word)) => {
                Grid::read(&sheet.start, |line| cells(line, [*word]))?.reshaped(*size)
            }
            None if sheet.is_listed() => {
                return Err(sheet.start[0].fault("a board on one line has 36 characters, or 20"));
            }
            None if is_list => {
                return Err(sheet.start[1].fault("for a board on each line, give --lines"));
            }
            None => grid(&sheet.start)?,
        };
        let is_classic = |size| classic.is_some() && start.size == size;
        let usual_rules = if is_classic(CAR_PARK) { Rules::RushHour } else { Rules::Klotski };
        let rules = sheet.settings.get(&RULES, Rules::parse).unwrap_or(usual_rules);
        let metric = sheet.settings.get(&METRIC, Metric::parse).unwrap_or(rules.usual_metric());
        let walls = start.cells.iter().map(|&letter| is_wall(letter)).collect();
        let frame = Frame { size: start.size, walls, rules, metric };
        let mut board = Board { frame, pieces: pieces(&start)? };
        check(&board, &start)?;
        if !sheet.goal.is_empty() {
            set_goal(&mut board, &grid(&sheet.goal)?)?;
        } else if is_classic(KLOTSKI_BOX) {
            set_klotski_goal(&mut board).map_err(|cause| start.fault(0, cause))?;
        } else if is_classic(CAR_PARK) || rules == Rules::RushHour {
            let set = set_rush_hour_goal(&mut board);
            set.or_else(|cause| {
                sheet.settings.needs_no_goal.then_some(()).ok_or(start.fault(0, cause))
            })?;
        } else if !sheet.settings.needs_no_goal {
            let cause =
                "there is no goal: add the line `goal`, and the pieces that matter under it";
            return Err(start.fault(start.cells.len() - 1, cause));
        }
        Ok(Position(Box::new(board)))
    }
}

fn is_wall(letter: char) -> bool {
    matches!(letter, '#' | 'x')
}

fn letters(word: &[u8]) -> impl Iterator<Item = char> {
    String::from_utf8_lossy(word).chars().collect::<Vec<_>>().into_iter()
}

/// The size and the word of a board that has the line to itself, but for numbers.
fn one_line(line: Line<'_>) -> Option<(Size, &[u8])> {
    let mut words = line.words().filter(|word| word.len() >= 20 || !is_figure(word));
    let word = words.next().filter(|_| words.next().is_none())?;
    let size =
        [KLOTSKI_BOX, CAR_PARK].into_iter().find(|it| it.cells() == letters(word).count())?;
    Some((size, word))
}

fn cells<'a>(
    line: Line<'a>,
    words: impl IntoIterator<Item = &'a [u8]>,
) -> Result<Vec<char>, InputError> {
    let mut cells = Vec::new();
    for word in words {
        if !letters(word).all(is_label) {
            return Err(line.fault(
                word,
                format!("{} has a character that cannot name a piece", quoted(word)),
            ));
        }
        cells.extend(letters(word));
    }
    Ok(cells)
}

fn grid(rows: &[Row]) -> Result<Grid<'_, char>, InputError> {
    Grid::read(rows, |line| cells(line, line.words()))
}

fn pieces(grid: &Grid<char>) -> Result<Vec<Piece>, InputError> {
    let (mut pieces, size) = (Vec::<Piece>::new(), grid.size);
    for (anchor, &name) in grid.cells.iter().enumerate() {
        if is_wall(name) || matches!(name, '.' | 'o') || pieces.iter().any(|it| it.name == name) {
            continue;
        }
        if pieces.len() == MAX_PIECES {
            return Err(grid.fault(anchor, format!("there are over {MAX_PIECES} pieces")));
        }
        let is_its = |&cell: &usize| grid.cells[cell] == name;
        let touching = |cell| {
            Direction::ALL.into_iter().filter_map(move |it| size.neighbour(cell, it)).filter(is_its)
        };
        let reached = distances(size.cells(), [anchor], touching);
        let cells: Vec<_> = (anchor..size.cells()).filter(is_its).collect();
        if let Some(&stray) = cells.iter().find(|&&cell| reached[cell] == u8::MAX) {
            let [one, other] = [anchor, stray].map(|cell| size.place(cell));
            let cause = format!("piece {name} is in two parts, at {one} and at {other}");
            return Err(grid.fault(stray, cause));
        }
        pieces.push(Piece { name, shape: Shape::of(&cells, size), anchor, home: None });
    }
    Ok(pieces)
}

fn check(Board { frame, pieces }: &Board, start: &Grid<char>) -> Result<(), InputError> {
    let floor = frame.walls.iter().filter(|&&is_wall| !is_wall).count();
    if floor > MAX_CELLS {
        return Err(
            start.fault(0, format!("the board has {floor} cells, and {MAX_CELLS} is the most"))
        );
    }
    let is_stuck = |piece: &&Piece| !Direction::ALL.iter().any(|&it| piece.shape.lies_along(it));
    match pieces.iter().find(is_stuck).filter(|_| frame.rules == Rules::RushHour) {
        None => Ok(()),
        Some(Piece { name, anchor, .. }) => Err(start.fault(
            *anchor,
            format!("under rush-hour, piece {name} must be a straight bar of two cells or more"),
        )),
    }
}

fn set_goal(board: &mut Board, goal: &Grid<char>) -> Result<(), InputError> {
    goal.expect_size(board.frame.size)?;
    // A goal need not draw the walls again.
    let is_at_odds = |&cell: &usize| {
        !matches!(goal.cells[cell], '.' | 'o')
            && is_wall(goal.cells[cell]) != board.frame.walls[cell]
    };
    if let Some(cell) = (0..goal.cells.len()).find(is_at_odds) {
        let place = goal.size.place(cell);
        return Err(
            goal.fault(cell, format!("only one of the start and the goal has a wall in {place}"))
        );
    }
    let wanted = pieces(goal)?;
    for Piece { name, shape, anchor, .. } in &wanted {
        let fault = |cause| goal.fault(*anchor, format!("the goal's piece {name} {cause}"));
        let piece = board.pieces.iter_mut().find(|piece| piece.name == *name);
        let piece = piece.ok_or_else(|| fault("is not in the start"))?;
        if piece.shape != *shape {
            return Err(fault("has another shape in the start"));
        }
        piece.home = Some(*anchor);
    }
    if wanted.is_empty() { Err(goal.fault(0, "the goal shows no piece")) } else { Ok(()) }
}

fn set_klotski_goal(board: &mut Board) -> Result<(), String> {
    let square = Shape::of(&[0, 1, 4, 5], KLOTSKI_BOX);
    let mut squares: Vec<_> = board.pieces.iter_mut().filter(|it| it.shape == square).collect();
    match &mut squares[..] {
        [piece] => send_to_exit(piece, KLOTSKI_EXIT, &board.frame),
        all => Err(format!("the Klotski box needs one 2×2 piece, and has {}", all.len())),
    }
}

fn set_rush_hour_goal(board: &mut Board) -> Result<(), String> {
    let size = board.frame.size;
    let target = board.pieces.iter_mut().find(|piece| piece.name == 'A');
    let target = target.ok_or("there is no goal, and no piece A to drive out")?;
    if !target.shape.lies_along(Direction::Right) {
        return Err("piece A has to reach the right edge, so it must lie along a row".into());
    }
    let exit = (size.locate(target.anchor).0 + 1) * size.columns - target.shape.0.len();
    send_to_exit(target, exit, &board.frame)
}

/// A wall there is more likely part of a drawn border than a puzzle with no solution.
fn send_to_exit(piece: &mut Piece, exit: usize, frame: &Frame) -> Result<(), String> {
    if frame.cover(&piece.shape, exit).any(|cell| cell.is_none()) {
        return Err(format!("a wall covers the exit of piece {}: give a `goal`", piece.name));
    }
    piece.home = Some(exit);
    Ok(())
}
