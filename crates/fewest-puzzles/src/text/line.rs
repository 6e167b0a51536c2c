//! One line of input, and the ways to split it into words.

use super::{InputError, cells};

/// What people and spreadsheets put between values. Ctrl-Z is how DOS ended a file.
const SEPARATORS: [bool; 256] = {
    let mut table = [false; 256];
    let mut rest: &[u8] = b" \t\x0b\x0c\x1a,;|\"'`";
    while let [byte, tail @ ..] = rest {
        table[*byte as usize] = true;
        rest = tail;
    }
    table
};

#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    SEPARATORS[usize::from(byte)]
}

/// A line that is kept after its reader has moved on.
#[derive(Clone)]
pub(crate) struct OwnedLine {
    pub number: u64,
    pub text: String,
}

impl OwnedLine {
    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: self.text.as_bytes() }
    }
}

/// A line of input, without its line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// The number of the line, from 1.
    pub number: u64,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    #[inline]
    pub fn words(self) -> impl Iterator<Item = &'a [u8]> {
        self.text.split(|&byte| SEPARATORS[usize::from(byte)]).filter(|word| !word.is_empty())
    }

    /// Its text. The reader of lines has replaced whatever was not UTF-8.
    pub fn as_str(self) -> &'a str {
        str::from_utf8(self.text).unwrap_or_default()
    }

    pub fn to_owned(self) -> OwnedLine {
        OwnedLine { number: self.number, text: self.as_str().into() }
    }

    /// The line up to a `;`, unless semicolons separate the cells of a row, as a spreadsheet
    /// writes them, or three or more rows of cells, as in `1 2 3; 4 5 6; 7 8 0`.
    pub fn without_semicolon_comment(self, is_cell: impl Fn(&[u8]) -> bool) -> Self {
        let Some(at) = memchr::memchr(b';', self.text) else { return self };
        let [before, after] =
            [&self.text[..at], &self.text[at..]].map(|text| Self { text, ..self });
        let is_spaced = |text: &[u8]| text.iter().any(u8::is_ascii_whitespace);
        let separates = before.words().count() == 1
            && before.words().all(&is_cell)
            && after.words().next().is_some_and(&is_cell)
            && (after.text[1..].contains(&b';') || !is_spaced(self.text.trim_ascii()));
        let is_record = !is_spaced(self.text.trim_ascii())
            && before.words().count() == 1
            && after.words().count() > 2;
        if separates || is_record || self.has_semicolon_rows(is_cell) { self } else { before }
    }

    fn has_semicolon_rows(self, is_cell: impl Fn(&[u8]) -> bool) -> bool {
        let rows = self.text.split(|&byte| byte == b';');
        let rows: Vec<_> = rows.map(|text| cells::words(Self { text, ..self })).collect();
        rows.len() >= 3
            && !rows[0].is_empty()
            && rows.iter().all(|row| row.len() == rows[0].len())
            && rows.iter().flatten().all(|word| is_cell(word.text.as_bytes()))
    }

    /// Whether it is the border of a table that is drawn in text, such as `+---+---+`.
    pub fn is_border(self) -> bool {
        let text = self.text.trim_ascii();
        text.starts_with(b"+-") && text.ends_with(b"-+") && text.iter().all(|it| b"+-".contains(it))
    }

    /// The first word, in lower case, and what follows it: as in `rules basic`, `Rules: basic`,
    /// `rules=basic` or `--rules basic`.
    pub fn keyword(self) -> Option<(String, Self)> {
        let first = self.words().next()?.split(|it| b":=".contains(it)).next()?;
        let rest = &self.text[first.as_ptr().addr() - self.text.as_ptr().addr() + first.len()..];
        let signs = rest.iter().take_while(|it| b":= \t".contains(it)).count();
        let keyword =
            String::from_utf8_lossy(first.strip_prefix(b"--").unwrap_or(first)).to_lowercase();
        Some((keyword, Self { text: &rest[signs..], ..self }))
    }

    /// Its words, with a space between each two.
    pub fn joined_words(self) -> String {
        self.words().map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    }

    /// An error in `word`, which is one of this line's.
    #[cold]
    pub fn error_at(self, word: &[u8], cause: impl Into<String>) -> InputError {
        let before = &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()];
        InputError::new(self.number, cause)
            .at_column(String::from_utf8_lossy(before).chars().count() + 1)
    }

    /// Whether this is a title, or its underline, and not a mistyped line of data. A title does not
    /// start with a number or hold much data. It has a real word that is not `is_data`, or no word at all.
    pub fn is_title(self, is_data: impl Fn(&[u8]) -> bool) -> bool {
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        let is_real_word =
            |word: &[u8]| word.iter().filter(is_letter).count() > 1 && !is_data(word);
        let starts_with_number = self.words().next().is_some_and(|word| number(word).is_some());
        let values = |word: &[u8]| if word[0].is_ascii_digit() { 1 } else { word.len() };
        let data: usize = self.words().filter(|word| is_data(word)).map(values).sum();
        !starts_with_number
            && data < 5
            && (self.words().any(is_real_word) || !self.text.iter().any(u8::is_ascii_alphanumeric))
    }
}

/// Whether `letter` can name a piece or a face: it reads back as itself, and is safe to print.
pub(crate) fn is_label(letter: char) -> bool {
    let is_separator = u8::try_from(letter).is_ok_and(|byte| SEPARATORS[usize::from(byte)]);
    let is_visible = letter.is_ascii_graphic() || letter.escape_debug().len() == 1;
    is_visible && !is_separator && letter != char::REPLACEMENT_CHARACTER
}

/// Whether `word` is a number of any kind, such as a list gives beside a position.
pub(crate) fn is_numeric(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit) && word.iter().all(|it| b"0123456789+-.:".contains(it))
}

/// The value of a word of digits, or `u64::MAX` if it is greater.
#[inline]
pub(crate) fn number(word: &[u8]) -> Option<u64> {
    word.iter().try_fold(0u64, |value, byte| {
        let digit = byte.is_ascii_digit().then(|| u64::from(byte - b'0'))?;
        Some(value.saturating_mul(10).saturating_add(digit))
    })
}

/// A line up to its comment, which `#` or `//` starts.
pub(crate) fn without_comment(text: &[u8]) -> &[u8] {
    let starts_comment = |at: &usize| matches!(text[*at..], [b'#', ..] | [b'/', b'/', ..]);
    &text[..(0..text.len()).find(starts_comment).unwrap_or(text.len())]
}

/// Copies `text` with the look-alikes that web pages and input methods leave turned into ASCII.
pub(super) fn fold_to_ascii(text: &[u8], folded: &mut Vec<u8>) {
    folded.clear();
    for letter in String::from_utf8_lossy(text).chars() {
        match letter {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '！'..='～' => folded.push((u32::from(letter) - 0xfee0) as u8),
            '、' | '‘' | '’' | '“' | '”' => folded.push(b' '),
            _ if letter.is_whitespace() => folded.push(b' '),
            _ => folded.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}
