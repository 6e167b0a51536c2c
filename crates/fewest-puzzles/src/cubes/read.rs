//! Position files: a word for each cell.

use super::faces::{ANY, Faces};
use super::layout::{Layout, Spot};
use super::tray::MAX_CELLS;
use crate::puzzle::sheet::{Format, Grid, Row, Sheet};
use crate::puzzle::{Position, Setting};
use crate::text::{InputError, Line, quoted};

pub(super) struct File;

impl Format for File {
    const SETTINGS: &'static [Setting] = &[];

    fn is_cell(word: &[u8]) -> bool {
        String::from_utf8_lossy(word).chars().count() <= 6
    }

    fn is_title(line: Line) -> bool {
        let cells = line.words().filter(|word| spot(word, Faces::parse).is_ok()).count();
        let has_hole = line.words().any(|word| word == b".");
        !has_hole && cells * 2 <= line.words().count()
    }

    fn position(sheet: &Sheet) -> Result<Position, InputError> {
        let start = tray(&sheet.start, Faces::parse, "start")?;
        let floor = start.cells.iter().filter(|&&spot| spot != Spot::Wall).count();
        if floor > MAX_CELLS {
            let cause = format!("the tray has {floor} cells, and {MAX_CELLS} is the most");
            return Err(start.fault(0, cause));
        }
        if sheet.goal.is_empty() && sheet.settings.needs_no_goal {
            let (size, goal) = (start.size, start.cells.clone());
            return Ok(Position(Box::new(Layout { size, spots: start.cells, goal })));
        } else if sheet.goal.is_empty() {
            let cause = "there is no goal: add the line `goal`, and rows under it";
            return Err(start.fault(start.cells.len() - 1, cause));
        }
        let goal = tray(&sheet.goal, Faces::parse_wanted, "goal")?;
        goal.expect_size(start.size)?;
        let labels: Vec<_> =
            start.cells.iter().filter_map(|it| it.cube()).flat_map(|it| it.0).collect();
        for (cell, (&spot, &wanted)) in start.cells.iter().zip(&goal.cells).enumerate() {
            let place = start.size.place(cell);
            if (spot == Spot::Wall) != (wanted == Spot::Wall) {
                let cause = format!("only one of the start and the goal has a wall in {place}");
                return Err(goal.fault(cell, cause));
            }
            let mut wanted = wanted.cube().into_iter().flat_map(|faces| faces.0);
            if let Some(label) = wanted.find(|label| *label != ANY && !labels.contains(label)) {
                let label = quoted(label.to_string().as_bytes());
                return Err(goal.fault(cell, format!("no cube has the label {label}, in {place}")));
            }
        }
        Ok(Position(Box::new(Layout { size: start.size, spots: start.cells, goal: goal.cells })))
    }
}

type ParseCube = fn(&str) -> Result<Faces, String>;

fn spot(word: &[u8], cube: ParseCube) -> Result<Spot, String> {
    match word {
        b"." => Ok(Spot::Hole),
        b"#" => Ok(Spot::Wall),
        _ => cube(&String::from_utf8_lossy(word)).map(Spot::Cube),
    }
}

fn tray<'a>(rows: &'a [Row], cube: ParseCube, name: &str) -> Result<Grid<'a, Spot>, InputError> {
    let grid = Grid::read(rows, |line| {
        line.words().map(|word| spot(word, cube).map_err(|cause| line.fault(word, cause))).collect()
    })?;
    let mut holes = (0..grid.cells.len()).filter(|&cell| grid.cells[cell] == Spot::Hole);
    match (holes.next(), holes.next()) {
        (Some(_), None) => Ok(grid),
        (None, _) => Err(grid.fault(0, format!("the {name} has no hole (.), and needs one"))),
        (_, Some(second)) => {
            let place = grid.size.place(second);
            Err(grid.fault(second, format!("the {name} has a second hole (.), in {place}")))
        }
    }
}
