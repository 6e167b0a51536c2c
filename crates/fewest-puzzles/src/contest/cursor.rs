//! Compares an input byte for byte with the text that it should have, and describes a difference.

use crate::text::{InputError, quoted};

/// An input, and how much of it has been compared.
pub(super) struct Cursor<'a> {
    input: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, offset: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// How many bytes of `text` come next.
    pub fn shared_prefix(&self, text: &str) -> usize {
        let pairs = self.input[self.offset..].iter().zip(text.as_bytes());
        pairs.take_while(|(found, expected)| found == expected).count()
    }

    /// Checks that `text` comes next, and passes over it.
    pub fn expect(&mut self, text: &str) -> Result<(), InputError> {
        let shared = self.shared_prefix(text);
        self.offset += shared;
        if shared == text.len() { Ok(()) } else { Err(self.mismatch(&text.as_bytes()[shared..])) }
    }

    pub fn expect_end(&self) -> Result<(), InputError> {
        if self.offset == self.input.len() { Ok(()) } else { Err(self.mismatch(b"")) }
    }

    /// An error at the first byte that has not been compared.
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        let before = &self.input[..self.offset];
        let line = memchr::memchr_iter(b'\n', before).count() as u64 + 1;
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        InputError::new(line, cause).at_column(self.offset - line_start + 1)
    }

    fn mismatch(&self, expected: &[u8]) -> InputError {
        match (expected, &self.input[self.offset..]) {
            ([b'\r', ..], [b'\n', ..]) => self.error("expected CRLF, found LF alone"),
            ([b'\n', ..], [b'\r', ..]) => self.error(
                "expected the end of the line, found a carriage return (lines must end in LF alone)",
            ),
            (_, found) => {
                self.error(format!("expected {}, found {}", describe(expected), describe(found)))
            }
        }
    }
}

/// Names what `rest` starts with.
fn describe(rest: &[u8]) -> String {
    let name = match rest {
        [] => "the end of the input",
        [b'\n', ..] | [b'\r', b'\n', ..] => "the end of the line",
        [b'\r', ..] => "a carriage return",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] => "UTF-16",
        _ => return quoted(rest.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(rest)),
    };
    name.into()
}
