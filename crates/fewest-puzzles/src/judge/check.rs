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

/// An output, cut at white space.
pub(crate) type Words<'a> = dyn Iterator<Item = &'a [u8]> + 'a;

pub(super) fn check(
    problem: Problem,
    datasets: &[Dataset],
    best: &[Answer],
    output: &[u8],
) -> Result<(), Mistake> {
    let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
    let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    for (index, (dataset, best)) in datasets.iter().zip(best).enumerate() {
        let mistake = |(kind, cause)| Mistake { kind, dataset: Some(index), cause };
        problem.0.grade(dataset, best, &mut words).map_err(mistake)?;
    }
    words.next().map_or(Ok(()), |extra| {
        let cause = format!("{} follows the last answer", quoted(extra));
        Err(Mistake { kind: MistakeKind::Malformed, dataset: None, cause })
    })
}

pub(super) fn same_length(best: &Answer, given: &mut Words) -> Result<(), (MistakeKind, String)> {
    let expected = best.outcome.length().map_or(-1, i64::from).to_string();
    let Some(word) = given.next() else {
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
