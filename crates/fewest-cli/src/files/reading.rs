//! Telling the user, on standard error, how each position was read.

use std::io::{IsTerminal, stderr, stdout};
use std::path::Path;

use fewest_puzzles::puzzle::{Position, Reading};

use super::label::about_file;
use crate::console::print::note;

/// The most warnings that a run prints, since a long list of boards may have one on every line.
const MAX_WARNINGS: usize = 10;

/// Prints readings and warnings, and remembers enough to avoid repeating them.
pub struct ReadingNotes {
    /// Readings are printed only on a terminal, and only if the output is not JSON, which has them.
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
        if self.last_reading.as_ref() == Some(&reading) && !stdout().is_terminal() {
            return None;
        }
        let message = format!("read as {reading}");
        self.last_reading = Some(reading);
        Some(message)
    }

    /// Prints both the warnings and the reading.
    pub fn print(&mut self, path: &Path, position: &Position) {
        self.warn(path, position);
        if let Some(message) = self.describe(position) {
            note(message);
        }
    }
}
