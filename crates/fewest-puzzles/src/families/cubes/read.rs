//! Reading position files, in which each cell of the start and of the goal is one word.

use super::faces::{ANY, Faces};
use super::layout::{Content, Layout, count_holes};
use super::tray::MAX_CELLS;
use crate::interface::{Position, Setting};
use crate::position_file::{Grid, GridFormat, PositionText};
use crate::text::cells::{self, Punctuation, Row};
use crate::text::{InputError, Line, counted, quoted};

/// The notation of trays of cubes.
pub(super) struct CubesFormat;

impl GridFormat for CubesFormat {
    const SETTINGS: &'static [Setting] = &[];
    const PUNCTUATION: Punctuation = Punctuation::MayNamePieces;

    fn is_cell(word: &[u8]) -> bool {
        String::from_utf8_lossy(word).chars().count() <= 6
    }

    fn is_title(line: Line) -> bool {
        let is_cell = |word: &&str| content(word, Faces::parse).is_ok();
        let rows = cells::split(&[line], Self::PUNCTUATION);
        let words: Vec<_> = rows.iter().flatten().map(|word| word.text).collect();
        !words.contains(&".") && words.iter().copied().filter(is_cell).count() * 2 <= words.len()
    }

    fn position(text: &PositionText) -> Result<Position, InputError> {
        let (start, contents) = tray(&text.start_rows(Self::PUNCTUATION)?, Faces::parse, "start")?;
        let size = start.size;
        let floor = contents.iter().filter(|&&content| content != Content::Wall).count();
        if floor > MAX_CELLS {
            let cause = format!("the tray has {floor} cells, and {MAX_CELLS} is the most");
            return Err(start.error(0, cause));
        }
        if text.goal.is_empty() && text.settings.needs_no_goal {
            return Ok(Position::new(Layout { size, goal: contents.clone(), contents }));
        } else if text.goal.is_empty() {
            let cause = "there is no goal: add the line `goal`, and rows under it";
            return Err(start.error(size.cells() - 1, cause));
        }
        let (grid, goal) = tray(&text.goal_rows(Self::PUNCTUATION)?, Faces::parse_wanted, "goal")?;
        let grid = grid.into_goal_for(size)?;
        let labels: Vec<_> =
            contents.iter().filter_map(|content| content.cube()).flat_map(|cube| cube.0).collect();
        for (cell, (&content, &wanted)) in contents.iter().zip(&goal).enumerate() {
            let place = size.place(cell);
            if (content == Content::Wall) != (wanted == Content::Wall) {
                let cause = format!("only one of the start and the goal has a wall in {place}");
                return Err(grid.error(cell, cause));
            }
            let Some(Faces(wanted)) = wanted.cube() else { continue };
            let is_unknown = |&label: &char| label != ANY && !labels.contains(&label);
            if let Some(label) = wanted.into_iter().find(is_unknown) {
                let label = quoted(label.to_string());
                return Err(grid.error(cell, format!("no cube has the label {label}, in {place}")));
            }
        }
        let (holes, wanted) = (count_holes(&contents), count_holes(&goal));
        if holes != wanted {
            let wanted = counted(wanted as u64, "hole");
            return Err(
                grid.error(0, format!("the goal has {wanted} (.), and the start has {holes}"))
            );
        }
        Ok(Position::new(Layout { size, contents, goal }))
    }
}

/// A function that reads the labels of a cube, as either a start or a goal gives them.
type ParseCube = fn(&str) -> Result<Faces, String>;

fn content(word: &str, cube: ParseCube) -> Result<Content, String> {
    match word {
        "." => Ok(Content::Hole),
        "#" => Ok(Content::Wall),
        _ => cube(word).map(Content::Cube),
    }
}

/// The grid of `rows`, and what is in each of its cells.
fn tray<'a>(
    rows: &[Row<'a>],
    cube: ParseCube,
    section: &str,
) -> Result<(Grid<'a>, Vec<Content>), InputError> {
    let words = rows.iter().flatten();
    let contents = words.map(|word| content(word.text, cube).map_err(|cause| word.error(cause)));
    let contents: Vec<_> = contents.collect::<Result<_, _>>()?;
    let grid = Grid::new(rows)?;
    if count_holes(&contents) == 0 {
        return Err(grid.error(0, format!("the {section} has no hole (.), and needs one")));
    }
    Ok((grid, contents))
}
