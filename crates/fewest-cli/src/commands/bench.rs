//! `fewest bench`: our time and memory beside another program's, on the same input.

use std::ffi::OsString;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::BinaryBytes;

use crate::args::{self, ProblemArg};
use crate::failure::{Failure, report};
use crate::input::{Name, open_file};
use crate::interrupt::Patience;
use crate::program::{Ending, Limits, Orphanage, Program, Run};
use crate::progress::Progress;
use crate::render::counted;

const MOST_OUTPUT: u64 = 1 << 30;

/// Time Fewest beside another program, and check that their answers agree
#[derive(Args)]
#[command(after_help = "\
The two run in turn, as whole processes, with FILE as standard input. Times are medians.

Example:
  fewest bench cubic examples/cubic.in -- ./my-solution")]
pub struct Bench {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input for both
    file: PathBuf,
    /// Runs of each program
    #[arg(long, value_name = "N", default_value = "5", value_parser = args::positive)]
    runs: NonZeroUsize,
    /// Threads for Fewest
    #[arg(long, value_name = "N", default_value = "1", value_parser = args::positive)]
    threads: NonZeroUsize,
    /// Time for each run
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, default_value = "600")]
    time_limit: Duration,
    /// The other program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// One program's runs.
struct Record {
    program: Program,
    cpu: Vec<Duration>,
    wall: Vec<Duration>,
    peak_memory: u64,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        if self.file == *"-" || !open_file(&self.file)?.metadata().is_ok_and(|it| it.is_file()) {
            return Err(
                Name::of(&self.file).fault("the input must be a file, to be read many times")
            );
        }
        let us = std::env::current_exe().map_err(Failure::input)?.into();
        let threads = format!("--threads={}", self.threads).into();
        let judge = vec![us, "judge".into(), self.problem.problem.about().name.into(), threads];
        let mut records = [judge, self.command.clone()].map(|command| Record {
            program: Program(command),
            cpu: Vec::new(),
            wall: Vec::new(),
            peak_memory: 0,
        });

        let (_patience, _orphanage) = (Patience::new(), Orphanage::open());
        let progress = Progress::new("rounds");
        progress.set_total(self.runs.get() as u64);
        let mut disagreement = None;
        let mut answers = 0;
        let rounds: Result<(), Failure> = (0..self.runs.get()).try_for_each(|_| {
            let [ours, theirs] = &mut records;
            let (ours, theirs) = (self.time(ours)?, self.time(theirs)?);
            answers = words(&ours).count();
            disagreement = disagreement.take().or_else(|| compare(&ours, &theirs));
            progress.advance(1);
            Ok(())
        });
        progress.clear();
        rounds?;

        let verdict = disagreement.clone();
        let verdict =
            verdict.unwrap_or_else(|| format!("They agree on {}.", counted(answers, "answer")));
        report(format!("{}{verdict}\n", table(&mut records)))?;
        disagreement.map_or(Ok(()), |_| Err(Failure::check()))
    }

    /// Runs a program once, and returns what it printed.
    fn time(&self, record: &mut Record) -> Result<Vec<u8>, Failure> {
        let limits = Limits { time: self.time_limit, memory: None, output: MOST_OUTPUT };
        let Run { ending, stdout, stderr, cpu, wall, peak_memory } =
            record.program.run(open_file(&self.file)?, limits)?;
        if ending != Ending::Finished {
            let said = String::from_utf8_lossy(&stderr);
            return Err(Failure::input(
                format!("`{}` {ending}\n{said}", record.program).trim_end(),
            ));
        }
        record.cpu.push(cpu);
        record.wall.push(wall);
        record.peak_memory = record.peak_memory.max(peak_memory);
        Ok(stdout)
    }
}

fn words(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn compare(ours: &[u8], theirs: &[u8]) -> Option<String> {
    let (expected, given) = (words(ours).count(), words(theirs).count());
    if expected != given {
        return Some(format!("The peer gave {}, not {expected}.", counted(given, "answer")));
    }
    let mut differing = (1..).zip(words(ours).zip(words(theirs))).filter(|(_, (a, b))| a != b);
    let (first, (ours, theirs)) = differing.next()?;
    Some(format!(
        "They disagree on {} of {expected}, first on dataset {first}: Fewest says {}, the peer {}.",
        counted(differing.count() + 1, "answer"),
        ours.escape_ascii(),
        theirs[..theirs.len().min(40)].escape_ascii(),
    ))
}

fn table(records: &mut [Record; 2]) -> String {
    let median = |times: &mut [Duration]| *times.select_nth_unstable(times.len() / 2).1;
    let mut text = format!("{:13}{:>12}{:>12}{:>14}\n", "", "CPU", "wall", "peak memory");
    let mut figures = Vec::new();
    for (name, record) in ["fewest", "peer"].into_iter().zip(records) {
        let (cpu, wall) = (median(&mut record.cpu), median(&mut record.wall));
        let memory = BinaryBytes(record.peak_memory).to_string();
        let _ = writeln!(text, "{name:13}{cpu:>12.2?}{wall:>12.2?}{memory:>14}");
        figures.push([cpu.as_secs_f64(), wall.as_secs_f64(), record.peak_memory as f64]);
    }
    let [cpu, wall, memory] = [0, 1, 2].map(|column| figures[1][column] / figures[0][column]);
    let _ = writeln!(text, "peer / fewest{cpu:>11.2}×{wall:>11.2}×{memory:>13.2}×");
    text
}
