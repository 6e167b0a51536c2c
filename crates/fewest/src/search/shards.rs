//! The later, wide layers of a bidirectional or parallel search, whose time goes in waiting for memory.
//!
//! A search begins in [`BfsLayers`], and moves its states here once its frontier is wide. They are
//! divided among *shards* by their hash, so that threads can fill different shards at once; one thread
//! has one shard. A layer is expanded in *jobs*, each of which is a run of one shard's frontier.
//!
//! Two things save look-ups. Both directions share one table, so the look-up that detects a duplicate
//! also detects a meeting. And each state of a frontier remembers its parent, so a move straight back
//! is dropped without a look-up.

use std::ops::Range;

use super::bfs_layers::BfsLayers;
use super::report::Stats;
use super::tables::{Found, Searched, Tables};
use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::outcome::Reason;
use crate::puzzle::direction::{Backward, Direction, Forward, leads_to};
use crate::puzzle::{Puzzle, Reversible};
use crate::store::hash_table::{HashTable, shard_of};
use crate::store::vectors::reserve;
use crate::store::{List, Set, Storage};

/// With more successors than this for each state, comparing each with a parent costs more than the
/// one look-up that it saves.
const MAX_BRANCHING_TO_COMPARE: usize = 8;
/// A job on one thread is sized to make about this many successors.
const SUCCESSORS_PER_JOB: usize = 2048;

/// Where a state is: its shard, and its position there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    shard: usize,
    position: usize,
}

/// The end of a search. In a bidirectional search, the state at `place` belongs to the other direction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    job: usize,
    /// The index in that job of the state that has a move to the one at `place`.
    parent: u16,
    place: Place,
}

/// A run of one shard's states that are expanded together.
struct Job {
    shard: usize,
    parents: Range<usize>,
}

/// The successors that one job has for one shard, each with the index of its parent in the job.
pub(super) type Outbox<Entry> = Vec<(Entry, u16)>;

/// The job that made a run of a shard's states, and the position at which that run begins.
struct Origin {
    job: u32,
    first_child: u32,
}

/// A layer of one shard.
#[derive(Default)]
struct ShardLayer {
    positions: Range<usize>,
    /// For each state, the index of its parent in its job. It is empty for a layer that was moved in.
    parents: Vec<u16>,
}

/// The states that have one value of some bits of their hash. Shards are written by different
/// threads, so no two share a cache line.
#[repr(align(128))]
pub(super) struct Shard<P: Puzzle, S: Storage<P>> {
    index: usize,
    table: HashTable<S::Entry>,
    /// The states before the first origin were moved in.
    origins: Vec<Origin>,
    /// The frontier of each direction, and the layer that is being made.
    frontiers: [ShardLayer; 2],
    next: ShardLayer,
    /// A buffer for the parents of one outbox.
    parents: Vec<u16>,
    heap_bytes: usize,
    reservation: Reservation,
}

/// A search whose states are in shards.
pub(super) struct ShardedSearch<'a, P: Puzzle, S: Storage<P>> {
    pub puzzle: &'a P,
    pub shards: Vec<Shard<P, S>>,
    jobs: Vec<Job>,
    /// The size of each layer, in each direction.
    sizes: [Vec<usize>; 2],
    /// The number of successors of each state of the last layer, on average and rounded up. Before the
    /// first layer it is taken from a sample.
    branching: usize,
}

/// A way to get the jobs of a layer done.
pub(super) trait Scheduler<P: Puzzle, S: Storage<P>> {
    /// The number of shards, which is a power of two.
    fn shard_count(&self) -> usize;

    /// The number of states in a job, given their number in the layer and their branching factor.
    fn job_len(&self, frontier_len: usize, branching: usize) -> usize;

    /// Expands `jobs` and inserts their successors in order, until there is a hit. It also returns the
    /// number of successors.
    fn run<D: Direction<P>>(
        &mut self,
        search: &mut ShardedSearch<P, S>,
        jobs: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(Option<Hit>, usize), Reason>;
}

/// The scheduler that does one job after another, on the calling thread.
pub(super) struct OneThread;

impl<P: Puzzle, S: Storage<P>> Scheduler<P, S> for OneThread {
    fn shard_count(&self) -> usize {
        1
    }

    fn job_len(&self, _: usize, branching: usize) -> usize {
        SUCCESSORS_PER_JOB / branching
    }

    fn run<D: Direction<P>>(
        &mut self,
        search: &mut ShardedSearch<P, S>,
        jobs: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(Option<Hit>, usize), Reason> {
        let mut outbox = Vec::new();
        let mut successors = 0;
        for job in jobs {
            search.expand::<D>(job, &mut outbox, meter)?;
            successors += outbox.len();
            let hit = search.shards[0].insert::<D>(search.puzzle, job, &mut outbox, |_| false)?;
            if hit.is_some() {
                return Ok((hit, successors));
            }
        }
        Ok((None, successors))
    }
}

impl<P: Puzzle, S: Storage<P>> Shard<P, S> {
    /// Drains the `outbox` that `job` has for this shard, and adds its new states to the next layer.
    /// A hit is a new state that `is_goal`, or one in the other direction's frontier. No earlier layer
    /// of that direction can be met, or the two would have met before.
    pub fn insert<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        job: usize,
        outbox: &mut Outbox<S::Entry>,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Result<Option<Hit>, Reason> {
        let first_child = self.table.entries().len();
        self.make_room(puzzle, outbox.len())?;
        reserve(&mut self.origins, 1)?;
        reserve(&mut self.next.parents, outbox.len())?;
        self.origins.push(Origin { job: job as u32, first_child: first_child as u32 });
        self.parents.clear();
        self.parents.extend(outbox.iter().map(|&(_, parent)| parent));
        let first_new = self.next.parents.len();
        let meeting = self.table.insert_watching(
            outbox.drain(..).map(|(entry, _)| entry),
            self.frontiers[1 - D::INDEX].positions.clone(),
            |nth| self.next.parents.push(self.parents[nth]),
        );
        let new = &self.table.entries()[first_child..];
        self.next.positions.end = first_child + new.len();
        self.heap_bytes += new.iter().map(|entry| S::heap_bytes(puzzle, entry)).sum::<usize>();
        let goal = new.iter().position(|entry| S::with_state(puzzle, entry, &is_goal));
        let hit =
            |parent, position| Hit { job, parent, place: Place { shard: self.index, position } };
        let goal = goal.map(|nth| hit(self.next.parents[first_new + nth], first_child + nth));
        Ok(goal.or(meeting.map(|(nth, position)| hit(self.parents[nth], position))))
    }

    fn bytes_with(&self, puzzle: &P, extra: usize) -> usize {
        let layers = self.frontiers.iter().chain([&self.next]);
        let parents = layers.map(|layer| size_of_val(&layer.parents[..])).sum::<usize>();
        let table = self.table.bytes_for(puzzle, self.table.entries().len() + extra);
        table + self.heap_bytes + parents + size_of_val(&self.origins[..])
    }

    fn make_room(&mut self, puzzle: &P, extra: usize) -> Result<(), Reason> {
        self.reservation.grow_to(self.bytes_with(puzzle, extra))?;
        self.table.make_room(extra)
    }

    /// The index of the origin of the state at `position`, unless that state was moved in.
    fn origin_of(&self, position: usize) -> Option<usize> {
        self.origins
            .partition_point(|origin| origin.first_child as usize <= position)
            .checked_sub(1)
    }
}

impl<'a, P: Puzzle, S: Storage<P>> ShardedSearch<'a, P, S> {
    fn new(puzzle: &'a P, shard_count: usize, budget: &Budget) -> Self {
        let new_shard = |index| Shard {
            index,
            table: HashTable::default(),
            origins: Vec::new(),
            frontiers: Default::default(),
            next: ShardLayer::default(),
            parents: Vec::new(),
            heap_bytes: 0,
            reservation: budget.reservation(),
        };
        let shards = (0..shard_count).map(new_shard).collect();
        Self {
            puzzle,
            shards,
            jobs: Vec::new(),
            sizes: Default::default(),
            branching: MAX_BRANCHING_TO_COMPARE,
        }
    }

    /// Adds to `outbox` the successors of the states of `job`, for all the shards.
    #[inline]
    pub fn expand<D: Direction<P>>(
        &self,
        job: usize,
        outbox: &mut Outbox<S::Entry>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let Job { shard, parents } = &self.jobs[job];
        let shard = &self.shards[*shard];
        let frontier = &shard.frontiers[D::INDEX];
        let mut origin =
            shard.origin_of(parents.start).filter(|_| self.branching <= MAX_BRANCHING_TO_COMPARE);
        // These are the states that the last origin's job expanded, and the position where it ends.
        let (mut earlier, mut origin_end) = (&[][..], 0);
        meter.tick_batch(parents.len(), |range| {
            for nth in range {
                let position = parents.start + nth;
                let entry = &shard.table.entries()[position];
                while let Some(next_origin) = &mut origin
                    && position >= origin_end
                {
                    earlier = self.entries_of(shard.origins[*next_origin].job as usize);
                    *next_origin += 1;
                    origin_end = shard
                        .origins
                        .get(*next_origin)
                        .map_or(usize::MAX, |next| next.first_child as usize);
                }
                // With no parent at hand, the state itself will do, since it is a duplicate too.
                let parent = frontier.parents.get(position - frontier.positions.start);
                let known =
                    parent.and_then(|&parent| earlier.get(usize::from(parent))).unwrap_or(entry);
                S::with_state(self.puzzle, entry, |state| {
                    D::neighbours(self.puzzle, state, |next| {
                        let next = S::encode(self.puzzle, next);
                        let is_new = origin.is_none() || next != *known;
                        // Which move leads back is unpredictable, so this does not branch on it.
                        let len = outbox.len() + usize::from(is_new);
                        outbox.push((next, nth as u16));
                        outbox.truncate(len);
                    });
                });
            }
        })
    }

    fn entries_of(&self, job: usize) -> &[S::Entry] {
        let Job { shard, parents } = &self.jobs[job];
        &self.shards[*shard].table.entries()[parents.clone()]
    }

    fn frontier_len<D: Direction<P>>(&self) -> usize {
        self.sizes[D::INDEX].last().copied().unwrap_or(0)
    }

    fn depth<D: Direction<P>>(&self) -> u32 {
        self.sizes[D::INDEX].len() as u32 - 1
    }

    /// Copies in the `layers` of the direction `D`.
    fn move_in<D: Direction<P>>(&mut self, layers: &BfsLayers<P, S>) -> Result<(), Reason> {
        self.sizes[D::INDEX] = layers.layer_sizes().collect();
        let count = self.shards.len();
        let (older, frontier) = layers.entries().split_at(layers.frontier().start);
        if let Some(sample) = frontier.last() {
            let mut successors = 0;
            S::with_state(self.puzzle, sample, |state| {
                D::neighbours(self.puzzle, state, |_| successors += 1);
            });
            self.branching = self.branching.max(successors);
        }
        for entries in [older, frontier] {
            for shard in &mut self.shards {
                let len = shard.table.entries().len();
                shard.frontiers[D::INDEX].positions = len..len;
            }
            for entry in entries {
                let shard = &mut self.shards[shard_of(entry, count)];
                shard.heap_bytes += S::heap_bytes(self.puzzle, entry);
                shard.make_room(self.puzzle, 1)?;
                shard.table.insert(entry.clone());
                shard.frontiers[D::INDEX].positions.end += 1;
            }
        }
        Ok(())
    }

    /// Expands the frontier of the direction `D`, or as much of it as it takes to make a hit.
    fn expand_layer<D: Direction<P>>(
        &mut self,
        scheduler: &mut impl Scheduler<P, S>,
        meter: &mut Meter,
    ) -> Result<Option<Hit>, Reason> {
        let frontier_len = self.frontier_len::<D>();
        let job_len = scheduler.job_len(frontier_len, self.branching).clamp(1, u16::MAX.into());
        let first_job = self.jobs.len();
        for shard in &mut self.shards {
            let Range { start, end } = shard.frontiers[D::INDEX].positions;
            let job =
                |first: usize| Job { shard: shard.index, parents: first..end.min(first + job_len) };
            self.jobs.extend((start..end).step_by(job_len).map(job));
            shard.next.positions = shard.table.entries().len()..shard.table.entries().len();
            shard.next.parents.clear();
        }
        u32::try_from(self.jobs.len()).map_err(|_| Reason::Memory)?;
        let ran = scheduler.run::<D>(self, first_job..self.jobs.len(), meter);
        self.sizes[D::INDEX].push(self.shards.iter().map(|shard| shard.next.positions.len()).sum());
        for shard in &mut self.shards {
            std::mem::swap(&mut shard.frontiers[D::INDEX], &mut shard.next);
        }
        let (hit, successors) = ran?;
        self.branching = successors / frontier_len + 1;
        Ok(hit)
    }

    /// The states from the one at `place` back to a root, which is in the `early` layers.
    fn trace<D: Direction<P>>(
        &self,
        mut place: Place,
        early: &mut BfsLayers<P, S>,
    ) -> Result<Vec<P::State>, Reason> {
        let puzzle = self.puzzle;
        let mut path = Vec::new();
        loop {
            let shard = &self.shards[place.shard];
            let entry = &shard.table.entries()[place.position];
            let Some(origin) = shard.origin_of(place.position) else {
                let position = early.position(puzzle, entry).ok_or(Reason::MovesChanged)?;
                path.append(&mut early.trace::<D>(puzzle, position)?);
                return Ok(path);
            };
            let child = S::decode(puzzle, entry);
            let job = shard.origins[origin].job as usize;
            let is_parent = |entry| {
                S::with_state(puzzle, entry, |state| leads_to::<P, D>(puzzle, state, &child))
            };
            let parent =
                self.entries_of(job).iter().position(is_parent).ok_or(Reason::MovesChanged)?;
            place = self.place_in(job, parent);
            path.push(child);
        }
    }

    fn place_in(&self, job: usize, nth: usize) -> Place {
        Place { shard: self.jobs[job].shard, position: self.jobs[job].parents.start + nth }
    }

    fn stats(&self, meeting: Option<(u32, u32)>) -> Stats {
        let [forward, backward] = self
            .sizes
            .each_ref()
            .map(|sizes| sizes.iter().copied().filter(|&size| size > 0).collect());
        let bytes = self.shards.iter().map(|shard| shard.bytes_with(self.puzzle, 0)).sum();
        Stats { forward, backward, meeting, bytes }
    }

    fn find_goal(
        &mut self,
        early: &mut BfsLayers<P, S>,
        scheduler: &mut impl Scheduler<P, S>,
        meter: &mut Meter,
    ) -> Searched<P, S> {
        self.move_in::<Forward>(early)?;
        while self.frontier_len::<Forward>() > 0 {
            meter.raise_bound(self.depth::<Forward>() + 1)?;
            if let Some(hit) = self.expand_layer::<Forward>(scheduler, meter)? {
                let mut path = self.trace::<Forward>(hit.place, early)?;
                path.reverse();
                return Ok(Some(Found::Path(path)));
            }
        }
        Ok(None)
    }
}

impl<P: Reversible, S: Storage<P>> ShardedSearch<'_, P, S> {
    fn meet(
        &mut self,
        early: &mut Tables<P, S>,
        scheduler: &mut impl Scheduler<P, S>,
        meter: &mut Meter,
    ) -> Searched<P, S> {
        self.move_in::<Forward>(&early.forward)?;
        self.move_in::<Backward>(&early.backward)?;
        let (ahead, behind, last_direction) = loop {
            let lens = (self.frontier_len::<Forward>(), self.frontier_len::<Backward>());
            if lens.0 == 0 || lens.1 == 0 {
                return Ok(None);
            }
            meter.raise_bound(self.depth::<Forward>() + self.depth::<Backward>() + 1)?;
            if lens.0 <= lens.1 {
                if let Some(hit) = self.expand_layer::<Forward>(scheduler, meter)? {
                    break (self.place_in(hit.job, hit.parent.into()), hit.place, 0);
                }
            } else if let Some(hit) = self.expand_layer::<Backward>(scheduler, meter)? {
                break (hit.place, self.place_in(hit.job, hit.parent.into()), 1);
            }
        };
        // The state where they met is stored once, but counts in both directions.
        if let Some(size) = self.sizes[last_direction].last_mut() {
            *size += 1;
        }
        let mut path = self.trace::<Forward>(ahead, &mut early.forward)?;
        path.reverse();
        path.append(&mut self.trace::<Backward>(behind, &mut early.backward)?);
        Ok(Some(Found::Path(path)))
    }
}

impl<P: Puzzle, S: Storage<P>> Tables<P, S> {
    /// Carries on a breadth-first search from the forward layers, which hold no goal.
    pub(super) fn find_goal_in_shards(
        &mut self,
        puzzle: &P,
        mut scheduler: impl Scheduler<P, S>,
        meter: &mut Meter,
    ) -> Searched<P, S> {
        let mut search = ShardedSearch::new(puzzle, scheduler.shard_count(), meter.budget());
        let searched = search.find_goal(&mut self.forward, &mut scheduler, meter);
        self.sharded = Some(search.stats(None));
        searched
    }

    /// Carries on a bidirectional search from the layers of both directions, which have not met.
    pub(super) fn meet_in_shards(
        &mut self,
        puzzle: &P,
        mut scheduler: impl Scheduler<P, S>,
        meter: &mut Meter,
    ) -> Searched<P, S>
    where
        P: Reversible,
    {
        let mut search = ShardedSearch::new(puzzle, scheduler.shard_count(), meter.budget());
        let searched = search.meet(self, &mut scheduler, meter);
        let depths = || (search.depth::<Forward>(), search.depth::<Backward>());
        self.sharded = Some(search.stats(matches!(searched, Ok(Some(_))).then(depths)));
        searched
    }
}
