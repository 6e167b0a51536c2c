//! The trait that describes a puzzle's position files, and the text of one position.

use crate::interface::{Position, Setting, Settings};
use crate::text::cells::{self, Punctuation, Row};
use crate::text::{InputError, Line, OwnedLine};

pub(crate) const LINES: Setting = Setting::switch("lines", "each line is a whole position");

const ROWS_AS_TITLES: &str = "if the titles above are its rows, put the line `start` above them";

/// The notation of one puzzle's grids.
pub(crate) trait GridFormat: 'static {
    /// The settings that a file may give above a position.
    const SETTINGS: &'static [Setting];

    /// Where punctuation names no piece, `#` and `//` also start a comment.
    const PUNCTUATION: Punctuation;

    /// Whether `word` could be a cell, with others beside it.
    fn is_cell(word: &[u8]) -> bool;

    /// Whether a line above the first row is only a title.
    fn is_title(line: Line) -> bool;

    /// Whether these settings make every character of a row a cell, even a space. A position then
    /// has no headings, and ends at a blank line or a comment.
    fn has_verbatim_rows(_: &Settings) -> bool {
        false
    }

    /// Checks the text of a position, and makes the position.
    fn position(text: &PositionText) -> Result<Position, InputError>;
}

/// The lines of one position. Its start has at least one.
#[derive(Clone, Default)]
pub(crate) struct PositionText {
    /// The options, and those of the file's settings that they do not override.
    pub settings: Settings,
    /// The last few titles and comments above the start.
    pub titles: Vec<OwnedLine>,
    pub start: Vec<OwnedLine>,
    pub goal: Vec<OwnedLine>,
}

impl PositionText {
    /// Whether the file is a list, with a position on each line.
    pub fn is_listed(&self) -> bool {
        self.settings.value(LINES.name).is_some()
    }

    /// Rows of words look like titles. If the goal has more rows than the start, that may be the
    /// cause of `error`.
    pub fn with_advice_on_titles(&self, error: InputError) -> InputError {
        let may_lack_rows = !self.titles.is_empty() && self.goal.len() > self.start.len();
        if may_lack_rows { error.with_advice(ROWS_AS_TITLES) } else { error }
    }

    /// The rows of the start, of which there is at least one.
    pub fn start_rows(&self, punctuation: Punctuation) -> Result<Vec<Row<'_>>, InputError> {
        rows(&self.start, punctuation, "start")
    }

    /// The rows of the goal, of which there are none if the file draws no goal.
    pub fn goal_rows(&self, punctuation: Punctuation) -> Result<Vec<Row<'_>>, InputError> {
        rows(&self.goal, punctuation, "goal")
    }
}

fn rows<'a>(
    lines: &'a [OwnedLine],
    punctuation: Punctuation,
    section: &str,
) -> Result<Vec<Row<'a>>, InputError> {
    let lines: Vec<_> = lines.iter().map(OwnedLine::line).collect();
    let rows = cells::split(&lines, punctuation);
    match lines.first() {
        Some(first) if rows.is_empty() => {
            Err(InputError::new(first.number, format!("the {section} has no cells")))
        }
        _ => Ok(rows),
    }
}
