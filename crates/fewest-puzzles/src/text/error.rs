//! Errors in a user's input.

use std::fmt;

/// What is wrong with some input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct InputError {
    /// The line, from 1.
    pub line: u64,
    /// The column, from 1, if the error is at one place in the line.
    pub column: Option<usize>,
    /// The dataset, from 1, if the error is inside one.
    pub dataset: Option<u64>,
    /// The cause, as a phrase.
    pub cause: String,
}

impl InputError {
    #[cold]
    pub(crate) fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, column: None, dataset: None, cause: cause.into() }
    }

    pub(crate) fn at_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Adds to the cause what the user can do about it.
    pub(crate) fn with_advice(self, advice: &str) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    pub(crate) fn in_dataset(self, dataset: u64) -> Self {
        Self { dataset: Some(dataset), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        if let Some(dataset) = self.dataset {
            write!(f, ", dataset {dataset}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// A user's word, in quotes for a message, with a long one shortened and control characters escaped.
pub(crate) fn quoted(word: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 24;
    let word = word.as_ref();
    let text = String::from_utf8_lossy(&word[..word.len().min(SHOWN * 5)]);
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let more = if text.chars().count() > SHOWN { "…" } else { "" };
    format!("`{shown}{more}`")
}

/// A count and its noun, as in "1 card" or "2 cards".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
