//! The layouts of GNOME Klotski. A space is an empty cell, `#` a wall, `-` a gate, `*` the target,
//! and `.` an empty cell where the target has to end. Any other character is a piece.

use super::grids::Drawing;
use super::interpret;
use super::marks::Mark;
use super::settings::{EMPTY, GATE, SEPARATE, SIZE, TARGET, WALL};
use crate::families::blocks::rules::{RULES, Rules};
use crate::interface::Position;
use crate::position_file::{Grid, LINES, PositionText};
use crate::text::cells::{Row, Word};
use crate::text::{InputError, OwnedLine, is_label, quoted};

/// The names for pieces whose own marks, such as a comma, would split a move in two.
const SPARE_NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz0123456789!$%&+?@^~";

pub(super) fn read(text: &PositionText) -> Result<Position, InputError> {
    let mut settings = text.settings.clone();
    let own = [EMPTY, WALL, GATE, TARGET, SEPARATE, SIZE, LINES];
    if let Some(other) = own.iter().find(|setting| settings.value(setting.name).is_some()) {
        let cause = format!(
            "--notation gnome settles how the board is written, and takes no --{}",
            other.name
        );
        return Err(InputError::new(text.start[0].number, cause));
    }
    let mut warnings = Vec::new();
    let mut layout = grid(without_title(&text.start, &mut warnings))?;
    rename_unprintable_pieces(&mut layout, &mut warnings)?;
    let mut last_column = layout.cells.chunks(layout.size.columns).filter_map(<[_]>::last);
    if last_column.all(|cell| cell.text == " ") {
        let warning = "the spaces that end the rows were read as a column of empty cells";
        warnings.push(layout.error(0, warning));
    }
    let marks = Mark::all(&layout);
    let has = |name| marks.iter().any(|mark| mark.name == name);
    for (name, meaning) in [("*", "the target"), (".", "the cells where the target has to end")] {
        if !has(name) {
            let cause =
                format!("no cell has {name}, which marks {meaning}; a blank line ends a layout");
            return Err(layout.error(0, cause));
        }
    }
    let is_piece = |mark: &&Mark| ![" ", "#", "-", "."].contains(&mark.name);
    if let Some(mark) = marks.iter().filter(is_piece).find(|mark| !mark.is_connected()) {
        return Err(mark.in_two_parts(&layout, ""));
    }

    settings = settings.with(EMPTY.name, ".").with(WALL.name, "#").with(TARGET.name, "*");
    if has("-") {
        settings = settings.with(GATE.name, "-");
    }
    if settings.value(RULES.name).is_none() {
        settings = settings.with(RULES.name, Rules::Klotski.name());
    }
    let start = redraw(&layout, |mark| if mark == " " { "." } else { mark });
    let goal = redraw(&layout, |mark| if mark == "." { "*" } else { "." });
    let drawing = Drawing { start, goal: Some(goal), is_on_one_line: false };
    // Every mark has a fixed meaning here, so the warnings about other meanings do not apply.
    Ok(interpret(&drawing, &settings)?.0.without_warnings().with_warnings(warnings))
}

/// A first line of words, above a layout that has walls, is a title.
fn without_title<'a>(lines: &'a [OwnedLine], warnings: &mut Vec<InputError>) -> &'a [OwnedLine] {
    let has_wall = |line: &OwnedLine| line.text.contains('#');
    let first = &lines[0];
    if first.text.starts_with(char::is_alphanumeric)
        && !first.text.contains(['#', '*'])
        && lines.iter().any(has_wall)
    {
        let warning = "this line was taken for a title; to say so, begin it with a semicolon";
        warnings.push(InputError::new(first.number, warning));
        return &lines[1..];
    }
    lines
}

/// A cell for each character. Editors trim spaces from the ends of lines, so short rows are padded.
fn grid(lines: &[OwnedLine]) -> Result<Grid<'_>, InputError> {
    let mut rows: Vec<Row> =
        lines.iter().map(|line| Word::whole(line.line()).characters().collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    for row in &mut rows {
        if let Some(tab) = row.iter().find(|cell| cell.text == "\t") {
            return Err(tab.error("a tab is not a cell: write a space for each empty cell"));
        }
        row.resize(width, row[0].replaced_by(" "));
    }
    Grid::new(&rows)
}

fn rename_unprintable_pieces(
    layout: &mut Grid,
    warnings: &mut Vec<InputError>,
) -> Result<(), InputError> {
    let is_unprintable = |cell: &&Word| cell.text != " " && !cell.text.chars().all(is_label);
    while let Some(&first) = layout.cells.iter().find(is_unprintable) {
        let mut spare = (0..SPARE_NAMES.len()).map(|at| &SPARE_NAMES[at..=at]);
        let name = spare.find(|&name| layout.cells.iter().all(|cell| cell.text != name));
        let old = quoted(first.text);
        let name = name.ok_or_else(|| first.error(format!("{old} cannot name a piece")))?;
        warnings.push(first.error(format!("piece {old} is called {name} in moves")));
        for cell in layout.cells.iter_mut().filter(|cell| cell.text == first.text) {
            *cell = cell.replaced_by(name);
        }
    }
    Ok(())
}

fn redraw<'a>(layout: &Grid<'a>, mark_for: impl Fn(&'a str) -> &'a str) -> Grid<'a> {
    let cells = layout.cells.iter().map(|cell| cell.replaced_by(mark_for(cell.text)));
    Grid { size: layout.size, cells: cells.collect() }
}
