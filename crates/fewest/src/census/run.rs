//! The one loop of every census: layer after layer, with checkpoints between.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::error::{Error, Stop};
use super::folder::{Checkpoint, Folder};
use super::peers::Party;
use super::shelf::{Codec, Layer, Shelf};
use super::step::{Kit, Method, Phase, Step};
use super::wire::{Reader, Writer};
use super::{Census, MOST_FARTHEST, OnLayer, Tally};
use crate::{Budget, Lease, Meter, Reason};

/// A smaller frontier is not worth starting threads for.
const STATES_TO_SHARE: u64 = 4096;
/// What `zstd` holds for a thread.
const CODEC_BYTES: usize = 768 << 10;
/// A thread with less spends most of its time reading the same pieces again.
const USEFUL_BENCH_BYTES: usize = 2 << 20;
const SLACK_BYTES: usize = 2 << 20;
const CHECKPOINT_EVERY: Duration = Duration::from_millis(250);
/// The most of the time that checkpoints may take, unless a layer alone takes longer than this.
const CHECKPOINT_SHARE: u32 = 10;
const LONGEST_UNSAVED: Duration = Duration::from_mins(1);

pub(super) struct Run<'a, 'c> {
    method: &'a dyn Method,
    budget: Budget,
    party: Party<'c>,
    on_layer: Option<OnLayer<'c>>,
    shelf: Arc<Shelf>,
    kits: Vec<Kit<'a>>,
    _kits_lease: Lease,
    round_bytes: usize,
    pub depths: Vec<u64>,
    /// The last layers.
    pub layers: Vec<Layer>,
    is_complete: bool,
    resumed: usize,
    started: Instant,
    next_checkpoint: Instant,
}

impl<'a, 'c> Run<'a, 'c> {
    pub fn new(census: Census<'c>, method: &'a dyn Method) -> Result<Self, Error> {
        let Census { budget, folder, peers, on_layer } = census;
        let mut party = Party::new(peers);
        let name = folder.as_ref().map_or("", |site| &site.name);
        let name = format!("{name}\n{}", method.description());
        let told = party.tell_all(format!("{}\n{name}", env!("CARGO_PKG_VERSION")).as_bytes())?;
        if let Some(odd) = told.iter().position(|it| *it != told[party.index]) {
            let version = |it: usize| told[it].split(|&byte| byte == b'\n').next();
            let what = if version(odd) == version(party.index) { "puzzle" } else { "version" };
            return Err(Error::Mismatch(format!("{} was given another {what}", party.name(odd))));
        }
        let folder = folder.map(|mut site| {
            site.name = format!("{name}\nprocess {} of {}", party.index, party.count);
            Folder::new(site).inspect_err(|error| party.leave(&error.to_string()))
        });
        let shelf = Shelf::new(folder.transpose()?, budget.lease());

        // Threads may have half of the memory, and there are fewer of them if that is too little.
        let (memory, threads) =
            (budget.memory_limit().unwrap_or(usize::MAX), budget.thread_limit());
        let allowance = memory / 4 / threads.min(memory / 4 / USEFUL_BENCH_BYTES).max(1);
        let bench_bytes = method.bench_bytes(allowance.clamp(256 << 10, 64 << 20));
        let round_bytes = (memory / 16 / party.count).clamp(64 << 10, 2 << 20);
        let kit_bytes = bench_bytes + if shelf.folder.is_some() { CODEC_BYTES } else { 0 };
        let threads = threads.min(memory / 2 / kit_bytes.max(1)).max(1);
        let slot_bytes = method.segments().saturating_mul(4 * Layer::SLOT_BYTES);
        let mut lease = budget.lease();
        let rounds = 4 * round_bytes * (party.count - 1);
        let needed = slot_bytes.saturating_add(threads * kit_bytes + rounds);
        let fits = lease.cover(needed).is_ok();
        // The allocator and the compressor's code take some more, if there is any to spare.
        let _ = lease.cover(needed.saturating_add((memory / 3).min(SLACK_BYTES)));
        let kit = |_| Kit { bench: method.bench(bench_bytes), codec: Codec::default() };
        let started = Instant::now();
        Ok(Self {
            kits: (0..if fits { threads } else { 0 }).map(kit).collect(),
            _kits_lease: lease,
            method,
            budget,
            party,
            on_layer,
            shelf,
            round_bytes,
            depths: Vec::new(),
            layers: Vec::new(),
            is_complete: false,
            resumed: 0,
            started,
            next_checkpoint: started,
        })
    }

    /// The farthest states are the bytes of their ranks or keys.
    pub fn tally(mut self) -> Result<Tally<Vec<u8>>, Error> {
        let mut gave_up = self.count()?;
        // A checkpoint may be deeper than was asked for.
        if let Some(deepest) =
            self.budget.move_limit().filter(|&it| self.depths.len() > it as usize)
        {
            self.depths.truncate(deepest as usize + 1);
            gave_up = Some(Reason::MaxMoves);
        }
        let mut farthest = Vec::new();
        if gave_up.is_none() {
            let found = self.farthest();
            farthest = self.settle(found)?.unwrap_or_default();
            self.layers.clear();
            self.folder()
                .filter(|folder| folder.site.is_temporary)
                .into_iter()
                .for_each(Folder::clear);
        }
        let Self { depths, resumed, party, .. } = self;
        Ok(Tally { depths, farthest, gave_up, resumed, bytes_sent: party.bytes_sent })
    }

    /// Adds layers until there are no more, or returns the limit that was reached.
    pub fn count(&mut self) -> Result<Option<Reason>, Error> {
        let budget = self.budget.clone();
        let status = self.add_layers(&mut budget.meter());
        Ok(self.settle(status)?.err())
    }

    /// Tells the other processes of whatever has stopped this one.
    fn settle<T>(&mut self, status: Result<T, Stop>) -> Result<Result<T, Reason>, Error> {
        match status {
            Ok(done) => Ok(Ok(done)),
            Err(Stop::Limit(reason)) => {
                self.party.leave(&reason.to_string());
                Ok(Err(reason))
            }
            Err(Stop::Failed(error)) => {
                self.party.leave(&error.to_string());
                Err(error)
            }
        }
    }

    fn add_layers(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.kits.is_empty() {
            return Err(Reason::Memory.into());
        }
        self.resume()?;
        while !self.is_complete && !self.method.is_done() {
            self.on_layer.iter_mut().for_each(|on_layer| on_layer(&self.depths));
            let allowed = meter.raise_bound(self.depths.len() as u32);
            if let Err(reason) = allowed.and_then(|()| meter.catch_up(self.depths.iter().sum())) {
                return self.checkpoint_if(reason == Reason::MaxMoves).and(Err(reason.into()));
            }
            self.checkpoint_if(Instant::now() >= self.next_checkpoint)?;
            self.add_layer(meter)?;
        }
        self.checkpoint_if(self.folder().is_some_and(|folder| !folder.site.is_temporary))
    }

    fn add_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (method, depth, before) =
            (self.method, self.depths.len(), self.depths.iter().sum::<u64>());
        let [mail, next] =
            [None, Some(depth)].map(|it| Layer::new(&self.shelf, it, method.segments()));
        let own = self.party.share(method.segments());
        let step = Step {
            depth,
            layers: &self.layers,
            mail: &mail,
            next: &next,
            own,
            states: before.into(),
            alarm: Arc::clone(&self.party.alarm),
        };
        let is_large = self.depths.last().is_some_and(|&frontier| frontier >= STATES_TO_SHARE);
        let _seat = self.budget.take_seat();
        let helpers = if is_large { self.budget.spare_seats() } else { Vec::new() };
        let threads = self.kits.len().min(helpers.len() + 1);
        let kits = &mut self.kits[..threads];
        if method.sends_ahead() {
            step.share(Phase::Spread, kits, meter)?;
        }
        self.party.deliver(method, &step, &mut kits[0].codec, self.round_bytes)?;
        step.share(Phase::Gather, kits, meter)?;

        let found = self.party.sum(step.states.into_inner() - before)?;
        self.is_complete = found == 0;
        if found > 0 {
            self.depths.push(found);
            self.layers.push(next);
        }
        let kept = match (self.is_complete, method.keeps_every_layer()) {
            (true, _) => 1,
            (false, true) => usize::MAX,
            (false, false) => 2,
        };
        self.layers.drain(..self.layers.len().saturating_sub(kept));
        Ok(())
    }

    fn folder(&self) -> Option<&Folder> {
        self.shelf.folder.as_ref().filter(|folder| folder.is_entered())
    }

    /// Carries on from the latest checkpoint that every process has.
    fn resume(&mut self) -> Result<(), Stop> {
        let own = self.folder().into_iter().flat_map(Folder::checkpoints).map(|it| it as u64);
        let own: Vec<_> = own.collect();
        let all = self.party.compare(&own)?;
        let common =
            own.iter().filter(|layers| all.iter().all(|theirs| theirs.contains(layers))).max();
        let shelf = Arc::clone(&self.shelf);
        if let (Some(folder), Some(&layers)) = (&shelf.folder, common) {
            let Checkpoint { depths, is_complete, indexes } = folder.load(layers as usize)?;
            for (depth, &index) in (depths.len() - indexes.len()..).zip(&indexes) {
                let layer = Layer::new(&shelf, Some(depth), self.method.segments());
                self.layers.push(layer.open(index, &mut self.kits[0].codec)?);
            }
            (self.resumed, self.depths, self.is_complete) = (depths.len(), depths, is_complete);
        } else if let Some(bare) = all.iter().position(Vec::is_empty)
            && shelf.folder.as_ref().is_some_and(|folder| !folder.site.is_temporary)
            && all.iter().flatten().any(|&layers| layers > 1)
        {
            // Starting again would throw the others' work away.
            let name = self.party.name(bare);
            return Err(
                Error::Mismatch(format!("{name} has no checkpoint, but another has")).into()
            );
        }
        self.tidy()
    }

    /// Saves the layers so far, if that is due for any process that has a use for its folder.
    fn checkpoint_if(&mut self, is_due: bool) -> Result<(), Stop> {
        let is_in_use = self.folder().is_some()
            || (self.shelf.folder.is_some() && self.started.elapsed() > LONGEST_UNSAVED);
        let is_due = is_due && is_in_use && !self.depths.is_empty();
        if self.party.sum(is_due.into())? == 0 {
            return Ok(());
        }
        let started = Instant::now();
        if let Some(folder) = &self.shelf.folder {
            let seal = |layer: &mut Layer| layer.seal(&mut self.kits[0].codec);
            let indexes = self.layers.iter_mut().map(seal).collect::<Result<_, _>>()?;
            let (depths, is_complete) = (self.depths.clone(), self.is_complete);
            folder.save(&Checkpoint { depths, is_complete, indexes })?;
        }
        self.tidy()?;
        let pause = (started.elapsed() * CHECKPOINT_SHARE).clamp(CHECKPOINT_EVERY, LONGEST_UNSAVED);
        self.next_checkpoint = Instant::now() + pause;
        Ok(())
    }

    /// Removes older checkpoints, once every process has this one.
    fn tidy(&mut self) -> Result<(), Stop> {
        self.party.sum(0)?;
        self.folder().into_iter().for_each(|it| it.tidy(self.depths.len(), self.layers.len()));
        Ok(())
    }

    fn farthest(&mut self) -> Result<Vec<Vec<u8>>, Stop> {
        let mut least = BTreeSet::new();
        let keep = |least: &mut BTreeSet<Vec<u8>>, item: &[u8]| {
            if least.len() < MOST_FARTHEST || least.last().is_some_and(|last| item < &last[..]) {
                least.insert(item.into());
                (least.len() > MOST_FARTHEST).then(|| least.pop_last());
            }
        };
        for (layer, segment) in
            self.layers.last().into_iter().cycle().zip(0..self.method.segments())
        {
            layer.read(segment, &mut self.kits[0].codec, |piece| {
                self.method.items(segment, piece, &mut |item| keep(&mut least, item));
                Ok(())
            })?;
        }
        let mut own = Writer::default();
        least.iter().fold(&mut own, |writer, item| writer.bytes(item));
        for theirs in self.party.tell_all(&own.0)? {
            let mut reader = Reader(&theirs);
            std::iter::from_fn(|| reader.bytes()).for_each(|item| keep(&mut least, item));
        }
        Ok(least.into_iter().collect())
    }
}
