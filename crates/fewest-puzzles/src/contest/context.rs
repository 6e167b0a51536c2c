//! Keeps track of where a parser is, so that an error can name its dataset and its likely cause.

use crate::text::{InputError, counted};

/// Counts the datasets, and the values on each line of the current one.
///
/// Judges read a stream of words and ignore where lines break, and so do the parsers. But a row
/// with a value too few shows up lines later, as some other error, so the first row of the wrong
/// length is remembered.
pub(crate) struct Context {
    /// The number of datasets completed.
    pub done: u64,
    width: u64,
    noun: &'static str,
    in_line: u64,
    uneven_row: Option<(u64, u64)>,
}

impl Context {
    pub fn new(width: u64, noun: &'static str) -> Self {
        Self { done: 0, width, noun, in_line: 0, uneven_row: None }
    }

    #[inline]
    pub fn add_value(&mut self) {
        self.in_line += 1;
    }

    #[inline]
    pub fn end_line(&mut self, line: u64) {
        // One value on each line is a way to lay out the input, and not a mistake.
        if self.in_line > 1 && !self.in_line.is_multiple_of(self.width) {
            self.uneven_row.get_or_insert((line, self.in_line));
        }
        self.in_line = 0;
    }

    #[inline]
    pub fn end_dataset(&mut self) {
        self.in_line = 0;
        self.uneven_row = None;
        self.done += 1;
    }

    /// Adds the number of the dataset to `error`. If the dataset has a row of the wrong length, that
    /// is reported instead.
    #[cold]
    pub fn explain(&self, mut error: InputError) -> InputError {
        if let Some((line, count)) = self.uneven_row {
            let cause = format!("the row has {}, not {}", counted(count, self.noun), self.width);
            error = InputError::new(line, cause).at_column(1);
        }
        error.in_dataset(self.done + 1)
    }
}
