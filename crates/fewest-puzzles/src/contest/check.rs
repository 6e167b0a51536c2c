//! Marking a contestant's output.

use std::fmt;

use super::{Answer, Dataset, Problem};
use crate::text::{number, quoted};

/// The first thing wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Mistake {
    /// What sort of mistake it is.
    pub kind: MistakeKind,
    /// The index of the dataset; none for output after the last answer.
    pub dataset: Option<usize>,
    /// The mistake, as a phrase.
    pub cause: String,
}

/// The two ways in which a judge rejects an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// It is an answer, but not a right one.
    Wrong,
    /// It is not an answer, or there are too few or too many.
    Malformed,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.dataset {
            write!(f, "dataset {}: ", index + 1)?;
        }
        f.write_str(&self.cause)
    }
}

/// Whether one answer of a contestant is right, and if not, the kind of mistake and its cause.
pub(crate) type Grade = Result<(), (MistakeKind, String)>;

/// What is left of a contestant's output.
pub(crate) struct Output<'a>(&'a [u8]);

impl<'a> Output<'a> {
    pub fn word(&mut self) -> Option<&'a [u8]> {
        self.0 = self.0.trim_ascii_start();
        self.until(u8::is_ascii_whitespace)
    }

    /// The next line, trimmed.
    pub fn line(&mut self) -> Option<&'a [u8]> {
        self.until(|&byte| byte == b'\n').map(<[u8]>::trim_ascii)
    }

    /// The next line that is not blank.
    pub fn nonblank_line(&mut self) -> Option<&'a [u8]> {
        self.0 = self.0.trim_ascii_start();
        self.line()
    }

    fn until(&mut self, is_end: impl Fn(&u8) -> bool) -> Option<&'a [u8]> {
        let mut parts = self.0.splitn(2, is_end);
        let first = parts.next().filter(|_| !self.0.is_empty());
        self.0 = parts.next().unwrap_or_default();
        first
    }
}

impl Problem {
    /// Checks a contestant's `output`, given the [`referee`](Self::referee)'s answer to each
    /// dataset. Any right answer passes, with any white space.
    ///
    /// # Errors
    /// The first mistake.
    pub fn check(
        self,
        datasets: &[Dataset],
        best: &[Answer],
        output: &[u8],
    ) -> Result<(), Mistake> {
        let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
        let mut given = Output(output);
        for (index, (dataset, best)) in datasets.iter().zip(best).enumerate() {
            let mistake = |(kind, cause)| Mistake { kind, dataset: Some(index), cause };
            self.0.grade(dataset, best, &mut given).map_err(mistake)?;
        }
        given.word().map_or(Ok(()), |extra| {
            let cause = format!("{} follows the last answer", quoted(extra));
            Err(Mistake { kind: MistakeKind::Malformed, dataset: None, cause })
        })
    }
}

/// Checks an answer that is the length of a shortest solution, or -1.
pub(super) fn grade_length(best: &Answer, given: &mut Output) -> Grade {
    let expected = best.outcome.length().map_or(-1, i64::from).to_string();
    let Some(word) = given.word() else {
        return Err((MistakeKind::Malformed, format!("expected {expected}, but the output ends")));
    };
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_integer =
        word == b"0" || (matches!(digits, [b'1'..=b'9', ..]) && number(digits).is_some());
    let kind = if is_integer { MistakeKind::Wrong } else { MistakeKind::Malformed };
    if word == expected.as_bytes() {
        Ok(())
    } else {
        Err((kind, format!("expected {expected}, found {}", quoted(word))))
    }
}
