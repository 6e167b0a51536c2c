//! `fewest stress`: finds an input that a program gets wrong.

mod own_problem;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use fewest_puzzles::judge::Problem;
use indicatif::BinaryBytes;

use crate::args::limits::ThreadsArg;
use crate::args::seed::SeedArg;
use crate::args::subject::{problem, problem_names};
use crate::args::values;
use crate::console::jobs::try_in_order;
use crate::console::print::{note, report};
use crate::console::progress::ProgressLine;
use crate::contest::program::process_tree::Subreaper;
use crate::contest::program::run::{Program, RunLimits};
use crate::contest::stress::inputs::Inputs;
use crate::contest::stress::report::explain;
use crate::contest::stress::shrink::shrink;
use crate::contest::stress::tester::{PassedRuns, TestRun, Tester};
use crate::contest::test_set;
use crate::files::input::{open_file, read_bytes, read_datasets};
use crate::files::label::about_file;
use crate::files::output::{check_overwrites, require_folder_of, write_file};
use crate::process::failure::Failure;
use crate::render::phrases::counted;
use own_problem::OwnProblemArgs;

const DEFAULT_DURATION: Duration = Duration::from_secs(10);
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Find an input that your program gets wrong, and shrink it to the datasets that matter
#[derive(Args)]
#[command(after_help = "\
Your command is run without a shell, and gets each input on its standard input. The exit status is 0
if it passed every input that was tried, and 1 if it failed one.

Examples:
  fewest stress gap --save wrong.in -- ./my-solution
  fewest stress gap --cpu-limit 1 --memory 32M -- ./my-solution
  fewest stress cubic --exhaustive -- python3 solution.py
  fewest stress gap --test-set my-problem -- ./my-solution
  fewest stress --generator 'python3 gen.py' --reference ./slow-but-right -- ./my-solution")]
pub struct Stress {
    #[arg(value_name = "PROBLEM", value_parser = problem, required_unless_present_any = ["generator", "reference"], help = format!("The contest problem: {}", problem_names()))]
    problem: Option<Problem>,
    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Stop after this many seconds, but not before the edge cases have been tried [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    duration: Option<Duration>,
    /// Stop after N inputs
    #[arg(long, value_name = "N", value_parser = values::positive)]
    runs: Option<NonZeroUsize>,
    /// Try every possible dataset. This is possible only for cubic
    #[arg(long, conflicts_with = "seed")]
    exhaustive: bool,
    /// Try the *.in files under DIR instead of generated inputs, and give a verdict for each
    #[arg(long, value_name = "DIR", conflicts_with_all = ["exhaustive", "duration", "runs", "count", "seed"])]
    test_set: Option<PathBuf>,
    /// Put N datasets in each input [default: as many as the judge's inputs have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Fail a run of your program that takes more than this many seconds of wall-clock time [default: 5, or three times --cpu-limit if that is more]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// Fail a run in which your program and its child processes use more than this many seconds of CPU time, which is what judges measure
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    cpu_limit: Option<Duration>,
    /// Fail a run in which your program and its child processes use more memory than SIZE
    #[arg(long, value_name = "SIZE", value_parser = values::size, default_value = "1G")]
    memory: u64,
    /// Fail a run that prints more than SIZE
    #[arg(long, value_name = "SIZE", value_parser = values::size, default_value = "16M")]
    output_limit: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Your program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    own_problem: OwnProblemArgs,
}

impl Stress {
    pub fn run(self) -> Result<(), Failure> {
        let test_files = self.test_set.as_deref().map(test_set::inputs).transpose()?;
        if let Some(path) = &self.save {
            require_folder_of(path)?;
            let outputs = [("--save", Some(path.as_path()))];
            check_overwrites(&outputs, test_files.as_deref().unwrap_or_default())?;
            // The command names the program, and perhaps the script that it runs.
            check_overwrites(&outputs, &self.command)?;
            check_overwrites(&outputs, &self.own_problem.words())?;
        }
        let _subreaper = Subreaper::new();
        let Some(problem) = self.problem else { return self.run_on_own_problem() };
        let tester =
            Tester { problem, program: Program(self.command.clone()), limits: self.limits() };
        let failed = match &test_files {
            Some(paths) => Self::run_test_set(&tester, paths)?,
            None => self.find_failure(&tester)?,
        };
        let Some(mut failed) = failed else { return Ok(()) };
        let recurs = shrink(&tester, &mut failed);
        // The input is saved before the report is printed, and each is done even if the other fails.
        let input = tester.problem.input(&failed.datasets);
        let saved = self.save.as_ref().map(|path| (path, write_file(path, input)));
        if let Some(fault) = &failed.fault {
            report(explain(&tester, &failed, fault, recurs.as_ref().ok().copied())?)?;
        }
        if let Some((path, written)) = saved {
            written?;
            report(format!("\nThe input is saved as {}.\n", path.display()))?;
        }
        recurs?;
        Err(Failure::check_failed())
    }

    fn limits(&self) -> RunLimits {
        // On a busy machine, a run needs more wall-clock time than CPU time.
        let time_for_cpu = self.cpu_limit.unwrap_or_default().saturating_mul(3);
        RunLimits {
            time: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT.max(time_for_cpu)),
            cpu: self.cpu_limit,
            memory: Some(self.memory),
            output: self.output_limit,
        }
    }

    /// Tries generated inputs until one fails, and returns that run.
    fn find_failure(&self, tester: &Tester) -> Result<Option<TestRun>, Failure> {
        let (problem, started) = (tester.problem, Instant::now());
        let size = self.count.map_or(problem.about().usual_datasets, |count| count as usize);
        let inputs = if self.exhaustive {
            Inputs::exhaustive(problem, size)?
        } else {
            Inputs::random(problem, size, self.seed.given_or_new())?
        };
        let runs = self.runs.map(NonZeroUsize::get).into_iter().chain(inputs.count()).min();
        let default_duration = if runs.is_some() { Duration::MAX } else { DEFAULT_DURATION };
        let duration = self.duration.unwrap_or(default_duration);
        let has_time =
            |&number: &usize| number < inputs.edge_inputs() || started.elapsed() < duration;

        let progress = ProgressLine::counting("inputs", runs.unwrap_or(0) as u64);
        let (solver, mut passed) = (problem.referee(), PassedRuns::default());
        let new_worker = || {
            let (mut solver, inputs) = (solver.fork(), &inputs);
            move |number| tester.test_datasets(solver.as_mut(), inputs.nth(number)?)
        };
        let numbers = (0..runs.unwrap_or(usize::MAX)).take_while(has_time);
        let (mut failed, mut passed_datasets) = (None, 0);
        let result = try_in_order(self.threads.count(), numbers, new_worker, &progress, |test| {
            let test = test?;
            if test.fault.is_some() {
                failed = Some(test);
                return Ok(Break(()));
            }
            passed.add(&test.run);
            passed_datasets += test.datasets.len();
            progress.advance(1);
            Ok(Continue(()))
        });

        let datasets = counted(passed_datasets, "dataset");
        let tried = format!("{} ({datasets})", counted(passed.inputs, "input"));
        if failed.is_some() {
            report(format!("Found a failure after {tried} passed.\n"))?;
        } else if result.is_ok() || passed.inputs > 0 {
            let is_exhaustive = inputs.count() == Some(passed.inputs);
            report(passed.summary(&tried, started.elapsed(), is_exhaustive, tester.limits))?;
        }
        result?;
        Ok(failed)
    }

    /// Tries every input of a test set, one at a time so that their times can be compared. Returns
    /// the first run that failed.
    fn run_test_set(tester: &Tester, paths: &[PathBuf]) -> Result<Option<TestRun>, Failure> {
        let datasets = paths.iter().map(|path| read_datasets(tester.problem, path));
        let datasets = datasets.collect::<Result<Vec<_>, _>>()?;
        let name_length = |path: &PathBuf| path.to_string_lossy().chars().count();
        let width = paths.iter().map(name_length).max().unwrap_or(0);
        let (mut solver, mut passes, mut first_failed) = (tester.problem.referee(), 0, None);
        for (path, datasets) in paths.iter().zip(datasets) {
            if let Err(fault) = tester.problem.validate(&read_bytes(path)?, None) {
                note(about_file(path, format!("{fault}; this is not the judge's exact format")));
            }
            let test = tester.test_file(solver.as_mut(), open_file(path)?, datasets)?;
            let verdict = test.fault.as_ref().map_or_else(|| "passed".into(), ToString::to_string);
            let (name, seconds) = (path.display().to_string(), test.run.wall.as_secs_f64());
            let memory = BinaryBytes(test.run.peak_memory).to_string();
            let cpu = match tester.limits.cpu {
                Some(_) => format!("  {:>8.3}s CPU", test.run.cpu.as_secs_f64()),
                None => String::new(),
            };
            report(format!("{name:width$}  {seconds:>8.3}s{cpu}  {memory:>11}  {verdict}\n"))?;
            if test.fault.is_none() {
                passes += 1;
            } else if first_failed.is_none() {
                first_failed = Some(test);
            }
        }
        let blank_line = if first_failed.is_some() { "\n" } else { "" };
        report(format!("Passed {passes} of {}.\n{blank_line}", counted(paths.len(), "input")))?;
        Ok(first_failed)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use crate::commands::Command;

    #[test]
    fn the_default_time_limit_leaves_room_for_the_cpu_limit() {
        let cases = [
            ("", 5),
            ("--cpu-limit 1", 5),
            ("--cpu-limit 10", 30),
            ("--cpu-limit 10 --time-limit 2", 2),
            ("--cpu-limit 1e19", u64::MAX),
        ];
        for (options, seconds) in cases {
            let line = format!("fewest stress gap {options} -- program");
            let Command::Stress(stress) = Command::parse_from(line.split_whitespace()) else {
                panic!("{line} is another command");
            };
            assert_eq!(stress.limits().time.as_secs(), seconds, "{line}");
        }
    }
}
