//! Jobs done on threads, whose output is printed in order as it becomes ready.

use std::convert::Infallible;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::failure::{Failure, print};
use crate::interrupt::{self, Patience};
use crate::progress::Progress;

/// What a job has to say.
#[derive(Default)]
pub struct Page {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// Steps of progress.
    pub answered: u64,
    /// What ends the run, once this page is printed.
    pub failure: Option<Failure>,
}

/// Prints a page for each job. A failure ends the process, since returning would wait for the other
/// threads, and one of them may be waiting for input.
pub fn print_in_order<Job, Worker: FnMut(Job) -> Page>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = Job> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    progress: &Progress,
) {
    let jobs = jobs.map(|job| (job, Patience::new()));
    let new_worker = || {
        let mut worker = new_worker();
        move |(job, patience)| (worker(job), patience)
    };
    let _ = fewest::in_order(threads, jobs, new_worker, |(page, patience)| {
        let printed = deliver(page, progress);
        drop(patience);
        if let Err(failure) = printed.and_then(|()| interrupt::check()) {
            progress.clear();
            failure.exit();
        }
        ControlFlow::<Infallible>::Continue(())
    });
    progress.clear();
}

fn deliver(page: Page, progress: &Progress) -> Result<(), Failure> {
    progress.around(!page.stderr.is_empty(), || {
        interrupt::impatiently(|| {
            print(&page.stdout).inspect(|()| _ = io::stderr().write_all(page.stderr.as_bytes()))
        })
    })?;
    progress.advance(page.answered);
    page.failure.map_or(Ok(()), Err)
}
