//! The ways in which the text of a board can be cut into a grid: a cell for each character or for
//! each word, in the rows of the text or all on one line.

use super::settings::{SIZE, check_mark};
use crate::families::blocks::rules::{KLOTSKI_BOX, RUSH_HOUR_GRID};
use crate::grid::Size;
use crate::position_file::{Grid, PositionText, take_size};
use crate::text::cells::{self, Punctuation, Row, Word};
use crate::text::{InputError, Line, is_label, is_numeric};

/// Boards smaller than this are never written on one line, so their size is not inferred.
const SHORTEST_SIDE: usize = 5;
const RAGGED_ADVICE: &str = "every cell needs a mark, such as . if it is empty, and nothing may \
    stand outside the board: name an exit with --target, --gate or a `goal`";

/// A start, and the goal if one is drawn, as grids of one size.
pub(super) struct Drawing<'a> {
    pub start: Grid<'a>,
    pub goal: Option<Grid<'a>>,
    /// Whether the start's rows were run together.
    pub is_on_one_line: bool,
}

/// What makes one cell.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Word,
    Character,
}

impl Unit {
    fn grid<'a>(self, rows: &[Row<'a>]) -> Result<Grid<'a>, InputError> {
        let rows: Vec<_> = match self {
            Self::Word => rows.to_vec(),
            Self::Character => rows.iter().map(|row| cells::characters(row)).collect(),
        };
        Grid::new(&rows)
    }
}

/// Whether a line is a whole board, though it has words like those of a title.
pub(super) fn is_whole_board(line: Line) -> bool {
    let rows = cells::split(&[line], Punctuation::MayNamePieces);
    let is_list = line.text.trim_ascii().ends_with(b"]") && line.text.contains(&b',');
    is_list || matches!(&rows[..], [row] if classic_board(row).is_some())
}

/// The word of a row that is a board of a classic size, if the other words are only numbers.
fn classic_board<'a>(row: &[Word<'a>]) -> Option<(Word<'a>, Size)> {
    let word = word_among_numbers(row)?;
    Some((word, classic_size(word.text.chars().count())?))
}

fn word_among_numbers<'a>(row: &[Word<'a>]) -> Option<Word<'a>> {
    let is_beside =
        |it: &&Word| it.text.len() < KLOTSKI_BOX.cells() && is_numeric(it.text.as_bytes());
    let mut words = row.iter().filter(|word| !is_beside(word));
    words
        .next()
        .filter(|word| word.text.len() >= KLOTSKI_BOX.cells() && words.next().is_none())
        .copied()
}

fn classic_size(cells: usize) -> Option<Size> {
    [KLOTSKI_BOX, RUSH_HOUR_GRID].into_iter().find(|size| size.cells() == cells)
}

/// Every drawing that the text could be, the likeliest first. There is at least one.
pub(super) fn drawings(text: &PositionText) -> Result<Vec<Drawing<'_>>, InputError> {
    let mut rows = text.start_rows(Punctuation::MayNamePieces)?;
    let size = take_size(&mut rows, text.settings.get(&SIZE, Size::parse))?;
    let goal_rows = text.goal_rows(Punctuation::MayNamePieces)?;
    for word in rows.iter().chain(&goal_rows).flatten() {
        if !word.text.chars().all(is_label) {
            check_mark(word.text).map_err(|cause| word.error(cause))?;
        }
    }
    if let [row] = &mut rows[..]
        && let Some(word) = word_among_numbers(row)
    {
        *row = vec![word];
    } else if rows.len() > 1
        && goal_rows.is_empty()
        && size.is_none()
        && rows.iter().all(|row| classic_board(row).is_some())
    {
        return Err(rows[1][0].line_error("for a board on each line, give --lines"));
    }

    let has_long_names = rows.iter().all(|row| row.len() > 1)
        && rows.iter().flatten().any(|word| word.text.chars().count() > 1)
        && rows.iter().flatten().all(|word| check_mark(word.text).is_ok());
    let mut drawings = Vec::new();
    for unit in has_long_names.then_some(Unit::Word).into_iter().chain([Unit::Character]) {
        let rows = if unit == Unit::Word { &with_rows_among_titles(text, &rows) } else { &rows };
        let start = match unit.grid(rows) {
            Ok(start) => start,
            Err(error) => {
                drawings.push(Err(error.with_advice(RAGGED_ADVICE)));
                continue;
            }
        };
        let sizes = size.map_or_else(|| likely_sizes(&start, &rows[0], text), |size| vec![size]);
        for size in sizes {
            drawings.push(drawing(start.clone(), size, unit, &goal_rows));
        }
    }
    if drawings.iter().any(Result::is_ok) {
        return Ok(drawings.into_iter().flatten().collect());
    }
    // Words of unequal lengths show that each is a cell, and otherwise each character is.
    let are_words =
        has_long_names && rows.iter().flatten().any(|it| it.text.len() != rows[0][0].text.len());
    let mut errors = drawings.into_iter().filter_map(Result::err);
    let error = if are_words { errors.next() } else { errors.next_back() };
    let cause =
        "a board on one line has 20 cells, or a square number such as 36; or give its --size";
    Err(error.unwrap_or_else(|| rows[0][0].line_error(cause)))
}

fn drawing<'a>(
    start: Grid<'a>,
    size: Size,
    unit: Unit,
    goal_rows: &[Row<'a>],
) -> Result<Drawing<'a>, InputError> {
    let is_on_one_line = start.size != size;
    let start = start.with_size(size)?;
    let goal =
        if goal_rows.is_empty() { None } else { Some(unit.grid(goal_rows)?.into_goal_for(size)?) };
    Ok(Drawing { start, goal, is_on_one_line })
}

/// The sizes that a grid could have. Only one that is a single `row` could have another than its own.
fn likely_sizes(grid: &Grid, row: &[Word], text: &PositionText) -> Vec<Size> {
    if grid.size.rows > 1 {
        return vec![grid.size];
    }
    let (cells, side) = (grid.cells.len(), grid.cells.len().isqrt());
    let columns = cells / row.len();
    let words_are_rows =
        row.len() > 1 && columns > 1 && row.iter().all(|word| word.text.chars().count() == columns);
    let is_square = side >= SHORTEST_SIDE && side * side == cells;
    let mut sizes = Vec::new();
    if words_are_rows {
        sizes.push(Size { rows: row.len(), columns });
    } else {
        sizes.extend(
            classic_size(cells).or(is_square.then_some(Size { rows: side, columns: side })),
        );
    }
    // One word of a classic length is a single row only if the goal is too.
    let is_classic = row.len() == 1 && classic_size(cells).is_some() && text.goal.len() != 1;
    if !is_classic && !text.is_listed() {
        sizes.push(grid.size);
    }
    sizes
}

/// Rows of names such as `red red . blue` look like titles. Those just above the other rows are put
/// back, if they have as many words, and an empty cell or a name that comes twice.
fn with_rows_among_titles<'a>(text: &'a PositionText, rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let mut rows = rows.to_vec();
    for title in text.titles.iter().rev() {
        let words = cells::words(title.line());
        let count =
            |name: &str| words.iter().chain(&rows[0]).filter(|word| word.text == name).count();
        let is_cell = |word: &Word| word.text == "." || count(word.text) > 1;
        if words.len() != rows[0].len() || !words.iter().any(is_cell) {
            break;
        }
        rows.insert(0, words);
    }
    rows
}
