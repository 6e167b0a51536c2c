//! Rush Hour as a CSV table of cars: a header such as `car,orientation,col,row,length`, and a line
//! for each car. Rows and columns count from 1, and the target is `X`.

use super::grids::Drawing;
use super::settings::{EMPTY, SIZE, TARGET, WALL, check_mark};
use crate::families::blocks::MAX_CELLS;
use crate::families::blocks::rules::{RULES, Rules, exit_row};
use crate::grid::Size;
use crate::interface::Settings;
use crate::position_file::{Grid, PositionText, stated_sides};
use crate::text::cells::{self, Row, Word};
use crate::text::{InputError, Line, counted, number, quoted};

/// The names that a header may give each column, in the order of [`Car::read`].
const COLUMNS: [&[&str]; 5] = [
    &["car", "id", "name", "vehicle"],
    &["orientation", "direction"],
    &["col", "column", "x"],
    &["row", "y"],
    &["length", "size"],
];
/// The table does not say how large the board is. These sides are the usual ones.
const USUAL_SIDES: [usize; 3] = [6, 9, 12];

/// A table of cars as a drawing, with the settings that it implies.
pub(super) struct CarList<'a> {
    pub drawing: Drawing<'a>,
    pub settings: Settings,
    pub warning: Option<InputError>,
}

/// One line of the table. Its row and column count from 0.
struct Car<'a> {
    name: Word<'a>,
    row: usize,
    column: usize,
    extent: Size,
}

impl<'a> Car<'a> {
    fn read([name, orientation, column, row, length]: [Word<'a>; 5]) -> Result<Self, InputError> {
        check_mark(name.text).map_err(|cause| name.error(cause))?;
        if name.text.bytes().all(|byte| matches!(byte, b'.' | b'#')) {
            return Err(name.error(format!("{} cannot name a car", quoted(name.text))));
        }
        let count = |word: Word| {
            let value =
                number(word.text.as_bytes()).filter(|it| (1..=MAX_CELLS as u64).contains(it));
            let text = quoted(word.text);
            let cause =
                format!("{text} is not a row, column or length: they run from 1 to {MAX_CELLS}");
            value.map(|value| value as usize).ok_or_else(|| word.error(cause))
        };
        let (row, column, length) = (count(row)? - 1, count(column)? - 1, count(length)?);
        let extent = match orientation.text.to_ascii_lowercase().as_str() {
            "h" | "horizontal" => Size { rows: 1, columns: length },
            "v" | "vertical" => Size { rows: length, columns: 1 },
            _ => {
                let text = quoted(orientation.text);
                let cause = format!("{text} is not an orientation: write H or V");
                return Err(orientation.error(cause));
            }
        };
        Ok(Self { name, row, column, extent })
    }

    /// The side of the smallest square board that holds it.
    fn reach(&self) -> usize {
        (self.row + self.extent.rows).max(self.column + self.extent.columns)
    }
}

/// Where each of [`COLUMNS`] is, if `words` are a header.
fn header(words: &[Word]) -> Option<[usize; 5]> {
    let place = |names: &[&str]| {
        words.iter().position(|word| names.iter().any(|name| word.text.eq_ignore_ascii_case(name)))
    };
    let places: Option<Vec<_>> = COLUMNS.into_iter().map(place).collect();
    places?.try_into().ok()
}

pub(super) fn is_header(line: Line) -> bool {
    header(&cells::words(line)).is_some()
}

/// Whether a line looks like a car's, with a name, an orientation and three numbers.
fn is_car(words: &[Word]) -> bool {
    matches!(words, [_, orientation, numbers @ ..]
        if matches!(orientation.text, "H" | "V" | "h" | "v")
            && numbers.len() == 3
            && numbers.iter().all(|word| number(word.text.as_bytes()).is_some()))
}

/// Reads the table of cars, if that is what the text is.
pub(super) fn read(text: &PositionText) -> Result<Option<CarList<'_>>, InputError> {
    if text.is_listed() {
        return Ok(None);
    }
    let lines = text.start.iter().filter(|line| !line.text.trim_start().starts_with('#'));
    let mut lines: Vec<Row> = lines.map(|line| cells::words(line.line())).collect();
    lines.retain(|words| !words.is_empty());
    let found = lines.iter().take(2).enumerate().find_map(|(at, words)| Some((at, header(words)?)));
    let Some((at, columns)) = found else {
        if text.goal.is_empty() && !lines.is_empty() && lines.iter().all(|it| is_car(it)) {
            let cause = "a list of cars needs a header, such as car,orientation,col,row,length";
            return Err(InputError::new(text.start[0].number, cause));
        }
        return Ok(None);
    };
    let (titles, records) = (&lines[at], &lines[at + 1..]);
    if let Some(goal) = text.goal.first() {
        return Err(InputError::new(goal.number, "a list of cars takes no goal, only a --target"));
    }
    let mut cars = Vec::<Car>::new();
    for words in records {
        if words.len() != titles.len() {
            let has = counted(words.len() as u64, "value");
            return Err(words[0].line_error(format!("the line has {has}, not {}", titles.len())));
        }
        let car = Car::read(columns.map(|column| words[column]))?;
        if cars.iter().any(|other| other.name.text == car.name.text) {
            return Err(car.name.error(format!("two cars are named {}", car.name.text)));
        }
        cars.push(car);
    }

    let mut settings = text.settings.clone().with(EMPTY.name, ".").with(WALL.name, "#");
    if settings.value(RULES.name).is_none() {
        settings = settings.with(RULES.name, Rules::RushHour.name());
    }
    let find = |name| cars.iter().find(|car| car.name.text == name);
    let named = settings.value(TARGET.name);
    let target = named.map_or_else(|| find("X").or(find("x")), find).ok_or_else(|| {
        let name = named.unwrap_or("X");
        titles[0].line_error(format!("there is no car {name} to drive out: name one with --target"))
    })?;
    // The one line that may be above the header is a title or a size.
    let stated = stated_sides(&lines[0]).map(|[rows, columns]| Size { rows, columns });
    let (size, warning) = match settings.get(&SIZE, Size::parse).or(stated) {
        Some(size) => (size, None),
        None => infer_size(&cars, target),
    };
    let drawing =
        Drawing { start: draw(&cars, size, titles[0])?, goal: None, is_on_one_line: false };
    Ok(Some(CarList { drawing, settings: settings.with(TARGET.name, target.name.text), warning }))
}

/// A usual board whose exit row has the target, or else the smallest square that holds the cars.
fn infer_size(cars: &[Car], target: &Car) -> (Size, Option<InputError>) {
    let reach = cars.iter().map(Car::reach).max().unwrap_or(1);
    let usual = USUAL_SIDES.into_iter().find(|&side| side >= reach && exit_row(side) == target.row);
    let side = usual.unwrap_or(reach);
    let size = Size { rows: side, columns: side };
    let warning = format!("the board was taken to be {size}; give --size if it is not");
    (size, (usual != Some(reach)).then(|| cars[0].name.line_error(warning)))
}

fn draw<'a>(cars: &[Car<'a>], size: Size, header: Word<'a>) -> Result<Grid<'a>, InputError> {
    if size.cells() > MAX_CELLS {
        let cause = format!("the board is {size}, and {MAX_CELLS} cells are the most");
        return Err(header.line_error(cause));
    }
    let mut cells = vec![header.replaced_by("."); size.cells()];
    for &Car { name, row, column, extent } in cars {
        if row + extent.rows > size.rows || column + extent.columns > size.columns {
            let cause = format!("car {} does not fit on a {size} board", name.text);
            return Err(name.line_error(cause));
        }
        for (down, right) in (0..extent.cells()).map(|cell| extent.locate(cell)) {
            let cell = (row + down) * size.columns + column + right;
            let other = std::mem::replace(&mut cells[cell], name).text;
            if other != "." {
                let place = size.place(cell);
                let cause = format!("cars {other} and {} overlap in {place}", name.text);
                return Err(name.line_error(cause));
            }
        }
    }
    Ok(Grid { size, cells })
}
