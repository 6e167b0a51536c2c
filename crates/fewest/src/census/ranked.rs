//! Segments as bitmaps. Each gathers its next layer from its neighbours, so nothing is sent ahead.

use super::bitmap::{Bitmap, Members};
use super::error::Stop;
use super::step::{Bench, Method, Worker};

/// A puzzle whose states are numbered in segments of one length, and whose moves can all be undone.
///
/// A state's *rank* is its segment's number times that length, plus its *offset*. The moves into a
/// segment should come from few others, and treat many offsets alike: then they are made on whole
/// words, or by a small table, and no state is ever ranked afresh.
///
/// A segment should fit a processor's cache: a few million states at most.
pub trait Segmented: Sync {
    /// One kind of move between two segments.
    type Link;

    /// The number of segments.
    fn segments(&self) -> usize;

    /// The number of offsets in each. Some may stand for no state.
    fn segment_len(&self) -> usize;

    /// Calls `visit` with each kind of move into `segment`, and the segment that it comes from,
    /// which may be the same.
    fn links(&self, segment: usize, visit: impl FnMut(usize, Self::Link));

    /// Adds to `to` the states that such a move leads to from those in `from`.
    fn carry(&self, link: Self::Link, from: Members, to: &mut Bitmap);
}

pub(crate) type Visitor<'a> = dyn Fn(usize, usize, Members) + Sync + 'a;

pub(super) struct Ranked<'a, P> {
    puzzle: &'a P,
    starts: Vec<u64>,
    visit: &'a Visitor<'a>,
}

impl<'a, P: Segmented> Ranked<'a, P> {
    pub fn new(puzzle: &'a P, starts: impl IntoIterator<Item = u64>, visit: &'a Visitor) -> Self {
        let mut starts: Vec<_> = starts.into_iter().collect();
        starts.sort_unstable();
        Self { puzzle, starts, visit }
    }
}

impl<P: Segmented> Method for Ranked<'_, P> {
    fn description(&self) -> String {
        format!("{} bitmaps of {}", self.puzzle.segments(), self.puzzle.segment_len())
    }

    fn segments(&self) -> usize {
        self.puzzle.segments()
    }

    /// The bitmap, a piece being made, one being read, and one being compressed.
    fn bench_bytes(&self, _: usize) -> usize {
        self.puzzle.segment_len() / 8 * 4
    }

    fn bench(&self, _: usize) -> Box<dyn Bench + '_> {
        Box::new(Canvas {
            ranked: self,
            bitmap: Bitmap::new(self.puzzle.segment_len()),
            piece: Vec::new(),
        })
    }

    fn readers(&self, segment: usize, visit: &mut dyn FnMut(usize)) {
        self.puzzle.links(segment, |neighbour, _| visit(neighbour));
    }

    fn items(&self, segment: usize, piece: &[u8], visit: &mut dyn FnMut(&[u8])) {
        let len = self.puzzle.segment_len();
        Members::new(piece, len)
            .each(|offset| visit(&(segment as u64 * len as u64 + offset as u64).to_le_bytes()));
    }
}

struct Canvas<'a, P> {
    ranked: &'a Ranked<'a, P>,
    bitmap: Bitmap,
    piece: Vec<u8>,
}

impl<P: Segmented> Bench for Canvas<'_, P> {
    fn gather(&mut self, worker: &mut Worker, segment: usize) -> Result<u64, Stop> {
        let Self { ranked: Ranked { puzzle, starts, visit }, bitmap, piece } = self;
        let (len, step) = (puzzle.segment_len(), worker.step);
        let (mut is_reached, mut status) = (false, Ok(()));
        if step.depth == 0 {
            let first = (segment * len) as u64;
            let starts = &starts[starts.partition_point(|&start| start < first)..];
            for start in starts.iter().take_while(|&start| start - first < len as u64) {
                bitmap.insert((start - first) as usize);
                is_reached = true;
            }
        }
        puzzle.links(segment, |source, link| {
            if let Some(layer) = step.frontier_with(source).filter(|_| status.is_ok()) {
                let mut link = Some(link);
                is_reached = true;
                status = layer.read(source, worker.codec, |piece| {
                    let members = Members::new(piece, len);
                    link.take().into_iter().for_each(|it| puzzle.carry(it, members, bitmap));
                    Ok(())
                });
            }
        });
        status?;
        if !is_reached {
            return Ok(0);
        }
        for layer in step.last_layers(2) {
            layer.read(segment, worker.codec, |piece| {
                bitmap.remove(Members::new(piece, len));
                Ok(())
            })?;
        }
        step.forget_passed(segment);
        let count = bitmap.drain_into(piece);
        if count > 0 {
            visit(step.depth, segment, Members::new(piece, len));
            step.next.put(segment, piece, worker.codec)?;
        }
        Ok(count)
    }
}
