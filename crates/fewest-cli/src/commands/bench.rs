//! `fewest bench`: compares Fewest's time and memory with another program's, on the same input.

use std::ffi::OsString;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::BinaryBytes;

use crate::args::subject::ProblemArg;
use crate::args::values;
use crate::console::print::report;
use crate::console::progress::ProgressLine;
use crate::contest::program::process_tree::Subreaper;
use crate::contest::program::run::{Ending, Program, Run, RunLimits};
use crate::files::input::open_file;
use crate::files::label::file_error;
use crate::process::failure::Failure;
use crate::render::phrases::counted;

const MAX_OUTPUT: u64 = 1 << 30;

/// Time Fewest and another program on the same input, and check that their answers agree
#[derive(Args)]
#[command(after_help = "\
The two programs take turns to run, each as a new process with FILE as its standard input. The times
that are printed are the medians of the runs. The report calls the other program the peer.

Example:
  fewest bench cubic examples/cubic.in -- ./my-solution")]
pub struct Bench {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input file for both programs
    file: PathBuf,
    /// Run each program N times
    #[arg(long, value_name = "N", default_value = "5", value_parser = values::positive)]
    runs: NonZeroUsize,
    /// Let Fewest work on N threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    threads: NonZeroUsize,
    /// Stop if a run takes more than this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "600")]
    time_limit: Duration,
    /// The other program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// A program, and the times and peak memory of its runs so far.
struct Timings {
    program: Program,
    cpu: Vec<Duration>,
    wall: Vec<Duration>,
    peak_memory: u64,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        if self.file == *"-" || !open_file(&self.file)?.metadata().is_ok_and(|it| it.is_file()) {
            let why = "this must be a regular file, so that it can be read more than once";
            return Err(file_error(&self.file, why));
        }
        let fewest = std::env::current_exe().map_err(Failure::input)?.into();
        let threads = format!("--threads={}", self.threads).into();
        let judge = vec![fewest, "judge".into(), self.problem.problem.about().name.into(), threads];
        let [mut ours, mut theirs] = [judge, self.command.clone()].map(|command| Timings {
            program: Program(command),
            cpu: Vec::new(),
            wall: Vec::new(),
            peak_memory: 0,
        });

        let _subreaper = Subreaper::new();
        let progress = ProgressLine::counting("rounds", self.runs.get() as u64);
        let mut disagreement = None;
        let mut answers = 0;
        for _ in 0..self.runs.get() {
            let (our_output, their_output) = (self.time(&mut ours)?, self.time(&mut theirs)?);
            answers = words(&our_output).count();
            disagreement = disagreement.or_else(|| compare(&our_output, &their_output));
            progress.advance(1);
        }
        progress.clear();

        let agreement = format!("They agree on {}.", counted(answers, "answer"));
        let conclusion = disagreement.as_ref().unwrap_or(&agreement);
        report(format!("{}{conclusion}\n", table(ours, theirs)))?;
        if disagreement.is_some() { Err(Failure::check_failed()) } else { Ok(()) }
    }

    /// Runs a program once, and returns what it printed.
    fn time(&self, timings: &mut Timings) -> Result<Vec<u8>, Failure> {
        let limits =
            RunLimits { time: self.time_limit, cpu: None, memory: None, output: MAX_OUTPUT };
        let Run { ending, stdout, stderr, cpu, wall, peak_memory } =
            timings.program.run(open_file(&self.file)?, limits)?;
        if ending != Ending::Finished {
            let stderr = String::from_utf8_lossy(&stderr);
            let message = format!("`{}` {ending}\n{stderr}", timings.program);
            return Err(Failure::input(message.trim_end()));
        }
        timings.cpu.push(cpu);
        timings.wall.push(wall);
        timings.peak_memory = timings.peak_memory.max(peak_memory);
        Ok(stdout)
    }
}

fn words(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A sentence on how the two outputs differ, if they do.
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

/// A row of figures for each program, and a row of their ratios.
fn table(ours: Timings, theirs: Timings) -> String {
    let median = |times: &mut [Duration]| *times.select_nth_unstable(times.len() / 2).1;
    let mut text = format!("{:13}{:>12}{:>12}{:>14}\n", "", "CPU", "wall", "peak memory");
    let mut figures = Vec::new();
    for (name, mut timings) in [("fewest", ours), ("peer", theirs)] {
        let (cpu, wall) = (median(&mut timings.cpu), median(&mut timings.wall));
        let memory = BinaryBytes(timings.peak_memory).to_string();
        let _ = writeln!(text, "{name:13}{cpu:>12.2?}{wall:>12.2?}{memory:>14}");
        figures.push([cpu.as_secs_f64(), wall.as_secs_f64(), timings.peak_memory as f64]);
    }
    let [cpu, wall, memory] = [0, 1, 2].map(|column| figures[1][column] / figures[0][column]);
    let _ = writeln!(text, "peer / fewest{cpu:>11.2}×{wall:>11.2}×{memory:>13.2}×");
    text
}
