//! The meter, through which a running search counts its work and learns that it must stop.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Budget;
use super::threads::{fork_join, lock};
use crate::outcome::{GaveUp, Outcome, Reason};

/// The time that a meter aims to leave between two checks. Reading the clock takes about a
/// two-thousandth of this.
const CHECK_INTERVAL_NANOS: u128 = 50_000;
/// The most states between two checks, which bounds the overrun if states suddenly become slow.
const MAX_STRIDE: usize = 64;
/// The same for the workers of IDA* and of a census, where a state may take only nanoseconds and a
/// check writes to memory that all the threads share.
const MAX_WORKER_STRIDE: usize = 4096;

/// Counts the work of one search, and tells it when a limit of its [`Budget`] has been reached.
///
/// A meter times the states between its checks. It reads the clock for every state while they are
/// slow, and for one in 64 while they are fast.
///
/// ```
/// let budget = fewest::Budget::new().max_states(1000);
/// let mut meter = budget.meter();
/// let stopped = (0..).find_map(|state| meter.tick(1).err().map(|reason| (state, reason)));
/// assert_eq!(stopped, Some((1000, fewest::Reason::States)));
/// ```
pub struct Meter<'a> {
    budget: &'a Budget,
    /// When the search began. It is `None` if there is no time limit, cancellation or observer, and
    /// then the clock is never read.
    started: Option<Instant>,
    /// The times of the last check and of the next progress report, measured from `started`.
    last_check: Duration,
    next_report: Duration,
    /// The number of states between two checks, and how many of them are left.
    stride: usize,
    until_check: usize,
    states: u64,
    lower_bound: u32,
    /// For a worker: what it shares with the others, and the total that it last read there.
    shared: Option<(&'a SharedCount, u64)>,
}

/// What the meters of the workers of one search have in common.
struct SharedCount {
    states: AtomicU64,
    must_stop: AtomicBool,
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The states handled so far.
    pub states: u64,
    /// No solution has fewer moves than this or, in a weighted search, costs less.
    pub lower_bound: u32,
    /// The memory held by all the searches that share the budget.
    pub bytes: usize,
    /// The time since the search began.
    pub elapsed: Duration,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(super) fn new(budget: &'a Budget) -> Self {
        let started = budget.needs_polling().then(Instant::now);
        Self {
            budget,
            started,
            last_check: Duration::ZERO,
            next_report: budget.report_interval,
            stride: if started.is_some() { 1 } else { usize::MAX },
            until_check: if started.is_some() { 0 } else { usize::MAX },
            states: 0,
            lower_bound: 0,
            shared: None,
        }
    }

    /// Counts `states` that are about to be handled.
    ///
    /// # Errors
    /// When the time or the states allowed have run out, or the search has been cancelled.
    #[inline]
    pub fn tick(&mut self, states: usize) -> Result<(), Reason> {
        self.poll(states)?;
        self.count(states as u64)
    }

    /// Records that no solution has fewer than `moves` moves.
    ///
    /// # Errors
    /// When that is more than the budget allows. Also when the search has been cancelled, and then
    /// the bound is not recorded, because the puzzle may have stopped listing its moves.
    #[inline]
    pub fn raise_bound(&mut self, moves: u32) -> Result<(), Reason> {
        if moves > self.lower_bound {
            self.check_cancelled()?;
            self.lower_bound = moves;
        }
        if self.allows(moves) { Ok(()) } else { Err(Reason::MaxMoves) }
    }

    /// The greatest bound recorded by [`raise_bound`](Self::raise_bound).
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Whether a solution may have so many moves.
    #[inline]
    pub(crate) fn allows(&self, moves: u32) -> bool {
        self.budget.max_moves.is_none_or(|limit| moves <= limit)
    }

    /// Whether the limit on states allows so many more.
    pub(crate) fn has_room_for(&self, states: usize) -> bool {
        self.budget.max_states.is_none_or(|limit| self.states + states as u64 <= limit)
    }

    /// The states that have been counted.
    pub fn states(&self) -> u64 {
        self.states
    }

    pub(crate) fn gave_up(&self, reason: Reason) -> GaveUp {
        GaveUp { reason: self.true_reason(reason), lower_bound: self.lower_bound }
    }

    /// A puzzle may stop listing its moves once it is cancelled, which is no fault of the puzzle's.
    pub(crate) fn true_reason(&self, reason: Reason) -> Reason {
        let is_excused = reason == Reason::MovesChanged && self.check_cancelled().is_err();
        if is_excused { Reason::Interrupted } else { reason }
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The outcome of a search that found a solution of some length, ran out of states, or stopped.
    #[inline]
    pub(crate) fn outcome(&self, length: Result<Option<u32>, Reason>) -> Outcome {
        match (length, self.check_cancelled()) {
            (Ok(Some(length)), _) => Outcome::Solved(length),
            (Ok(None), Ok(())) => Outcome::Unsolvable,
            (Err(reason), _) | (_, Err(reason)) => Outcome::GaveUp(self.gave_up(reason)),
        }
    }

    /// The half of [`tick`](Self::tick) that keeps the limit on states. It does not depend on the
    /// clock, so that limit is reached at the same point on every run.
    #[inline]
    pub(crate) fn count(&mut self, states: u64) -> Result<(), Reason> {
        self.states = self.states.saturating_add(states);
        let is_over = self.budget.max_states.is_some_and(|limit| self.states > limit);
        if is_over { Err(Reason::States) } else { Ok(()) }
    }

    /// Gives the next stage of a search the whole limit on states again.
    pub(crate) fn reset_count(&mut self) {
        self.states = 0;
    }

    /// The other half of `tick`, which checks the clock and cancellation if `work` completes a stride.
    #[inline]
    pub(crate) fn poll(&mut self, work: usize) -> Result<(), Reason> {
        self.until_check = self.until_check.saturating_sub(work);
        if self.until_check == 0 { self.check() } else { Ok(()) }
    }

    /// Polls for as many of `len` states as may be handled between two checks, and returns their number.
    #[inline]
    pub(crate) fn poll_up_to(&mut self, len: usize) -> Result<usize, Reason> {
        let allowed = self.stride.min(len);
        self.poll(allowed).map(|()| allowed)
    }

    /// Counts a batch of `len` states, and has `handle` work through their indices in ranges that
    /// are short enough to keep a time limit. A batch of fast states takes few ranges, or one.
    #[inline]
    pub(crate) fn tick_batch(
        &mut self,
        len: usize,
        mut handle: impl FnMut(Range<usize>),
    ) -> Result<(), Reason> {
        self.count(len as u64)?;
        let mut first = 0;
        while first < len {
            let range_len = self.poll_up_to(len - first)?;
            handle(first..first + range_len);
            first += range_len;
        }
        Ok(())
    }

    /// Forgets how fast states have been, before work of another kind that may be much slower.
    #[inline]
    pub(crate) fn reset_stride(&mut self) {
        if self.started.is_some() {
            self.stride = 1;
            self.until_check = 0;
        }
    }

    /// A search must pass this before it relies on having seen every successor, because a puzzle
    /// may stop listing moves once it is cancelled.
    #[inline]
    pub(crate) fn check_cancelled(&self) -> Result<(), Reason> {
        let is_cancelled = self.started.is_some() && self.budget.is_cancelled();
        if is_cancelled { Err(Reason::Interrupted) } else { Ok(()) }
    }

    /// Checks cancellation and the clock, reports progress if that is due, and sets the next stride.
    pub(crate) fn check(&mut self) -> Result<(), Reason> {
        if self.add_to_shared_count() {
            return Err(Reason::Interrupted);
        }
        self.check_cancelled()?;
        let max_stride = if self.shared.is_some() { MAX_WORKER_STRIDE } else { MAX_STRIDE };
        if let Some(started) = self.started {
            let elapsed = started.elapsed();
            if self.budget.time.is_some_and(|limit| elapsed >= limit)
                || self.budget.deadline.is_some_and(|deadline| started + elapsed >= deadline)
            {
                return Err(Reason::Time);
            }
            let interval = elapsed.saturating_sub(self.last_check).as_nanos();
            let is_fast = interval < CHECK_INTERVAL_NANOS;
            let slowdown = if is_fast { 0 } else { (interval / CHECK_INTERVAL_NANOS).ilog2() };
            self.stride =
                if is_fast { 2 * self.stride } else { self.stride.unbounded_shr(slowdown) };
            self.last_check = elapsed;
            self.report_progress(elapsed);
        }
        self.stride = self.stride.clamp(1, max_stride);
        self.until_check = self.stride;
        Ok(())
    }

    fn report_progress(&mut self, elapsed: Duration) {
        if let Some(observer) = &self.budget.observer
            && elapsed >= self.next_report
        {
            self.next_report = elapsed.saturating_add(self.budget.report_interval);
            let Self { states, lower_bound, .. } = *self;
            let bytes = self.budget.pool.as_ref().map_or(0, |pool| pool.used());
            observer(&Progress { states, lower_bound, bytes, elapsed });
        }
    }

    /// Adds a worker's latest states to the total, and returns whether another has told it to stop.
    fn add_to_shared_count(&mut self) -> bool {
        let Some((shared, last_total)) = &mut self.shared else { return false };
        let added = self.states - *last_total;
        self.states = shared.states.fetch_add(added, Relaxed) + added;
        *last_total = self.states;
        shared.must_stop.load(Relaxed)
    }

    /// Runs `work` for each of `tasks`, on this thread and on those that the budget has idle. Each
    /// thread has a meter that shares this one's limits, and a scratch buffer that it keeps from task
    /// to task. On one thread the tasks are done in order.
    ///
    /// # Errors
    /// The first error that `work` returns. The meters of the other threads then stop them.
    pub fn share_out<Task, Scratch: Default, E: Send>(
        &mut self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task, &mut Scratch, &mut Meter) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let _permit = self.budget.threads.permit_for_caller();
        let permits = self.budget.threads.idle_permits();
        self.run_any_tasks(1 + permits.len(), tasks, work)
    }

    /// Runs `work` for each of `tasks`, on so many `threads` and as [`run_workers`](Self::run_workers)
    /// does. Each thread has a scratch buffer that it keeps from task to task.
    pub(crate) fn run_tasks<Task, Scratch: Default>(
        &mut self,
        threads: usize,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task, &mut Scratch, &mut Meter) -> Result<(), Reason> + Sync,
    ) -> Result<(), Reason> {
        self.run_any_tasks(threads, tasks, work)
    }

    /// The same, for tasks that have any type of error.
    fn run_any_tasks<Task, Scratch: Default, E: Send>(
        &mut self,
        threads: usize,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task, &mut Scratch, &mut Meter) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let tasks = Mutex::new(tasks);
        self.run_workers(&mut vec![(); threads], |(), meter| {
            let mut scratch = Scratch::default();
            std::iter::from_fn(|| lock(&tasks).next())
                .try_for_each(|task| work(task, &mut scratch, meter))
        })
    }

    /// Runs `work` for each of `workers` in parallel, the first of them on this thread. Each gets a
    /// meter with this one's clock and count of states. The first error is returned, and makes the
    /// meters of the other workers stop them.
    pub(crate) fn run_workers<Worker: Send, E: Send>(
        &mut self,
        workers: &mut [Worker],
        work: impl Fn(&mut Worker, &mut Meter) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let shared = SharedCount { states: self.states.into(), must_stop: false.into() };
        let first_error = Mutex::new(None);
        let stop = || shared.must_stop.store(true, Relaxed);
        let run = |worker: &mut Worker, next_report| {
            let shared = Some((&shared, self.states));
            let mut meter = Meter { next_report, until_check: 0, shared, ..*self };
            meter.reset_stride();
            if let Err(error) = work(worker, &mut meter) {
                lock(&first_error).get_or_insert(error);
                stop();
            }
            meter.add_to_shared_count();
            meter.next_report
        };
        let (own, others) = workers.split_first_mut().expect("there is at least one worker");
        // Only the calling thread reports progress.
        let helpers = others.iter_mut().map(|worker| || run(worker, Duration::MAX));
        (self.next_report, _) = fork_join(|_| run(own, self.next_report), helpers, stop);
        self.states = shared.states.into_inner();
        lock(&first_error).take().map_or(Ok(()), Err)
    }
}
