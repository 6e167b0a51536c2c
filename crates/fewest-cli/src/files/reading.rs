//! Telling the user, on standard error, how each position was read.

use std::io::{IsTerminal, stderr, stdout};
use std::path::Path;

use fewest_puzzles::puzzle::{Position, Reading};

use super::label::about_file;
use crate::console::print::note;

/// A list of boards may have the same doubt on each of a million lines.
const MAX_WARNINGS: usize = 10;

/// What has been said so far about the positions of one run.
pub struct ReadingNotes {
    /// Whether a person is watching, and the readings are not already in the output.
    shows_readings: bool,
    last_reading: Option<Reading>,
    warnings: usize,
}

impl ReadingNotes {
    pub fn new(prints_json: bool) -> Self {
        let shows_readings = !prints_json && stderr().is_terminal();
        Self { shows_readings, last_reading: None, warnings: 0 }
    }

    /// Prints the warnings about a position from the file at `path`.
    pub fn warn(&mut self, path: &Path, position: &Position) {
        for warning in position.warnings() {
            if self.warnings < MAX_WARNINGS {
                note(format!("warning: {}", about_file(path, warning)));
            } else if self.warnings == MAX_WARNINGS {
                note("there are more warnings, and --json gives them all");
            }
            self.warnings += 1;
        }
    }

    /// The message to print with the answer for `position`, if any. While the answers go elsewhere
    /// than the terminal, the same message is not repeated.
    pub fn describe(&mut self, position: &Position) -> Option<String> {
        let reading = self.shows_readings.then(|| position.reading())?;
        let is_new = self.last_reading.replace(reading.clone()).as_ref() != Some(&reading);
        (is_new || stdout().is_terminal()).then(|| format!("read as {reading}"))
    }

    /// Prints the warnings and the reading at once.
    pub fn print(&mut self, path: &Path, position: &Position) {
        self.warn(path, position);
        if let Some(message) = self.describe(position) {
            note(message);
        }
    }
}
