//! Segments as bitmaps of ranks. Each segment gathers its next layer straight from the frontiers of
//! its neighbours, as in structured duplicate detection (Zhou and Hansen 2004).

use super::bitmap::{Bitmap, Members};
use super::error::Stop;
use super::expansion::{Context, Expander, Representation};

/// The words that tell the description of this representation from that of keys.
pub(super) const DESCRIPTION: &str = "bitmaps of";

/// A puzzle whose states are numbered in segments of one length, and whose moves can all be undone.
///
/// A state's *rank* is its segment's number times that length, plus its *offset*. The moves into a
/// segment should come from few others, and treat many offsets alike: then they are made on whole
/// words, or by a small table, and no state is ever ranked afresh.
///
/// A segment should fit in a processor's cache, so it should have at most a few million states. The
/// examples `hanoi` and `pancakes` implement this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot make its moves on ranks",
    label = "this needs a puzzle that implements `fewest::census::Segmented`",
    note = "`Census::one_way` and `Census::two_way` need only keys"
)]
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

    /// Whether to start fetching all of a segment's neighbours before any is read. That pays if the
    /// segments are small and too many for the cache. It calls [`links`](Self::links) twice as often.
    fn needs_prefetching(&self) -> bool {
        false
    }
}

/// A callback that is given a depth, the number of a segment, and that segment's states at that depth.
pub(crate) type Visitor<'a> = dyn Fn(usize, usize, Members) + Sync + 'a;

/// The representation of a [`Segmented`] puzzle's segments.
pub(super) struct Ranked<'a, P> {
    puzzle: &'a P,
    starts: Vec<u64>,
    visit: &'a Visitor<'a>,
}

impl<'a, P: Segmented> Ranked<'a, P> {
    pub fn new(puzzle: &'a P, starts: impl IntoIterator<Item = u64>, visit: &'a Visitor) -> Self {
        let mut starts: Vec<_> = starts.into_iter().collect();
        starts.sort_unstable();
        let ranks = (puzzle.segments() as u64).saturating_mul(puzzle.segment_len() as u64);
        assert!(starts.last() < Some(&ranks), "the rank of a start must be in some segment");
        Self { puzzle, starts, visit }
    }
}

impl<P: Segmented> Representation for Ranked<'_, P> {
    fn description(&self) -> String {
        format!("{} {DESCRIPTION} {}", self.puzzle.segments(), self.puzzle.segment_len())
    }

    fn segments(&self) -> usize {
        self.puzzle.segments()
    }

    /// This covers the bitmap and three blocks: one being made, one being read, one being compressed.
    fn expander_bytes(&self, _: usize) -> usize {
        self.puzzle.segment_len() / 8 * 4
    }

    fn expander(&self, _: usize) -> Box<dyn Expander + '_> {
        let bitmap = Bitmap::new(self.puzzle.segment_len());
        Box::new(BitmapExpander { ranked: self, bitmap, block: Vec::new() })
    }

    fn readers(&self, segment: usize, visit: &mut dyn FnMut(usize)) {
        self.puzzle.links(segment, |neighbour, _| visit(neighbour));
    }

    fn states_in(&self, segment: usize, block: &[u8], visit: &mut dyn FnMut(&[u8])) {
        let len = self.puzzle.segment_len();
        Members::new(block, len)
            .each(|offset| visit(&(segment as u64 * len as u64 + offset as u64).to_le_bytes()));
    }
}

/// One thread's buffers for a census of ranks.
struct BitmapExpander<'a, P> {
    ranked: &'a Ranked<'a, P>,
    bitmap: Bitmap,
    block: Vec<u8>,
}

impl<P: Segmented> Expander for BitmapExpander<'_, P> {
    fn gather(&mut self, context: &mut Context, segment: usize) -> Result<u64, Stop> {
        let Self { ranked: Ranked { puzzle, starts, visit }, bitmap, block } = self;
        let Context { expansion, codec, .. } = context;
        let len = puzzle.segment_len();
        let mut is_reached = false;
        if expansion.depth == 0 {
            let first = (segment * len) as u64;
            let starts = &starts[starts.partition_point(|&start| start < first)..];
            for start in starts.iter().take_while(|&start| start - first < len as u64) {
                bitmap.insert((start - first) as usize);
                is_reached = true;
            }
        }
        if puzzle.needs_prefetching() {
            puzzle.links(segment, |source, _| {
                if let Some(layer) = expansion.frontier_with(source) {
                    layer.prefetch(source);
                }
            });
        }
        let mut status = Ok(());
        puzzle.links(segment, |source, link| {
            if let Some(layer) = expansion.frontier_with(source).filter(|_| status.is_ok()) {
                // A segment of a ranked layer has one block, so the link is used once.
                let mut link = Some(link);
                is_reached = true;
                status = layer.read(source, codec, |block| {
                    if let Some(link) = link.take() {
                        puzzle.carry(link, Members::new(block, len), bitmap);
                    }
                    Ok(())
                });
            }
        });
        status?;
        if !is_reached {
            return Ok(0);
        }
        for layer in expansion.last_layers(2) {
            layer.read(segment, codec, |block| {
                bitmap.remove(Members::new(block, len));
                Ok(())
            })?;
        }
        expansion.free_previous(segment);
        let count = bitmap.drain_into(block);
        if count > 0 {
            visit(expansion.depth, segment, Members::new(block, len));
            expansion.next.put(segment, block, codec)?;
        }
        Ok(count)
    }
}
