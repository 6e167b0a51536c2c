//! The states found from a set of roots, stored layer by layer. Every breadth-first search in
//! memory is built on this, whatever its store and its direction.
//!
//! No parent pointers are stored. Parents are expanded in batches, and only the places where each
//! batch and its children begin are noted. To find the parent of a state, its batch is expanded again.

use std::ops::Range;

use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::outcome::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::direction::{Direction, leads_to};
use crate::store::vectors::{RETAINED_RESERVATION, recycle, reserve};
use crate::store::{List, Set, Storage};

/// The number of states that are expanded before their successors are looked up together.
const BATCH: usize = 64;
/// A table with more states than this does not fit in the processor's cache, and a longer batch
/// hides more of the wait for memory.
const CACHED_STATES: usize = 1 << 16;

/// The positions at which a batch of parents and their new children begin.
struct ParentBatch {
    first_parent: u32,
    first_child: u32,
}

/// The layers of one direction of a breadth-first search. A state's *position* is its index in
/// [`entries`](Self::entries), which lists the layers one after another.
pub(crate) struct BfsLayers<P: Puzzle, S: Storage<P>> {
    set: S::Set,
    /// The position at which each layer begins. The last layer is the frontier.
    layer_starts: Vec<u32>,
    parent_batches: Vec<ParentBatch>,
    /// States that are waiting to be looked up.
    pending: Vec<S::Entry>,
    heap_bytes: usize,
    reservation: Reservation,
}

impl<P: Puzzle, S: Storage<P>> BfsLayers<P, S> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            set: S::Set::default(),
            layer_starts: Vec::new(),
            parent_batches: Vec::new(),
            pending: Vec::new(),
            heap_bytes: 0,
            reservation: budget.reservation(),
        }
    }

    pub fn entries(&self) -> &[S::Entry] {
        self.set.entries()
    }

    /// The frontier's distance from the roots.
    pub fn depth(&self) -> u32 {
        self.layer_starts.len() as u32 - 1
    }

    pub fn depth_of(&self, position: usize) -> u32 {
        self.layer_starts.partition_point(|&start| start as usize <= position) as u32 - 1
    }

    /// The positions of the last layer.
    pub fn frontier(&self) -> Range<usize> {
        self.layer_starts.last().map_or(0, |&start| start as usize)..self.entries().len()
    }

    pub fn layer_sizes(&self) -> Vec<usize> {
        let sizes = self.layer_starts.array_windows().map(|[start, end]| (end - start) as usize);
        sizes.chain([self.frontier().len()]).filter(|&size| size > 0).collect()
    }

    pub fn bytes(&self, puzzle: &P) -> usize {
        if self.layer_starts.is_empty() { 0 } else { self.bytes_with(puzzle, 0) }
    }

    /// The index of the first of `entries` that is in some layer.
    pub fn first_member(&self, puzzle: &P, entries: &[S::Entry]) -> Option<usize> {
        self.set.first_member(puzzle, entries)
    }

    pub fn position(&mut self, puzzle: &P, entry: &S::Entry) -> Option<usize> {
        self.set.position(puzzle, entry)
    }

    pub fn clear(&mut self) {
        self.set.clear();
        recycle(&mut self.layer_starts);
        recycle(&mut self.parent_batches);
        self.pending.clear();
        self.heap_bytes = 0;
        self.reservation.shrink_to(RETAINED_RESERVATION);
    }

    /// Makes `roots` the first layer. There must be no layers yet.
    pub fn add_roots(
        &mut self,
        puzzle: &P,
        roots: impl IntoIterator<Item = P::State>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        reserve(&mut self.layer_starts, 1)?;
        reserve(&mut self.pending, 1)?;
        self.layer_starts.push(0);
        for root in roots {
            meter.tick(1)?;
            self.pending.push(S::encode(puzzle, puzzle.representative(root)));
            if self.pending.len() == BATCH {
                self.insert_pending(puzzle)?;
            }
        }
        meter.reset_stride();
        self.insert_pending(puzzle)
    }

    /// Merges the last layers, from the position `first` on, into one frontier. Their states can no
    /// longer be traced.
    pub fn merge_layers_from(&mut self, first: usize) {
        self.layer_starts
            .truncate(self.layer_starts.partition_point(|&start| (start as usize) < first));
        self.layer_starts.push(first as u32);
    }

    /// Expands the whole frontier, and makes its new neighbours the next layer.
    pub fn expand_layer<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.expand_layer_until::<D>(puzzle, meter, |_| true, |_| None).map(drop)
    }

    /// Expands the frontier, leaving out the neighbours that are not `wanted`, and shows each batch
    /// of new entries to `find`. If `find` picks one, the layer ends early and that entry's position
    /// is returned.
    #[inline]
    pub fn expand_layer_until<D: Direction<P>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        mut wanted: impl FnMut(&P::State) -> bool,
        mut find: impl FnMut(&[S::Entry]) -> Option<usize>,
    ) -> Result<Option<usize>, Reason> {
        let frontier = self.frontier();
        reserve(&mut self.layer_starts, 1)?;
        self.layer_starts.push(frontier.end as u32);
        let batch = if frontier.end > CACHED_STATES { 8 * BATCH } else { BATCH };
        for first_parent in frontier.clone().step_by(batch) {
            let parents = &self.set.entries()[first_parent..frontier.end.min(first_parent + batch)];
            meter.tick_batch(parents.len(), |range| {
                for parent in &parents[range] {
                    S::with_state(puzzle, parent, |state| {
                        D::neighbours(puzzle, state, |next| {
                            if wanted(&next) {
                                self.pending.push(S::encode(puzzle, next));
                            }
                        });
                    });
                }
            })?;
            let first_child = self.entries().len();
            reserve(&mut self.parent_batches, 1)?;
            self.parent_batches.push(ParentBatch {
                first_parent: first_parent as u32,
                first_child: first_child as u32,
            });
            self.insert_pending(puzzle)?;
            if let Some(found) = find(&self.entries()[first_child..]) {
                return Ok(Some(first_child + found));
            }
        }
        Ok(None)
    }

    /// The states from the one at `position` back to a root.
    pub fn trace<D: Direction<P>>(&self, puzzle: &P, mut position: usize) -> Vec<P::State> {
        let entries = self.entries();
        let mut path = Vec::with_capacity(self.depth_of(position) as usize + 1);
        path.push(S::decode(puzzle, &entries[position]));
        for _ in 0..self.depth_of(position) {
            let is_parent =
                |state: &P::State| leads_to::<P, D>(puzzle, state, &path[path.len() - 1]);
            let batch =
                self.parent_batches.partition_point(|batch| batch.first_child as usize <= position)
                    - 1;
            position = (self.parent_batches[batch].first_parent as usize..position)
                .find(|&candidate| S::with_state(puzzle, &entries[candidate], is_parent))
                .expect("a puzzle must give the same moves each time it is asked");
            path.push(S::decode(puzzle, &entries[position]));
        }
        path
    }

    /// The memory needed with `extra` more states.
    #[inline]
    fn bytes_with(&self, puzzle: &P, extra: usize) -> usize {
        self.set.bytes_for(puzzle, self.entries().len() + extra)
            + self.heap_bytes
            + size_of_val(self.parent_batches.as_slice())
            + size_of_val(self.layer_starts.as_slice())
    }

    /// Adds those of the pending states that are new to the last layer.
    #[inline]
    fn insert_pending(&mut self, puzzle: &P) -> Result<(), Reason> {
        let known = self.entries().len();
        u32::try_from(known + self.pending.len()).map_err(|_| Reason::Memory)?;
        self.reservation.grow_to(self.bytes_with(puzzle, self.pending.len()))?;
        self.set.insert_batch(puzzle, &mut self.pending)?;
        let added = &self.set.entries()[known..];
        self.heap_bytes += added.iter().map(|entry| S::heap_bytes(puzzle, entry)).sum::<usize>();
        Ok(())
    }
}
