//! Finds the row that is at the root of an error in a dataset.

use crate::text::{InputError, counted};

/// Counts the values on each line of a dataset.
///
/// Judges read a stream of words and ignore where lines break, and so do we. But a row with a
/// value too few shows up lines later, as some other error, so the first row of the wrong length is remembered.
pub(crate) struct RowShape {
    width: u64,
    noun: &'static str,
    in_line: u64,
    odd_row: Option<(u64, u64)>,
}

impl RowShape {
    pub fn new(width: u64, noun: &'static str) -> Self {
        Self { width, noun, in_line: 0, odd_row: None }
    }

    #[inline]
    pub fn add_value(&mut self) {
        self.in_line += 1;
    }

    #[inline]
    pub fn end_line(&mut self, line: u64) {
        // One value on each line is a layout, not a slip.
        if self.in_line > 1
            && self.in_line != self.width
            && !self.in_line.is_multiple_of(self.width)
        {
            self.odd_row.get_or_insert((line, self.in_line));
        }
        self.in_line = 0;
    }

    #[inline]
    pub fn end_dataset(&mut self) {
        self.in_line = 0;
        self.odd_row = None;
    }

    /// The dataset's first odd row, if it has one, and otherwise `error`.
    #[cold]
    pub fn blame(&self, error: InputError) -> InputError {
        let Some((line, count)) = self.odd_row else { return error };
        let cause = format!("the row has {}, not {}", counted(count, self.noun), self.width);
        InputError::new(line, cause).at_column(1)
    }
}
