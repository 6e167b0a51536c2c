//! Position files of blocks, in the notations that people use.
//!
//! Reading goes in four steps, each in a module of its own: the text becomes a grid of marks
//! ([`grids`], [`car_list`], [`gnome`]), some marks turn out to be empty cells, walls or gates ([`marks`]), the
//! others become pieces ([`pieces`]), and the goal is drawn or implied ([`goal`], [`exit`]).
//!
//! A board in the *standard notation* has a character for each cell, `.` or `o` in the empty ones, and
//! a mark of its own on each piece. It is always read literally, with a warning where its writer
//! is likely to have meant something else. Any other board is read by its structure.

mod car_list;
mod exit;
mod gnome;
mod goal;
mod grids;
mod marks;
mod pieces;
mod settings;

use super::MAX_CELLS;
use super::arrangement::Placement;
use super::board::{Board, SlidingPiece};
use super::rules::{KLOTSKI_BOX, METRIC, Metric, RULES, RUSH_HOUR_GRID, Rules};
use super::setup::Setup;
use crate::interface::{Position, Setting, Settings};
use crate::position_file::{Grid, GridFormat, LINES, PositionText};
use crate::text::cells::Punctuation;
use crate::text::{InputError, Line};
use grids::Drawing;
use marks::Marks;
use settings::{EMPTY, GATE, INTERCHANGEABLE, NOTATION, SEPARATE, SIZE, TARGET, WALL};

/// The notation of boards of blocks.
pub(super) struct BlocksFormat;

impl GridFormat for BlocksFormat {
    const SETTINGS: &'static [Setting] = &[
        RULES,
        METRIC,
        LINES,
        TARGET,
        EMPTY,
        WALL,
        GATE,
        SEPARATE,
        SIZE,
        INTERCHANGEABLE,
        NOTATION,
    ];
    const PUNCTUATION: Punctuation = Punctuation::MayNamePieces;

    fn is_cell(word: &[u8]) -> bool {
        String::from_utf8_lossy(word).chars().count() == 1
    }

    /// A row is one word, or a word for each cell, so several words with a real one are a title.
    fn is_title(line: Line) -> bool {
        let is_real_word =
            |word: &[u8]| word.iter().filter(|it| it.is_ascii_lowercase()).count() > 1;
        line.words().count() > 1
            && line.words().any(is_real_word)
            && !grids::is_whole_board(line)
            && !car_list::is_header(line)
    }

    fn has_verbatim_rows(settings: &Settings) -> bool {
        settings.value(NOTATION.name).is_some()
    }

    fn position(text: &PositionText) -> Result<Position, InputError> {
        if Self::has_verbatim_rows(&text.settings) {
            return gnome::read(text);
        }
        if let Some(cars) = car_list::read(text)? {
            let position = interpret(&cars.drawing, &cars.settings)?.0;
            return Ok(position.with_warnings(cars.warning));
        }
        read_drawn(text).or_else(|error| read_below_title(text).ok_or(error))
    }
}

/// Reads a board that is drawn, in the likeliest of the ways that its text can be cut into cells.
fn read_drawn(text: &PositionText) -> Result<Position, InputError> {
    let (mut readings, mut first_error) = (Vec::new(), None);
    for drawing in grids::drawings(text)? {
        match interpret(&drawing, &text.settings) {
            Ok((position, is_standard)) => readings.push((position, is_standard, drawing.start)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    readings.sort_by_key(|&(_, is_standard, _)| !is_standard);
    let mut readings = readings.into_iter();
    let (position, _, start) =
        readings.next().ok_or_else(|| first_error.expect("there is a drawing"))?;
    Ok(position.with_warnings(readings.next().map(|(_, _, Grid { size: other, .. })| {
        let size = start.size;
        start.error(
            0,
            format!("the board was read as {size}; if it is {other}, give --size {other}"),
        )
    })))
}

/// A title of one word looks like a row. It is passed over if a board of a classic size follows,
/// which is not what a board with a mistyped first row would leave.
fn read_below_title(text: &PositionText) -> Option<Position> {
    let (title, rows) = text.start.split_first().filter(|(_, rows)| !rows.is_empty())?;
    let position = read_drawn(&PositionText { start: rows.to_vec(), ..text.clone() }).ok()?;
    let size = position.downcast::<Board>()?.setup.size;
    let warning = "this line was taken for a title; to say so, put the line `start` under it";
    let is_title = [KLOTSKI_BOX, RUSH_HOUR_GRID].contains(&size)
        && !title.text.contains('.')
        && !grids::is_whole_board(title.line());
    is_title.then(|| position.with_warnings([InputError::new(title.number, warning)]))
}

/// The position that a drawing shows, and whether it is in the standard notation.
fn interpret(drawing: &Drawing, settings: &Settings) -> Result<(Position, bool), InputError> {
    let Drawing { start, goal: drawn_goal, is_on_one_line } = drawing;
    let mut warnings = Vec::new();
    let marks = Marks::find(start, settings, &mut warnings)?;
    let is_standard = marks.is_standard();
    let named_rules = settings.get(&RULES, Rules::parse);

    // A census of a bare grid needs no goal, so none is implied.
    let is_bare = settings.needs_no_goal && is_standard && !is_on_one_line;
    let implies_goal = drawn_goal.is_none() && (!is_bare || settings.value(TARGET.name).is_some());
    let is_klotski_box = implies_goal
        && start.size == KLOTSKI_BOX
        && named_rules.is_none_or(|rules| rules == Rules::Klotski);
    let pieces = pieces::divide(start, &marks, settings, is_klotski_box, &mut warnings)?;

    let is_rush_hour_line = *is_on_one_line && start.size == RUSH_HOUR_GRID;
    let are_all_cars = !pieces.is_empty() && pieces.iter().all(|piece| piece.shape.is_bar());
    let is_rush_hour = is_rush_hour_line || (implies_goal && are_all_cars && !is_klotski_box);
    let rules = named_rules.unwrap_or(if is_rush_hour { Rules::RushHour } else { Rules::Klotski });
    if named_rules.is_none() && !is_rush_hour && are_all_cars && pieces.len() > 1 {
        let warning = "every piece is a straight bar, as in Rush Hour, but may also move sideways \
            here; give --rules rush-hour, or --rules klotski if that is meant";
        warnings.push(start.error(0, warning));
    }
    let metric = settings.get(&METRIC, Metric::parse).unwrap_or(rules.usual_metric());
    let is_interchangeable = settings.is_on(&INTERCHANGEABLE);
    let (walls, gates) = (marks.walls(), marks.gates());
    let setup = Setup { size: start.size, walls, gates, rules, metric, is_interchangeable };
    let mut board = Board { setup, pieces };
    check_cars(&board, start)?;

    let target = settings.value(TARGET.name);
    // A gate that the target cannot leave by is no mistake on a board that has a usual goal.
    let has_usual_goal = is_klotski_box || rules == Rules::RushHour;
    if let Some(drawn) = drawn_goal {
        goal::set_drawn(&mut board, drawn, &marks, target)?;
    } else if let Some(exit) = exit::through_gate(&board, target)
        && (exit.is_ok() || !has_usual_goal)
    {
        board = exit.map_err(|cause| start.error(0, cause))?;
    } else if is_klotski_box {
        goal::set_klotski_exit(&mut board, target, start)?;
    } else if rules == Rules::RushHour || is_rush_hour_line {
        let prefers_a = is_standard && named_rules.is_some();
        match goal::set_rush_hour_exit(&mut board, target, prefers_a, &marks) {
            Ok(warning) => warnings.extend(warning.map(|warning| start.error(0, warning))),
            Err(_) if settings.needs_no_goal && target.is_none() => {}
            Err(cause) => return Err(start.error(0, cause)),
        }
    } else if !settings.needs_no_goal || target.is_some() {
        return Err(missing_goal(&board, start));
    }
    check_size(&board)
        .and_then(|()| goal::check_gates(&board))
        .map_err(|cause| start.error(0, cause))?;
    Ok((Position::new(board).with_warnings(warnings), is_standard))
}

/// The error for a board that has no goal, which may be a card of Rush Hour with one mistake in it.
fn missing_goal(board: &Board, start: &Grid) -> InputError {
    let cause = "there is no goal: add the line `goal`, and the pieces that matter under it";
    let not_cars: Vec<_> = board.pieces.iter().filter(|piece| !piece.shape.is_bar()).collect();
    match not_cars[..] {
        [SlidingPiece { name, anchor, .. }]
            if start.size == RUSH_HOUR_GRID && board.pieces.len() > 2 =>
        {
            let typo = format!(
                "if this is Rush Hour, piece {name} must be a straight bar of two cells or more"
            );
            start.error(*anchor, format!("{typo}. Otherwise {cause}"))
        }
        _ => start.error(start.cells.len() - 1, cause),
    }
}

fn check_size(Board { setup, pieces }: &Board) -> Result<(), String> {
    let floor = setup.open_cells();
    // Each piece may need a placement in every cell.
    let most_pieces = usize::from(Placement::MAX) / floor.max(1);
    if floor > MAX_CELLS {
        Err(format!("the board has {floor} cells, and {MAX_CELLS} is the most"))
    } else if pieces.len() > most_pieces {
        Err(format!("a board of {floor} cells may have at most {most_pieces} pieces"))
    } else {
        Ok(())
    }
}

fn check_cars(Board { setup, pieces }: &Board, start: &Grid) -> Result<(), InputError> {
    if setup.rules == Rules::RushHour
        && let Some(SlidingPiece { name, anchor, .. }) = pieces.iter().find(|it| !it.shape.is_bar())
    {
        let cause =
            format!("under rush-hour, piece {name} must be a straight bar of two cells or more");
        return Err(start.error(*anchor, cause));
    }
    Ok(())
}
