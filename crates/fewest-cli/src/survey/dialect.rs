//! How a survey's rows are written as lines. A file that a spreadsheet has saved with other
//! separators or line ends is read, and added to, in that form.

use fewest_frontend::json;

use super::row::Row;

/// What may separate the fields of a CSV file.
const SEPARATORS: [u8; 3] = *b",;\t";

/// The form of the lines of one file.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a line is an object of JSON, and not a record of CSV.
    is_json: bool,
    separator: u8,
    pub line_end: &'static str,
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
        let first_format = Self::new(false).encode(&Row::default(), true);
        let columns = first_format.lines().next().unwrap_or_default();
        let expected: Vec<_> = columns.split(',').collect();
        for separator in SEPARATORS {
            let dialect = Self { separator, ..self };
            let record = dialect.record(header).unwrap_or_default();
            let names: Vec<_> = record.iter().map(str::to_lowercase).collect();
            // The header of every format begins with that of the first.
            if names.iter().take(expected.len()).eq(&expected) {
                return Ok(Some(dialect));
            }
            if names.iter().filter(|name| expected.contains(&name.as_str())).count() > 1 {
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
        let written = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .has_headers(with_header)
            .from_writer(&mut line)
            .serialize(row);
        written.expect("a row is plain data, written to memory");
        String::from_utf8_lossy(&line).replace('\n', self.line_end)
    }

    /// Reads a line, or says why it is not a row.
    pub fn decode(self, line: &[u8]) -> Result<Row, String> {
        if self.is_json {
            return serde_json::from_slice(line)
                .map_err(|_| "this is not a JSON row of a survey".into());
        }
        let not_a_row = "this is not a CSV row of a survey";
        let record = self.record(line).ok_or(not_a_row)?;
        record.deserialize(None).map_err(|error| match failed_field(&error) {
            Some(at) if at > 0 => {
                format!("{not_a_row}, since column {} cannot be {:?}", at + 1, &record[at])
            }
            _ => not_a_row.into(),
        })
    }

    /// Whether a line has no text, or only the separators that a spreadsheet saves for an empty row.
    pub fn is_blank(line: &[u8]) -> bool {
        line.iter().all(|byte| SEPARATORS.contains(byte))
    }

    fn record(self, line: &[u8]) -> Option<csv::StringRecord> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).trim(csv::Trim::All).has_headers(false);
        builder.from_reader(line).records().next()?.ok()
    }
}

/// The index of the field whose value caused an error, if the error says.
fn failed_field(error: &csv::Error) -> Option<usize> {
    match error.kind() {
        csv::ErrorKind::Deserialize { err, .. } => err.field()?.try_into().ok(),
        _ => None,
    }
}
