//! `fewest stress --generator … --reference …`, for a problem that Fewest does not know.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;

use super::{DEFAULT_DURATION, Stress};
use crate::console::jobs::try_in_order;
use crate::console::print::{note, report};
use crate::console::progress::ProgressLine;
use crate::contest::convention::Convention;
use crate::contest::program::run::Program;
use crate::contest::stress::checker::Checker;
use crate::contest::stress::tester::PassedRuns;
use crate::contest::stress::toolchain::{Toolchain, Trial};
use crate::files::output::write_file;
use crate::process::failure::Failure;
use crate::process::interrupt::DeferredExit;
use crate::render::phrases::counted;

/// A new seed is below this, so that it and those after it fit a generator's `int`.
const NEW_SEED_LIMIT: u64 = 1_000_000_000;

/// The programs that stand in for a built-in problem.
#[derive(Args)]
#[command(next_help_heading = "For a problem of your own")]
pub struct OwnProblemArgs {
    /// A command that prints an input. It is given a seed as its last argument
    #[arg(long, value_name = "COMMAND", value_parser = program, requires = "reference", conflicts_with_all = ["problem", "exhaustive", "test_set", "count"])]
    generator: Option<Program>,
    /// A command that reads an input and prints the right answer
    #[arg(long, value_name = "COMMAND", value_parser = program, requires = "generator", conflicts_with = "problem")]
    reference: Option<Program>,
    /// A command that judges an output [default: its tokens must be the reference's]
    #[arg(long, value_name = "COMMAND", value_parser = program, requires = "generator", conflicts_with = "problem")]
    checker: Option<Program>,
    /// Call the checker as this contest system does [default: testlib]
    #[arg(long, value_enum, requires = "checker", conflicts_with = "problem")]
    convention: Option<Convention>,
}

fn program(command: &str) -> Result<Program, &'static str> {
    let words = split(command, cfg!(windows)).ok_or("a quote is not closed")?;
    if words.is_empty() {
        return Err("the command is empty");
    }
    Ok(Program(words.into_iter().map(OsString::from).collect()))
}

/// Splits a command by the shell's rules for quotes. On Windows a backslash separates folders, so
/// there it must not escape anything.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No argument can contain a NUL, so each backslash is a NUL while the command is split.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl OwnProblemArgs {
    /// The words of all the commands, some of which name files.
    pub fn words(&self) -> Vec<OsString> {
        let programs = [&self.generator, &self.reference, &self.checker].into_iter().flatten();
        programs.flat_map(|program| program.0.clone()).collect()
    }
}

impl Stress {
    /// Tries one seed after another. After a failure it goes on with only the inputs that are smaller.
    pub(super) fn run_on_own_problem(&self) -> Result<(), Failure> {
        let (toolchain, started) = (&self.toolchain(), Instant::now());
        let runs = self.runs.map(NonZeroUsize::get);
        let default_duration = if runs.is_some() { Duration::MAX } else { DEFAULT_DURATION };
        let duration = self.duration.unwrap_or(default_duration);
        let first_seed = self.seed.given_or_new_below(NEW_SEED_LIMIT);
        let seeds = (0..runs.unwrap_or(usize::MAX))
            .take_while(|&number| number == 0 || started.elapsed() < duration)
            .map(|number| first_seed.wrapping_add(number as u64));

        // Ctrl-C between two runs must not lose the smallest failure so far.
        let _deferred_exit = DeferredExit::new();
        let progress = ProgressLine::counting("inputs", runs.unwrap_or(0) as u64);
        let size_to_beat = &AtomicUsize::new(usize::MAX);
        let new_worker = || |seed| toolchain.try_seed(seed, size_to_beat.load(Relaxed));
        let (mut generated, mut passed, mut smallest) = (0, PassedRuns::default(), None);
        let (mut first_input, mut has_variety) = (None, false);
        let result = try_in_order(self.threads.count(), seeds, new_worker, &progress, |trial| {
            match trial? {
                Some(trial) if trial.fault.is_none() => {
                    passed.add(&trial.run);
                    has_variety |=
                        *first_input.get_or_insert_with(|| trial.input.clone()) != trial.input;
                }
                Some(trial) if trial.input.len() < size_to_beat.load(Relaxed) => {
                    size_to_beat.store(trial.input.len(), Relaxed);
                    smallest = Some(trial);
                }
                _ => {}
            }
            generated += 1;
            progress.advance(1);
            Ok(Continue(()))
        });

        let tried = counted(generated, "input");
        if let Some(smallest) = &smallest {
            self.report_smallest(smallest, &tried)?;
        } else if passed.inputs > 0 {
            report(passed.summary(&tried, started.elapsed(), false, toolchain.limits))?;
            if passed.inputs > 1 && !has_variety {
                note(
                    "every input was the same; the generator should print one that depends on its last argument",
                );
            }
        }
        result?;
        if smallest.is_some() { Err(Failure::check_failed()) } else { Ok(()) }
    }

    fn toolchain(&self) -> Toolchain {
        let OwnProblemArgs { generator, reference, checker, convention } = &self.own_problem;
        let required = |program: &Option<Program>| program.clone().expect("the parser requires it");
        let convention = convention.unwrap_or(Convention::Testlib);
        Toolchain {
            generator: required(generator),
            reference: required(reference),
            checker: checker.clone().map_or(Checker::Tokens, |it| Checker::Program(it, convention)),
            program: Program(self.command.clone()),
            limits: self.limits(),
        }
    }

    fn report_smallest(&self, smallest: &Trial, tried: &str) -> Result<(), Failure> {
        // The input is saved before the report is printed, and each is done even if the other fails.
        let saved = self.save.as_ref().map(|path| (path, write_file(path, &smallest.input)));
        report(format!("This is the smallest failure in {tried}.\n{}", smallest.explain()))?;
        if let Some((path, written)) = saved {
            written?;
            report(format!("\nThe input is saved as {}.\n", path.display()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn backslashes_escape_except_on_windows() {
        assert_eq!(split(r"./my\ gen 'a\b'", false).unwrap(), ["./my gen", r"a\b"]);
        let words = split(r#".\gen.exe "C:\My Tests\" '\\host\share'"#, true).unwrap();
        assert_eq!(words, [r".\gen.exe", r"C:\My Tests\", r"\\host\share"]);
    }
}
