//! Running a program on one input, and checking its output against the reference answers.

use std::fmt::{self, Write};
use std::fs::File;
use std::time::Duration;

use fewest_puzzles::judge::{Answer, Dataset, Mistake, Problem, Solver};
use indicatif::BinaryBytes;

use crate::contest::program::run::{Ending, Program, Run, RunLimits, temporary_file};
use crate::contest::reference;
use crate::process::failure::Failure;

/// The program under test, the problem that it should solve, and the limits of each run.
pub struct Tester {
    pub problem: Problem,
    pub program: Program,
    pub limits: RunLimits,
}

/// One run of the program, with its input, the reference answers, and what it did wrong if anything.
pub struct TestRun {
    pub datasets: Vec<Dataset>,
    pub expected: Vec<Answer>,
    pub run: Run,
    pub fault: Option<Fault>,
}

/// How a program failed a test: by not ending normally, or by giving a wrong answer.
pub enum Fault {
    AbnormalEnding(Ending),
    WrongAnswer(Mistake),
}

impl Tester {
    pub fn test_datasets(
        &self,
        solver: &mut dyn Solver,
        datasets: Vec<Dataset>,
    ) -> Result<TestRun, Failure> {
        let file = temporary_file(self.problem.input(&datasets).as_bytes())?;
        self.test_file(solver, file, datasets)
    }

    /// Runs the program on `input`, which holds `datasets`.
    pub fn test_file(
        &self,
        solver: &mut dyn Solver,
        input: File,
        datasets: Vec<Dataset>,
    ) -> Result<TestRun, Failure> {
        let expected = reference::answers(solver, &datasets)?;
        let run = self.program.run(input, self.limits)?;
        let fault = if run.ending == Ending::Finished {
            self.problem.check(&datasets, &expected, &run.stdout).err().map(Fault::WrongAnswer)
        } else {
            Some(Fault::AbnormalEnding(run.ending))
        };
        Ok(TestRun { datasets, expected, run, fault })
    }
}

impl Fault {
    /// Shrinking keeps to one kind of fault, so that it does not switch to another bug.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::AbnormalEnding(one), Self::AbnormalEnding(other)) => one == other,
            (Self::WrongAnswer(one), Self::WrongAnswer(other)) => one.kind == other.kind,
            _ => false,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AbnormalEnding(ending) => ending.fmt(f),
            Self::WrongAnswer(mistake) => write!(f, "answered wrongly ({mistake})"),
        }
    }
}

/// The totals over the runs that a program has passed.
#[derive(Default)]
pub struct PassedRuns {
    pub inputs: usize,
    slowest: Duration,
    most_cpu: Duration,
    peak_memory: u64,
}

impl PassedRuns {
    pub fn add(&mut self, run: &Run) {
        self.inputs += 1;
        self.slowest = self.slowest.max(run.wall);
        self.most_cpu = self.most_cpu.max(run.cpu);
        self.peak_memory = self.peak_memory.max(run.peak_memory);
    }

    /// The report when nothing has failed. `tried` says how much was tried.
    pub fn summary(
        &self,
        tried: &str,
        elapsed: Duration,
        is_exhaustive: bool,
        limits: RunLimits,
    ) -> String {
        let conclusion = if is_exhaustive {
            "That is every possible dataset."
        } else {
            "That does not prove that the program is right."
        };
        let (time, memory) = (self.slowest, BinaryBytes(self.peak_memory));
        let mut text = format!(
            "No failure in {tried}, over {elapsed:.1?}. {conclusion}\n\
             The slowest run took {time:.1?}, and the largest used {memory}.\n"
        );
        if limits.cpu.is_some() {
            let _ = writeln!(text, "The most CPU time that a run used was {:.1?}.", self.most_cpu);
        }
        text
    }
}
