//! Testing that a puzzle's moves on ranks are the same as its moves on states.

use std::collections::BTreeSet;

use super::bitmap::{Bitmap, Members};
use super::ranked::Segmented;
use crate::puzzle::Puzzle;
use crate::puzzle::check::{Check, Checked, require};

impl<P: Puzzle> Check<'_, P> {
    /// Checks that the moves of `segmented` are those of the puzzle, given the `rank` of each state.
    /// A move that leaves the rank as it is may be missing from either.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn segments(
        &self,
        segmented: &impl Segmented,
        rank: impl Fn(&P::State) -> u64,
    ) -> Checked<P> {
        let len = segmented.segment_len();
        let mut bitmap = Bitmap::new(len);
        let (mut parent, mut children) = (Vec::new(), Vec::new());
        for state in self.states() {
            let own = rank(state);
            let segment = (own / len as u64) as usize;
            require(segment < segmented.segments(), "a rank is not in any segment", &[state])?;
            bitmap.insert((own % len as u64) as usize);
            bitmap.drain_into(&mut parent);
            let mut expected: BTreeSet<_> = self.successors(state).iter().map(&rank).collect();
            let mut targets: BTreeSet<_> =
                expected.iter().map(|next| (next / len as u64) as usize).collect();
            segmented.links(segment, |neighbour, _| _ = targets.insert(neighbour));
            let mut carried = BTreeSet::from([own]);
            for &target in targets.range(..segmented.segments()) {
                segmented.links(target, |source, link| {
                    if source == segment {
                        segmented.carry(link, Members::new(&parent, len), &mut bitmap);
                    }
                });
                bitmap.drain_into(&mut children);
                let first = target as u64 * len as u64;
                Members::new(&children, len)
                    .each(|offset| _ = carried.insert(first + offset as u64));
            }
            expected.insert(own);
            require(
                carried == expected,
                "the moves on ranks are not those of this state",
                &[state],
            )?;
        }
        Ok(())
    }
}
