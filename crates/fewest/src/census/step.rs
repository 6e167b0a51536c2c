//! Making one layer, a segment at a time, on several threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::error::{Error, Stop};
use super::peers::Share;
use super::shelf::{Codec, Layer};
use crate::Meter;
use crate::crew::join;

/// A way to hold segments. The rest of a census is the same for every puzzle, and compiled once.
pub(super) trait Method: Sync {
    /// What a checkpoint or a peer must have in common with this.
    fn description(&self) -> String;

    fn segments(&self) -> usize;

    fn keeps_every_layer(&self) -> bool {
        false
    }

    /// Whether no more layers are wanted.
    fn is_done(&self) -> bool {
        false
    }

    /// The size of a bench, which should be near `allowance` if there is a choice.
    fn bench_bytes(&self, allowance: usize) -> usize;

    fn bench(&self, bytes: usize) -> Box<dyn Bench + '_>;

    /// Whether segments [`spread`](Bench::spread) their successors into the mail, and do not read
    /// each other's frontiers.
    fn sends_ahead(&self) -> bool {
        false
    }

    /// Visits the segments that read the frontier of this one.
    fn readers(&self, _segment: usize, _visit: &mut dyn FnMut(usize)) {}

    /// Visits the bytes of each rank or key in a piece.
    fn items(&self, segment: usize, piece: &[u8], visit: &mut dyn FnMut(&[u8]));
}

/// One thread's working memory, and what it does with it.
pub(super) trait Bench: Send {
    fn spread(&mut self, _: &mut Worker, _segment: usize) -> Result<(), Stop> {
        Ok(())
    }

    /// Called when the thread has no more segments to spread.
    fn flush(&mut self, _: &mut Worker) -> Result<(), Stop> {
        Ok(())
    }

    /// Makes a segment of the next layer, and returns the number of its states.
    fn gather(&mut self, worker: &mut Worker, segment: usize) -> Result<u64, Stop>;
}

/// The two halves of making a layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Spread,
    Gather,
}

pub(super) struct Step<'a> {
    /// The depth of the layer being made.
    pub depth: usize,
    /// The layers before it, as far as they are kept.
    pub layers: &'a [Layer],
    /// Successors that were sent ahead, or the frontiers of other processes' segments.
    pub mail: &'a Layer,
    pub next: &'a Layer,
    /// The segments of this process.
    pub own: Share,
    /// The states found, in this layer and those before.
    pub states: AtomicU64,
    pub alarm: Arc<OnceLock<String>>,
}

/// What a thread keeps from one layer to the next.
pub(super) struct Kit<'a> {
    pub bench: Box<dyn Bench + 'a>,
    pub codec: Codec,
}

pub(super) struct Worker<'a, 'b> {
    pub step: &'a Step<'a>,
    pub codec: &'a mut Codec,
    pub meter: &'a mut Meter<'b>,
}

impl<'a> Step<'a> {
    /// Up to `count` layers, the frontier first.
    pub fn last_layers(&self, count: usize) -> impl Iterator<Item = &'a Layer> + use<'a> {
        self.layers.iter().rev().take(count)
    }

    /// The layer that holds the frontier of `segment`, unless that is empty.
    #[inline]
    pub fn frontier_with(&self, segment: usize) -> Option<&'a Layer> {
        let layer = if self.own.has(segment) { self.layers.last()? } else { self.mail };
        layer.has(segment).then_some(layer)
    }

    /// Frees a segment of the layer before the frontier, once it has been gathered.
    pub fn forget_passed(&self, segment: usize) {
        self.last_layers(2).skip(1).for_each(|layer| layer.forget(segment));
    }

    /// Does a phase for each segment of this process, on a thread for each of `kits`.
    pub fn share(&self, phase: Phase, kits: &mut [Kit], meter: &mut Meter) -> Result<(), Stop> {
        let (next, end) = (AtomicUsize::new(0), self.own.segments);
        let stride = (end / (kits.len() * 64)).clamp(1, 64);
        let take = || {
            let first = next.fetch_add(stride, Relaxed);
            (first < end).then(|| first..end.min(first + stride))
        };
        let work = |kit: &mut Kit, meter: &mut Meter| {
            let status = self.work(
                phase,
                kit,
                meter,
                std::iter::from_fn(take).flatten().filter(|&it| self.own.has(it)),
            );
            status.inspect_err(|_| next.store(end, Relaxed))
        };
        let (own, others) = kits.split_first_mut().expect("there is a thread");
        thread::scope(|scope| {
            // If the system refuses a thread, those already running do the work.
            let hire = |kit| {
                let (work, mut meter) = (&work, meter.for_helper());
                thread::Builder::new().spawn_scoped(scope, move || work(kit, &mut meter)).ok()
            };
            let helpers: Vec<_> = others.iter_mut().filter_map(hire).collect();
            let status = work(own, meter);
            helpers.into_iter().map(join).fold(status, Result::and)
        })
    }

    fn work(
        &self,
        phase: Phase,
        Kit { bench, codec }: &mut Kit,
        meter: &mut Meter,
        segments: impl Iterator<Item = usize>,
    ) -> Result<(), Stop> {
        let worker = &mut Worker { step: self, codec, meter };
        for segment in segments {
            if let Some(loss) = self.alarm.get() {
                return Err(Error::Lost(loss.clone()).into());
            } else if phase == Phase::Spread {
                bench.spread(worker, segment)?;
            } else if let found @ 1.. = bench.gather(worker, segment)? {
                worker.meter.catch_up(self.states.fetch_add(found, Relaxed) + found)?;
            }
        }
        if phase == Phase::Spread { bench.flush(worker) } else { Ok(()) }
    }
}
