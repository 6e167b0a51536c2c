//! Running many independent jobs on several threads, with their results in order.

use std::collections::VecDeque;
use std::iter::{Enumerate, Fuse};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};

use super::threads::{fork_join, lock};

/// How many results, for each thread, may wait behind a slow job.
const BACKLOG_PER_THREAD: usize = 256;

/// Does `jobs` on up to `threads` threads, and hands the results to `deliver` in the jobs' order.
///
/// Each thread makes one worker with `new_worker`, so it can keep tables from job to job. A result
/// is delivered as soon as those before it are, even while `jobs` is waiting for input. The calling
/// thread works too, and each other one starts only when those before it have taken a job.
///
/// When `deliver` breaks, no new job starts, and its value is returned once those under way, and
/// any call to `jobs`, have ended.
///
/// ```
/// use std::{num::NonZeroUsize, ops::ControlFlow};
///
/// let mut squares = Vec::new();
/// let _: ControlFlow<()> = fewest::in_order(
///     NonZeroUsize::new(4).unwrap(),
///     1..=5,
///     || |n: u32| n * n,
///     |square| ControlFlow::Continue(squares.push(square)),
/// );
/// assert_eq!(squares, [1, 4, 9, 16, 25]);
/// ```
pub fn in_order<Job, Done: Send, Stop: Send, Worker: FnMut(Job) -> Done>(
    threads: NonZeroUsize,
    jobs: impl IntoIterator<Item = Job, IntoIter: Send>,
    new_worker: impl Fn() -> Worker + Sync,
    deliver: impl FnMut(Done) -> ControlFlow<Stop> + Send,
) -> ControlFlow<Stop> {
    let outbox = Outbox { next: 0, waiting: VecDeque::new(), deliver, stop: None, closed: false };
    let batch = Batch {
        jobs: Mutex::new(jobs.into_iter().fuse().enumerate()),
        outbox: Mutex::new(outbox),
        room: Condvar::new(),
        backlog: threads.get().saturating_mul(BACKLOG_PER_THREAD),
    };
    batch.work(&new_worker, threads.get() - 1);
    lock(&batch.outbox).stop.take().map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

/// What the threads of one call to [`in_order`] share.
struct Batch<Jobs, Done, Deliver, Stop> {
    jobs: Mutex<Enumerate<Fuse<Jobs>>>,
    outbox: Mutex<Outbox<Done, Deliver, Stop>>,
    /// This is signalled when the backlog shrinks or the outbox closes.
    room: Condvar,
    /// No job starts while more results than this are waiting.
    backlog: usize,
}

/// The results that are waiting for earlier ones before they can be delivered.
struct Outbox<Done, Deliver, Stop> {
    /// The number of the job whose result belongs at the front of `waiting`.
    next: usize,
    waiting: VecDeque<Option<Done>>,
    deliver: Deliver,
    stop: Option<Stop>,
    closed: bool,
}

impl<Jobs, Done, Deliver, Stop> Batch<Jobs, Done, Deliver, Stop>
where
    Jobs: Iterator + Send,
    Done: Send,
    Deliver: FnMut(Done) -> ControlFlow<Stop> + Send,
    Stop: Send,
{
    /// Does jobs until there are no more. Once it has its first job, it starts the next of the
    /// `unstarted` threads, which does the same.
    fn work<Worker: FnMut(Jobs::Item) -> Done>(
        &self,
        new_worker: &(impl Fn() -> Worker + Sync),
        unstarted: usize,
    ) {
        let Some(first_job) = self.take_job() else { return };
        let do_jobs = |_| {
            let mut worker = new_worker();
            let mut next_job = Some(first_job);
            while let Some((number, job)) = next_job {
                self.hand_in(number, worker(job));
                next_job = self.take_job();
            }
        };
        let helper = (unstarted > 0).then_some(|| self.work(new_worker, unstarted - 1));
        fork_join(do_jobs, helper, || {
            lock(&self.outbox).closed = true;
            self.room.notify_all();
        });
    }

    fn take_job(&self) -> Option<(usize, Jobs::Item)> {
        let full =
            |outbox: &mut Outbox<_, _, _>| !outbox.closed && outbox.waiting.len() > self.backlog;
        if self.room.wait_while(lock(&self.outbox), full).ok()?.closed {
            return None;
        }
        self.jobs.lock().ok()?.next()
    }

    /// Stores the result of a job, and delivers every result that no longer waits for an earlier one.
    fn hand_in(&self, number: usize, done: Done) {
        let outbox = &mut *lock(&self.outbox);
        let was_full = outbox.waiting.len() > self.backlog;
        let place = number - outbox.next;
        if outbox.waiting.len() <= place {
            outbox.waiting.resize_with(place + 1, || None);
        }
        outbox.waiting[place] = Some(done);
        while !outbox.closed
            && let Some(Some(done)) = outbox.waiting.pop_front_if(|front| front.is_some())
        {
            outbox.next += 1;
            outbox.stop = (outbox.deliver)(done).break_value();
            outbox.closed = outbox.stop.is_some();
        }
        if was_full {
            self.room.notify_all();
        }
    }
}
