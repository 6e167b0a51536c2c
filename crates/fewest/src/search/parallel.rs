//! Breadth-first and bidirectional search on several threads.
//!
//! The states are divided into [shards](super::shards), and a layer is expanded in *rounds*. In the
//! first half of a round the threads take jobs, and sort their successors by shard. In the second half
//! they take shards, and look up the successors that were sent there. So no table is ever written by two
//! threads at once. Each shard takes its successors in the order of the jobs, so its layers do not
//! depend on timing.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Search;
use super::report::Report;
use super::shards::{Hit, Outbox, Scheduler, ShardedSearch};
use super::tables::Found;
use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::budget::threads::lock;
use crate::outcome::Reason;
use crate::puzzle::direction::Direction;
use crate::puzzle::{Puzzle, Reversible};
use crate::store::Storage;
use crate::store::hash_table::{MAX_SHARDS, shard_of};

/// A search stays on one thread, in its ordinary tables, while its frontier is no wider than this.
const MAX_SERIAL_WIDTH: usize = 16;
/// With several shards for each thread, one that is slow to grow keeps the others waiting little.
const SHARDS_PER_THREAD: usize = 2;
/// The number of jobs in a round, for each shard.
const JOBS_PER_SHARD: usize = 32;
/// A job is sized to make about this many successors.
const SUCCESSORS_PER_JOB: usize = 8192;
/// Outboxes are reserved only once they are full, so a round fills at most this fraction of a limit.
const OUTBOX_MEMORY_DIVISOR: usize = 8;
/// A round that should take less time than this is not worth starting threads for.
const MIN_PARALLEL_TIME: Duration = Duration::from_micros(500);

/// A store whose tables can be shared between threads. [`ByState`](crate::ByState) is one if the
/// states are `Send + Sync`, and the other two are if the keys are.
pub trait SharedStorage<P: Puzzle>: Storage<P, Entry: Send + Sync> {}

impl<P: Puzzle, S: Storage<P, Entry: Send + Sync>> SharedStorage<P> for S {}

impl<P: Puzzle + Sync, S: SharedStorage<P>> Search<P, S> {
    /// Like [`bfs`](Self::bfs), on all the threads that the budget allows and that are idle. With more
    /// than one, it keeps its states in hash tables, even if the search is [`dense`](Search::dense).
    ///
    /// The length, and the size of each layer that is finished, are the same at any number of threads.
    /// The solution may differ, but is the same on every run with the same budget.
    ///
    /// ```
    /// use fewest::{Budget, Search};
    ///
    /// let switches = fewest::from_fn(|&on: &u32| (0..16).map(move |switch| (switch, on ^ 1 << switch)));
    /// let mut search = Search::new().budget(Budget::new().threads(std::thread::available_parallelism()?));
    /// let report = search.parallel_bfs(&switches, [0], |&on| on == 0xffff);
    /// assert_eq!((report.outcome().length(), report.stats().forward[8]), (Some(16), 12_870));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn parallel_bfs<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl Fn(&P::State) -> bool + Sync,
    ) -> Report<'a, P, S> {
        if self.budget.threads.extra == 0 {
            return self.bfs(puzzle, starts, is_goal);
        }
        self.run(puzzle, |tables, meter| {
            let goal =
                tables.forward.find_goal(puzzle, starts, &is_goal, MAX_SERIAL_WIDTH, meter)?;
            if goal.is_some() || tables.forward.frontier().is_empty() {
                return Ok(goal.map(Found::Forward));
            }
            tables.find_goal_in_shards(puzzle, ManyThreads::new(is_goal, meter.budget()), meter)
        })
    }

    /// Like [`bidirectional`](Self::bidirectional), on several threads as
    /// [`parallel_bfs`](Self::parallel_bfs) is.
    pub fn parallel_bidirectional<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Report<'a, P, S>
    where
        P: Reversible,
    {
        if self.budget.threads.extra == 0 {
            return self.bidirectional(puzzle, starts, goals);
        }
        let scheduler = ManyThreads::new(|_: &P::State| false, &self.budget);
        self.run(puzzle, |tables, meter| {
            tables.bidirectional(puzzle, starts, goals, MAX_SERIAL_WIDTH, scheduler, meter)
        })
    }
}

/// The scheduler that shares the jobs of each round among the threads that are idle.
struct ManyThreads<Entry, IsGoal> {
    is_goal: IsGoal,
    shard_count: usize,
    /// An outbox for each job of a round and each shard.
    outboxes: Vec<Vec<Outbox<Entry>>>,
    /// The time that each job of the last round took, on average.
    time_per_job: Duration,
    /// This covers the outboxes.
    reservation: Reservation,
}

impl<Entry, IsGoal> ManyThreads<Entry, IsGoal> {
    fn new(is_goal: IsGoal, budget: &Budget) -> Self {
        let threads = (budget.threads.extra + 1).min(MAX_SHARDS / SHARDS_PER_THREAD);
        Self {
            is_goal,
            shard_count: (threads * SHARDS_PER_THREAD).next_power_of_two(),
            outboxes: Vec::new(),
            time_per_job: Duration::ZERO,
            reservation: budget.reservation(),
        }
    }
}

impl<P, S, IsGoal> Scheduler<P, S> for ManyThreads<S::Entry, IsGoal>
where
    P: Puzzle + Sync,
    S: SharedStorage<P>,
    IsGoal: Fn(&P::State) -> bool + Sync,
{
    fn shard_count(&self) -> usize {
        self.shard_count
    }

    fn job_len(&self, frontier_len: usize, branching: usize) -> usize {
        (frontier_len / (4 * self.shard_count)).min(SUCCESSORS_PER_JOB / branching)
    }

    fn run<D: Direction<P>>(
        &mut self,
        search: &mut ShardedSearch<P, S>,
        jobs: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(Option<Hit>, usize), Reason> {
        let job_bytes = SUCCESSORS_PER_JOB * size_of::<(S::Entry, u16)>();
        let memory = meter.budget().memory_limit().unwrap_or(usize::MAX);
        let round_len = (memory / OUTBOX_MEMORY_DIVISOR / job_bytes)
            .clamp(1, JOBS_PER_SHARD * self.shard_count);
        let mut successors = 0;
        for first in jobs.clone().step_by(round_len) {
            let round = first..jobs.end.min(first + round_len);
            let is_long = self.time_per_job * round.len() as u32 >= MIN_PARALLEL_TIME;
            let permits = if is_long { meter.budget().threads.idle_permits() } else { Vec::new() };
            let threads = round.len().min(1 + permits.len());
            let started = Instant::now();
            successors += self.scatter::<P, S, D>(search, round.clone(), threads, meter)?;
            let hit = self.gather::<P, S, D>(search, round.clone(), threads, meter)?;
            self.time_per_job = started.elapsed() * threads as u32 / round.len() as u32;
            if hit.is_some() {
                return Ok((hit, successors));
            }
        }
        Ok((None, successors))
    }
}

impl<Entry: std::hash::Hash + Send + Sync, IsGoal: Sync> ManyThreads<Entry, IsGoal> {
    /// Fills the outboxes of the jobs of `round`, and returns the number of successors.
    fn scatter<P: Puzzle + Sync, S: Storage<P, Entry = Entry>, D: Direction<P>>(
        &mut self,
        search: &ShardedSearch<P, S>,
        round: Range<usize>,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<usize, Reason> {
        let count = self.shard_count;
        while self.outboxes.len() < round.len() {
            self.outboxes.push((0..count).map(|_| Vec::new()).collect());
        }
        let tasks = round.zip(&mut self.outboxes);
        meter.run_tasks(threads, tasks, |(job, outboxes), unsorted: &mut Vec<_>, meter| {
            search.expand::<D>(job, unsorted, meter)?;
            for successor in unsorted.drain(..) {
                outboxes[shard_of(&successor.0, count)].push(successor);
            }
            Ok(())
        })?;
        let successors = self.outboxes.iter().flatten().map(Vec::len).sum();
        let sample = self.outboxes.iter().flatten().find_map(|outbox| outbox.first());
        let heap_bytes = sample.map_or(0, |(entry, _)| S::heap_bytes(search.puzzle, entry));
        self.reservation.grow_to(successors * (size_of::<(Entry, u16)>() + heap_bytes))?;
        Ok(successors)
    }

    /// Empties the outboxes of the jobs of `round` into the shards, and returns the first hit.
    fn gather<P: Puzzle + Sync, S: Storage<P, Entry = Entry>, D: Direction<P>>(
        &mut self,
        search: &mut ShardedSearch<P, S>,
        round: Range<usize>,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Option<Hit>, Reason>
    where
        IsGoal: Fn(&P::State) -> bool,
    {
        let mut inboxes: Vec<_> = search.shards.iter().map(|_| Vec::new()).collect();
        for (job, outboxes) in round.zip(&mut self.outboxes) {
            for (inbox, outbox) in inboxes.iter_mut().zip(outboxes) {
                if !outbox.is_empty() {
                    inbox.push((job, outbox));
                }
            }
        }
        let (puzzle, is_goal) = (search.puzzle, &self.is_goal);
        let hits = Mutex::new(Vec::new());
        let tasks = search.shards.iter_mut().zip(inboxes);
        meter.run_tasks(threads, tasks, |(shard, inbox), (): &mut (), meter| {
            for (job, outbox) in inbox {
                meter.poll(outbox.len())?;
                if let Some(hit) = shard.insert::<D>(puzzle, job, outbox, is_goal)? {
                    lock(&hits).push(hit);
                    break;
                }
            }
            Ok(())
        })?;
        Ok(lock(&hits).iter().copied().min())
    }
}
