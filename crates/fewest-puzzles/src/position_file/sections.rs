//! Cuts a file into the text of each position: its settings, and its rows under `start` and `goal`.

use std::marker::PhantomData;

use super::format::{GridFormat, PositionText};
use crate::interface::Settings;
use crate::text::cells::{self, Punctuation};
use crate::text::{InputError, Line, Lines, quoted, without_comment};

// These are far more than any puzzle has, so that a stray file is refused at once.
const MAX_LINES: usize = 1024;
const MAX_LINE_BYTES: usize = 16 << 10;
const TITLES_KEPT: usize = 16;

const LONG_LINE: &str = "the line is longer than 16 KiB";
const LATE_SETTING: &str = "a setting must come above its position";

/// The text of each position of a file, as it arrives.
pub(super) fn texts<F: GridFormat>(
    lines: Lines<'_>,
    options: Settings,
) -> impl Iterator<Item = Result<PositionText, InputError>> {
    let mut lines = lines.keeping_comments();
    let mut parser = Parser::<F> {
        next_settings: options.clone(),
        text: PositionText { settings: options.clone(), ..PositionText::default() },
        options,
        heading: None,
        late_setting: None,
        has_found_one: false,
        format: PhantomData,
    };
    std::iter::from_fn(move || parser.read(&mut lines).transpose())
}

/// The part of a position that rows belong to.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Start,
    Goal,
}

/// A position as far as it has been read.
struct Parser<F> {
    options: Settings,
    /// The options, and those of the file's settings so far that they do not override.
    next_settings: Settings,
    text: PositionText,
    /// The last heading, and its line.
    heading: Option<(Heading, u64)>,
    /// The line of a setting that follows some rows, and so is for the next position.
    late_setting: Option<u64>,
    has_found_one: bool,
    format: PhantomData<fn() -> F>,
}

impl<F: GridFormat> Parser<F> {
    /// Reads as far as the end of the next position. A file must have at least one.
    fn read(&mut self, lines: &mut Lines) -> Result<Option<PositionText>, InputError> {
        while let Some(line) = lines.next_line()? {
            if let Some(text) = self.feed(line)? {
                return Ok(Some(text));
            }
        }
        if let Some(line) = self.late_setting {
            return Err(InputError::new(line, LATE_SETTING));
        }
        let last = self.finish()?;
        if self.has_found_one {
            return Ok(last);
        }
        let mut cause = String::from("there is no position");
        if !self.text.titles.is_empty() {
            cause +=
                ", only titles and comments; if they are its rows, put the line `start` above them";
        }
        Err(InputError::new(lines.number().max(1), cause))
    }

    /// Reads a line, and returns the position that it shows to be complete.
    fn feed(&mut self, whole_line: Line) -> Result<Option<PositionText>, InputError> {
        if F::has_verbatim_rows(&self.next_settings) {
            return self.feed_verbatim(whole_line);
        }
        let mut line = whole_line;
        if F::PUNCTUATION == Punctuation::OnlySeparates {
            line.text = without_comment(line.text);
        }
        let line = line.without_semicolon_comment(F::is_cell);
        let Some(first) = line.words().next().filter(|_| !line.is_border()) else {
            if whole_line.text.trim_ascii().starts_with(b"#") {
                self.add_title(whole_line);
            }
            return Ok(None);
        };
        if line.text.len() > MAX_LINE_BYTES {
            return Err(InputError::new(line.number, LONG_LINE));
        }
        let (keyword, rest) = line.keyword().unwrap_or((String::new(), line));
        match keyword.as_str() {
            "start" if Self::is_board(rest) => return self.add_heading(Heading::Start, rest),
            "goal" if Self::is_board(rest) => return self.add_heading(Heading::Goal, rest),
            _ => {}
        }
        if self.read_setting(line)? {
            Ok(None)
        } else if matches!(keyword.as_str(), "rules" | "metric") && rest.words().count() == 1 {
            Err(line.error_at(first, format!("this puzzle takes no {}", quoted(first))))
        } else if self.is_above_position() && F::is_title(line) {
            self.add_title(line);
            Ok(None)
        } else {
            self.add_row(line)
        }
    }

    /// Reads a line of a notation in which spaces are cells. A line of spaces is a row only if it
    /// is as long as the row above.
    fn feed_verbatim(&mut self, line: Line) -> Result<Option<PositionText>, InputError> {
        let is_as_long_as_last_row =
            self.text.start.last().is_some_and(|row| row.text.len() == line.text.len());
        if line.text.starts_with(b";")
            || (line.text.trim_ascii().is_empty() && !is_as_long_as_last_row)
        {
            self.finish()
        } else if line.text.len() > MAX_LINE_BYTES {
            Err(InputError::new(line.number, LONG_LINE))
        } else if self.is_above_position()
            && self.read_setting(line.without_semicolon_comment(|_| false))?
        {
            Ok(None)
        } else {
            self.add_row(line)
        }
    }

    /// Takes in the setting that `line` gives, and returns whether it gives one.
    fn read_setting(&mut self, line: Line) -> Result<bool, InputError> {
        let Some((first, (keyword, rest))) = line.words().next().zip(line.keyword()) else {
            return Ok(false);
        };
        let value = rest.joined_words();
        for setting in F::SETTINGS.iter().filter(|setting| setting.is_for_files) {
            if setting.is_set_by(&keyword, &value).map_err(|cause| line.error_at(first, cause))? {
                self.add_setting(setting.name, &value, line.number);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether what follows the word `start` or `goal` is cells, or nothing, and so not a title.
    fn is_board(rest: Line) -> bool {
        rest.words().all(F::is_cell)
            || cells::words(rest).iter().all(|word| F::is_cell(word.text.as_bytes()))
    }

    fn is_above_position(&self) -> bool {
        self.heading.is_none() && self.text.start.is_empty()
    }

    fn add_title(&mut self, line: Line) {
        if self.is_above_position() && line.text.len() <= MAX_LINE_BYTES {
            if self.text.titles.len() == TITLES_KEPT {
                self.text.titles.remove(0);
            }
            self.text.titles.push(line.to_owned());
        }
    }

    fn add_setting(&mut self, name: &str, value: &str, line: u64) {
        let value = self.options.value(name).unwrap_or(value);
        self.next_settings = std::mem::take(&mut self.next_settings).with(name, value);
        self.drop_one_word_title();
        if self.text.start.is_empty() {
            self.text.settings = self.next_settings.clone();
        } else {
            self.late_setting.get_or_insert(line);
        }
    }

    /// A title of one word can pass for a row, until a heading or a setting follows it.
    fn drop_one_word_title(&mut self) {
        if let (None, [row]) = (self.heading, &self.text.start[..])
            && !row.text.trim_ascii().starts_with(|first: char| first.is_ascii_digit())
            && !row.text.contains('.')
            && F::position(&self.text).is_err()
        {
            self.text.start.clear();
        }
    }

    fn add_heading(
        &mut self,
        heading: Heading,
        rest: Line,
    ) -> Result<Option<PositionText>, InputError> {
        let error = |cause| Err(InputError::new(rest.number, cause));
        let mut finished = None;
        if self.text.is_listed() {
            return error("with --lines each line is a position, and there are no headings");
        } else if heading == Heading::Start {
            self.drop_one_word_title();
            if !self.text.start.is_empty() {
                finished = self.finish()?;
            }
        } else if let Some(line) = self.late_setting {
            return Err(InputError::new(line, LATE_SETTING));
        } else if !self.text.goal.is_empty() {
            return error("this is a second goal for one start");
        }
        self.heading = Some((heading, rest.number));
        if rest.words().next().is_some() {
            self.add_row(rest)?;
        }
        Ok(finished)
    }

    fn add_row(&mut self, line: Line) -> Result<Option<PositionText>, InputError> {
        let finished = if self.late_setting.is_some() { self.finish()? } else { None };
        let is_goal = matches!(self.heading, Some((Heading::Goal, _)));
        let rows = if is_goal { &mut self.text.goal } else { &mut self.text.start };
        if rows.len() == MAX_LINES {
            return Err(InputError::new(line.number, format!("there are over {MAX_LINES} rows")));
        }
        rows.push(line.to_owned());
        if self.text.is_listed() { self.finish() } else { Ok(finished) }
    }

    /// Ends the position that is being read, if one has begun.
    fn finish(&mut self) -> Result<Option<PositionText>, InputError> {
        let PositionText { start, goal, .. } = &self.text;
        match self.heading.take() {
            None if start.is_empty() => return Ok(None),
            Some((_, line)) if start.is_empty() => {
                let error = InputError::new(line, "the start has no rows");
                return Err(self.text.with_advice_on_titles(error));
            }
            Some((Heading::Goal, line)) if goal.is_empty() => {
                return Err(InputError::new(line, "the goal has no rows"));
            }
            _ => {}
        }
        self.late_setting = None;
        self.has_found_one = true;
        let next = PositionText { settings: self.next_settings.clone(), ..PositionText::default() };
        Ok(Some(std::mem::replace(&mut self.text, next)))
    }
}
