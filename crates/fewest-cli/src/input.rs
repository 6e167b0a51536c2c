//! A file named on the command line, or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use fewest_puzzles::judge::{Dataset, Problem, Reader};
use fewest_puzzles::puzzle::{Position, Puzzle, Settings};

use crate::failure::Failure;

pub struct Input {
    pub name: Name,
    pub source: Box<dyn Read + Send>,
    /// Whether a person is typing it.
    pub typed: bool,
    /// Whether a read could wait for ever, as on a pipe or a terminal.
    pub may_wait: bool,
}

/// What to call an input in a message.
#[derive(Clone)]
pub struct Name(String);

impl Name {
    pub fn of(path: &Path) -> Self {
        Self(if path == "-" { "standard input".into() } else { path.display().to_string() })
    }

    pub fn says(&self, message: impl Display) -> String {
        format!("{}: {message}", self.0)
    }

    pub fn fault(&self, fault: impl Display) -> Failure {
        Failure::input(self.says(fault))
    }
}

impl Input {
    /// Opens `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = Name::of(path);
        if path == "-" {
            let typed = io::stdin().is_terminal();
            return Ok(Self { name, source: Box::new(io::stdin()), typed, may_wait: true });
        }
        let file = open_file(path)?;
        let may_wait = !file.metadata().is_ok_and(|about| about.is_file());
        Ok(Self { name, typed: file.is_terminal(), source: Box::new(file), may_wait })
    }
}

/// All of a file, or of standard input, up to a size that no contest comes near.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    const MOST: u64 = 256 << 20;
    let Input { name, source, .. } = Input::open(path)?;
    let mut bytes = Vec::new();
    source.take(MOST + 1).read_to_end(&mut bytes).map_err(|error| name.fault(error))?;
    if bytes.len() as u64 > MOST { Err(name.fault("it is larger than 256 MiB")) } else { Ok(bytes) }
}

pub fn read_datasets(problem: Problem, path: &Path) -> Result<Vec<Dataset>, Failure> {
    const MOST: usize = 1_000_000;
    let Input { name, source, typed, .. } = Input::open(path)?;
    let (mut reader, mut all) = (Reader::new(problem, source).typed(typed), Vec::new());
    while all.len() <= MOST {
        let some = reader.read(MOST).map_err(|fault| name.fault(fault))?;
        if some.is_empty() {
            return Ok(all);
        }
        all.extend(some);
    }
    Err(name.fault("it has over a million datasets, which only `fewest judge` takes"))
}

pub fn read_positions(
    puzzle: Puzzle,
    path: &Path,
    settings: &Settings,
) -> Result<Vec<Position>, Failure> {
    let Input { name, source, .. } = Input::open(path)?;
    puzzle.read(source, settings)?.collect::<Result<_, _>>().map_err(|fault| name.fault(fault))
}

pub fn open_file(path: &Path) -> Result<File, Failure> {
    let file = File::open(path).map_err(|error| Name::of(path).fault(error))?;
    if file.metadata().is_ok_and(|about| about.is_dir()) {
        return Err(Name::of(path).fault("this is a folder, not a file"));
    }
    Ok(file)
}
