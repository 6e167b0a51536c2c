//! Making one layer, a segment at a time, on several threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::error::{Error, Stop};
use super::key::Key;
use super::shelf::{Codec, Layer};
use crate::Meter;
use crate::crew::join;

/// A way to hold segments, and to make one layer of them from those before.
pub(super) trait Method: Sync + Sized {
    /// A rank or a key.
    type Item: Key;
    /// One thread's working memory.
    type Bench: Send;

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

    fn bench(&self, bytes: usize) -> Self::Bench;

    /// Whether segments [`spread`](Self::spread) their successors into the mail, and do not read
    /// each other's frontiers.
    fn sends_ahead(&self) -> bool {
        false
    }

    fn spread(&self, _: &mut Worker<Self>, _segment: usize) -> Result<(), Stop> {
        Ok(())
    }

    /// Called when a thread has no more segments to spread.
    fn flush(&self, _: &mut Worker<Self>) -> Result<(), Stop> {
        Ok(())
    }

    /// Visits the segments that read the frontier of this one.
    fn readers(&self, _segment: usize, _visit: &mut dyn FnMut(usize)) {}

    /// Makes a segment of the next layer, and returns the number of its states.
    fn gather(&self, worker: &mut Worker<Self>, segment: usize) -> Result<u64, Stop>;

    fn items(&self, segment: usize, piece: &[u8], visit: &mut dyn FnMut(Self::Item));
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
    pub own: Range<usize>,
    /// The states found, in this layer and those before.
    pub states: AtomicU64,
    pub alarm: Arc<OnceLock<String>>,
}

/// What a thread keeps from one layer to the next.
pub(super) struct Kit<M: Method> {
    pub bench: M::Bench,
    pub codecs: [Codec; 2],
}

pub(super) struct Worker<'a, 'b, M: Method> {
    pub step: &'a Step<'a>,
    pub bench: &'a mut M::Bench,
    pub codec: &'a mut Codec,
    /// For reading while the first is writing.
    pub second_codec: &'a mut Codec,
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
        let layer = if self.own.contains(&segment) { self.layers.last()? } else { self.mail };
        layer.has(segment).then_some(layer)
    }

    /// Frees a segment of the layer before the frontier, once it has been gathered.
    pub fn forget_passed(&self, segment: usize) {
        self.last_layers(2).skip(1).for_each(|layer| layer.forget(segment));
    }

    /// Does `job` for each segment of this process, on a thread for each of `kits`.
    pub fn share<M: Method>(
        &self,
        kits: &mut [Kit<M>],
        meter: &mut Meter,
        job: impl Fn(&mut Worker<M>, usize) -> Result<u64, Stop> + Sync,
        finish: impl Fn(&mut Worker<M>) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let next = AtomicUsize::new(self.own.start);
        let stride = (self.own.len() / (kits.len() * 64)).clamp(1, 64);
        let work = |Kit { bench, codecs: [codec, second_codec] }: &mut Kit<M>,
                    meter: &mut Meter| {
            let mut worker = Worker { step: self, bench, codec, second_codec, meter };
            let mut work = || loop {
                let first = next.fetch_add(stride, Relaxed);
                if first >= self.own.end {
                    return finish(&mut worker);
                } else if let Some(loss) = self.alarm.get() {
                    return Err(Error::Lost(loss.clone()).into());
                }
                for segment in first..self.own.end.min(first + stride) {
                    if let found @ 1.. = job(&mut worker, segment)? {
                        let total = self.states.fetch_add(found, Relaxed) + found;
                        worker.meter.catch_up(total)?;
                    }
                }
            };
            work().inspect_err(|_| next.store(self.own.end, Relaxed))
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
}
