//! Running jobs on several threads, and handling their results in the order of the jobs.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};

use fewest::{Budget, Reservation};

use super::print::{exit_with, print};
use super::progress::ProgressLine;
use crate::process::failure::Failure;
use crate::process::interrupt::{self, DeferredExit};

/// What one job prints.
#[derive(Default)]
pub struct JobOutput {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// The number of datasets or positions that it answered.
    pub answered: u64,
    /// A failure that ends the run once the rest has been printed.
    pub failure: Option<Failure>,
    /// This covers the text while it waits for the jobs before it.
    pub memory: Option<Reservation>,
}

impl JobOutput {
    /// Counts the text against the memory of `budget`, so that later jobs get less while it waits.
    pub fn charged_to(self, budget: &Budget) -> Self {
        let mut memory = budget.reservation();
        // The job has reserved more than this itself, unless the text is short.
        let _ = memory.grow_to(self.stdout.len());
        Self { memory: Some(memory), ..self }
    }
}

/// Gives the result of each job to `consume`, in order, until that breaks or fails. Then it clears
/// the progress line. Each thread does its jobs with a worker that it gets from `new_worker`.
pub fn try_in_order<Job, Done: Send, Worker: FnMut(Job) -> Done>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = Job> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    progress: &ProgressLine,
    mut consume: impl FnMut(Done) -> Result<ControlFlow<()>, Failure> + Send,
) -> Result<(), Failure> {
    let flow = fewest::in_order(threads, jobs, new_worker, |done| match consume(done) {
        Ok(Continue(())) => Continue(()),
        Ok(Break(())) => Break(Ok(())),
        Err(failure) => Break(Err(failure)),
    });
    progress.clear();
    flow.break_value().unwrap_or(Ok(()))
}

/// Prints the output of each job. A failure ends the process from here, because returning would
/// wait for the other threads, and one of them may be waiting for input.
pub fn print_in_order<Job, Worker: FnMut(Job) -> JobOutput>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = Job> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    progress: &ProgressLine,
) -> Result<(), Failure> {
    // A job defers the exit on Ctrl-C until it is printed, so that its partial result is not lost.
    let jobs = jobs.map(|job| (job, DeferredExit::new()));
    let new_worker = || {
        let mut worker = new_worker();
        move |(job, deferred_exit)| (worker(job), deferred_exit)
    };
    try_in_order(threads, jobs, new_worker, progress, |(output, deferred_exit)| {
        let printed = print_output(output, progress);
        drop(deferred_exit);
        if let Err(failure) = printed.and_then(|()| interrupt::check()) {
            progress.clear();
            exit_with(&failure);
        }
        Ok(Continue(()))
    })
}

fn print_output(output: JobOutput, progress: &ProgressLine) -> Result<(), Failure> {
    progress.suspend(!output.stderr.is_empty(), || {
        print(&output.stdout)?;
        if !output.stderr.is_empty() {
            let _ = interrupt::while_blocking(|| io::stderr().write_all(output.stderr.as_bytes()));
        }
        Ok::<_, Failure>(())
    })?;
    progress.advance(output.answered);
    drop(output.memory);
    output.failure.map_or(Ok(()), Err)
}
