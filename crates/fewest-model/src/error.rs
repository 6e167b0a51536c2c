//! What can be wrong with a model, an instance or a file.

/// Why a model could not be built, read or searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model, an instance or a request breaks a rule, which the text gives.
    #[error("{0}")]
    Invalid(String),
    /// A file cannot be read.
    #[error("line {line}: {cause}")]
    Syntax {
        /// The line, counting from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A search met a state in which a part of the model cannot be evaluated, as when a move gives a
    /// variable a value outside its domain.
    #[error("{part} fails in the state {state}: {cause}")]
    Evaluation {
        /// The move, the goal or the heuristic.
        part: String,
        /// The value of each variable.
        state: String,
        /// What went wrong.
        cause: String,
    },
}

impl Error {
    pub(crate) fn syntax(line: usize, cause: impl Into<String>) -> Self {
        Self::Syntax { line, cause: cause.into() }
    }

    /// Gives an error that has no line the line that it came from.
    pub(crate) fn on_line(self, line: usize) -> Self {
        match self {
            Self::Syntax { .. } => self,
            other => Self::syntax(line, other.to_string()),
        }
    }
}

/// A user's word in quotes, with a long one shortened and control characters escaped.
pub(crate) fn quoted(word: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for letter in word.chars().take(SHOWN) {
        if letter == '\'' || letter == '"' {
            shown.push(letter);
        } else {
            shown.extend(letter.escape_debug());
        }
    }
    let more = if word.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{shown}{more}`")
}
