//! Many jobs on many threads, with the results in order.

use std::collections::VecDeque;
use std::iter::{Enumerate, Fuse};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::crew::OnDrop;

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
    let crew = Crew {
        jobs: Mutex::new(jobs.into_iter().fuse().enumerate()),
        outbox: Mutex::new(Outbox {
            next: 0,
            waiting: VecDeque::new(),
            deliver,
            stop: None,
            closed: false,
        }),
        room: Condvar::new(),
        backlog: threads.get().saturating_mul(BACKLOG_PER_THREAD),
    };
    thread::scope(|scope| crew.work(scope, &new_worker, threads.get() - 1));
    lock(&crew.outbox).stop.take().map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

struct Crew<Jobs, Done, Deliver, Stop> {
    jobs: Mutex<Enumerate<Fuse<Jobs>>>,
    outbox: Mutex<Outbox<Done, Deliver, Stop>>,
    /// Signalled when the backlog shrinks or the outbox closes.
    room: Condvar,
    backlog: usize,
}

struct Outbox<Done, Deliver, Stop> {
    /// The number of the job whose result belongs at the front of `waiting`.
    next: usize,
    waiting: VecDeque<Option<Done>>,
    deliver: Deliver,
    stop: Option<Stop>,
    closed: bool,
}

/// A panic is passed on when the threads are joined, so a poisoned lock need not raise another.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Jobs, Done, Deliver, Stop> Crew<Jobs, Done, Deliver, Stop>
where
    Jobs: Iterator + Send,
    Done: Send,
    Deliver: FnMut(Done) -> ControlFlow<Stop> + Send,
    Stop: Send,
{
    fn work<'scope, Worker: FnMut(Jobs::Item) -> Done>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        new_worker: &'scope (impl Fn() -> Worker + Sync),
        unstarted: usize,
    ) {
        let _close_on_panic = OnDrop(|| {
            if thread::panicking() {
                lock(&self.outbox).closed = true;
                self.room.notify_all();
            }
        });
        let mut worker = None;
        while let Some((number, job)) = self.take_job() {
            let worker = worker.get_or_insert_with(|| {
                if unstarted > 0 {
                    // If the system refuses a thread, those already running do the work.
                    let helper = move || self.work(scope, new_worker, unstarted - 1);
                    drop(thread::Builder::new().spawn_scoped(scope, helper));
                }
                new_worker()
            });
            self.hand_in(number, worker(job));
        }
    }

    fn take_job(&self) -> Option<(usize, Jobs::Item)> {
        let full =
            |outbox: &mut Outbox<_, _, _>| !outbox.closed && outbox.waiting.len() > self.backlog;
        if self.room.wait_while(lock(&self.outbox), full).ok()?.closed {
            return None;
        }
        self.jobs.lock().ok()?.next()
    }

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
