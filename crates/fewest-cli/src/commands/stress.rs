//! `fewest stress`: finds an input that a program gets wrong.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::BinaryBytes;

use crate::args::{self, ProblemArg, Seed, Threads};
use crate::failure::{Failure, note, report};
use crate::input::{Name, open_file, read_bytes, read_datasets};
use crate::interrupt::Patience;
use crate::outputs::{Outputs, require_folder_of};
use crate::program::{Limits, Orphanage, Program};
use crate::progress::Progress;
use crate::render::counted;
use crate::stress::{Examiner, Inputs, Tally, Trial, explain, shrink};
use crate::test_set;

const USUAL_DURATION: Duration = Duration::from_secs(10);

/// Find an input that your program gets wrong, and cut it down
#[derive(Args)]
#[command(after_help = "\
The command runs as it is given, with no shell, and reads each input from standard input.
Exit status: 0 if it passed all that was tried, 1 if it failed.

Examples:
  fewest stress gap --save wrong.in -- ./my-solution
  fewest stress cubic --exhaustive -- python3 solution.py
  fewest stress gap --test-set my-problem -- ./my-solution")]
pub struct Stress {
    #[command(flatten)]
    problem: ProblemArg,
    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Stop after this long, once the edge cases are done [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    duration: Option<Duration>,
    /// Stop after N inputs
    #[arg(long, value_name = "N", value_parser = args::positive)]
    runs: Option<NonZeroUsize>,
    /// Try every possible dataset (cubic only)
    #[arg(long, conflicts_with = "seed")]
    exhaustive: bool,
    /// Try the *.in files under DIR instead, and give a verdict for each
    #[arg(long, value_name = "DIR", conflicts_with_all = ["exhaustive", "duration", "runs", "count", "seed"])]
    test_set: Option<PathBuf>,
    /// Datasets in each input [default: as many as the judge's have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Time on the clock for each run of your program
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, default_value = "5")]
    time_limit: Duration,
    /// Memory for your program and its children
    #[arg(long, value_name = "SIZE", value_parser = args::size, default_value = "1G")]
    memory: u64,
    /// Output from each run
    #[arg(long, value_name = "SIZE", value_parser = args::size, default_value = "16M")]
    output_limit: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Your program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run(self) -> Result<(), Failure> {
        let limits =
            Limits { time: self.time_limit, memory: Some(self.memory), output: self.output_limit };
        let examiner = Examiner {
            problem: self.problem.problem,
            program: Program(self.command.clone()),
            limits,
        };
        let test_files = self.test_set.as_deref().map(test_set::inputs).transpose()?;
        if let Some(path) = &self.save {
            require_folder_of(path)?;
            let outputs = Outputs::new(&[("--save", Some(path))])?;
            outputs.spare_inputs(test_files.iter().flatten())?;
            // The command names the program, and perhaps the script that it runs.
            outputs.spare_inputs(&self.command)?;
        }
        let (_patience, _orphanage) = (Patience::new(), Orphanage::open());
        let failed = match &test_files {
            Some(paths) => self.grade(&examiner, paths)?,
            None => self.hunt(&examiner)?,
        };
        let Some(mut failed) = failed else { return Ok(()) };
        let shrunk = shrink(&examiner, &mut failed);
        let saved = self.save.as_ref().map(|path| {
            let written = std::fs::write(path, examiner.problem.input(&failed.datasets));
            written.map(|()| path.display()).map_err(|error| Name::of(path).fault(error))
        });
        if let Some(fault) = &failed.fault {
            report(explain(&examiner, &failed, fault, shrunk.as_ref().ok().copied())?)?;
        }
        if let Some(path) = saved.transpose()? {
            report(format!("\nThe input is saved as {path}.\n"))?;
        }
        shrunk.and(Err(Failure::check()))
    }

    /// Tries fresh inputs until one fails.
    fn hunt(&self, examiner: &Examiner) -> Result<Option<Trial>, Failure> {
        let (problem, started) = (examiner.problem, Instant::now());
        let size = self.count.map_or(problem.about().usual_datasets, |count| count as usize);
        let inputs = if self.exhaustive {
            Inputs::every(problem, size)?
        } else {
            Inputs::random(problem, size, self.seed.given_or_new())?
        };
        let runs = [self.runs.map(NonZeroUsize::get), inputs.count()].into_iter().flatten().min();
        let duration = self.duration.or(runs.is_none().then_some(USUAL_DURATION));
        let has_time = |&number: &usize| {
            number < inputs.edge_inputs()
                || duration.is_none_or(|duration| started.elapsed() < duration)
        };

        let (progress, referee) = (Progress::new("inputs"), problem.referee());
        progress.set_total(runs.unwrap_or(0) as u64);
        let mut tally = Tally::default();
        let new_worker = || {
            let (mut referee, inputs) = (referee.fork(), &inputs);
            move |number| examiner.try_datasets(referee.as_mut(), inputs.nth(number)?)
        };
        let numbers = (0..runs.unwrap_or(usize::MAX)).take_while(has_time);
        let flow =
            fewest::in_order(self.threads.count(), numbers, new_worker, |trial| match trial {
                Ok(passed @ Trial { fault: None, .. }) => {
                    tally.add(&passed);
                    progress.advance(1);
                    Continue(())
                }
                stop => Break(stop),
            });
        progress.clear();

        let tried =
            format!("{} ({})", counted(tally.inputs, "input"), counted(tally.datasets, "dataset"));
        let stop = flow.break_value();
        match &stop {
            Some(Ok(_)) => report(format!("Found a failure after {tried} passed.\n"))?,
            Some(Err(_)) if tally.inputs == 0 => {}
            _ => {
                let complete = inputs.count() == Some(tally.inputs);
                let reach =
                    if complete { "That is every possible dataset." } else { "That is no proof." };
                report(format!(
                    "No failure in {tried}, over {:.1?}. {reach}\nThe slowest run took {:.1?}, and the largest {}.\n",
                    started.elapsed(),
                    tally.slowest,
                    BinaryBytes(tally.peak_memory),
                ))?;
            }
        }
        stop.transpose()
    }

    /// Tries every input of a test set, one at a time so that their times can be compared.
    fn grade(&self, examiner: &Examiner, paths: &[PathBuf]) -> Result<Option<Trial>, Failure> {
        let datasets = paths.iter().map(|path| read_datasets(self.problem.problem, path));
        let datasets = datasets.collect::<Result<Vec<_>, _>>()?;
        let width =
            paths.iter().map(|path| path.display().to_string().chars().count()).max().unwrap_or(0);
        let (mut referee, mut passed, mut first_failed) = (examiner.problem.referee(), 0, None);
        for (path, datasets) in paths.iter().zip(datasets) {
            if let Err(fault) = examiner.problem.validate(&read_bytes(path)?, None) {
                note(
                    Name::of(path).says(format!("{fault}; a judge's input would not be like this")),
                );
            }
            let trial = examiner.try_file(referee.as_mut(), open_file(path)?, datasets)?;
            let verdict = trial.fault.as_ref().map_or_else(|| "passed".into(), ToString::to_string);
            let (name, memory) =
                (path.display().to_string(), BinaryBytes(trial.run.peak_memory).to_string());
            report(format!(
                "{name:width$}  {:>8.3}s  {memory:>11}  {verdict}\n",
                trial.run.wall.as_secs_f64()
            ))?;
            passed += usize::from(trial.fault.is_none());
            first_failed = first_failed.or(trial.fault.is_some().then_some(trial));
        }
        let gap = if first_failed.is_some() { "\n" } else { "" };
        report(format!("Passed {passed} of {}.\n{gap}", counted(paths.len(), "input")))?;
        Ok(first_failed)
    }
}
