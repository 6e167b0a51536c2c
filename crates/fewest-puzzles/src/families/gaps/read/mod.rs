//! Reading position files, which have four rows of cards for each position, or Solvitaire's JSON.

mod check;

use super::SUITS;
use super::card::Card;
use super::layout::{Layout, MAX_RANKS};
use super::settings::{REDEALS, RULES, SEED, position, rules};
use crate::interface::{Position, Settings};
use crate::text::cells::{self, Punctuation};
use crate::text::{InputError, Line, Lines, OwnedLine, counted, quoted};
use check::{CardCell, CardRow};

/// Far more than a position needs, however it is indented.
const MAX_JSON_BYTES: usize = 1 << 20;
const MAX_LIST_LINES: usize = 1024;
const MAX_LINE_BYTES: usize = 16 << 10;

/// The positions of a file, as they arrive. `options` override the settings that the file gives.
pub(super) fn positions(
    mut lines: Lines<'_>,
    options: Settings,
) -> impl Iterator<Item = Result<Position, InputError>> {
    let mut partial =
        PartialLayout { settings: options.clone(), options, ..PartialLayout::default() };
    std::iter::from_fn(move || {
        let layout = partial.read(&mut lines).transpose()?;
        Some(layout.map(|layout| position(layout, &partial.settings, 0)))
    })
}

/// What has been read so far of the next layout. It is fed one line at a time.
#[derive(Default)]
struct PartialLayout {
    options: Settings,
    /// The options, and those of the file's settings so far that they do not override.
    settings: Settings,
    rows: Vec<CardRow>,
    /// A JSON object that is not yet closed, and its first line.
    json: Option<(Vec<u8>, u64)>,
    /// The lines of a list in brackets that is not yet closed.
    list: Vec<OwnedLine>,
    open_brackets: isize,
    /// The number of layouts completed.
    positions: u64,
}

impl PartialLayout {
    /// Reads as far as the end of the next layout.
    fn read(&mut self, lines: &mut Lines) -> Result<Option<Layout>, InputError> {
        while let Some(line) = lines.next_line()? {
            if let Some(layout) = self.feed(line)? {
                self.positions += 1;
                return Ok(Some(layout));
            }
        }
        self.finish(lines.number().max(1)).map(|()| None)
    }

    /// Takes the next line, and returns the layout that it completes, if any.
    fn feed(&mut self, line: Line) -> Result<Option<Layout>, InputError> {
        if self.json.is_some()
            || (self.rows.is_empty() && line.text.trim_ascii_start().starts_with(b"{"))
        {
            return self.feed_json(line);
        }
        let line = line.without_semicolon_comment(is_cell);
        if line.text.len() > MAX_LINE_BYTES {
            return Err(InputError::new(line.number, "the line is longer than 16 KiB"));
        }
        let Some((first, (keyword, rest))) = line.words().next().zip(line.keyword()) else {
            return Ok(None);
        };
        if self.rows.is_empty()
            && self
                .read_setting(&keyword, &rest.joined_words())
                .map_err(|cause| line.error_at(first, cause))?
        {
            return Ok(None);
        }
        match keyword.as_str() {
            "start" if self.rows.is_empty() && rest.words().next().is_none() => {}
            "goal" => return Err(line.error_at(first, "gaps has its own goal, and takes no other")),
            _ if self.rows.is_empty() && self.list.is_empty() && is_title(line) => {}
            _ => self.add_cells(line)?,
        }
        if self.rows.len() < SUITS {
            return Ok(None);
        }
        check::layout(&std::mem::take(&mut self.rows), rules(&self.settings)).map(Some)
    }

    /// Takes in the setting that a line gives, and returns whether it gives one.
    fn read_setting(&mut self, keyword: &str, value: &str) -> Result<bool, String> {
        for setting in [RULES, REDEALS, SEED] {
            if setting.is_set_by(keyword, value)? {
                let value = self.options.value(setting.name).unwrap_or(value);
                self.settings = self.settings.clone().with(setting.name, value);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds the rows of a line, or of the list that it closes.
    fn add_cells(&mut self, line: Line) -> Result<(), InputError> {
        self.list.push(line.to_owned());
        self.open_brackets += cells::opened_brackets(line);
        if self.list.len() > MAX_LIST_LINES {
            return Err(InputError::new(self.list[0].number, "this bracket is never closed"));
        } else if self.open_brackets > 0 {
            return Ok(());
        }
        self.open_brackets = 0;
        let list = std::mem::take(&mut self.list);
        let lines: Vec<_> = list.iter().map(OwnedLine::line).collect();
        let mut rows = cells::split(&lines, Punctuation::OnlySeparates);
        // A whole pack on one line is cut into four rows.
        if let [all] = &rows[..]
            && self.rows.is_empty()
            && all.len() >= SUITS * (MAX_RANKS / 2)
            && all.len().is_multiple_of(SUITS)
        {
            rows = all.chunks(all.len() / SUITS).map(<[_]>::to_vec).collect();
        }
        for mut words in rows {
            if self.rows.len() == SUITS {
                return Err(words[0].error(format!("a position has only {SUITS} rows")));
            }
            // No card is a single digit, so one that counts the rows is not a cell.
            let (line, number) = (words[0].line, (self.rows.len() + 1).to_string());
            if words[0].text.trim_end_matches(['.', ':']) == number {
                words.remove(0);
            }
            let cells = words
                .iter()
                .map(|word| cell(word.text.as_bytes()).map_err(|cause| word.error(cause)));
            self.rows.push(CardRow { line, cells: cells.collect::<Result<_, _>>()? });
        }
        Ok(())
    }

    /// Adds a line to the JSON object, and returns its layout once the object is closed.
    fn feed_json(&mut self, line: Line) -> Result<Option<Layout>, InputError> {
        let (text, first_line) = self.json.get_or_insert_with(|| (Vec::new(), line.number));
        let first_line = *first_line;
        text.extend(line.text.iter().chain(b"\n"));
        if text.len() > MAX_JSON_BYTES {
            return Err(InputError::new(first_line, "the JSON object is longer than 1 MiB"));
        }
        if !line.text.contains(&b'}') {
            return Ok(None);
        }
        let object: serde_json::Value = match serde_json::from_slice(text) {
            Ok(object) => object,
            Err(error) if error.is_eof() => return Ok(None),
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line").next().unwrap_or_default();
                let (line, column) = (first_line + error.line() as u64 - 1, error.column());
                return Err(
                    InputError::new(line, format!("this is not JSON: {cause}")).at_column(column)
                );
            }
        };
        self.json = None;
        let error = |cause: String| InputError::new(first_line, cause);
        let sequences: [Vec<String>; SUITS] =
            serde_json::from_value(object["sequences"].clone())
                .map_err(|_| error("\"sequences\" must be four lists of cards".into()))?;
        let cell = |word: &String| match word.trim() {
            "" | "AS" | "as" | "As" => cell(b"--"),
            word => cell(word.as_bytes()),
        };
        let mut rows = Vec::new();
        for words in sequences {
            let cells = words.iter().map(cell).collect::<Result<_, _>>().map_err(error)?;
            rows.push(CardRow { line: first_line, cells });
        }
        check::layout(&rows, rules(&self.settings)).map(Some)
    }

    /// Checks that the input did not end in the middle of a layout, or without any.
    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let cause = if self.json.is_some() {
            "the input ends inside a JSON object".into()
        } else if !self.list.is_empty() {
            "the input ends inside brackets".into()
        } else if !self.rows.is_empty() {
            format!(
                "the input ends after {}, and a position has {SUITS}",
                counted(self.rows.len() as u64, "row")
            )
        } else if self.positions == 0 {
            "there is no position: it needs four rows of cards".into()
        } else {
            return Ok(());
        };
        Err(InputError::new(last_line, cause))
    }
}

/// Whether `word` is one of the ways to write a gap. Word processors turn `--` into a dash.
fn is_gap(word: &[u8]) -> bool {
    ["--", "..", ".", "-", "_", "__", "–", "—", "g", "G"].iter().any(|gap| gap.as_bytes() == word)
}

fn is_cell(word: &[u8]) -> bool {
    is_gap(word) || Card::parse(word).is_some()
}

fn cell(word: &[u8]) -> Result<CardCell, String> {
    if !is_cell(word) {
        return Err(format!(
            "{} is not a card: write 7H, TH, 10H or 10♥, and -- for a gap",
            quoted(word)
        ));
    }
    Ok(CardCell { card: Card::parse(word), in_digits: word.iter().all(u8::is_ascii_digit) })
}

/// Whether `line` is a title, or numbers the columns from 1. A row with a typing mistake is not
/// taken for a title, because most of its words are still cells.
fn is_title(line: Line) -> bool {
    let words = cells::words(line);
    let heads_columns =
        words.iter().zip(1..).all(|(word, nth): (_, u32)| word.text == nth.to_string());
    let cells = words.iter().filter(|word| is_cell(word.text.as_bytes())).count();
    let opens_list = line.text.trim_ascii().ends_with(b"[");
    !opens_list && (heads_columns || (cells * 2 < words.len() && cells < 3))
}
