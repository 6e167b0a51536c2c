//! The file of a survey's rows, from which the same command carries on.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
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
    /// It changes nothing unless every row is of that survey.
    pub fn open(
        path: &Path,
        as_json: bool,
        sample: &Row,
        mut visit: impl FnMut(&Row),
    ) -> Result<Self, Failure> {
        let name = Name::of(path);
        let file = File::options()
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
        for number in 1.. {
            line.clear();
            io::Read::take(&mut reader, LONGEST_ROW)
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
            visit(&row);
        }
        if file.metadata().is_ok_and(|about| about.len() > whole_bytes) {
            file.set_len(whole_bytes).map_err(|error| name.fault(error))?;
        }
        Ok(Self { path: path.into(), file, as_json, is_empty: whole_bytes == 0 })
    }

    pub fn append(&mut self, row: &Row) -> Result<(), Failure> {
        let line = row.encode(self.as_json, std::mem::take(&mut self.is_empty));
        self.file.write_all(&line).map_err(|error| Name::of(&self.path).fault(error))
    }
}

fn decode(line: &[u8], as_json: bool) -> Option<Row> {
    if as_json {
        serde_json::from_slice(line).ok()
    } else {
        csv::ReaderBuilder::new().has_headers(false).from_reader(line).deserialize().next()?.ok()
    }
}
