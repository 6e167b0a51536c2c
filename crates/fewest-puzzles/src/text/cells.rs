//! Splits the lines of a board into rows of words, in the same way for every puzzle.
//!
//! Spaces, commas and quotes always separate words. Brackets and slashes separate them too, and
//! also end a row, so `[[1, 2], [3, 0]]` and `1 2/3 0` are each two rows of two words.

use super::error::InputError;
use super::line::{Line, is_numeric, is_separator};

const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];
/// The most characters of a tile or a card, as in `255` and `10H`.
const LONGEST_CELL: usize = 3;

/// A word of a board, with its place in the file.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    /// The number of its line, from 1.
    pub line: u64,
    /// The whole of that line, and the byte of it at which the word starts.
    source: &'a str,
    offset: usize,
}

/// The words of one row of a board.
pub(crate) type Row<'a> = Vec<Word<'a>>;

impl<'a> Word<'a> {
    /// The whole of a line, with its spaces.
    pub fn whole(line: Line<'a>) -> Self {
        Self { text: line.as_str(), line: line.number, source: line.as_str(), offset: 0 }
    }

    /// Cuts the word in two at a byte.
    pub fn split_at(self, at: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(at);
        (Self { text: head, ..self }, Self { text: tail, offset: self.offset + at, ..self })
    }

    /// Each of its characters, as a word of its own.
    pub fn characters(self) -> impl Iterator<Item = Self> {
        self.text.char_indices().map(move |(at, character)| {
            let text = &self.text[at..at + character.len_utf8()];
            Self { text, offset: self.offset + at, ..self }
        })
    }

    /// Another word that is reported at the same place.
    pub fn replaced_by(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// An error on the word's line.
    pub fn line_error(self, cause: impl Into<String>) -> InputError {
        InputError::new(self.line, cause)
    }

    /// An error at the word's line and column.
    pub fn error(self, cause: impl Into<String>) -> InputError {
        self.line_error(cause).at_column(self.source[..self.offset].chars().count() + 1)
    }
}

/// Each character of a row, as a word of its own.
pub(crate) fn characters<'a>(row: &[Word<'a>]) -> Row<'a> {
    row.iter().flat_map(|word| word.characters()).collect()
}

/// What brackets and slashes can be in a puzzle's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Punctuation {
    /// They never name a piece.
    OnlySeparates,
    /// They separate where they divide the text into rows of one length, and otherwise name pieces.
    MayNamePieces,
}

/// The rows of a board. None of them is empty.
pub(crate) fn split<'a>(lines: &[Line<'a>], punctuation: Punctuation) -> Vec<Row<'a>> {
    let line_by_line = || {
        let rows = lines.iter().map(|&line| tokens(line, |_| false));
        rows.filter(|row| !row.is_empty()).collect()
    };
    if !lines.iter().any(|line| line.text.iter().any(|&byte| is_punctuation(byte.into()))) {
        return line_by_line();
    }
    let tokens: Row = lines.iter().flat_map(|&line| tokens(line, is_punctuation)).collect();
    let tokens = without_label(&tokens);
    let is_enclosed = is_opening(tokens[0]) && is_closing(tokens[tokens.len() - 1]);
    let rows = if is_enclosed { bracketed_rows(tokens) } else { separated_rows(tokens) };
    let is_slashed = lines.len() == 1
        && !tokens.iter().any(|&token| is_bracket(token))
        && tokens.split(|token| token.text == "/").all(|row| !row.is_empty());
    let separates = punctuation == Punctuation::OnlySeparates
        || (!rows.is_empty() && (is_enclosed || is_slashed) && are_of_one_length(&rows));
    if separates { rows } else { line_by_line() }
}

/// The words of a line, with every bracket and slash taken as a separator.
pub(crate) fn words(line: Line<'_>) -> Row<'_> {
    let mut words = tokens(line, is_punctuation);
    words.retain(|word| !word.text.starts_with(is_punctuation));
    words
}

/// How many more brackets a line opens than it closes.
pub(crate) fn opened_brackets(line: Line) -> isize {
    let change = |token: &Word| isize::from(is_opening(*token)) - isize::from(is_closing(*token));
    tokens(line, is_punctuation).iter().map(change).sum()
}

/// The words of a line. A character that `stands_alone` is a word by itself.
fn tokens(line: Line<'_>, stands_alone: fn(char) -> bool) -> Row<'_> {
    let source = line.as_str();
    let mut tokens = Vec::new();
    let mut push = |offset: usize, end: usize| {
        if offset < end {
            tokens.push(Word { text: &source[offset..end], line: line.number, source, offset });
        }
    };
    let mut start = 0;
    // Separators and punctuation are all ASCII, so they never cut a character in two.
    for (at, byte) in source.bytes().enumerate() {
        if is_separator(byte) {
            push(start, at);
            start = at + 1;
        } else if stands_alone(byte.into()) {
            push(start, at);
            push(at, at + 1);
            start = at + 1;
        }
    }
    push(start, source.len());
    tokens
}

/// Drops what programs and lists put around a bracketed board: `board =` before it, and numbers on
/// either side.
fn without_label<'a, 'b>(tokens: &'b [Word<'a>]) -> &'b [Word<'a>] {
    let first = tokens.iter().position(|&token| is_opening(token));
    let last = tokens.iter().rposition(|&token| is_closing(token));
    let Some((first, last)) = first.zip(last).filter(|(first, last)| first < last) else {
        return tokens;
    };
    let are_numeric = |words: &[Word]| words.iter().all(|word| is_numeric(word.text.as_bytes()));
    let is_named = tokens[..first].last().is_some_and(|word| word.text.ends_with(['=', ':']));
    if (is_named || are_numeric(&tokens[..first])) && are_numeric(&tokens[last + 1..]) {
        &tokens[first..=last]
    } else {
        tokens
    }
}

/// In nested lists, each inner list is a row wherever its lines end. A flat list has the rows of
/// its lines, unless it is printed with one word on each.
fn bracketed_rows<'a>(tokens: &[Word<'a>]) -> Vec<Row<'a>> {
    let lists: Vec<_> =
        tokens.split(|&token| is_bracket(token)).filter(|list| !list.is_empty()).collect();
    match lists[..] {
        [flat] => separated_rows(flat),
        _ => lists.into_iter().map(<[_]>::to_vec).collect(),
    }
}

/// A row ends with its line, or at a bracket or a slash. If that leaves one short word in each row,
/// the marks were only between the cells of a single row.
fn separated_rows<'a>(tokens: &[Word<'a>]) -> Vec<Row<'a>> {
    let rows: Vec<Row> = tokens
        .chunk_by(|one, next| one.line == next.line)
        .flat_map(|line| line.split(|token| token.text.starts_with(is_punctuation)))
        .filter(|row| !row.is_empty())
        .map(<[_]>::to_vec)
        .collect();
    let is_one_cell = |row: &Row| row.len() == 1 && width(row) <= LONGEST_CELL;
    if rows.len() > 3 && rows.iter().all(is_one_cell) { vec![rows.concat()] } else { rows }
}

fn are_of_one_length(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() == rows[0].len())
        && (rows[0].len() > 1 || rows.iter().all(|row| width(row) == width(&rows[0])))
}

/// The number of characters in a row.
pub(crate) fn width(row: &[Word]) -> usize {
    row.iter().map(|word| word.text.chars().count()).sum()
}

fn is_punctuation(character: char) -> bool {
    character == '/'
        || OPENING_BRACKETS.contains(&character)
        || CLOSING_BRACKETS.contains(&character)
}

fn is_opening(token: Word) -> bool {
    token.text.starts_with(OPENING_BRACKETS)
}

fn is_closing(token: Word) -> bool {
    token.text.starts_with(CLOSING_BRACKETS)
}

fn is_bracket(token: Word) -> bool {
    is_opening(token) || is_closing(token)
}
