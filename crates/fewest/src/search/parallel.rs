//! Breadth-first and bidirectional search on several threads.
//!
//! The states are divided among *shards* by their hash or rank, and each shard has layers of its own.
//! A layer is expanded in *rounds*. In the first half of a round, the threads take *jobs*, which are
//! runs of frontier states, and sort their successors by shard. In the second half they take shards,
//! and look up the successors that were sent there. No table is ever written by two threads at once.
//!
//! Each shard takes its successors in the order of the jobs, so its layers do not depend on timing.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Search;
use super::bfs_layers::BfsLayers;
use super::report::{Report, Stats};
use super::tables::Found;
use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::budget::threads::lock;
use crate::outcome::Reason;
use crate::puzzle::direction::{Backward, Direction, Forward, leads_to};
use crate::puzzle::{Puzzle, Reversible};
use crate::store::{MAX_SHARDS, Set, Storage};

/// With several shards for each thread, one that is slow to grow keeps the others waiting little.
const SHARDS_PER_THREAD: usize = 2;
const JOBS_PER_THREAD: usize = 64;
/// A job is sized to make about this many successors.
const SUCCESSORS_PER_JOB: usize = 8192;
/// Successors are sorted by shard in a loop of their own, which no mispredicted move interrupts.
const PARENTS_PER_SORT: usize = 64;
/// A layer that should take less time than this is not worth starting threads for.
const MIN_PARALLEL_TIME: Duration = Duration::from_micros(500);

/// A store whose tables can be shared between threads. [`ByState`](crate::ByState) is one if the
/// states are `Send + Sync`, and the other two are if the keys are.
pub trait SharedStorage<P: Puzzle>: Storage<P, Entry: Send + Sync, Set: Send + Sync> {}

impl<P: Puzzle, S: Storage<P, Entry: Send + Sync, Set: Send + Sync>> SharedStorage<P> for S {}

impl<P: Puzzle + Sync, S: SharedStorage<P>> Search<P, S> {
    /// Like [`bfs`](Self::bfs), on all the threads that the budget allows and that are idle.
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
        let find = |_, entries: &[S::Entry]| {
            entries.iter().position(|entry| S::with_state(puzzle, entry, &is_goal))
        };
        self.run_in_shards(puzzle, |layers, _, meter| {
            let mut goal = layers.add_roots(puzzle, starts, find, meter)?;
            while goal.is_none() && layers.frontier_len() > 0 {
                meter.raise_bound(layers.depth() + 1)?;
                goal = layers.expand_layer::<Forward>(puzzle, find, meter)?;
            }
            let Some(goal) = goal else { return Ok(None) };
            let mut path = layers.trace::<Forward>(puzzle, goal)?;
            path.reverse();
            Ok(Some((path, None)))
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
        self.run_in_shards(puzzle, |forward, backward, meter| {
            meet(puzzle, forward, backward, starts, goals, meter)
        })
    }

    /// Runs `algorithm` on empty layers for the two directions, and keeps only its path and statistics.
    fn run_in_shards<'a>(
        &'a mut self,
        puzzle: &'a P,
        algorithm: impl FnOnce(
            &mut ShardedLayers<P, S>,
            &mut ShardedLayers<P, S>,
            &mut Meter,
        ) -> Traced<P>,
    ) -> Report<'a, P, S> {
        let mut forward = ShardedLayers::new(&self.budget);
        let mut backward = ShardedLayers::new(&self.budget);
        self.run(puzzle, move |tables, meter| {
            let traced = algorithm(&mut forward, &mut backward, meter);
            let shards = forward.shards.iter().chain(&backward.shards);
            tables.parallel = Some(Stats {
                forward: forward.layer_sizes(),
                backward: backward.layer_sizes(),
                meeting: if let Ok(Some((_, meeting))) = traced { meeting } else { None },
                bytes: shards.map(|shard| shard.bytes(puzzle)).sum(),
            });
            Ok(traced?.map(|(path, _)| Found::Path(path)))
        })
    }
}

/// How a parallel search ended. With a solution come the depths at which its two directions met.
type Traced<P> = Result<Option<(Vec<<P as Puzzle>::State>, Option<(u32, u32)>)>, Reason>;

/// A state has the same shard in both directions, so a meeting is looked for in that shard alone.
fn meet<P: Reversible + Sync, S: SharedStorage<P>>(
    puzzle: &P,
    forward: &mut ShardedLayers<P, S>,
    backward: &mut ShardedLayers<P, S>,
    starts: impl IntoIterator<Item = P::State>,
    goals: impl IntoIterator<Item = P::State>,
    meter: &mut Meter,
) -> Traced<P> {
    forward.add_roots(puzzle, starts, |_, _| None, meter)?;
    let found = backward.add_roots(puzzle, goals, forward.finder(puzzle), meter)?;
    let mut meeting = found.and_then(|at| Some((forward.place_of(puzzle, backward, at)?, at)));
    while meeting.is_none() && forward.frontier_len() > 0 && backward.frontier_len() > 0 {
        meter.raise_bound(forward.depth() + backward.depth() + 1)?;
        meeting = if forward.frontier_len() <= backward.frontier_len() {
            let found = forward.expand_layer::<Forward>(puzzle, backward.finder(puzzle), meter)?;
            found.and_then(|at| Some((at, backward.place_of(puzzle, forward, at)?)))
        } else {
            let found = backward.expand_layer::<Backward>(puzzle, forward.finder(puzzle), meter)?;
            found.and_then(|at| Some((forward.place_of(puzzle, backward, at)?, at)))
        };
    }
    let Some((ahead, behind)) = meeting else { return Ok(None) };
    let mut path = forward.trace::<Forward>(puzzle, ahead)?;
    let rest = backward.trace::<Backward>(puzzle, behind)?;
    let depths = (path.len() as u32 - 1, rest.len() as u32 - 1);
    path.reverse();
    path.extend(rest.into_iter().skip(1));
    Ok(Some((path, Some(depths))))
}

/// Where a state is: its shard, and its position there.
#[derive(Clone, Copy)]
struct Place {
    shard: usize,
    position: usize,
}

/// A run of one shard's states that one thread expands.
struct Job {
    shard: usize,
    parents: Range<usize>,
}

/// The layers of one direction of a parallel search.
struct ShardedLayers<P: Puzzle, S: Storage<P>> {
    /// Each batch of children in a shard is labelled with the index of the job that made it.
    shards: Vec<BfsLayers<P, S>>,
    jobs: Vec<Job>,
    /// For each job of a round and each shard, the successors that the job has for the shard.
    outboxes: Vec<Vec<Vec<S::Entry>>>,
    /// What each state of the last layer gave and took, on average.
    branching: usize,
    time_per_state: Duration,
    budget: Budget,
    /// This covers the jobs and the outboxes.
    reservation: Reservation,
}

impl<P: Puzzle, S: Storage<P>> ShardedLayers<P, S> {
    fn new(budget: &Budget) -> Self {
        Self {
            shards: Vec::new(),
            jobs: Vec::new(),
            outboxes: Vec::new(),
            branching: 1,
            time_per_state: MIN_PARALLEL_TIME,
            budget: budget.clone(),
            reservation: budget.reservation(),
        }
    }

    fn depth(&self) -> u32 {
        self.shards[0].depth()
    }

    fn layer_sizes(&self) -> Vec<usize> {
        let mut sizes = Vec::new();
        for shard in &self.shards {
            for (depth, size) in shard.layer_sizes().enumerate() {
                sizes.resize(sizes.len().max(depth + 1), 0);
                sizes[depth] += size;
            }
        }
        sizes.retain(|&size| size > 0);
        sizes
    }

    fn frontier_len(&self) -> usize {
        self.shards.iter().map(|shard| shard.frontier().len()).sum()
    }

    /// The place here of the state that is at `place` in `other`.
    fn place_of(&mut self, puzzle: &P, other: &Self, place: Place) -> Option<Place> {
        let entry = &other.shards[place.shard].entries()[place.position];
        Some(Place { position: self.shards[place.shard].position(puzzle, entry)?, ..place })
    }

    /// The states from the one at `place` back to a root.
    fn trace<D: Direction<P>>(
        &self,
        puzzle: &P,
        mut place: Place,
    ) -> Result<Vec<P::State>, Reason> {
        let mut path = Vec::new();
        loop {
            let shard = &self.shards[place.shard];
            path.push(S::decode(puzzle, &shard.entries()[place.position]));
            if shard.depth_of(place.position) == 0 {
                return Ok(path);
            }
            let Job { shard, parents } = &self.jobs[shard.label_of(place.position)];
            let is_parent =
                |state: &P::State| leads_to::<P, D>(puzzle, state, &path[path.len() - 1]);
            let entries = self.shards[*shard].entries();
            let parent = parents.clone().find(|&at| S::with_state(puzzle, &entries[at], is_parent));
            place = Place { shard: *shard, position: parent.ok_or(Reason::MovesChanged)? };
        }
    }
}

impl<P: Puzzle + Sync, S: SharedStorage<P>> ShardedLayers<P, S> {
    /// A function that finds the first of some entries of a shard that is in these layers too.
    fn finder(&self, puzzle: &P) -> impl Fn(usize, &[S::Entry]) -> Option<usize> + Sync {
        |shard, entries| self.shards[shard].first_member(puzzle, entries)
    }

    /// Makes the shards, with `roots` as their first layer, and returns a root that `find` picks.
    fn add_roots(
        &mut self,
        puzzle: &P,
        roots: impl IntoIterator<Item = P::State>,
        find: impl Fn(usize, &[S::Entry]) -> Option<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Place>, Reason> {
        let threads = (self.budget.threads.extra + 1).min(MAX_SHARDS);
        let count = (threads * SHARDS_PER_THREAD).next_power_of_two().min(MAX_SHARDS);
        self.shards = (0..count).map(|_| BfsLayers::for_shard(&self.budget, count)).collect();
        self.shards.iter_mut().try_for_each(BfsLayers::start_layer)?;
        let mut batch = Vec::new();
        for root in roots {
            meter.tick(1)?;
            let entry = S::encode(puzzle, puzzle.representative(root));
            let shard = S::Set::shard_of(puzzle, &entry, count);
            batch.push(entry);
            self.shards[shard].insert_children(puzzle, 0, &mut batch)?;
        }
        meter.reset_stride();
        Ok(self.shards.iter().enumerate().find_map(|(shard, layers)| {
            Some(Place { shard, position: find(shard, layers.entries())? })
        }))
    }

    /// Expands the frontier, and shows each batch of new entries to `find`, with its shard. If `find`
    /// picks any, the layer ends early and the place of one of them is returned.
    fn expand_layer<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        find: impl Fn(usize, &[S::Entry]) -> Option<usize> + Sync,
        meter: &mut Meter,
    ) -> Result<Option<Place>, Reason> {
        let frontier_len = self.frontier_len();
        let is_large = self.time_per_state.saturating_mul(frontier_len as u32) >= MIN_PARALLEL_TIME;
        let permits = if is_large { self.budget.threads.idle_permits() } else { Vec::new() };
        let threads = (1 + permits.len()).min(MAX_SHARDS);
        let jobs_per_round = JOBS_PER_THREAD * self.shards.len() / SHARDS_PER_THREAD;
        let job_len =
            (frontier_len / jobs_per_round).min(SUCCESSORS_PER_JOB / self.branching).max(1);
        let first_job = self.jobs.len();
        for (shard, layers) in self.shards.iter_mut().enumerate() {
            let Range { start, end } = layers.frontier();
            let job = |first: usize| Job { shard, parents: first..end.min(first + job_len) };
            self.jobs.extend((start..end).step_by(job_len).map(job));
            layers.start_layer()?;
        }
        let started = Instant::now();
        let mut successors = 0;
        for first in (first_job..self.jobs.len()).step_by(jobs_per_round) {
            let round = first..self.jobs.len().min(first + jobs_per_round);
            successors += self.scatter::<D>(puzzle, round.clone(), threads, meter)?;
            if let Some(found) = self.gather(puzzle, round, &find, threads, meter)? {
                return Ok(Some(found));
            }
        }
        self.branching = successors / frontier_len + 1;
        self.time_per_state = started.elapsed().mul_f64(threads as f64 / frontier_len as f64);
        Ok(None)
    }

    /// Fills the outboxes of the jobs of `round`, and returns the number of successors.
    fn scatter<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        round: Range<usize>,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<usize, Reason> {
        let Self { shards, jobs, outboxes, reservation, .. } = self;
        let count = shards.len();
        while outboxes.len() < round.len() {
            outboxes.push((0..count).map(|_| Vec::new()).collect());
        }
        let tasks = jobs[round.clone()].iter().zip(outboxes.iter_mut());
        meter.run_tasks(threads, tasks, |(job, outboxes), meter| {
            let parents = &shards[job.shard].entries()[job.parents.clone()];
            let mut successors = Vec::new();
            meter.tick_batch(parents.len(), |range| {
                for parents in parents[range].chunks(PARENTS_PER_SORT) {
                    for parent in parents {
                        S::with_state(puzzle, parent, |state| {
                            D::neighbours(puzzle, state, |next| {
                                successors.push(S::encode(puzzle, next))
                            });
                        });
                    }
                    for entry in successors.drain(..) {
                        outboxes[S::Set::shard_of(puzzle, &entry, count)].push(entry);
                    }
                }
            })
        })?;
        let successors = outboxes[..round.len()].iter().flatten().map(Vec::len).sum();
        let sample = outboxes[..round.len()].iter().flatten().find_map(|outbox| outbox.first());
        let entry_bytes =
            size_of::<S::Entry>() + sample.map_or(0, |entry| S::heap_bytes(puzzle, entry));
        reservation.grow_to(successors * entry_bytes + size_of_val(jobs.as_slice()))?;
        Ok(successors)
    }

    /// Empties the outboxes of the jobs of `round` into the shards.
    fn gather(
        &mut self,
        puzzle: &P,
        round: Range<usize>,
        find: &(impl Fn(usize, &[S::Entry]) -> Option<usize> + Sync),
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Option<Place>, Reason> {
        let mut inboxes: Vec<_> = self.shards.iter().map(|_| Vec::new()).collect();
        for (job, outboxes) in round.zip(&mut self.outboxes) {
            for (inbox, outbox) in inboxes.iter_mut().zip(outboxes) {
                if !outbox.is_empty() {
                    inbox.push((job, outbox));
                }
            }
        }
        let found = Mutex::new(Vec::new());
        let tasks = self.shards.iter_mut().zip(inboxes).enumerate();
        meter.run_tasks(threads, tasks, |(shard, (layers, inbox)), meter| {
            for (job, children) in inbox {
                meter.poll(children.len())?;
                let first_child = layers.entries().len();
                layers.insert_children(puzzle, job, children)?;
                if let Some(nth) = find(shard, &layers.entries()[first_child..]) {
                    lock(&found).push(Place { shard, position: first_child + nth });
                    break;
                }
            }
            Ok(())
        })?;
        Ok(lock(&found).iter().copied().min_by_key(|place| place.shard))
    }
}
