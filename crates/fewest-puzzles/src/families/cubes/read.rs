//! Position files: a word for each cell.

use super::faces::{ANY, Faces};
use super::layout::{Layout, Spot};
use super::tray::MAX_CELLS;
use crate::interface::{Position, Setting};
use crate::position_file::{Grid, GridFormat, PositionText};
use crate::text::cells::{self, Punctuation, Row};
use crate::text::{InputError, Line, quoted};

/// The notation of trays of cubes.
pub(super) struct CubesFormat;

impl GridFormat for CubesFormat {
    const SETTINGS: &'static [Setting] = &[];
    const PUNCTUATION: Punctuation = Punctuation::MayNamePieces;

    fn is_cell(word: &[u8]) -> bool {
        String::from_utf8_lossy(word).chars().count() <= 6
    }

    fn is_title(line: Line) -> bool {
        let is_cell = |word: &&str| spot(word, Faces::parse).is_ok();
        let rows = cells::split(&[line], Self::PUNCTUATION);
        let words: Vec<_> = rows.iter().flatten().map(|word| word.text).collect();
        !words.contains(&".") && words.iter().copied().filter(is_cell).count() * 2 <= words.len()
    }

    fn position(text: &PositionText) -> Result<Position, InputError> {
        let (start, spots) = tray(&text.start_rows(Self::PUNCTUATION)?, Faces::parse, "start")?;
        let size = start.size;
        let floor = spots.iter().filter(|&&spot| spot != Spot::Wall).count();
        if floor > MAX_CELLS {
            let cause = format!("the tray has {floor} cells, and {MAX_CELLS} is the most");
            return Err(start.error(0, cause));
        }
        if text.goal.is_empty() && text.settings.needs_no_goal {
            return Ok(Position::new(Layout { size, goal: spots.clone(), spots }));
        } else if text.goal.is_empty() {
            let cause = "there is no goal: add the line `goal`, and rows under it";
            return Err(start.error(size.cells() - 1, cause));
        }
        let (grid, goal) = tray(&text.goal_rows(Self::PUNCTUATION)?, Faces::parse_wanted, "goal")?;
        let grid = grid.into_goal_for(size)?;
        let labels: Vec<_> = spots.iter().filter_map(|it| it.cube()).flat_map(|it| it.0).collect();
        for (cell, (&spot, &wanted)) in spots.iter().zip(&goal).enumerate() {
            let place = size.place(cell);
            if (spot == Spot::Wall) != (wanted == Spot::Wall) {
                let cause = format!("only one of the start and the goal has a wall in {place}");
                return Err(grid.error(cell, cause));
            }
            let Some(Faces(wanted)) = wanted.cube() else { continue };
            if let Some(label) = wanted.iter().find(|&&it| it != ANY && !labels.contains(&it)) {
                let label = quoted(label.to_string().as_bytes());
                return Err(grid.error(cell, format!("no cube has the label {label}, in {place}")));
            }
        }
        Ok(Position::new(Layout { size, spots, goal }))
    }
}

/// Reads the labels of a cube, as a start or a goal gives them.
type ParseCube = fn(&str) -> Result<Faces, String>;

fn spot(word: &str, cube: ParseCube) -> Result<Spot, String> {
    match word {
        "." => Ok(Spot::Hole),
        "#" => Ok(Spot::Wall),
        _ => cube(word).map(Spot::Cube),
    }
}

/// The grid of `rows`, and what is in each of its cells.
fn tray<'a>(
    rows: &[Row<'a>],
    cube: ParseCube,
    section: &str,
) -> Result<(Grid<'a>, Vec<Spot>), InputError> {
    let words = rows.iter().flatten();
    let spots = words.map(|word| spot(word.text, cube).map_err(|cause| word.error(cause)));
    let spots: Vec<_> = spots.collect::<Result<_, _>>()?;
    let grid = Grid::new(rows)?;
    let holes: Vec<_> = (0..spots.len()).filter(|&cell| spots[cell] == Spot::Hole).collect();
    match holes[..] {
        [_] => Ok((grid, spots)),
        [] => Err(grid.error(0, format!("the {section} has no hole (.), and needs one"))),
        [_, second, ..] => {
            let place = grid.size.place(second);
            Err(grid.error(second, format!("the {section} has a second hole (.), in {place}")))
        }
    }
}
