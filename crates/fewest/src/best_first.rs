//! A*: states are taken in order of the shortest solution that could pass through them.
//!
//! A state is looked up when it is taken from the queue, not when it is put in, so the queue never
//! needs mending. Among equals the newest goes first, which dives for the goal once its length is
//! reached.

use crate::queue::Queue;
use crate::store::{KEPT_CLAIM, List, Set, Storage, Table, recycle, reserve};
use crate::{Bounded, Lease, Meter, Puzzle, Reason};

/// States taken between two checks of the budget.
const BATCH: usize = 32;

/// The best known way to a state.
#[derive(Clone, Copy)]
struct Way {
    /// The position of the state before it; meaningless at depth 0.
    parent: u32,
    depth: u32,
}

pub(crate) struct BestFirst<P: Puzzle, S: Storage<P>> {
    /// Always a hash table, since a bit array cannot find the way to a state that it has.
    set: Table<S::Entry>,
    /// In step with the set's entries.
    ways: Vec<Way>,
    queue: Queue<(S::Entry, Way)>,
    /// Owned by the entries of the set and the queue.
    heap_bytes: usize,
    lease: Lease,
}

impl<P: Puzzle, S: Storage<P>> BestFirst<P, S> {
    pub(crate) fn new(lease: Lease) -> Self {
        Self { set: Table::default(), ways: Vec::new(), queue: Queue::new(), heap_bytes: 0, lease }
    }

    pub(crate) fn clear(&mut self) {
        self.set.clear();
        recycle(&mut self.ways);
        self.queue.clear();
        self.heap_bytes = 0;
        self.lease.shrink_to(KEPT_CLAIM);
    }

    pub(crate) fn len(&self) -> usize {
        self.ways.len()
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

    /// The memory needed to take another batch.
    #[inline]
    pub(crate) fn bytes(&self, puzzle: &P) -> usize {
        let len = self.len() + BATCH;
        self.set.bytes_for(puzzle, len)
            + len * size_of::<Way>()
            + self.queue.bytes()
            + self.heap_bytes
    }

    /// The states from a start to the one at `position`.
    pub(crate) fn trace(&self, puzzle: &P, position: usize) -> Vec<P::State> {
        let parent = |&at: &usize| (self.ways[at].depth > 0).then(|| self.ways[at].parent as usize);
        let state_at = |at| S::with_state(puzzle, &self.set.entries()[at], Clone::clone);
        let mut path: Vec<_> =
            std::iter::successors(Some(position), parent).map(state_at).collect();
        path.reverse();
        path
    }
}

impl<P: Bounded, S: Storage<P>> BestFirst<P, S> {
    /// The position of a nearest goal, if there is one.
    pub(crate) fn search(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Result<Option<usize>, Reason> {
        for start in starts {
            meter.tick(1)?;
            let estimate = puzzle.lower_bound(&start);
            let entry = S::encode(puzzle, start);
            self.heap_bytes += S::heap_bytes(puzzle, &entry);
            self.queue.push(estimate, (entry, Way { parent: 0, depth: 0 }))?;
            self.lease.cover(self.bytes(puzzle))?;
        }
        let mut until_check = 0;
        while let Some((estimate, (entry, way))) = self.queue.pop() {
            meter.raise_bound(estimate)?;
            if until_check == 0 {
                until_check = BATCH;
                meter.tick(BATCH)?;
                self.make_room(puzzle)?;
            }
            until_check -= 1;
            let Some(position) = self.admit(puzzle, entry, way) else { continue };
            let Self { set, queue, heap_bytes, .. } = self;
            let way = Way { parent: position as u32, depth: way.depth + 1 };
            let mut queued = Ok(());
            let found = S::with_state(puzzle, &set.entries()[position], |state| {
                if is_goal(state) {
                    return true;
                }
                puzzle.moves(state, |_, next| {
                    // A solution through `next` passes through `state`, so is no shorter.
                    let estimate =
                        estimate.max(way.depth.saturating_add(puzzle.lower_bound(&next)));
                    let entry = S::encode(puzzle, next);
                    *heap_bytes += S::heap_bytes(puzzle, &entry);
                    queued = queued.and_then(|()| queue.push(estimate, (entry, way)));
                });
                false
            });
            queued?;
            if found {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn make_room(&mut self, puzzle: &P) -> Result<(), Reason> {
        self.lease.cover(self.bytes(puzzle))?;
        reserve(&mut self.ways, BATCH)?;
        self.set.make_room(BATCH)
    }

    /// Stores `entry` and returns its position, unless it is known by a way that is no longer. A
    /// shorter way turns up only if the bound can fall by more than one in a move.
    #[inline]
    fn admit(&mut self, puzzle: &P, entry: S::Entry, way: Way) -> Option<usize> {
        let heap_bytes = S::heap_bytes(puzzle, &entry);
        let position = self.set.insert(entry);
        let Some(known) = self.ways.get_mut(position) else {
            self.ways.push(way);
            return Some(position);
        };
        self.heap_bytes -= heap_bytes;
        (way.depth < known.depth).then(|| {
            *known = way;
            position
        })
    }
}
