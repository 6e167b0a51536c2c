//! Reading a file that is named on the command line, where `-` is standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use fewest_puzzles::judge::{Dataset, Problem, Reader};
use fewest_puzzles::puzzle::{Family, Position, Settings};

use super::label::file_error;
use crate::process::failure::Failure;

/// An open file, or standard input.
pub struct Input {
    pub source: Box<dyn Read + Send>,
    /// Whether a person is typing it.
    pub is_terminal: bool,
    /// Whether a read could wait for ever, as on a pipe or a terminal.
    pub may_block: bool,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            let is_terminal = io::stdin().is_terminal();
            return Ok(Self { source: Box::new(io::stdin()), is_terminal, may_block: true });
        }
        let file = open_file(path)?;
        let may_block = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok(Self { is_terminal: file.is_terminal(), source: Box::new(file), may_block })
    }
}

pub fn open_file(path: &Path) -> Result<File, Failure> {
    if path.is_dir() {
        return Err(file_error(path, "this is a folder, not a file"));
    }
    File::open(path).map_err(|error| file_error(path, error))
}

/// Reads a whole file. The limit on its size is far above that of any contest's input.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    const MAX_BYTES: u64 = 256 << 20;
    let mut bytes = Vec::new();
    match Input::open(path)?.source.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
        Ok(count) if count as u64 > MAX_BYTES => Err(file_error(path, "it is larger than 256 MiB")),
        Ok(_) => Ok(bytes),
        Err(error) => Err(file_error(path, error)),
    }
}

/// Reads all the datasets of a contest input into memory.
pub fn read_datasets(problem: Problem, path: &Path) -> Result<Vec<Dataset>, Failure> {
    const MAX_DATASETS: usize = 1_000_000;
    let input = Input::open(path)?;
    let mut reader = Reader::new(problem, input.source).typed(input.is_terminal);
    let mut all = Vec::new();
    while all.len() <= MAX_DATASETS {
        let chunk = reader.read(MAX_DATASETS).map_err(|error| file_error(path, error))?;
        if chunk.is_empty() {
            return Ok(all);
        }
        all.extend(chunk);
    }
    Err(file_error(path, "it has over a million datasets, and only `fewest judge` takes so many"))
}

/// The positions of a file, each read when it is asked for. They end after the first error.
pub fn stream_positions(
    puzzle: Family,
    path: &Path,
    settings: &Settings,
) -> impl Iterator<Item = Result<Position, Failure>> {
    let opened = Input::open(path).and_then(|input| Ok(puzzle.read(input.source, settings)?));
    // If the file cannot be opened, the iterator yields only that failure.
    let (positions, failure) = match opened {
        Ok(positions) => (Some(positions), None),
        Err(failure) => (None, Some(Err(failure))),
    };
    let positions = positions.into_iter().flatten();
    positions.map(|read| read.map_err(|error| file_error(path, error))).chain(failure)
}

pub fn read_positions(
    puzzle: Family,
    path: &Path,
    settings: &Settings,
) -> Result<Vec<Position>, Failure> {
    stream_positions(puzzle, path, settings).collect()
}
