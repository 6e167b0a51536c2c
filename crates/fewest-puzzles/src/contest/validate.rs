//! Strict validation: an input is valid if writing out what it means gives the same bytes.

use super::{Problem, Reader};
use crate::text::{InputError, quoted};

impl Problem {
    /// Checks that `input` is laid out exactly as the judge's, with at most `most_datasets`, and
    /// returns how many it has.
    ///
    /// # Errors
    /// An error, with its line and column.
    pub fn validate(self, input: &[u8], most_datasets: Option<usize>) -> Result<usize, InputError> {
        let datasets = Reader::new(self, input).read_all()?;
        let proper = self.input(&datasets).into_bytes();
        if input != proper {
            let at = shared_prefix(input, &proper);
            let cause =
                format!("expected {}, found {}", describe(&proper[at..]), describe(&input[at..]));
            return Err(error_at(input, at, cause));
        }
        if datasets.is_empty() {
            return Err(error_at(input, 0, "there are no datasets".into()));
        }
        if let Some(most) = most_datasets.filter(|&most| datasets.len() > most) {
            let at = shared_prefix(input, self.input(&datasets[..most]).as_bytes());
            let cause =
                format!("there are {} datasets, and at most {most} are allowed", datasets.len());
            return Err(error_at(input, at, cause));
        }
        for (index, dataset) in datasets.iter().enumerate() {
            if let Some(cause) = self.0.broken_constraint(dataset) {
                let line_count = |datasets| self.input(datasets).lines().count() as u64;
                let line = line_count(&datasets[..index]) + 1;
                return Err(InputError::new(line, cause).at_column(1).in_dataset(index as u64 + 1));
            }
        }
        Ok(datasets.len())
    }
}

fn shared_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

fn error_at(input: &[u8], at: usize, cause: String) -> InputError {
    let lines_before = memchr::memchr_iter(b'\n', &input[..at]).count();
    let line_start = memchr::memrchr(b'\n', &input[..at]).map_or(0, |end| end + 1);
    InputError::new(lines_before as u64 + 1, cause).at_column(at - line_start + 1)
}

/// Names what `rest` starts with.
fn describe(rest: &[u8]) -> String {
    let name = match rest {
        [] => "the end of the input",
        [b'\n', ..] => "the end of the line",
        [b'\r', ..] => "a carriage return (lines must end in LF alone)",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] => "UTF-16",
        _ => return quoted(rest.split(|&byte| byte == b'\n').next().unwrap_or(rest)),
    };
    name.into()
}
