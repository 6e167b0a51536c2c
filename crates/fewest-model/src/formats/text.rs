//! Text as people save and type it.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, quoted};

/// The most bytes in a definition, or in one line of a file of positions.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// A reader that gives UTF-8, whichever encoding a byte order mark announces.
pub(super) fn decoder<Source: Read>(source: Source) -> DecodeReaderBytes<Source, Vec<u8>> {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(source)
}

/// Turns bytes that begin at line `number` into text whose lines end in LF.
pub(super) fn to_text(bytes: &[u8], number: usize) -> Result<String, Error> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::syntax(
            number,
            "there is more than the limit of 64 MiB to read at once",
        ));
    } else if bytes.contains(&0) {
        return Err(Error::syntax(
            number,
            "this is not text in UTF-8, or in UTF-16 with a byte order mark",
        ));
    }
    Ok(String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace(['\r', '\x1a'], "\n"))
}

pub(super) fn read_whole(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let status = decoder(source).take(MAX_BYTES + 1).read_to_end(&mut bytes);
    status.map_err(|error| Error::syntax(1, format!("cannot read: {error}")))?;
    to_text(&bytes, 1)
}

/// The words of a position, between spaces or whatever a spreadsheet puts between cells.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
    text.split(separates).filter(|word| !word.is_empty())
}

/// The value of a word that should be a number from `least` to `most`. `what` is what to call it.
pub(super) fn number(word: &str, least: usize, most: usize, what: &str) -> Result<usize, String> {
    let value = word.parse().ok().filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| {
        format!("{what} must be a number from {least} to {most}, not {}", quoted(word))
    })
}

/// An error from reading JSON, with its line.
pub(super) fn json_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    Error::syntax(
        error.line().max(1),
        cause.chars().take(200).filter(|it| !it.is_control()).collect::<String>(),
    )
}

/// The line of a JSON text on which the last of these strings is, where each is looked for after the
/// one before. A parsed value no longer knows its line, so this finds it again for a message.
pub(super) fn json_line(text: &str, path: &[&str]) -> usize {
    let mut at = 0;
    for key in path {
        at += text[at..].find(&serde_json::Value::from(*key).to_string()).unwrap_or(0);
    }
    1 + text[..at].matches('\n').count()
}
