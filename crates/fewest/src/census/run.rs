//! The main loop of every census: it adds layer after layer, and saves checkpoints between them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::codec::Codec;
use super::error::{Error, Stop};
use super::expansion::{Expansion, Phase, Representation, Worker};
use super::folder::{Checkpoint, Folder, FolderOptions};
use super::layer::{LayerStorage, StoredLayer};
use super::memory_plan::MemoryPlan;
use super::partition::Partition;
use super::peers::Communicator;
use super::wire::{Reader, Writer};
use super::{Census, Counts, OnLayer};
use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::outcome::Reason;

/// A frontier with fewer states than this is not worth starting threads for.
const MIN_PARALLEL_STATES: u64 = 4096;
/// The most states of the last layer that are listed in the result.
const MAX_FARTHEST: usize = 1000;
/// The slots of older layers may take this much, and a quarter of the limit, without being reserved.
const UNRESERVED_SLOT_BYTES: usize = 2 << 20;
/// The pause after a checkpoint is this many times what saving it took, so that saving takes at
/// most about 10% of the run. The pause is kept between the two limits that follow.
const PAUSE_PER_SAVE: u32 = 10;
const MIN_PAUSE: Duration = Duration::from_millis(250);
const MAX_PAUSE: Duration = Duration::from_mins(1);

/// A census in progress.
pub(super) struct Run<'a, 'c> {
    representation: &'a dyn Representation,
    budget: Budget,
    processes: Communicator<'c>,
    on_layer: Option<OnLayer<'c>>,
    storage: Arc<LayerStorage>,
    plan: MemoryPlan,
    workers: Vec<Worker<'a>>,
    /// The number of states at each depth so far.
    pub depths: Vec<u64>,
    /// The last layers, as many as are kept.
    pub layers: Vec<StoredLayer>,
    /// This covers the slots of the layers that are kept beyond those in the plan.
    older_slots: Reservation,
    /// The limit that was reached while waiting for the other processes to begin.
    early_limit: Option<Reason>,
    is_complete: bool,
    resumed: usize,
    started: Instant,
    next_checkpoint: Instant,
}

impl<'a, 'c> Run<'a, 'c> {
    /// Agrees with the other processes on what is to be counted, and opens the folder.
    pub fn new(census: Census<'c>, representation: &'a dyn Representation) -> Result<Self, Error> {
        let Census { budget, folder, peers, on_layer } = census;
        let budget = budget.start_clock();
        let mut processes = Communicator::new(peers, &budget);
        let name = folder.as_ref().map_or("", |options| &options.name);
        let name = format!("{name}\n{}", representation.description());
        let early_limit =
            match processes.agree_on(&name).map_err(|error| cause(error, &mut budget.meter())) {
                Ok(()) => None,
                Err(Stop::Limit(reason)) => Some(reason),
                Err(Stop::Failed(error)) => return Err(error),
            };
        let folder = folder.filter(|_| early_limit.is_none()).map(|options| {
            Folder::new(FolderOptions { name, ..options }, processes.index, processes.count)
        });
        let folder = folder.transpose().inspect_err(|error| processes.leave(&error.to_string()))?;
        let plan = MemoryPlan::new(representation, &budget, processes.count, folder.is_some());
        let new_worker = |_| Worker {
            expander: representation.expander(plan.expander_bytes),
            codec: Codec::default(),
        };
        Ok(Self {
            workers: (0..plan.threads).map(new_worker).collect(),
            storage: LayerStorage::new(folder, budget.reservation()),
            older_slots: budget.reservation(),
            plan,
            representation,
            budget,
            processes,
            on_layer,
            depths: Vec::new(),
            layers: Vec::new(),
            early_limit,
            is_complete: false,
            resumed: 0,
            started: Instant::now(),
            next_checkpoint: Instant::now(),
        })
    }

    /// Runs the census to its end. The farthest states are given as the bytes of their ranks or keys.
    pub fn count(mut self) -> Result<Counts<Vec<u8>>, Error> {
        let budget = self.budget.clone();
        let meter = &mut budget.meter();
        let mut gave_up = self.add_layers(meter)?;
        // A checkpoint may be deeper than was asked for.
        if let Some(deepest) = budget.move_limit()
            && self.depths.len() > deepest as usize
        {
            self.depths.truncate(deepest as usize + 1);
            gave_up = Some(Reason::MaxMoves);
        }
        let mut farthest = Vec::new();
        if gave_up.is_none() {
            let found = self.farthest(meter);
            match self.announce_stop(found, meter)? {
                Ok(found) => farthest = found,
                Err(reason) => gave_up = Some(reason),
            }
        }
        if gave_up.is_none() {
            self.layers.clear();
            if let Some(folder) = self.folder().filter(|folder| folder.options.is_temporary) {
                folder.remove_all();
            }
        }
        let Self { depths, resumed, processes, .. } = self;
        Ok(Counts { depths, farthest, gave_up, resumed, bytes_sent: processes.bytes_sent })
    }

    /// Adds layers until there are no more, or returns the limit that was reached.
    pub fn add_layers(&mut self, meter: &mut Meter) -> Result<Option<Reason>, Error> {
        let status = self.try_add_layers(meter);
        Ok(self.announce_stop(status, meter)?.err())
    }

    /// Tells the other processes if this one has stopped, and separates a limit from a failure.
    fn announce_stop<T>(
        &mut self,
        status: Result<T, Stop>,
        meter: &mut Meter,
    ) -> Result<Result<T, Reason>, Error> {
        let status = status.map_err(|stop| match stop {
            Stop::Failed(error) => cause(error, meter),
            Stop::Limit(_) => stop,
        });
        match status {
            Ok(done) => Ok(Ok(done)),
            Err(Stop::Limit(reason)) => {
                self.processes.leave(&reason.to_string());
                Ok(Err(reason))
            }
            Err(Stop::Failed(error)) => {
                self.processes.leave(&error.to_string());
                Err(error)
            }
        }
    }

    fn try_add_layers(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(reason) = self.early_limit {
            return Err(reason.into());
        }
        if self.workers.is_empty() {
            return Err(Reason::Memory.into());
        }
        self.resume()?;
        while !self.is_complete && !self.representation.is_done() {
            if let Some(on_layer) = &mut self.on_layer {
                on_layer(&self.depths);
            }
            if let Err(reason) = self.check_limits(meter) {
                self.checkpoint_if(reason == Reason::MaxMoves, meter)?;
                return Err(reason.into());
            }
            self.checkpoint_if(Instant::now() >= self.next_checkpoint, meter)?;
            self.add_layer(meter)?;
        }
        self.checkpoint_if(self.folder().is_some_and(|folder| !folder.options.is_temporary), meter)
    }

    /// Checks that the budget allows another layer.
    fn check_limits(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        meter.raise_bound(self.depths.len() as u32)?;
        // The meter has not seen the states of other processes, or those from a checkpoint.
        meter.count(self.depths.iter().sum::<u64>() - meter.states())?;
        let slots = self.layers.len().saturating_sub(2) * self.representation.segments();
        let slot_bytes = slots * StoredLayer::SLOT_BYTES;
        // With a folder, the blocks may already have taken all the memory that there is to reserve.
        let may_go_unreserved = self.storage.folder.is_some()
            && self
                .budget
                .memory_limit()
                .is_none_or(|limit| slot_bytes <= limit / 4 + UNRESERVED_SLOT_BYTES);
        if let Err(reason) = self.older_slots.grow_to(slot_bytes)
            && !may_go_unreserved
        {
            return Err(reason);
        }
        meter.check()
    }

    fn add_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let representation = self.representation;
        let segments = representation.segments();
        let inbox = StoredLayer::new(&self.storage, None, segments);
        let next = StoredLayer::new(&self.storage, Some(self.depths.len()), segments);
        let expansion = Expansion {
            depth: self.depths.len(),
            layers: &self.layers,
            inbox: &inbox,
            next: &next,
            partition: Partition::new(segments, self.processes.count, self.processes.index),
            alarm: Arc::clone(&self.processes.alarm),
        };
        let is_large = self.depths.last().is_some_and(|&frontier| frontier >= MIN_PARALLEL_STATES);
        let _permit = self.budget.threads.permit_for_caller();
        let permits = if is_large { self.budget.threads.idle_permits() } else { Vec::new() };
        let workers = &mut self.workers[..self.plan.threads.min(permits.len() + 1)];
        let states_before = meter.states();
        if representation.scatters() {
            expansion.run(Phase::Scatter, workers, meter)?;
        }
        self.processes.deliver(
            representation,
            &expansion,
            &mut workers[0].codec,
            self.plan.message_bytes,
            meter,
        )?;
        expansion.run(Phase::Gather, workers, meter)?;
        meter.check_cancelled()?;

        let found = self.processes.sum(meter.states() - states_before)?;
        let empty_before = self.depths.iter().rev().take_while(|&&states| states == 0).count();
        let may_be_more = !self.depths.is_empty() && empty_before + 1 < representation.max_cost();
        self.is_complete = found == 0 && !may_be_more;
        if self.is_complete {
            self.depths.truncate(self.depths.len() - empty_before);
            self.layers.truncate(self.layers.len() - empty_before);
        } else {
            self.depths.push(found);
            self.layers.push(next);
        }
        if self.is_complete || !representation.keeps_every_layer() {
            let kept = if self.is_complete { 1 } else { 2 };
            self.layers.drain(..self.layers.len().saturating_sub(kept));
        }
        Ok(())
    }

    /// The work folder, if there is one and it has been opened.
    fn folder(&self) -> Option<&Folder> {
        self.storage.folder.as_ref().filter(|folder| folder.is_open())
    }

    /// Resumes from the latest checkpoint that every process has.
    fn resume(&mut self) -> Result<(), Stop> {
        let own = self.folder().map(Folder::checkpoints).unwrap_or_default();
        let all = self.processes.all_gather_numbers(&own)?;
        let latest =
            own.iter().filter(|layers| all.iter().all(|theirs| theirs.contains(layers))).max();
        let Some(folder) = &self.storage.folder else { return self.remove_old_checkpoints() };
        if let Some(&layers) = latest {
            let Checkpoint { depths, is_complete, indexes } = folder.load(layers as usize)?;
            for (depth, &index) in (depths.len() - indexes.len()..).zip(&indexes) {
                let layer =
                    StoredLayer::new(&self.storage, Some(depth), self.representation.segments());
                self.layers.push(layer.open(index, &mut self.workers[0].codec)?);
            }
            self.resumed = depths.len();
            self.depths = depths;
            self.is_complete = is_complete;
        } else if let Some(process) = all.iter().position(Vec::is_empty)
            && !folder.options.is_temporary
            && all.iter().flatten().any(|&layers| layers > 1)
        {
            // Starting again would throw away the work of the other processes.
            let message =
                format!("{} has no checkpoint, but another has", self.processes.name(process));
            return Err(Error::Mismatch(message).into());
        } else if !folder.options.is_temporary && folder.has_progress_of_another_process() {
            let path = folder.options.path.display();
            let message = format!("{path} has another process's checkpoint, and none for this one");
            return Err(Error::Mismatch(message).into());
        }
        self.remove_old_checkpoints()
    }

    /// Saves the layers so far, if that is due in any process whose folder is in use. A temporary
    /// folder comes into use when layers spill to it, or when the census has run for `MAX_PAUSE`.
    fn checkpoint_if(&mut self, is_due: bool, meter: &mut Meter) -> Result<(), Stop> {
        let is_in_use = self.folder().is_some()
            || (self.storage.folder.is_some() && self.started.elapsed() > MAX_PAUSE);
        let is_due = is_due && is_in_use && !self.depths.is_empty();
        if self.processes.sum(is_due.into())? == 0 {
            return Ok(());
        }
        let started = Instant::now();
        if let Some(folder) = &self.storage.folder {
            let save = |layer: &mut StoredLayer| layer.save(&mut self.workers[0].codec, meter);
            let indexes = self.layers.iter_mut().map(save).collect::<Result<_, _>>()?;
            let depths = self.depths.clone();
            folder.save(&Checkpoint { depths, is_complete: self.is_complete, indexes })?;
        }
        self.remove_old_checkpoints()?;
        let pause = (started.elapsed() * PAUSE_PER_SAVE).clamp(MIN_PAUSE, MAX_PAUSE);
        self.next_checkpoint = Instant::now() + pause;
        Ok(())
    }

    fn remove_old_checkpoints(&mut self) -> Result<(), Stop> {
        // This is a barrier: it returns once every process has the latest checkpoint.
        self.processes.sum(0)?;
        if let Some(folder) = self.folder() {
            folder.remove_stale(self.depths.len(), self.layers.len());
        }
        Ok(())
    }

    /// The states of the last layer whose bytes are least, across all the processes. They are the
    /// same however the work was divided.
    fn farthest(&mut self, meter: &mut Meter) -> Result<Vec<Vec<u8>>, Stop> {
        let mut least = BTreeSet::new();
        if let Some(layer) = self.layers.last() {
            for segment in 0..self.representation.segments() {
                layer.read(segment, &mut self.workers[0].codec, |block| {
                    meter.poll(block.len())?;
                    self.representation
                        .states_in(segment, block, &mut |state| keep_least(&mut least, state));
                    Ok(())
                })?;
            }
        }
        let mut own = Writer::default();
        for state in &least {
            own.bytes(state);
        }
        for theirs in self.processes.all_gather(&own.0)? {
            let mut reader = Reader(&theirs);
            while let Some(state) = reader.bytes() {
                keep_least(&mut least, state);
            }
        }
        Ok(least.into_iter().collect())
    }
}

/// Why a census stops after `error`. A time limit or cancellation cuts short the wait for the other
/// processes, which must not be reported as the loss of one.
fn cause(error: Error, meter: &mut Meter) -> Stop {
    if matches!(error, Error::Lost(_))
        && let Err(reason) = meter.check()
    {
        return reason.into();
    }
    error.into()
}

/// Adds `state` to a set that keeps only its [`MAX_FARTHEST`] least members.
fn keep_least(least: &mut BTreeSet<Vec<u8>>, state: &[u8]) {
    if least.len() < MAX_FARTHEST || least.last().is_some_and(|last| state < &last[..]) {
        least.insert(state.into());
        if least.len() > MAX_FARTHEST {
            least.pop_last();
        }
    }
}
