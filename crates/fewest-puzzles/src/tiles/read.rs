//! Position files: rows of numbers, or a whole board on one line.

use super::MAX_CELLS;
use super::board::Board;
use crate::grid::Size;
use crate::puzzle::sheet::{Format, Grid, LINES, Row, Sheet};
use crate::puzzle::{Position, Setting, Settings};
use crate::text::{InputError, Line, choose, counted, is_figure, number, quoted};

pub(super) const SIZE: Setting =
    Setting::new("size", "ROWSxCOLS", "the board, if one line or none has to say", |it| {
        size(it).map(drop)
    });
const GOAL: Setting = Setting::new(
    "goal",
    "NAME",
    "blank-first or blank-last [default: the file's, or blank-last]",
    |name| is_blank_first(name).map(drop),
);
/// The figures that a list may give after a board.
const MOST_EXTRAS: usize = 4;

pub(super) fn size(text: &str) -> Result<Size, String> {
    checked(Size::parse(text)?)
}

fn checked(size: Size) -> Result<Size, String> {
    if size.rows.min(size.columns) < 2 || size.cells() > MAX_CELLS {
        return Err(format!(
            "the board is {size}, and must be at least 2x2, with at most {MAX_CELLS} cells"
        ));
    }
    Ok(size)
}

fn is_blank_first(name: &str) -> Result<bool, String> {
    choose(name, &[true, false], |first| if first { "blank-first" } else { "blank-last" }, "a goal")
}

pub(super) fn solved(size: Size, settings: &Settings) -> Board {
    Board::solved(size, settings.get(&GOAL, is_blank_first).unwrap_or(false))
}

/// A tile's number, or 0 for the blank.
pub(super) fn tile(word: &[u8]) -> Option<u64> {
    if matches!(word, b"x" | b"X" | b"_" | b"__" | b"." | b"-") { Some(0) } else { number(word) }
}

pub(super) struct File;

impl Format for File {
    const SETTINGS: &'static [Setting] = &[SIZE, GOAL, LINES];

    fn is_cell(word: &[u8]) -> bool {
        tile(word).is_some()
    }

    fn is_title(line: Line) -> bool {
        let tiles = line.words().filter(|word| Self::is_cell(word)).count();
        let has_word =
            line.words().any(|word| word.iter().filter(|it| !it.is_ascii_digit()).count() > 2);
        tiles < 3 && tiles * 2 <= line.words().count() && has_word
    }

    fn position(sheet: &Sheet) -> Result<Position, InputError> {
        let given = sheet.settings.get(&SIZE, size);
        let start = grid(&sheet.start, given, sheet.is_listed())?;
        let mut board = solved(start.size, &sheet.settings);
        board.tiles = tiles(&start)?;
        if !sheet.goal.is_empty() {
            let goal = grid(&sheet.goal, (sheet.goal.len() == 1).then_some(start.size), false)?;
            goal.expect_size(start.size)?;
            let goal = tiles(&goal)?;
            if sheet.settings.value(GOAL.name).is_none() {
                board.goal = goal;
            }
        }
        Ok(Position(Box::new(board)))
    }
}

fn numbers(line: Line, size: Option<Size>, has_extras: bool) -> Result<Vec<u64>, InputError> {
    let mut words: Vec<_> = line.words().collect();
    // Up to nine tiles need nothing between them.
    if let [first, ..] = words[..]
        && matches!(first.len(), 4 | 6 | 8..=10)
        && (words.len() == 1 || has_extras)
        && first.chunks(1).all(|it| tile(it).is_some())
    {
        words.splice(..1, first.chunks(1));
    }
    let cells = size.map_or(words.len().isqrt().pow(2), Size::cells);
    // What would be a whole board of another shape must not lose its last tiles.
    let is_whole = size.is_none()
        && (0..words.len() as u64).all(|it| words.iter().any(|word| tile(word) == Some(it)));
    if has_extras
        && !is_whole
        && let Some(extras) = words.get(cells..)
        && extras.len() <= MOST_EXTRAS
        && extras.iter().all(|word| is_figure(word))
    {
        words.truncate(cells);
    }
    let not_a_tile = |word| {
        format!("{} is not a tile: give a number, and 0, x or _ for the blank", quoted(word))
    };
    words
        .into_iter()
        .map(|word| tile(word).ok_or_else(|| line.fault(word, not_a_tile(word))))
        .collect()
}

fn grid(rows: &[Row], given: Option<Size>, has_extras: bool) -> Result<Grid<'_, u64>, InputError> {
    let grid = Grid::read(rows, |line| numbers(line, given, has_extras))?;
    let (cells, side) = (grid.cells.len(), grid.cells.len().isqrt());
    let found = counted(cells as u64, "cell");
    let size = match (given, rows.len()) {
        (Some(size), 1) if size.cells() == cells => Ok(size),
        (Some(size), 1) => Err(format!("the line has {found}, and {size} needs {}", size.cells())),
        (None, 1) if side * side == cells => checked(Size { rows: side, columns: side }),
        (None, 1) => Err(format!("{found} make no square: give the board's --size")),
        (Some(size), _) if size == grid.size => Ok(size),
        _ if grid.size.columns >= 9
            && grid.cells.iter().filter(|&&it| it == 0).count() == rows.len() =>
        {
            Err("for a board on each line, give --lines".into())
        }
        (Some(size), _) => Err(format!("the board is {}, not {size}", grid.size)),
        (None, _) => checked(grid.size),
    };
    let size = size.map_err(|cause| grid.fault(0, cause))?;
    Ok(grid.reshaped(size))
}

fn tiles(grid: &Grid<u64>) -> Result<Vec<u8>, InputError> {
    match first_fault(&grid.cells, grid.size) {
        Some((cell, cause)) => Err(grid.fault(cell, cause)),
        None => Ok(grid.cells.iter().map(|&tile| tile as u8).collect()),
    }
}

/// The first cell whose tile is too high or has come before, and what to say of it.
pub(super) fn first_fault(tiles: &[u64], size: Size) -> Option<(usize, String)> {
    let (cells, name) =
        (
            size.cells() as u64,
            |tile| if tile == 0 { "the blank".into() } else { format!("{tile}") },
        );
    let is_wrong = |&cell: &usize| tiles[cell] >= cells || tiles[..cell].contains(&tiles[cell]);
    let cell = (0..tiles.len()).find(is_wrong)?;
    let what = match tiles[..cell].iter().position(|&it| it == tiles[cell]) {
        Some(earlier) => format!("is also in {}", size.place(earlier)),
        None => format!("is too high for a {size} board"),
    };
    let missing = name((0..cells).find(|tile| !tiles.contains(tile))?);
    Some((
        cell,
        format!("{} in {} {what}; {missing} is missing", name(tiles[cell]), size.place(cell)),
    ))
}
