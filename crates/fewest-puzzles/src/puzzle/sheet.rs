//! The frame that grid puzzles' files share: settings, then rows under `start` and `goal`.

use std::marker::PhantomData;

use super::{Position, Positions, Setting, Settings};
use crate::grid::Size;
use crate::text::{InputError, Line, Lines, counted, quoted};

/// Far more than any puzzle has, so that a stray file is refused at once.
const MAX_ROWS: usize = 255;
const MAX_GRID_CELLS: usize = 1024;
const MAX_ROW_BYTES: usize = 16 << 10;

pub(crate) const LINES: Setting = Setting {
    value: None,
    is_for_new_positions: false,
    ..Setting::new("lines", "", "one position on each line", |_| Ok(()))
};

pub(crate) trait Format: 'static {
    const SETTINGS: &'static [Setting];

    /// Whether `word` could be a cell, with others beside it.
    fn is_cell(word: &[u8]) -> bool;

    /// Whether a line above the first row is only a title.
    fn is_title(line: Line) -> bool;

    fn position(sheet: &Sheet) -> Result<Position, InputError>;
}

pub(crate) struct Row {
    pub number: u64,
    text: Vec<u8>,
}

impl Row {
    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    pub fn fault(&self, cause: impl Into<String>) -> InputError {
        InputError::new(self.number, cause)
    }
}

/// The text of one position. Its start has a row, and so has its goal if there is one.
pub(crate) struct Sheet {
    pub settings: Settings,
    pub start: Vec<Row>,
    pub goal: Vec<Row>,
}

impl Sheet {
    /// Whether each line is a position.
    pub fn is_listed(&self) -> bool {
        self.settings.value(LINES.name).is_some()
    }
}

/// The cells of some rows, which all have as many.
pub(crate) struct Grid<'a, T> {
    pub size: Size,
    pub cells: Vec<T>,
    rows: &'a [Row],
}

impl<'a, T> Grid<'a, T> {
    pub fn read(
        rows: &'a [Row],
        cells_of: impl Fn(Line<'a>) -> Result<Vec<T>, InputError>,
    ) -> Result<Self, InputError> {
        let table: Vec<_> =
            rows.iter().map(|row| cells_of(row.line())).collect::<Result<_, _>>()?;
        // The commonest length is taken to be the one that was meant.
        let popularity = |&length: &usize| table.iter().filter(|row| row.len() == length).count();
        let columns = table.iter().map(Vec::len).rev().max_by_key(popularity).unwrap_or(0);
        if let Some(odd) = table.iter().position(|row| row.len() != columns) {
            let has = counted(table[odd].len() as u64, "cell");
            return Err(rows[odd].fault(format!("row {} has {has}, not {columns}", odd + 1)));
        }
        if rows.len() * columns > MAX_GRID_CELLS {
            return Err(
                rows[0].fault(format!("the grid has over {MAX_GRID_CELLS} cells, walls included"))
            );
        }
        let cells = table.into_iter().flatten().collect();
        Ok(Self { size: Size { rows: rows.len(), columns }, cells, rows })
    }

    /// The same cells in other rows, as when they were all on one line.
    pub fn reshaped(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// A fault on the line that has `cell`.
    pub fn fault(&self, cell: usize, cause: impl Into<String>) -> InputError {
        self.rows[cell * self.rows.len() / self.cells.len().max(1)].fault(cause)
    }

    /// Checks that this goal is as large as its start.
    pub fn expect_size(&self, size: Size) -> Result<(), InputError> {
        let cause = || format!("the goal is {}, but the start is {size}", self.size);
        if self.size == size { Ok(()) } else { Err(self.fault(0, cause())) }
    }
}

pub(crate) fn read<'a, F: Format>(lines: Lines<'a>, options: &Settings) -> Positions<'a> {
    let sheet = Sheet { settings: options.clone(), start: Vec::new(), goal: Vec::new() };
    let draft = Draft::<F> {
        options: options.clone(),
        next_settings: options.clone(),
        sheet,
        heading: None,
        late_setting: None,
        format: PhantomData,
    };
    let (mut reading, mut is_first) = (Some((lines, draft)), true);
    Box::new(std::iter::from_fn(move || {
        let (lines, draft) = reading.as_mut()?;
        let mut item = draft.next(lines).transpose();
        if std::mem::take(&mut is_first) && item.is_none() {
            item = Some(Err(InputError::new(lines.number().max(1), "there is no position")));
        }
        if !matches!(item, Some(Ok(_))) {
            reading = None;
        }
        item
    }))
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Start,
    Goal,
}

/// A position as far as it has been read.
struct Draft<F> {
    options: Settings,
    /// The file's settings so far, under the options.
    next_settings: Settings,
    sheet: Sheet,
    /// The last heading, and its line.
    heading: Option<(Section, u64)>,
    /// The line of a setting that follows some rows, and so is for the next position.
    late_setting: Option<u64>,
    format: PhantomData<fn() -> F>,
}

impl<F: Format> Draft<F> {
    fn next(&mut self, lines: &mut Lines) -> Result<Option<Position>, InputError> {
        loop {
            if let Some(line) = lines.next_arrived() {
                if let Some(position) = self.feed(line.without_remark(F::is_cell))? {
                    return Ok(Some(position));
                }
            } else if !lines.wait()? {
                return match self.late_setting {
                    Some(line) => {
                        Err(InputError::new(line, "a setting must come above its position"))
                    }
                    None => self.finish(),
                };
            }
        }
    }

    /// Reads a line, and returns the position that it shows to be complete.
    fn feed(&mut self, line: Line) -> Result<Option<Position>, InputError> {
        let Some(first) = line.words().next() else { return Ok(None) };
        if line.text.len() > MAX_ROW_BYTES {
            return Err(InputError::new(line.number, "the line is longer than 16 KiB"));
        }
        let (keyword, rest) = line.keyword().unwrap_or((String::new(), line));
        match keyword.as_str() {
            "start" if rest.words().all(F::is_cell) => return self.head(Section::Start, rest),
            "goal" if rest.words().all(F::is_cell) => return self.head(Section::Goal, rest),
            _ => {}
        }
        let value = rest.phrase();
        for setting in F::SETTINGS.iter().filter(|it| it.is_for_files && it.value.is_some()) {
            if setting.is_set_by(&keyword, &value).map_err(|cause| line.fault(first, cause))? {
                self.set(setting.name, &value, line.number);
                return Ok(None);
            }
        }
        if matches!(keyword.as_str(), "rules" | "metric") && rest.words().count() == 1 {
            Err(line.fault(first, format!("this puzzle takes no {}", quoted(first))))
        } else if self.is_blank() && F::is_title(line) {
            Ok(None)
        } else {
            self.add(line)
        }
    }

    fn is_blank(&self) -> bool {
        self.heading.is_none() && self.sheet.start.is_empty()
    }

    fn set(&mut self, name: &str, value: &str, line: u64) {
        let value = self.options.value(name).unwrap_or(value);
        self.next_settings = std::mem::take(&mut self.next_settings).with(name, value);
        self.drop_title();
        if self.sheet.start.is_empty() {
            self.sheet.settings = self.next_settings.clone();
        } else {
            self.late_setting.get_or_insert(line);
        }
    }

    /// A title of one word can pass for a row, until a heading or a setting follows it.
    fn drop_title(&mut self) {
        if let (None, [row]) = (self.heading, &self.sheet.start[..])
            && row.text.trim_ascii().first().is_some_and(|first| !first.is_ascii_digit())
            && !row.text.contains(&b'.')
            && F::position(&self.sheet).is_err()
        {
            self.sheet.start.clear();
        }
    }

    fn head(&mut self, section: Section, rest: Line) -> Result<Option<Position>, InputError> {
        let fault = |cause| Err(InputError::new(rest.number, cause));
        let mut finished = None;
        if self.sheet.is_listed() {
            return fault("with --lines each line is a position, and there are no headings");
        } else if section == Section::Start {
            self.drop_title();
            if !self.sheet.start.is_empty() {
                finished = self.finish()?;
            }
        } else if let Some(line) = self.late_setting {
            return Err(InputError::new(line, "a setting must come above its position"));
        } else if !self.sheet.goal.is_empty() {
            return fault("this is a second goal for one start");
        }
        self.heading = Some((section, rest.number));
        if rest.words().next().is_some() {
            self.add(rest)?;
        }
        Ok(finished)
    }

    fn add(&mut self, line: Line) -> Result<Option<Position>, InputError> {
        let finished = if self.late_setting.is_some() { self.finish()? } else { None };
        let is_goal = matches!(self.heading, Some((Section::Goal, _)));
        let rows = if is_goal { &mut self.sheet.goal } else { &mut self.sheet.start };
        if rows.len() == MAX_ROWS {
            return Err(InputError::new(line.number, format!("there are over {MAX_ROWS} rows")));
        }
        rows.push(Row { number: line.number, text: line.text.into() });
        if self.sheet.is_listed() { self.finish() } else { Ok(finished) }
    }

    fn finish(&mut self) -> Result<Option<Position>, InputError> {
        let Sheet { start, goal, .. } = &self.sheet;
        let position = match self.heading.take() {
            None if start.is_empty() => return Ok(None),
            Some((_, line)) if start.is_empty() => {
                Err(InputError::new(line, "the start has no rows"))
            }
            Some((Section::Goal, line)) if goal.is_empty() => {
                Err(InputError::new(line, "the goal has no rows"))
            }
            _ => F::position(&self.sheet),
        };
        let settings = self.next_settings.clone();
        self.sheet = Sheet { settings, start: Vec::new(), goal: Vec::new() };
        self.late_setting = None;
        position.map(Some)
    }
}
