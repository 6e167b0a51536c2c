//! Making one layer of a census, a segment at a time, on several threads.
//!
//! There are two phases. In *scatter*, which only lists of keys need, each segment expands its
//! frontier and sends the successors to the inboxes of their segments. In *gather*, each segment
//! collects its candidates, removes the duplicates, and stores the rest as its part of the layer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::codec::Codec;
use super::error::{Error, Stop};
use super::layer::StoredLayer;
use super::partition::Partition;
use crate::budget::meter::Meter;

/// A way to represent segments: as bitmaps of ranks, or as lists of keys. It is used as a trait
/// object, so that the rest of a census is compiled once for all puzzles.
pub(super) trait Representation: Sync {
    /// Text that a checkpoint or a peer must match in order to work with this census.
    fn description(&self) -> String;

    fn segments(&self) -> usize;

    /// Whether all the earlier layers are needed, and not only the last two.
    fn keeps_every_layer(&self) -> bool {
        false
    }

    /// The most that a move costs. Up to one fewer layers than this may be empty in a row.
    fn max_cost(&self) -> usize {
        1
    }

    /// Whether no more layers are wanted.
    fn is_done(&self) -> bool {
        false
    }

    /// The memory that an expander will use, which should be near `allowance` if there is a choice.
    fn expander_bytes(&self, allowance: usize) -> usize;

    fn expander(&self, bytes: usize) -> Box<dyn Expander + '_>;

    /// Whether there is a scatter phase. If there is none, segments read each other's frontiers.
    fn scatters(&self) -> bool {
        false
    }

    /// Visits the segments that read the frontier of this one.
    fn readers(&self, _segment: usize, _visit: &mut dyn FnMut(usize)) {}

    /// Visits the bytes of each rank or key in a block.
    fn states_in(&self, segment: usize, block: &[u8], visit: &mut dyn FnMut(&[u8]));
}

/// One thread's buffers for a [`Representation`], and the two phases that use them.
pub(super) trait Expander: Send {
    /// Sends the successors of a segment's frontier to their inboxes.
    fn scatter(&mut self, _: &mut Context, _segment: usize) -> Result<(), Stop> {
        Ok(())
    }

    /// Sends whatever is still buffered, once the thread has no more segments to scatter.
    fn flush(&mut self, _: &mut Context) -> Result<(), Stop> {
        Ok(())
    }

    /// Makes a segment of the next layer, and returns the number of its states.
    fn gather(&mut self, context: &mut Context, segment: usize) -> Result<u64, Stop>;
}

/// The two phases of making a layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Scatter,
    Gather,
}

/// What the threads that are making one layer share.
pub(super) struct Expansion<'a> {
    /// The depth of the layer being made.
    pub depth: usize,
    /// The layers before it, as far as they are kept.
    pub layers: &'a [StoredLayer],
    /// Successors that were scattered, or the frontiers of other processes' segments.
    pub inbox: &'a StoredLayer,
    pub next: &'a StoredLayer,
    pub partition: Partition,
    /// This is set to a message if another process is lost.
    pub alarm: Arc<OnceLock<String>>,
}

/// The buffers that a thread keeps from one layer to the next.
pub(super) struct Worker<'a> {
    pub expander: Box<dyn Expander + 'a>,
    pub codec: Codec,
}

/// What an [`Expander`] is lent while it works on a segment.
pub(super) struct Context<'a, 'b> {
    pub expansion: &'a Expansion<'a>,
    pub codec: &'a mut Codec,
    pub meter: &'a mut Meter<'b>,
}

impl<'a> Expansion<'a> {
    /// The last `count` layers, or all of them if there are fewer.
    pub fn last_layers(&self, count: usize) -> &'a [StoredLayer] {
        &self.layers[self.layers.len().saturating_sub(count)..]
    }

    /// The layer that holds the frontier of `segment`, unless that frontier is empty.
    #[inline]
    pub fn frontier_with(&self, segment: usize) -> Option<&'a StoredLayer> {
        let layer = if self.partition.is_local(segment) { self.layers.last()? } else { self.inbox };
        layer.has(segment).then_some(layer)
    }

    /// Frees a segment of the layer before the frontier, which is not needed once it is gathered.
    pub fn free_previous(&self, segment: usize) {
        if let [.., previous, _] = self.layers {
            previous.free(segment);
        }
    }

    /// Does a phase for each segment of this process, on a thread for each of `workers`. The states
    /// that are gathered are counted by `meter`.
    pub fn run(&self, phase: Phase, workers: &mut [Worker], meter: &mut Meter) -> Result<(), Stop> {
        let end = self.partition.segments;
        let per_job = (end / (workers.len() * 64)).clamp(1, 64);
        let next_job = AtomicUsize::new(0);
        meter.run_workers(workers, |Worker { expander, codec }, meter| {
            let context = &mut Context { expansion: self, codec, meter };
            while let first = next_job.fetch_add(per_job, Relaxed)
                && first < end
            {
                for segment in
                    (first..end.min(first + per_job)).filter(|&at| self.partition.is_local(at))
                {
                    if let Some(message) = self.alarm.get() {
                        return Err(Error::Lost(message.clone()).into());
                    } else if phase == Phase::Scatter {
                        expander.scatter(context, segment)?;
                    } else if let found @ 1.. = expander.gather(context, segment)? {
                        context.meter.tick(found as usize)?;
                    }
                }
            }
            if phase == Phase::Scatter { expander.flush(context) } else { Ok(()) }
        })
    }
}
