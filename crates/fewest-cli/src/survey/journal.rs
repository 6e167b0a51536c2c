//! The file of a survey's rows, from which the same command carries on.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{FORMAT, Row};
use crate::failure::Failure;
use crate::input::Name;

const LONGEST_ROW: u64 = 4 << 10;

pub struct Journal {
    pub path: PathBuf,
    file: File,
    as_json: bool,
    is_empty: bool,
}

impl Journal {
    /// Opens or makes the file for the survey that `sample` is a row of, and visits the rows in it.
    /// `visit` may return a row to store in place of the one that it was given. The file is not
    /// changed unless every row is of that survey.
    pub fn open(
        path: &Path,
        as_json: bool,
        sample: &Row,
        mut visit: impl FnMut(&Row) -> Result<Option<Row>, Failure>,
    ) -> Result<Self, Failure> {
        let name = Name::of(path);
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(|error| name.fault(error))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(name.fault("another survey is writing it"));
        }
        let header = if as_json { Vec::new() } else { sample.encode(false, true) };
        let header = header.split_inclusive(|&byte| byte == b'\n').next();
        let (mut reader, mut line, mut whole_bytes, mut deals) =
            (BufReader::new(&file), Vec::new(), 0, 0);
        let mut corrections = Vec::new();
        for number in 1.. {
            line.clear();
            Read::take(&mut reader, LONGEST_ROW)
                .read_until(b'\n', &mut line)
                .map_err(|error| name.fault(error))?;
            let fault =
                |cause: String| name.fault(format!("line {number}: {cause}; choose another file"));
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            // A crash can leave half of the last row, which is done again.
            if line.is_empty()
                || (!line.ends_with(b"\n") && deals > 0 && (line.len() as u64) < LONGEST_ROW)
            {
                break;
            }
            whole_bytes += line.len() as u64;
            if text.is_empty()
                || (deals == 0 && header.is_some_and(|header| header.trim_ascii() == text))
            {
                continue;
            }
            let kind = if as_json { "JSON" } else { "CSV" };
            let row =
                decode(text, as_json).filter(|row| row.format == FORMAT && line.ends_with(b"\n"));
            let row = row.ok_or_else(|| fault(format!("this is not a {kind} row of a survey")))?;
            deals += 1;
            if row.survey() != sample.survey() {
                return Err(fault(format!("it is from another survey: {}", row.survey())));
            } else if row.deal != deals {
                return Err(fault(format!("deal {} is where deal {deals} should be", row.deal)));
            }
            if let Some(corrected) = visit(&row)? {
                let old_bytes = whole_bytes - line.len() as u64..whole_bytes;
                corrections.push((old_bytes, corrected.encode(as_json, false)));
            }
        }
        if file.metadata().is_ok_and(|about| about.len() > whole_bytes) {
            file.set_len(whole_bytes).map_err(|error| name.fault(error))?;
        }
        if !corrections.is_empty() {
            file = rewrite(path, &file, &corrections).map_err(|error| name.fault(error))?;
        }
        Ok(Self { path: path.into(), file, as_json, is_empty: whole_bytes == 0 })
    }

    pub fn append(&mut self, row: &Row) -> Result<(), Failure> {
        let line = row.encode(self.as_json, std::mem::take(&mut self.is_empty));
        self.file.write_all(&line).map_err(|error| Name::of(&self.path).fault(error))
    }
}

/// Replaces the file at `path` with a copy in which some ranges of bytes are replaced, so that a
/// crash loses no row. Returns the copy, locked and ready to append to.
fn rewrite(path: &Path, mut old: &File, changes: &[(Range<u64>, Vec<u8>)]) -> io::Result<File> {
    let path = path.canonicalize()?;
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    let mut copied = old.seek(io::SeekFrom::Start(0))?;
    for (range, bytes) in changes {
        io::copy(&mut old.take(range.start - copied), &mut new)?;
        new.write_all(bytes)?;
        copied = old.seek(io::SeekFrom::Start(range.end))?;
    }
    io::copy(&mut old, &mut new)?;
    new.as_file().set_permissions(old.metadata()?.permissions())?;
    new.as_file().sync_all()?;
    // As when the file was opened, a file system without locks is no reason to stop.
    let _ = new.as_file().try_lock();
    Ok(new.persist(path)?)
}

fn decode(line: &[u8], as_json: bool) -> Option<Row> {
    if as_json {
        serde_json::from_slice(line).ok()
    } else {
        csv::ReaderBuilder::new().has_headers(false).from_reader(line).deserialize().next()?.ok()
    }
}
