//! Trying someone's program on inputs, and explaining the one that it fails.

mod inputs;
mod report;
mod shrink;

use std::fs::File;
use std::io::{Seek, Write};
use std::time::Duration;

use fewest_puzzles::judge::{Answer, Dataset, Mistake, Problem, Solver};

use crate::failure::Failure;
use crate::program::{Ending, Limits, Program, Run};
use crate::reference;
pub use inputs::Inputs;
pub use report::explain;
pub use shrink::shrink;

/// A program, and what it is held to.
pub struct Examiner {
    pub problem: Problem,
    pub program: Program,
    pub limits: Limits,
}

/// One run of the program, marked.
pub struct Trial {
    pub datasets: Vec<Dataset>,
    pub best: Vec<Answer>,
    pub run: Run,
    pub fault: Option<Fault>,
}

pub enum Fault {
    Ended(Ending),
    Answered(Mistake),
}

impl Examiner {
    pub fn try_datasets(
        &self,
        referee: &mut dyn Solver,
        datasets: Vec<Dataset>,
    ) -> Result<Trial, Failure> {
        let write = || {
            let mut file = tempfile::tempfile()?;
            file.write_all(self.problem.input(&datasets).as_bytes())?;
            file.rewind().map(|()| file)
        };
        let file = write()
            .map_err(|error| Failure::input(format!("cannot write a temporary file: {error}")))?;
        self.try_file(referee, file, datasets)
    }

    /// Runs the program on `input`, which holds `datasets`.
    pub fn try_file(
        &self,
        referee: &mut dyn Solver,
        input: File,
        datasets: Vec<Dataset>,
    ) -> Result<Trial, Failure> {
        let best = reference::answers(referee, &datasets)?;
        let run = self.program.run(input, self.limits)?;
        let fault = match run.ending {
            Ending::Finished => {
                self.problem.check(&datasets, &best, &run.stdout).err().map(Fault::Answered)
            }
            ending => Some(Fault::Ended(ending)),
        };
        Ok(Trial { datasets, best, run, fault })
    }
}

impl Fault {
    /// Shrinking keeps to one kind of fault, so that it does not wander off to another bug.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ended(one), Self::Ended(other)) => one == other,
            (Self::Answered(one), Self::Answered(other)) => one.kind == other.kind,
            _ => false,
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Ended(ending) => ending.fmt(f),
            Self::Answered(mistake) => write!(f, "answered wrongly ({mistake})"),
        }
    }
}

/// How much a program has got right.
#[derive(Default)]
pub struct Tally {
    pub inputs: usize,
    pub datasets: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
}

impl Tally {
    pub fn add(&mut self, trial: &Trial) {
        self.inputs += 1;
        self.datasets += trial.datasets.len();
        self.slowest = self.slowest.max(trial.run.wall);
        self.peak_memory = self.peak_memory.max(trial.run.peak_memory);
    }
}
