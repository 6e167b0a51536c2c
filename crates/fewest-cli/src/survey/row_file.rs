//! The file of a survey's rows. Running the same survey again carries on from it.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::dialect::Dialect;
use super::row::{FORMAT, FORMAT_WITH_REDEALS, Row};
use crate::files::label::file_error;
use crate::process::failure::Failure;

const MAX_ROW_BYTES: u64 = 4 << 10;
/// This leaves room for a title and blank rows above the header.
const LAST_LINE_FOR_HEADER: u64 = 20;
/// Replacing rows copies the whole file, so it waits until they have taken this long to solve.
const MOST_UNSAVED_SECONDS: f64 = 1.0;

/// An open and locked file of rows, in CSV or in JSON lines, to which more can be appended.
pub struct RowFile {
    pub path: PathBuf,
    /// It is `None` only if rewriting it has failed.
    file: Option<File>,
    dialect: Dialect,
    needs_header: bool,
    /// The rows that are waiting to replace stored ones, by deal.
    replacements: BTreeMap<u64, Row>,
    /// The time that those rows took to solve.
    unsaved_seconds: f64,
}

impl RowFile {
    /// Opens or creates the file for the survey that `template` is a row of, and visits its rows.
    /// `visit` may return a row to store in place of the one that it was given. The file is not
    /// changed unless every row belongs to that survey.
    pub fn open(
        path: &Path,
        as_json: bool,
        template: &Row,
        mut visit: impl FnMut(&Row) -> Result<Option<Row>, Failure>,
    ) -> Result<Self, Failure> {
        let io_error = |error| file_error(path, error);
        // Windows cannot truncate a file that is opened to append, so this one is opened to write.
        // New rows still go at the end, because every old row is read first.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(io_error)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(file_error(path, "another survey is writing to this file"));
        }
        let mut reader = BufReader::new(&file);
        let (dialect, header_number) = find_header(&mut reader, path, as_json)?;
        reader.rewind().map_err(io_error)?;
        let (mut bytes_kept, mut deals, mut replacements) = (0, 0, BTreeMap::new());
        let mut lacks_line_end = false;
        for number in 1.. {
            let line = read_line(&mut reader).map_err(io_error)?;
            let (text, has_line_end) = (text_of(&line), line.ends_with(b"\n"));
            if !has_line_end && line.len() as u64 == MAX_ROW_BYTES {
                return Err(refusal(path, number, "this line is too long to be a row"));
            }
            // A crash can leave half of the last row. That deal is solved again.
            let follows_row_or_header =
                deals > 0 || header_number.is_some_and(|header| number > header);
            let is_half_a_row =
                follows_row_or_header && !has_line_end && dialect.may_be_cut_short(text, deals + 1);
            if line.is_empty() || is_half_a_row {
                break;
            }
            bytes_kept += line.len() as u64;
            lacks_line_end = !has_line_end;
            if Dialect::is_blank(text) || header_number.is_some_and(|header| number <= header) {
                continue;
            }
            deals += 1;
            let row = dialect.decode(text).and_then(|row| check_row(row, template, deals));
            let row = row.map_err(|cause| refusal(path, number, &cause))?;
            if let Some(corrected) = visit(&row)? {
                replacements.insert(row.deal, corrected);
            }
        }
        if file.metadata().is_ok_and(|metadata| metadata.len() > bytes_kept) {
            file.set_len(bytes_kept).map_err(io_error)?;
            file.seek(SeekFrom::End(0)).map_err(io_error)?;
        }
        if lacks_line_end {
            file.write_all(dialect.line_end.as_bytes()).map_err(io_error)?;
        }
        let mut opened = Self {
            path: path.into(),
            file: Some(file),
            dialect,
            needs_header: deals == 0 && header_number.is_none(),
            replacements,
            unsaved_seconds: 0.0,
        };
        opened.save_replacements().map(|()| opened)
    }

    pub fn append(&mut self, row: &Row) -> Result<(), Failure> {
        self.save_replacements()?;
        let line = self.dialect.encode(row, self.needs_header);
        self.needs_header = false;
        let Some(file) = &mut self.file else { return Ok(()) };
        file.write_all(line.as_bytes()).map_err(|error| file_error(&self.path, error))
    }

    /// Stores `row` in place of the one for its deal, now or at the next
    /// [`save_replacements`](Self::save_replacements).
    pub fn replace(&mut self, row: &Row) -> Result<(), Failure> {
        self.replacements.insert(row.deal, row.clone());
        self.unsaved_seconds += row.seconds;
        if self.unsaved_seconds < MOST_UNSAVED_SECONDS { Ok(()) } else { self.save_replacements() }
    }

    pub fn save_replacements(&mut self) -> Result<(), Failure> {
        if let Some(old) = self.file.take_if(|_| !self.replacements.is_empty()) {
            let new = self.rewrite(old).map_err(|error| file_error(&self.path, error))?;
            self.file = Some(new);
            self.replacements.clear();
            self.unsaved_seconds = 0.0;
        }
        Ok(())
    }

    /// Replaces the file with a copy that has the replacements, so that a crash loses no row. Returns
    /// the copy, locked and ready to append to.
    fn rewrite(&self, mut old: File) -> io::Result<File> {
        let path = self.path.canonicalize()?;
        let new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        old.rewind()?;
        let mut writer = BufWriter::new(new.as_file());
        for line in BufReader::new(&old).split(b'\n') {
            let line = line?;
            let text = text_of(&line);
            let row = self.dialect.decode(text).ok();
            match row.and_then(|row| self.replacements.get(&row.deal)) {
                Some(row) => writer.write_all(&self.dialect.encode_over(row, text))?,
                None => writer.write_all(&[&line[..], b"\n"].concat())?,
            }
        }
        writer.into_inner()?;
        new.as_file().set_permissions(old.metadata()?.permissions())?;
        new.as_file().sync_all()?;
        // As when the file was opened, a file system without locks is no reason to stop.
        let _ = new.as_file().try_lock();
        // Windows does not replace a file that is open. Elsewhere the old file stays locked until then.
        if cfg!(windows) {
            drop(old);
        }
        Ok(new.persist(path)?)
    }
}

/// The dialect of a file, and the number of the line that is its header, if it has one. Any lines
/// above the header are a title.
fn find_header(
    reader: &mut impl BufRead,
    path: &Path,
    as_json: bool,
) -> Result<(Dialect, Option<u64>), Failure> {
    let (mut dialect, mut bad_header) = (Dialect::new(as_json), None);
    for number in 1..=LAST_LINE_FOR_HEADER {
        let line = read_line(reader).map_err(|error| file_error(path, error))?;
        let text = text_of(&line);
        if number == 1 {
            check_encoding(text).map_err(|cause| refusal(path, number, cause))?;
            dialect = dialect.ending_like(&line);
        }
        if as_json || dialect.decode(text).is_ok() {
            break;
        }
        match dialect.of_header(text) {
            Ok(Some(dialect)) => return Ok((dialect, Some(number))),
            Ok(None) => {}
            // This may yet be a title that names some of the columns.
            Err(cause) => bad_header = Some(refusal(path, number, &cause)),
        }
    }
    bad_header.map_or(Ok((dialect, None)), Err)
}

/// Checks that the file with this first line can be read line by line.
fn check_encoding(first_line: &[u8]) -> Result<(), &'static str> {
    if first_line.contains(&0) {
        Err("the file has to be saved as UTF-8, and not as UTF-16")
    } else if first_line.contains(&b'\r') {
        Err("the lines have to end in LF or CRLF, and not in CR alone")
    } else {
        Ok(())
    }
}

/// The next line with its line end, or as much of it as a row can be. It is empty after the last.
fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_ROW_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn refusal(path: &Path, line_number: u64, cause: &str) -> Failure {
    file_error(path, format!("line {line_number}: {cause}; correct it, or choose another file"))
}

/// A line without its byte-order mark and the space around it.
fn text_of(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Checks that a row is the one for `deal` in the survey of `template`.
fn check_row(row: Row, template: &Row, deal: u64) -> Result<Row, String> {
    if !matches!(row.format, FORMAT | FORMAT_WITH_REDEALS) {
        Err(format!("it has format {}, which this version of Fewest cannot read", row.format))
    } else if !row.is_of_survey(template) {
        Err(format!("it is from another survey: {}", row.survey_options()))
    } else if row.deal != deal {
        Err(format!("it has deal {}, not deal {deal}", row.deal))
    } else {
        Ok(row)
    }
}
