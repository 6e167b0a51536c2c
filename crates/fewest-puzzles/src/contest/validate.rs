//! Strict validation: an input is valid if writing out what it means gives the same bytes.

use std::cmp::Reverse;

use super::cursor::Cursor;
use super::{Dataset, Problem, Reader, Spacing};
use crate::text::{InputError, counted};

impl Problem {
    /// Checks that `input` is laid out exactly as the judge's, with at most `most_datasets`, and
    /// returns how many it has.
    ///
    /// # Errors
    /// An error, with its line and column.
    pub fn validate(self, input: &[u8], most_datasets: Option<usize>) -> Result<usize, InputError> {
        Ok(self.dataset_offsets(input, most_datasets, false)?.len())
    }

    /// Makes the checks of [`validate`](Self::validate), and returns the offset in `input` at which
    /// each dataset starts. With `crlf`, lines must end in CRLF and not in LF.
    ///
    /// # Errors
    /// An error, with its line and column.
    pub fn dataset_offsets(
        self,
        input: &[u8],
        most_datasets: Option<usize>,
        crlf: bool,
    ) -> Result<Vec<usize>, InputError> {
        let (mut reader, mut cursor) = (Reader::new(self, input), Cursor::new(input));
        let mut batch = next_batch(&mut reader, input)?;
        let Some(first) = batch.first() else {
            return Err(cursor.error("there are no datasets"));
        };
        let line_end = if crlf { "\r\n" } else { "\n" };
        if let Some(declared) = reader.declared() {
            cursor.expect(&format!("{declared}{line_end}"))?;
        }
        let layout = Layout::new(self, reader.declared().is_some(), line_end);
        // The spacing that fits the first dataset best is required of the whole input.
        let fit = |spacing: &Spacing| Reverse(cursor.shared_prefix(&layout.text(first, *spacing)));
        let spacing = self.0.spacings().iter().copied().min_by_key(fit).unwrap_or(Spacing::SINGLE);

        let mut offsets = Vec::new();
        while !batch.is_empty() {
            for dataset in &batch {
                let number = offsets.len() as u64 + 1;
                if most_datasets == Some(offsets.len()) {
                    let most = counted(number - 1, "dataset");
                    let cause = format!("an input may have at most {most}");
                    return Err(cursor.error(cause).in_dataset(number));
                }
                if let Some(cause) = self.0.broken_constraint(dataset) {
                    return Err(cursor.error(cause).in_dataset(number));
                }
                offsets.push(cursor.offset());
                cursor.expect(&layout.text(dataset, spacing))?;
            }
            batch = next_batch(&mut reader, input)?;
        }
        cursor.expect(&layout.end_mark.replace('\n', line_end))?;
        cursor.expect_end()?;
        Ok(offsets)
    }
}

fn next_batch(reader: &mut Reader, input: &[u8]) -> Result<Vec<Dataset>, InputError> {
    reader.read(usize::MAX).map_err(|mut error| {
        // An error with no column is at the end of the input.
        let last_line = input.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        error.column.get_or_insert(last_line.map_or(0, <[u8]>::len) + 1);
        error
    })
}

/// Splits a problem's input into its parts: a line with the number of datasets if it has one, the
/// datasets, and an end mark, which may be empty.
struct Layout {
    problem: Problem,
    is_counted: bool,
    end_mark: String,
    line_end: &'static str,
}

impl Layout {
    fn new(problem: Problem, is_counted: bool, line_end: &'static str) -> Self {
        let mut layout = Self { problem, is_counted, end_mark: String::new(), line_end };
        layout.end_mark = layout.without_count(&[]);
        layout
    }

    /// The lines that `dataset` must have.
    fn text(&self, dataset: &Dataset, spacing: Spacing) -> String {
        let mut text = self.without_count(&[*dataset]);
        text.truncate(text.len() - self.end_mark.len());
        spacing.apply(text, self.line_end)
    }

    fn without_count(&self, datasets: &[Dataset]) -> String {
        let mut text = self.problem.input(datasets);
        if self.is_counted
            && let Some(end) = text.find('\n')
        {
            text.drain(..=end);
        }
        text
    }
}
