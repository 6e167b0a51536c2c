//! Position files: four rows of cards for each position, or Solvitaire's JSON.

mod check;

use super::SUITS;
use super::card::Card;
use super::family::RULES;
use super::layout::{Layout, MAX_RANKS};
use super::rules::Rules;
use crate::text::cells::{self, Punctuation};
use crate::text::{InputError, Line, Lines, OwnedLine, counted, quoted};
use check::{Cell, Row};

/// Far more than a position needs, however it is indented.
const MAX_JSON_BYTES: usize = 1 << 20;
const MAX_LIST_LINES: usize = 1024;
const MAX_LINE_BYTES: usize = 16 << 10;

pub(super) struct Layouts<'a> {
    lines: Lines<'a>,
    state: State,
    ended: bool,
}

#[derive(Default)]
struct State {
    /// The rules asked for, which override the file's.
    forced: Option<Rules>,
    named: Option<Rules>,
    rows: Vec<Row>,
    /// A JSON object that is not yet closed, and its first line.
    json: Option<(Vec<u8>, u64)>,
    /// The lines of a list in brackets that is not yet closed, and how many of those are open.
    list: Vec<OwnedLine>,
    open_brackets: isize,
    positions: u64,
}

impl<'a> Layouts<'a> {
    pub fn new(lines: Lines<'a>, forced: Option<Rules>) -> Self {
        Self { lines, state: State { forced, ..State::default() }, ended: false }
    }

    fn read(&mut self) -> Result<Option<Layout>, InputError> {
        loop {
            if let Some(line) = self.lines.next_arrived() {
                if let Some(layout) = self.state.feed(line)? {
                    self.state.positions += 1;
                    return Ok(Some(layout));
                }
            } else if !self.lines.wait()? {
                return self.state.finish(self.lines.number().max(1)).map(|()| None);
            }
        }
    }
}

impl Iterator for Layouts<'_> {
    type Item = Result<Layout, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.ended).then(|| self.read().transpose())?;
        self.ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl State {
    fn feed(&mut self, line: Line) -> Result<Option<Layout>, InputError> {
        if self.json.is_some()
            || (self.rows.is_empty() && line.text.trim_ascii_start().starts_with(b"{"))
        {
            return self.feed_json(line);
        }
        let line = line.without_remark(is_cell);
        if line.text.len() > MAX_LINE_BYTES {
            return Err(InputError::new(line.number, "the line is longer than 16 KiB"));
        }
        let Some((first, (keyword, rest))) = line.words().next().zip(line.keyword()) else {
            return Ok(None);
        };
        let names_rules =
            || RULES.is_set_by(&keyword, &rest.phrase()).map_err(|it| line.fault(first, it));
        match keyword.as_str() {
            _ if self.rows.is_empty() && names_rules()? => {
                self.named = Rules::parse(&rest.phrase()).ok();
            }
            "start" if self.rows.is_empty() && rest.words().next().is_none() => {}
            "goal" => return Err(line.fault(first, "gaps has its own goal, and takes no other")),
            _ if self.rows.is_empty() && self.list.is_empty() && is_title(line) => {}
            _ => self.add_cells(line)?,
        }
        if self.rows.len() < SUITS {
            return Ok(None);
        }
        check::layout(&std::mem::take(&mut self.rows), self.forced.or(self.named)).map(Some)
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
        if let [all] = &rows[..]
            && self.rows.is_empty()
            && all.len() >= SUITS * (MAX_RANKS / 2)
            && all.len().is_multiple_of(SUITS)
        {
            rows = all.chunks(all.len() / SUITS).map(<[_]>::to_vec).collect();
        }
        for words in rows {
            if self.rows.len() == SUITS {
                return Err(words[0].error(format!("a position has only {SUITS} rows")));
            }
            let cells =
                words.iter().map(|it| cell(it.text.as_bytes()).map_err(|cause| it.error(cause)));
            self.rows.push(Row { line: words[0].line, cells: cells.collect::<Result<_, _>>()? });
        }
        Ok(())
    }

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
                let cause = error.to_string();
                let cause = format!(
                    "this is not JSON: {}",
                    cause.split(" at line").next().unwrap_or_default()
                );
                return Err(InputError::new(first_line + error.line() as u64 - 1, cause)
                    .at_column(error.column()));
            }
        };
        self.json = None;
        let fault = |cause: String| InputError::new(first_line, cause);
        let sequences: [Vec<String>; SUITS] =
            serde_json::from_value(object["sequences"].clone())
                .map_err(|_| fault("\"sequences\" must be four lists of cards".into()))?;
        let row = |words: &Vec<String>| {
            let cell = |word: &String| match word.trim() {
                "" | "AS" | "as" | "As" => cell(b"--"),
                word => cell(word.as_bytes()),
            };
            Ok(Row {
                line: first_line,
                cells: words.iter().map(cell).collect::<Result<_, _>>().map_err(fault)?,
            })
        };
        let rows: Vec<_> = sequences.iter().map(row).collect::<Result<_, _>>()?;
        check::layout(&rows, self.forced.or(self.named)).map(Some)
    }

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

/// Word processors turn `--` into a dash.
fn is_gap(word: &[u8]) -> bool {
    ["--", "..", ".", "-", "_", "__", "–", "—", "g", "G"].iter().any(|gap| gap.as_bytes() == word)
}

fn is_cell(word: &[u8]) -> bool {
    is_gap(word) || Card::parse(word).is_some()
}

fn cell(word: &[u8]) -> Result<Cell, String> {
    if !is_cell(word) {
        return Err(format!(
            "{} is not a card: write 7H, TH, 10H or 10♥, and -- for a gap",
            quoted(word)
        ));
    }
    Ok(Cell { card: Card::parse(word), in_digits: word.iter().all(u8::is_ascii_digit) })
}

/// A row with a slip in it still has more cells than other words. Numbers from 1 head columns.
fn is_title(line: Line) -> bool {
    let words = cells::words(line);
    let heads_columns =
        words.iter().zip(1..).all(|(word, nth): (_, u32)| word.text == nth.to_string());
    let cells = words.iter().filter(|word| is_cell(word.text.as_bytes())).count();
    let opens_list = line.text.trim_ascii().ends_with(b"[");
    !opens_list && (heads_columns || (cells * 2 < words.len() && cells < 3))
}
