//! States with the best known way to each: the store of the searches that do not go layer by layer.

use crate::store::{KEPT_CLAIM, List, Set, Storage, Table, recycle, reserve};
use crate::{Lease, Puzzle, Reason};

#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// The position of the state before; meaningless at depth 0.
    pub parent: u32,
    pub depth: u32,
}

pub(crate) struct Tree<P: Puzzle, S: Storage<P>> {
    /// Always a hash table, since a bit array cannot find the way to a state that it has.
    set: Table<S::Entry>,
    /// In step with the set's entries.
    ways: Vec<Way>,
    heap_bytes: usize,
    /// The memory of the search's waiting states, when room was last made.
    waiting_bytes: usize,
    lease: Lease,
}

impl<P: Puzzle, S: Storage<P>> Tree<P, S> {
    pub(crate) fn new(lease: Lease) -> Self {
        Self { set: Table::default(), ways: Vec::new(), heap_bytes: 0, waiting_bytes: 0, lease }
    }

    pub(crate) fn clear(&mut self) {
        self.set.clear();
        recycle(&mut self.ways);
        (self.heap_bytes, self.waiting_bytes) = (0, 0);
        self.lease.shrink_to(KEPT_CLAIM);
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[S::Entry] {
        self.set.entries()
    }

    pub(crate) fn contains(&self, puzzle: &P, entry: &S::Entry) -> bool {
        self.set.first_member(puzzle, std::slice::from_ref(entry)).is_some()
    }

    pub(crate) fn depth_of(&self, position: usize) -> u32 {
        self.ways[position].depth
    }

    pub(crate) fn layer_sizes(&self) -> Vec<usize> {
        let layers = self.ways.iter().map(|way| way.depth as usize + 1).max();
        let mut sizes = vec![0; layers.unwrap_or(0)];
        self.ways.iter().for_each(|way| sizes[way.depth as usize] += 1);
        sizes
    }

    /// The memory needed with `extra` more states.
    #[inline]
    pub(crate) fn bytes(&self, puzzle: &P, extra: usize) -> usize {
        let len = self.ways.len() + extra;
        self.set.bytes_for(puzzle, len)
            + len * size_of::<Way>()
            + self.heap_bytes
            + self.waiting_bytes
    }

    /// Makes room for `extra` more states, beside the `waiting_bytes` that the search holds.
    pub(crate) fn make_room(
        &mut self,
        puzzle: &P,
        extra: usize,
        waiting_bytes: usize,
    ) -> Result<(), Reason> {
        self.waiting_bytes = waiting_bytes;
        self.lease.cover(self.bytes(puzzle, extra))?;
        reserve(&mut self.ways, extra)?;
        self.set.make_room(extra)
    }

    /// Prepares to [`admit`](Self::admit) it.
    pub(crate) fn expect(&self, entry: &S::Entry) {
        self.set.expect(entry);
    }

    /// Stores `entry` and returns its position, unless it is known by a way that is no longer.
    #[inline]
    pub(crate) fn admit(&mut self, puzzle: &P, entry: S::Entry, way: Way) -> Option<usize> {
        let heap_bytes = S::heap_bytes(puzzle, &entry);
        let position = self.set.insert(entry);
        let Some(known) = self.ways.get_mut(position) else {
            self.ways.push(way);
            self.heap_bytes += heap_bytes;
            return Some(position);
        };
        (way.depth < known.depth).then(|| {
            *known = way;
            position
        })
    }

    /// The states from a start to the one at `position`.
    pub(crate) fn trace(&self, puzzle: &P, position: usize) -> Vec<P::State> {
        let parent = |&at: &usize| (self.ways[at].depth > 0).then(|| self.ways[at].parent as usize);
        let state_at = |at| S::with_state(puzzle, &self.entries()[at], Clone::clone);
        let mut path: Vec<_> =
            std::iter::successors(Some(position), parent).map(state_at).collect();
        path.reverse();
        path
    }
}
