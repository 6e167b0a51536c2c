//! Reading a file of positions, one at a time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::{Definition, Notation, text};
use crate::error::{Error, quoted};
use crate::model::instance::Instance;

/// The positions of a file. See [`Definition::positions`].
pub struct Positions<'a, Source> {
    definition: &'a Definition,
    source: BufReader<DecodeReaderBytes<Source, Vec<u8>>>,
    /// The lines that have been read but not used, and the number of the last that was used.
    pending: VecDeque<String>,
    number: usize,
    has_position: bool,
    is_over: bool,
    /// Whether the last line began with a tab.
    is_indented: bool,
    warning: Option<Error>,
}

impl<'a, Source: Read> Positions<'a, Source> {
    pub(super) fn new(definition: &'a Definition, source: Source) -> Self {
        let source = BufReader::new(text::decoder(source));
        Self {
            definition,
            source,
            pending: VecDeque::new(),
            number: 0,
            has_position: false,
            is_over: false,
            is_indented: false,
            warning: None,
        }
    }

    /// Another likely reading of the last position, if it has one.
    pub fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Result<Option<String>, Error> {
        loop {
            if self.pending.is_empty() {
                let mut bytes = Vec::new();
                let status =
                    self.source.by_ref().take(text::MAX_BYTES + 1).read_until(b'\n', &mut bytes);
                status.map_err(|error| {
                    Error::syntax(self.number + 1, format!("cannot read: {error}"))
                })?;
                self.pending
                    .extend(text::to_text(&bytes, self.number + 1)?.lines().map(String::from));
            }
            let Some(line) = self.pending.pop_front() else { return Ok(None) };
            self.number += 1;
            self.is_indented = line.starts_with('\t');
            let line = line.trim();
            if text::words(line).next().is_some()
                && !["#", ";", "//"].iter().any(|it| line.starts_with(it))
            {
                return Ok(Some(line.into()));
            }
        }
    }

    fn next_position(&mut self) -> Result<Option<Instance>, Error> {
        // If a line was taken for a title and nothing follows, it was more likely a faulty position.
        let mut title_error = None;
        while let Some(line) = self.next_line()? {
            let first_line = self.number;
            let position = match (&self.definition.notation, text::words(&line).next()) {
                (
                    Notation::Twisty(twisty),
                    Some(keyword @ ("Scramble" | "ScrambleState" | "ScrambleAlg")),
                ) if text::words(&line).count() <= 2 => {
                    Ok(Instance::new(twisty.read_scramble_block(keyword, &self.block(keyword)?)?))
                }
                _ => self.read_line(&line),
            };
            match position.map_err(|error| error.on_line(first_line)) {
                Err(error) if !self.has_position && self.is_title(&line) => {
                    title_error = Some(error);
                }
                position => {
                    if let Some(Error::Syntax { line, cause }) = title_error {
                        self.warning = Some(Error::syntax(
                            line,
                            format!("this was taken for a title, because {cause}"),
                        ));
                    }
                    return position.map(Some);
                }
            }
        }
        let is_empty = || Error::syntax(self.number.max(1), "there is no position");
        if self.has_position { Ok(None) } else { Err(title_error.unwrap_or_else(is_empty)) }
    }

    /// The lines up to the next `End`, each with its number.
    fn block(&mut self, keyword: &str) -> Result<Vec<(usize, String)>, Error> {
        const MAX_LINES: usize = 100_000;
        let (first_line, mut lines) = (self.number, Vec::new());
        while let Some(line) = self.next_line()?.filter(|_| lines.len() < MAX_LINES) {
            if line == "End" {
                return Ok(lines);
            }
            lines.push((self.number, line));
        }
        Err(Error::syntax(first_line, format!("this `{keyword}` has no `End`")))
    }

    /// Reads a line up to its first tab. A PSVN state whose values are all between tabs is read whole.
    fn read_line(&mut self, line: &str) -> Result<Instance, Error> {
        // This is the row of an empty scramble and its length.
        if self.is_indented && self.definition.metric().is_some() && line.parse::<u64>().is_ok() {
            return self.definition.position("");
        }
        let Some((before, after)) = line.split_once('\t') else {
            return self.definition.position(line);
        };
        let position = self.definition.position(before);
        if !matches!(self.definition.notation, Notation::Twisty(_)) {
            return position.or_else(|error| self.definition.position(line).map_err(|_| error));
        }
        let is_numbered = before.trim_end_matches(['.', ')']).parse::<u64>().is_ok();
        if is_numbered && text::words(after).next().is_some() {
            return self.read_line(after.trim());
        }
        if let Some(word) = text::words(after).next().filter(|word| self.is_move(word)) {
            let cause = format!(
                "{} and what follows it are passed over, because they come after a tab",
                quoted(word)
            );
            self.warning = Some(Error::syntax(self.number, cause));
        }
        position
    }

    fn is_move(&self, word: &str) -> bool {
        matches!(&self.definition.notation, Notation::Twisty(twisty) if twisty.is_move(word))
    }

    /// Whether a line that is no position is a title: it begins with a real word, and is mostly not data.
    fn is_title(&self, line: &str) -> bool {
        let is_data = |word: &str| match &self.definition.notation {
            Notation::Psvn(domains) => domains.is_value(word),
            Notation::Twisty(_) => self.is_move(word),
            Notation::Saved => word.contains(['{', '[']),
        };
        let is_real_word = |word: &str| word.chars().filter(|it| it.is_alphabetic()).count() > 3;
        let mut words = text::words(line);
        words.clone().any(is_real_word)
            && 2 * words.clone().filter(|word| is_data(word)).count() <= words.clone().count()
            && !words.next().is_some_and(is_data)
    }
}

impl<Source: Read> Iterator for Positions<'_, Source> {
    type Item = Result<Instance, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let position = self.next_position().transpose();
        self.has_position = true;
        self.is_over = !matches!(position, Some(Ok(_)));
        position
    }
}
