//! Position files: rows of numbers or names, or a whole board on one line.

mod names;
mod numbers;

use std::collections::HashSet;

pub(super) use numbers::{first_error, tile};

use super::MAX_CELLS;
use super::board::Board;
use super::goal::Goal;
use super::metric::Metric;
use crate::grid::Size;
use crate::interface::{Position, Setting, Settings};
use crate::position_file::{Grid, GridFormat, LINES, PositionText, take_size};
use crate::text::cells::{self, Punctuation, Row, Word};
use crate::text::{InputError, Line, counted, is_numeric};

const SIZE: Setting = Setting::new(
    "size",
    "ROWSxCOLS",
    "the size of a new board, or of one that is written on one line and is not square",
    |text| parse_size(text).map(drop),
);
const GOAL: Setting = Setting::new(
    "goal",
    "NAME",
    "blank-last, blank-first, or snail for a spiral [default: the file's goal, or blank-last]",
    |name| Goal::parse(name).map(drop),
);
const METRIC: Setting = Setting::new(
    "metric",
    "NAME",
    "tile, or slide if pushing a line of tiles is one move [default: tile]",
    |name| Metric::parse(name).map(drop),
);
/// The most numbers that a list may give after a board.
const MOST_EXTRAS: usize = 4;

fn parse_size(text: &str) -> Result<Size, String> {
    check_size(Size::parse(text)?)
}

fn check_size(size: Size) -> Result<Size, String> {
    if size.rows.min(size.columns) < 2 || size.cells() > MAX_CELLS {
        return Err(format!(
            "the board is {size}, and must be at least 2x2, with at most {MAX_CELLS} cells"
        ));
    }
    Ok(size)
}

/// The solved board of the size and goal that `settings` ask for.
pub(super) fn solved_board(settings: &Settings) -> Board {
    let size = settings.get(&SIZE, parse_size).unwrap_or(Size { rows: 4, columns: 4 });
    solved_board_of_size(size, settings)
}

fn solved_board_of_size(size: Size, settings: &Settings) -> Board {
    let goal = settings.get(&GOAL, Goal::parse).unwrap_or(Goal::BlankLast);
    let metric = settings.get(&METRIC, Metric::parse).unwrap_or(Metric::Tile);
    Board { metric, ..Board::solved(size, goal) }
}

/// The notation of boards of tiles.
pub(super) struct TilesFormat;

impl GridFormat for TilesFormat {
    const SETTINGS: &'static [Setting] = &[SIZE, GOAL, METRIC, LINES];
    const PUNCTUATION: Punctuation = Punctuation::OnlySeparates;

    fn is_cell(word: &[u8]) -> bool {
        tile(word).is_some()
    }

    fn is_title(line: Line) -> bool {
        let words = cells::words(line);
        let tiles = words.iter().filter(|word| Self::is_cell(word.text.as_bytes())).count();
        let is_real_word =
            |word: &Word| word.text.bytes().filter(|it| !it.is_ascii_digit()).count() > 2;
        tiles < 3
            && tiles * 2 <= words.len()
            && words.iter().any(is_real_word)
            && names::alphabetical(&cells::characters(&words)).is_none()
    }

    fn position(text: &PositionText) -> Result<Position, InputError> {
        let mut rows = text.start_rows(Self::PUNCTUATION)?;
        let rows_with_size = rows.len();
        let size = take_size(&mut rows, text.settings.get(&SIZE, parse_size))?;
        let has_size_line = rows.len() < rows_with_size;
        let start = start_grid(rows, size, text.is_listed());
        let start = start.map_err(|error| text.with_advice_on_titles(error))?;
        let goal_rows = text.goal_rows(Self::PUNCTUATION)?;
        let drawn_goal = if goal_rows.is_empty() {
            // A census needs no goal, and tiles with names have no usual one.
            let is_own_goal = text.settings.needs_no_goal && names::need_a_drawn_goal(&start.cells);
            is_own_goal.then(|| start.clone())
        } else {
            let goal = Grid::new(&cell_rows(goal_rows, false))?.into_goal_for(start.size);
            Some(goal.map_err(|error| text.with_advice_on_titles(error))?)
        };
        let named_goal = text.settings.get(&GOAL, Goal::parse);

        let mut board = solved_board_of_size(start.size, &text.settings);
        board.names = names::of_tiles(&start, drawn_goal.as_ref(), named_goal.is_some())?;
        board.tiles = numbers::tiles(&start, &board)?;
        if let Some(drawn) = &drawn_goal {
            let drawn = numbers::tiles(drawn, &board)?;
            if named_goal.is_none() {
                board.goal = drawn;
            }
        }
        board = board.with_labels(&board.labels(&board.tiles));
        let mut warning = None;
        if has_size_line && drawn_goal.is_none() && named_goal.is_none() {
            warning = check_usual_goal(&board, text)?;
        }
        Ok(Position::new(board).with_warnings(warning))
    }
}

/// Files that start with a size line come from two traditions: Princeton's has the blank last, and
/// School 42's has the snail. Only the generator of the second writes a comment about solvability.
fn check_usual_goal(board: &Board, text: &PositionText) -> Result<Option<InputError>, InputError> {
    for title in &text.titles {
        let words = title.text.to_ascii_lowercase();
        if words.contains("this puzzle is") && words.contains("solvable") {
            let cause = "files with this comment usually want the tiles in a spiral: \
                give --goal snail, or --goal blank-last";
            return Err(InputError::new(title.number, cause));
        }
    }
    let snail = Board { goal: Goal::Snail.tiles(board.size), ..board.clone() };
    let warning = "the goal was taken to be blank-last, which this board cannot reach; \
        it can reach the spiral of --goal snail";
    let is_snail_likely = !board.is_solvable() && snail.is_solvable();
    Ok(is_snail_likely.then(|| InputError::new(text.start[0].number, warning)))
}

/// Gives each cell a word of its own, where tiles of one character are run together.
fn cell_rows(mut rows: Vec<Row>, has_extras: bool) -> Vec<Row> {
    let is_rectangle = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
    let characters_in = |row: &Row| cells::characters(row).len();
    let would_be_ragged = rows.iter().any(|row| characters_in(row) != characters_in(&rows[0]));
    if is_rectangle
        && rows[0].len() > 1
        && (would_be_ragged || names::need_a_drawn_goal(&rows.concat()))
    {
        return rows;
    }
    let mut seen = HashSet::new();
    let are_all_different =
        rows.iter().flatten().flat_map(|word| word.text.chars()).all(|it| seen.insert(it));
    // No board has a single column or a single cell, so one word of letters is a row or the board.
    let are_words_of_letters = rows.iter().all(|row| row.len() == 1)
        && names::need_a_drawn_goal(&cells::characters(&rows.concat()));
    if are_all_different || are_words_of_letters {
        return rows.iter().map(|row| cells::characters(row)).collect();
    }
    for row in &mut rows {
        let characters = cells::characters(&row[..1]);
        let are_tiles = matches!(characters.len(), 4 | 6 | 8..=10)
            && characters.iter().all(|word| tile(word.text.as_bytes()).is_some());
        if are_tiles && (row.len() == 1 || has_extras) {
            row.splice(..1, characters);
        }
    }
    rows
}

/// Removes the numbers that a list gives after a board, such as the length of its solution.
fn drop_extras(row: &mut Row, size: Option<Size>) {
    let cells = size.map_or(row.len().isqrt().pow(2), Size::cells);
    let has_tile = |number| row.iter().any(|word| tile(word.text.as_bytes()) == Some(number));
    // What would be a whole board of another shape must not lose its last tiles.
    let is_whole = size.is_none() && (0..row.len() as u64).all(has_tile);
    if let Some(extras) = row.get(cells..)
        && !is_whole
        && extras.len() <= MOST_EXTRAS
        && extras.iter().all(|word| is_numeric(word.text.as_bytes()))
    {
        row.truncate(cells);
    }
}

fn start_grid(rows: Vec<Row>, size: Option<Size>, is_listed: bool) -> Result<Grid, InputError> {
    let mut rows = cell_rows(rows, is_listed);
    if let ([row], true) = (&mut rows[..], is_listed) {
        drop_extras(row, size);
    }
    let grid = Grid::new(&rows)?;
    let has_blank = |row: &Row| row.iter().any(|word| tile(word.text.as_bytes()) == Some(0));
    if rows.len() > 1 && grid.size.columns >= 9 && rows.iter().all(has_blank) {
        return Err(grid.error(0, "for a board on each line, give --lines"));
    }
    let (cells, side) = (grid.cells.len(), grid.cells.len().isqrt());
    let size = match size {
        Some(size) => check_size(size),
        None if rows.len() > 1 => check_size(grid.size),
        None if side * side == cells => check_size(Size { rows: side, columns: side }),
        None => Err(counted(cells as u64, "cell") + " make no square: give the board's --size"),
    };
    let size = size.map_err(|cause| grid.error(0, cause))?;
    grid.with_size(size)
}
