//! One side of a search: the states found from a set of roots, layer by layer.

use std::ops::Range;

use crate::store::{KEPT_CLAIM, List, Set, Storage, recycle, reserve};
use crate::{Lease, Meter, Puzzle, Reason, Reversible};

/// States expanded before their successors are looked up together.
const BATCH: usize = 64;
/// A table this large is out of the cache, and a longer batch hides more of the wait for it.
const LARGE: usize = 1 << 16;

/// Which way a side follows the moves.
pub(crate) trait Direction<P: Puzzle> {
    fn neighbours(puzzle: &P, state: &P::State, visit: impl FnMut(P::State));
}

pub(crate) enum Forward {}
pub(crate) enum Backward {}

impl<P: Puzzle> Direction<P> for Forward {
    #[inline]
    fn neighbours(puzzle: &P, state: &P::State, mut visit: impl FnMut(P::State)) {
        puzzle.moves(state, |_, next| visit(next));
    }
}

impl<P: Reversible> Direction<P> for Backward {
    #[inline]
    fn neighbours(puzzle: &P, state: &P::State, visit: impl FnMut(P::State)) {
        puzzle.predecessors(state, visit);
    }
}

/// Where a batch of parents and their new children begin. This stands in for a parent pointer in
/// every state: to find a parent, its batch is expanded again.
struct Brood {
    first_parent: u32,
    first_child: u32,
}

pub(crate) struct Side<P: Puzzle, S: Storage<P>> {
    set: S::Set,
    /// Where each layer begins among the entries. The last layer is the frontier.
    layer_starts: Vec<u32>,
    broods: Vec<Brood>,
    batch: Vec<S::Entry>,
    heap_bytes: usize,
    lease: Lease,
}

impl<P: Puzzle, S: Storage<P>> Side<P, S> {
    pub(crate) fn new(lease: Lease) -> Self {
        Self {
            set: S::Set::default(),
            layer_starts: Vec::new(),
            broods: Vec::new(),
            batch: Vec::new(),
            heap_bytes: 0,
            lease,
        }
    }

    pub(crate) fn entries(&self) -> &[S::Entry] {
        self.set.entries()
    }

    /// The frontier's distance from the roots.
    pub(crate) fn depth(&self) -> u32 {
        self.layer_starts.len() as u32 - 1
    }

    pub(crate) fn depth_of(&self, position: usize) -> u32 {
        self.layer_starts.partition_point(|&start| start as usize <= position) as u32 - 1
    }

    pub(crate) fn frontier(&self) -> Range<usize> {
        self.layer_starts.last().map_or(0, |&start| start as usize)..self.entries().len()
    }

    pub(crate) fn layer_sizes(&self) -> Vec<usize> {
        let starts = self.layer_starts.iter().map(|&start| start as usize);
        let ends = starts.clone().skip(1).chain([self.entries().len()]);
        starts.zip(ends).map(|(start, end)| end - start).filter(|&size| size > 0).collect()
    }

    pub(crate) fn bytes(&self, puzzle: &P) -> usize {
        if self.layer_starts.is_empty() { 0 } else { self.bytes_with(puzzle, 0) }
    }

    pub(crate) fn first_member(&self, puzzle: &P, probes: &[S::Entry]) -> Option<usize> {
        self.set.first_member(puzzle, probes)
    }

    pub(crate) fn position(&mut self, puzzle: &P, entry: &S::Entry) -> Option<usize> {
        self.set.position(puzzle, entry)
    }

    pub(crate) fn clear(&mut self) {
        self.set.clear();
        recycle(&mut self.layer_starts);
        recycle(&mut self.broods);
        self.batch.clear();
        self.heap_bytes = 0;
        self.lease.shrink_to(KEPT_CLAIM);
    }

    /// Makes `roots` the first layer of a cleared side.
    pub(crate) fn plant(
        &mut self,
        puzzle: &P,
        roots: impl IntoIterator<Item = P::State>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        reserve(&mut self.layer_starts, 1)?;
        reserve(&mut self.batch, 1)?;
        self.layer_starts.push(0);
        let mut roots = roots.into_iter().map(|root| S::encode(puzzle, root)).fuse();
        loop {
            self.batch.extend(roots.by_ref().take(BATCH));
            if self.batch.is_empty() {
                return Ok(());
            }
            meter.tick(self.batch.len())?;
            self.absorb_batch(puzzle)?;
        }
    }

    /// Makes one frontier of the last layers, from the entry at `first` on. It spoils their traces.
    pub(crate) fn reopen(&mut self, first: usize) {
        self.layer_starts.truncate(self.layer_starts.partition_point(|&it| (it as usize) < first));
        self.layer_starts.push(first as u32);
    }

    /// Adds a layer, showing each run of new entries to `find`. The first entry that `find` picks
    /// ends the layer early, and its position is returned.
    #[inline]
    pub(crate) fn grow<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        find: impl FnMut(&[S::Entry]) -> Option<usize>,
    ) -> Result<Option<usize>, Reason> {
        self.grow_where::<D>(puzzle, meter, |_| true, find)
    }

    /// The same, leaving out the states that are not `wanted`.
    #[inline]
    pub(crate) fn grow_where<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        mut wanted: impl FnMut(&P::State) -> bool,
        mut find: impl FnMut(&[S::Entry]) -> Option<usize>,
    ) -> Result<Option<usize>, Reason> {
        let frontier = self.frontier();
        reserve(&mut self.layer_starts, 1)?;
        self.layer_starts.push(frontier.end as u32);
        let batch = if frontier.end > LARGE { 8 * BATCH } else { BATCH };
        for first_parent in frontier.clone().step_by(batch) {
            let parents = &self.set.entries()[first_parent..frontier.end.min(first_parent + batch)];
            meter.tick(parents.len())?;
            for parent in parents {
                S::with_state(puzzle, parent, |state| {
                    D::neighbours(puzzle, state, |next| {
                        if wanted(&next) {
                            self.batch.push(S::encode(puzzle, next));
                        }
                    });
                });
            }
            let first_child = self.entries().len();
            reserve(&mut self.broods, 1)?;
            self.broods
                .push(Brood { first_parent: first_parent as u32, first_child: first_child as u32 });
            self.absorb_batch(puzzle)?;
            if let Some(found) = find(&self.entries()[first_child..]) {
                return Ok(Some(first_child + found));
            }
        }
        Ok(None)
    }

    /// The states from the one at `position` back to a root.
    pub(crate) fn trace<D: Direction<P>>(&self, puzzle: &P, mut position: usize) -> Vec<P::State> {
        let state_at = |position| S::with_state(puzzle, &self.entries()[position], Clone::clone);
        let mut path = Vec::with_capacity(self.depth_of(position) as usize + 1);
        path.push(state_at(position));
        for _ in 0..self.depth_of(position) {
            let child = &path[path.len() - 1];
            let brood = self.broods.partition_point(|b| b.first_child as usize <= position) - 1;
            let is_parent = |candidate: &usize| {
                let mut found = false;
                S::with_state(puzzle, &self.entries()[*candidate], |state| {
                    D::neighbours(puzzle, state, |next| found |= next == *child);
                });
                found
            };
            position = (self.broods[brood].first_parent as usize..position)
                .find(is_parent)
                .expect("a puzzle gives the same moves each time it is asked");
            path.push(state_at(position));
        }
        path
    }

    #[inline]
    fn bytes_with(&self, puzzle: &P, extra_entries: usize) -> usize {
        self.set.bytes_for(puzzle, self.entries().len() + extra_entries)
            + self.heap_bytes
            + size_of_val(self.broods.as_slice())
            + size_of_val(self.layer_starts.as_slice())
    }

    #[inline]
    fn absorb_batch(&mut self, puzzle: &P) -> Result<(), Reason> {
        let known = self.entries().len();
        if u32::try_from(known + self.batch.len()).is_err() {
            return Err(Reason::Memory);
        }
        self.lease.cover(self.bytes_with(puzzle, self.batch.len()))?;
        self.set.absorb(puzzle, &mut self.batch)?;
        let added = &self.set.entries()[known..];
        self.heap_bytes += added.iter().map(|entry| S::heap_bytes(puzzle, entry)).sum::<usize>();
        Ok(())
    }
}
