//! Splits a stream into lines, and says when it would have to wait for the next.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

use super::InputError;
use super::line::{Line, fold_to_ascii, without_comment};

/// Room for a whole batch of datasets on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
const FIRST_READ_BYTES: usize = 4 << 10;
const MAX_READ_BYTES: usize = 64 << 10;

/// A stream of text that is read a line at a time, without waiting for more than is needed.
pub(crate) struct Lines<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// `buffer[start..]` is unread, and has no line end before `searched`.
    buffer: Vec<u8>,
    start: usize,
    searched: usize,
    read_bytes: usize,
    folded: Vec<u8>,
    number: u64,
    after_return: bool,
    progress: Progress,
    strips_comments: bool,
}

/// How far the source has been read.
#[derive(PartialEq)]
enum Progress {
    Unopened,
    Reading,
    Ended,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: Box::new(source),
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            read_bytes: FIRST_READ_BYTES,
            folded: Vec::new(),
            number: 0,
            after_return: false,
            progress: Progress::Unopened,
            strips_comments: true,
        }
    }

    /// The bytes of a stream that has not been read yet, for a format that has a reader of its own.
    pub fn into_source(self) -> Box<dyn Read + Send + 'a> {
        self.source
    }

    /// Leaves comments in the lines, for formats in which `#` and `/` are data.
    pub fn keeping_comments(self) -> Self {
        Self { strips_comments: false, ..self }
    }

    /// The number of the last line returned.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What has arrived, from the start of the next line.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Passes over whole lines of [`unread`](Self::unread), the last of which ends in LF.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.searched = self.start;
        self.number += lines;
        self.after_return = false;
    }

    /// The next line, less its comment, waiting for it if need be. There is none at the end.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, InputError> {
        while self.find_line_end().is_none() && self.wait()? {}
        Ok(self.next_arrived())
    }

    /// Where the next line ends, if all of it has arrived. It may end in LF, CRLF or CR.
    #[inline]
    fn find_line_end(&mut self) -> Option<usize> {
        if self.after_return && self.start < self.buffer.len() {
            self.after_return = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.searched = self.start;
        }
        let offset = memchr2(b'\n', b'\r', &self.buffer[self.searched..]);
        self.searched = offset.map_or(self.buffer.len(), |offset| self.searched + offset);
        offset.map(|_| self.searched)
    }

    /// The next line, less its comment, if all of it has arrived.
    #[inline]
    pub fn next_arrived(&mut self) -> Option<Line<'_>> {
        let end = self.find_line_end()?;
        let mut text = &self.buffer[self.start..end];
        self.after_return = self.buffer[end] == b'\r';
        self.start = end + 1;
        self.searched = self.start;
        self.number += 1;
        if !text.is_ascii() {
            fold_to_ascii(text, &mut self.folded);
            text = &self.folded;
        }
        if self.strips_comments {
            text = without_comment(text);
        }
        Some(Line { number: self.number, text })
    }

    /// Waits for more input, once [`next_arrived`](Self::next_arrived) has none. False at its end.
    pub fn wait(&mut self) -> Result<bool, InputError> {
        if self.progress == Progress::Ended {
            return Ok(false);
        }
        self.buffer.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        if self.buffer.len() > MAX_LINE_BYTES {
            return Err(self.error("the line is longer than 64 MiB"));
        }
        let old_len = self.buffer.len();
        self.read_more().map_err(|error| self.error(format!("cannot read: {error}")))?;
        let arrived = &self.buffer[old_len..];
        if self.number == 0 && arrived.iter().take_while(|&&byte| byte != b'\n').any(|&b| b == 0) {
            return Err(self.error("this is not text in UTF-8 or UTF-16"));
        }
        if arrived.is_empty() {
            self.progress = Progress::Ended;
            if old_len > 0 {
                self.buffer.push(b'\n');
            }
        }
        Ok(true)
    }

    fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(self.number + 1, cause)
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.progress == Progress::Unopened {
            self.progress = Progress::Reading;
            self.choose_decoder()?;
        }
        let old_len = self.buffer.len();
        self.buffer.resize(old_len + self.read_bytes, 0);
        let result = loop {
            match self.source.read(&mut self.buffer[old_len..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result,
            }
        };
        let count = *result.as_ref().unwrap_or(&0);
        self.buffer.truncate(old_len + count);
        if count == self.read_bytes {
            self.read_bytes = MAX_READ_BYTES.min(count * 2);
        }
        result.map(drop)
    }

    fn choose_decoder(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        self.source.by_ref().take(2).read_to_end(&mut head)?;
        let utf_16: Option<&Encoding> = match head[..] {
            [0xff, 0xfe] | [1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff] | [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        if head.len() < 2 {
            // A terminal would be asked for its end a second time.
            rest = Box::new(io::empty());
        }
        let whole = Cursor::new(head).chain(rest);
        self.source = match utf_16 {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf_16).build(whole)),
            None => Box::new(whole),
        };
        Ok(())
    }
}

/// The words of a short list, each with its line, read as leniently as a position is.
///
/// # Errors
/// If it is not text, or has more than `most` words.
pub fn read_words(source: impl Read + Send, most: usize) -> Result<Vec<(u64, String)>, InputError> {
    let (mut lines, mut words) = (Lines::new(source), Vec::new());
    while let Some(line) = lines.next_line()? {
        let line = line.without_semicolon_comment(|_| false);
        for word in line.words().take(most + 1) {
            words.push((line.number, String::from_utf8_lossy(word).into()));
        }
        if words.len() > most {
            return Err(InputError::new(line.number, format!("there are over {most} entries")));
        }
    }
    Ok(words)
}
