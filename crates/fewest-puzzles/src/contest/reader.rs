//! Reads datasets as they arrive.

use std::collections::VecDeque;
use std::io::Read;

use fewest::Budget;

use super::{Dataset, Problem};
use crate::text::{InputError, Line, Lines};

/// A line is held as it came, in ASCII and as datasets, which takes up to 8 times its length. With
/// this ratio, that is at most a quarter of a memory limit.
const MEMORY_PER_LINE_BYTE: usize = 32;
/// A line of this length is allowed under any memory limit.
const SHORT_LINE_BYTES: usize = 256 << 10;

/// A problem's input format, fed a line at a time.
pub(crate) trait Parser: Send {
    /// Whether `word` could be part of a dataset, and so is not part of a title.
    fn is_data(&self, word: &[u8]) -> bool;

    /// Reads `line`, adding to `datasets` those that it completes.
    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError>;

    /// A fast path that avoids [`feed`](Self::feed). It reads up to `most` datasets from the start of `text`,
    /// as far as they are in the commonest layout, and returns the bytes and lines that they took.
    fn read_in_bulk(
        &mut self,
        _text: &[u8],
        _most: usize,
        _: &mut VecDeque<Dataset>,
    ) -> (usize, u64) {
        (0, 0)
    }

    /// Checks that the input may end after `last_line`.
    fn finish(&self, last_line: u64) -> Result<(), InputError>;

    /// The number of datasets, if the input has said.
    fn declared(&self) -> Option<u64> {
        None
    }
}

/// Whether the input has said that it is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    NotYet,
    /// It has the datasets it promised; any more would be an error.
    Counted,
    /// It has a mark after which a judge reads nothing.
    Marked,
}

/// Reads a judge's input leniently, and never waits for more of it while a dataset is ready.
pub struct Reader<'a> {
    lines: Lines<'a>,
    parser: Box<dyn Parser>,
    ready: VecDeque<Dataset>,
    ending: Ending,
    /// How the input ended, held back until the datasets before the end are taken.
    end: Option<Result<(), InputError>>,
    typed: bool,
    first_title: Option<u64>,
    seen_data: bool,
    max_line_bytes: usize,
}

impl<'a> Reader<'a> {
    /// Reads `source` in the format of `problem`.
    pub fn new(problem: Problem, source: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(source),
            parser: problem.0.parser(),
            ready: VecDeque::new(),
            ending: Ending::NotYet,
            end: None,
            typed: false,
            first_title: None,
            seen_data: false,
            max_line_bytes: usize::MAX,
        }
    }

    /// Says whether a person is typing, who should not have to end the input after the last
    /// dataset that it promised.
    #[must_use]
    pub fn typed(self, typed: bool) -> Self {
        Self { typed, ..self }
    }

    /// Refuses a line that is too long to hold under the memory limit of `budget`, if it has one.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        let Some(limit) = budget.memory_limit() else { return self };
        Self { max_line_bytes: SHORT_LINE_BYTES.max(limit / MEMORY_PER_LINE_BYTE), ..self }
    }

    /// The number of datasets, if the input has said.
    pub fn declared(&self) -> Option<u64> {
        self.parser.declared()
    }

    /// The next datasets: at least one, at most `most`, and none at the end of the input.
    ///
    /// # Errors
    /// The first error in the input, once all the datasets before it have been returned.
    pub fn read(&mut self, most: usize) -> Result<Vec<Dataset>, InputError> {
        let most = most.max(1);
        while self.end.is_none() && self.ready.len() < most {
            match self.advance(most - self.ready.len()) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => self.end = Some(Err(error)),
            }
        }
        match &self.end {
            Some(Err(error)) if self.ready.is_empty() => Err(error.clone()),
            _ => Ok(self.ready.drain(..most.min(self.ready.len())).collect()),
        }
    }

    /// All the datasets.
    ///
    /// # Errors
    /// The first error in the input.
    pub fn read_all(mut self) -> Result<Vec<Dataset>, InputError> {
        let mut all = Vec::new();
        loop {
            let some = self.read(usize::MAX)?;
            if some.is_empty() {
                return Ok(all);
            }
            all.extend(some);
        }
    }

    /// Once the input is read: something about it that is allowed, but may be a mistake.
    pub fn warning(&mut self) -> Option<String> {
        if !self.seen_data {
            return Some("it is empty".into());
        }
        while self.ending == Ending::Marked {
            let line = self.lines.next_arrived()?;
            if line.words().next().is_some() {
                return Some(format!(
                    "line {} and on are ignored: they follow the end mark",
                    line.number
                ));
            }
        }
        None
    }

    /// Takes in a line or up to `most` datasets, or waits for more. False if it is better not to wait.
    #[inline]
    fn advance(&mut self, most: usize) -> Result<bool, InputError> {
        let (bytes, lines) = self.parser.read_in_bulk(self.lines.unread(), most, &mut self.ready);
        if lines > 0 {
            self.lines.skip(bytes, lines);
            self.seen_data = true;
            return Ok(true);
        }
        let Some(line) = self.lines.next_arrived() else { return self.wait() };
        if !self.seen_data {
            if line.words().next().is_none() {
                return Ok(true);
            }
            if line.is_title(|word| self.parser.is_data(word)) {
                self.first_title.get_or_insert(line.number);
                return Ok(true);
            }
            self.seen_data = true;
        }
        self.ending = self.parser.feed(line, &mut self.ready)?;
        if self.ending == Ending::Marked {
            self.end = Some(Ok(()));
        }
        Ok(true)
    }

    fn wait(&mut self) -> Result<bool, InputError> {
        if !self.ready.is_empty() {
            return Ok(false);
        }
        self.check_line_length()?;
        if (self.typed && self.ending == Ending::Counted) || !self.lines.wait()? {
            if let (Some(line), false) = (self.first_title, self.seen_data) {
                return Err(InputError::new(line, "there is text here, but no dataset follows it"));
            }
            self.end = Some(self.parser.finish(self.lines.number().max(1)));
        }
        Ok(true)
    }

    fn check_line_length(&self) -> Result<(), InputError> {
        if self.lines.unread().len() > self.max_line_bytes {
            let kib = self.max_line_bytes >> 10;
            let cause =
                format!("the line is longer than the {kib} KiB that the memory limit allows");
            return Err(InputError::new(self.lines.number() + 1, cause));
        }
        Ok(())
    }
}
