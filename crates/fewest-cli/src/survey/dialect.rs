//! How a survey's rows are written as lines. A file that a spreadsheet has saved with other
//! separators or line ends is read, and added to, in that form. Fields that a user has added after
//! those of a row are ignored, and are kept when the row is replaced.

use csv::ByteRecord;
use fewest_frontend::json;
use serde::{Deserialize, Serialize};

use super::row::{COLUMNS, FORMAT_WITH_REDEALS, Row};

/// What may separate the fields of a CSV file.
const SEPARATORS: [u8; 3] = *b",;\t";
/// The number of [`COLUMNS`] that every format has. The last of them is `format`.
const COMMON_COLUMNS: usize = 10;

/// The form of the lines of one file.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a line is an object of JSON, and not a record of CSV.
    is_json: bool,
    separator: u8,
    pub line_end: &'static str,
}

/// A row of JSON, with any other keys that its line has.
#[derive(Serialize, Deserialize)]
struct AnnotatedRow {
    #[serde(flatten)]
    row: Row,
    #[serde(flatten)]
    added: serde_json::Map<String, serde_json::Value>,
}

impl Dialect {
    /// The form of a new file.
    pub fn new(is_json: bool) -> Self {
        Self { is_json, separator: b',', line_end: "\n" }
    }

    /// The same form, with the line end that `line` has.
    pub fn ending_like(self, line: &[u8]) -> Self {
        Self { line_end: if line.ends_with(b"\r\n") { "\r\n" } else { "\n" }, ..self }
    }

    /// The form of a CSV file that has this `header`, or `None` if the line is not a header.
    ///
    /// # Errors
    /// If it names the columns of a survey, but leaves some out or has them in another order.
    pub fn of_header(self, header: &[u8]) -> Result<Option<Self>, String> {
        let expected = &COLUMNS[..COMMON_COLUMNS];
        for separator in SEPARATORS {
            let dialect = Self { separator, ..self };
            let names = dialect.values(header);
            if names.get(..COMMON_COLUMNS).is_some_and(|first| first == expected) {
                return Ok(Some(dialect));
            }
            if names.iter().filter(|name| expected.contains(&name.as_str())).count() > 1 {
                let columns = expected.join(",");
                return Err(format!("the first columns have to be {columns}, in that order"));
            }
        }
        Ok(None)
    }

    /// The row as a line, which in CSV may follow the header.
    pub fn encode(self, row: &Row, with_header: bool) -> String {
        if self.is_json {
            return json::line(row).replace('\n', self.line_end);
        }
        let mut line = Vec::new();
        let written = self.writer().has_headers(with_header).from_writer(&mut line).serialize(row);
        written.expect("a row is plain data, written to memory");
        String::from_utf8_lossy(&line).into()
    }

    /// The line to store in place of `old_line`: `row`, and then the fields that a user has added.
    pub fn encode_over(self, row: &Row, old_line: &[u8]) -> Vec<u8> {
        if self.is_json {
            let added = serde_json::from_slice(old_line).map(|old: AnnotatedRow| old.added);
            let new = AnnotatedRow { row: row.clone(), added: added.unwrap_or_default() };
            return json::line(&new).replace('\n', self.line_end).into();
        }
        let (new, old) = (self.record(self.encode(row, false).as_bytes()), self.record(old_line));
        let mut line = Vec::new();
        let fields = new.iter().chain(old.iter().skip(new.len()));
        let written = self.writer().from_writer(&mut line).write_record(fields);
        written.expect("a row is plain data, written to memory");
        line
    }

    /// Reads a line, or says why it is not a row.
    pub fn decode(self, line: &[u8]) -> Result<Row, String> {
        let format = if self.is_json { "JSON" } else { "CSV" };
        let row = match (self.is_json, line.starts_with(b"{")) {
            (true, true) => serde_json::from_slice(line).map_err(|error| error.to_string()),
            (true, false) => Err("--json, or a file name in .json or .jsonl, asks for one".into()),
            (false, true) => Err("a file of JSON needs --json".into()),
            (false, false) => self.decode_csv(line),
        };
        row.map_err(|cause| format!("this is not a {format} row of a survey ({cause})"))
    }

    fn decode_csv(self, line: &[u8]) -> Result<Row, String> {
        let mut values = self.values(line);
        let Some(format) = values.get(COMMON_COLUMNS - 1) else {
            return Err(format!("it has {} of the {COMMON_COLUMNS} columns", values.len()));
        };
        if format.parse() != Ok(FORMAT_WITH_REDEALS) {
            values.truncate(COMMON_COLUMNS);
        }
        let record = csv::StringRecord::from(&values[..]);
        record.deserialize(None).map_err(|error| {
            let csv::ErrorKind::Deserialize { err, .. } = error.kind() else {
                return error.to_string();
            };
            match err.field().map(|at| at as usize) {
                Some(at) => format!("its {} cannot be {:?}", COLUMNS[at], values[at]),
                None => err.to_string(),
            }
        })
    }

    /// Whether a last line that has no line end may be what a crash left of the row for `deal`.
    pub fn may_be_cut_short(self, line: &[u8], deal: u64) -> bool {
        let start = if self.is_json {
            format!("{{\"deal\":{deal},")
        } else {
            format!("{deal}{}", char::from(self.separator))
        };
        let starts_like_the_row =
            line.iter().zip(start.as_bytes()).all(|(one, other)| one == other);
        if !starts_like_the_row {
            return false;
        }
        match self.decode(line) {
            Ok(row) if self.is_json || row.format != FORMAT_WITH_REDEALS => false,
            // The last field may have lost a digit only if there can be ten redeals or more.
            Ok(row) if row.redeals_used.is_some() && row.redeals < Some(10) => false,
            Ok(_) => self.record(line).len() <= COLUMNS.len(),
            Err(_) => self.is_json || self.record(line).len() <= COMMON_COLUMNS,
        }
    }

    /// Whether a line has no text, or only what a spreadsheet saves for an empty row.
    pub fn is_blank(line: &[u8]) -> bool {
        line.iter().all(|byte| SEPARATORS.contains(byte) || b"\" ".contains(byte))
    }

    /// The fields of a line of CSV, in lower case and without the space around them.
    fn values(self, line: &[u8]) -> Vec<String> {
        let value = |field| String::from_utf8_lossy(field).trim().to_lowercase();
        self.record(line).iter().map(value).collect()
    }

    fn record(self, line: &[u8]) -> ByteRecord {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false);
        builder.from_reader(line).byte_records().next().and_then(Result::ok).unwrap_or_default()
    }

    fn writer(self) -> csv::WriterBuilder {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(self.separator);
        if self.line_end == "\r\n" {
            builder.terminator(csv::Terminator::CRLF);
        }
        builder
    }
}
