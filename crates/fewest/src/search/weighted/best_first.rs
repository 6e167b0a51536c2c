//! Best-first search over moves with costs. With no heuristic it is Dijkstra's algorithm (1959), and
//! with one it is A* (Hart, Nilsson and Raphael 1968). Every weighted search that stores its states
//! is built on this.
//!
//! States are expanded in order of f, which is g, the cost of the best known path to the state, plus
//! the heuristic's estimate. States of equal f are expanded in batches, so that the look-ups of their
//! successors can wait for memory together.
//!
//! An inconsistent heuristic can give a successor a lower f than its parent's, and a state is reopened
//! when a cheaper path to it is found. Such successors are expanded first, in order of g, which keeps
//! the number of expansions from growing exponentially (Martelli 1977).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::radix_heap::RadixHeap;
use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::budget::memory::Reservation;
use crate::cost::Cost;
use crate::outcome::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::direction::Edges;
use crate::store::vectors::{prefetch, reserve};
use crate::store::{Index, List, Storage};

/// The most states that are expanded together.
const MAX_BATCH: usize = 32;
/// A batch has one more state for each so many that were expanded at lower values of f. At the last
/// value, one state at a time would head straight for a goal, so a batch there can be wasted work.
const EXPANSIONS_PER_BATCH_STATE: usize = 512;
/// Look-ups are not delayed once so many are pending.
const MAX_DELAYED: usize = 32;
/// A batch ends early once its successors take this many bytes, which are not reserved.
const MAX_PENDING_BYTES: usize = 256 << 10;
/// A table with more states than this does not fit in the processor's cache.
const CACHED_STATES: usize = 1 << 14;
/// This bit of a node's link is set once the state has been expanded at its present cost.
const CLOSED: u32 = 1 << 31;
/// The parent of a root. Every position is below it.
const NO_PARENT: u32 = CLOSED - 1;

/// The best known path to a state.
#[derive(Clone, Copy)]
pub(crate) struct CostNode<C> {
    pub cost: C,
    /// The position of the state before, and the bit [`CLOSED`].
    link: u32,
}

impl<C> CostNode<C> {
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    pub fn parent(&self) -> Option<usize> {
        Some(self.link & !CLOSED).filter(|&parent| parent != NO_PARENT).map(|at| at as usize)
    }
}

/// The positions from `last` back to a root.
pub(crate) fn ancestors<C>(nodes: &[CostNode<C>], last: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(last), |&position| nodes[position].parent())
}

/// A successor that is waiting to be looked up.
struct Successor<Entry, C> {
    entry: Entry,
    /// What [`Index::locate`] gave for the entry.
    place: u64,
    node: CostNode<C>,
}

/// The states that one direction of a search has reached. A state's *position* is its index in
/// `states` and in `nodes`.
pub(crate) struct BestFirst<P: Puzzle, S: Storage<P>, C> {
    pub states: S::Index,
    pub nodes: Vec<CostNode<C>>,
    /// If this is `Some`, it collects each path that cost the same as the best that was known for its
    /// last state, together with the position of that state.
    pub ties: Option<Vec<(u32, CostNode<C>)>>,
    pub reservation: Reservation,
    /// The open list. A state whose cost falls is pushed again, and its older item is skipped later.
    open: RadixHeap<C>,
    /// The open states whose f is below the floor of `open`, by g.
    below_floor: BinaryHeap<Reverse<(C, u32)>>,
    pending: Vec<Successor<S::Entry, C>>,
    /// The least cost of a pending successor.
    least_pending: C,
    /// The new states that were reached by a path whose cost overflowed.
    overflowed: Vec<S::Entry>,
    /// The number of successors that can be looked up before room has to be made again.
    room: usize,
    heap_bytes: usize,
    expanded: usize,
    /// The f of the last batch.
    batch_f: C,
    /// The most states that a batch may have at that f.
    batch_limit: usize,
}

impl<P: Puzzle, S: Storage<P>, C: Cost> BestFirst<P, S, C> {
    #[inline]
    pub fn new(budget: &Budget) -> Self {
        Self {
            states: S::Index::default(),
            nodes: Vec::new(),
            ties: None,
            reservation: budget.reservation(),
            open: RadixHeap::new(),
            below_floor: BinaryHeap::new(),
            pending: Vec::new(),
            least_pending: C::MAX,
            overflowed: Vec::new(),
            room: 0,
            heap_bytes: 0,
            expanded: 0,
            batch_f: C::ZERO,
            batch_limit: 1,
        }
    }

    pub fn open_len(&self) -> usize {
        self.open.len()
    }

    pub fn add_roots(
        &mut self,
        puzzle: &P,
        roots: impl IntoIterator<Item = P::State>,
        heuristic: &mut impl FnMut(&P::State) -> C,
        meter: &mut CostMeter<C>,
    ) -> Result<(), Reason> {
        reserve(&mut self.pending, 1)?;
        for root in roots {
            meter.work.tick(1)?;
            let entry = S::encode(puzzle, puzzle.representative(root));
            let place = self.states.locate(puzzle, &entry);
            let node = CostNode { cost: C::ZERO, link: NO_PARENT };
            self.pending.push(Successor { entry, place, node });
            self.relax_pending(puzzle, heuristic)?;
        }
        meter.work.reset_stride();
        Ok(())
    }

    /// Expands states until one `is_goal`, and returns its position. That state is not expanded.
    #[inline]
    pub fn find_goal<E: Edges<P, Cost = C>>(
        &mut self,
        puzzle: &P,
        heuristic: &mut impl FnMut(&P::State) -> C,
        mut is_goal: impl FnMut(&P::State) -> bool,
        meter: &mut CostMeter<C>,
    ) -> Result<Option<usize>, Reason> {
        while let Some(f) = self.least_f()? {
            meter.raise_bound(f)?;
            let stop_at = |_, _: &S::Entry, state: &P::State, _| is_goal(state);
            if let Some(goal) = self.generate_successors::<E>(puzzle, stop_at, meter)? {
                return Ok(Some(goal));
            }
            if !self.can_delay_lookups()? {
                self.relax_pending(puzzle, heuristic)?;
            }
        }
        meter.conclude_exhausted(self.has_overflowed(puzzle)).map(|()| None)
    }

    /// The f of the next batch, which no path to a goal that is still to be found can undercut. It is
    /// `None` if no state is open.
    #[inline(always)]
    pub fn least_f(&mut self) -> Result<Option<C>, Reason> {
        if !self.below_floor.is_empty() {
            return Ok(Some(self.open.floor()));
        }
        while let Some((f, position)) = self.open.front()? {
            if !self.nodes[position as usize].is_closed() {
                return Ok(Some(f));
            }
            self.open.pop_at_floor();
        }
        Ok(None)
    }

    /// Closes and expands some of the states that have the [least f](Self::least_f). It first shows
    /// `stop_at` the position, entry, state and cost of each. If that returns `true`, the state is
    /// not expanded, the batch ends, and the position is returned.
    #[inline(always)]
    pub fn expand_batch<E: Edges<P, Cost = C>>(
        &mut self,
        puzzle: &P,
        heuristic: &mut impl FnMut(&P::State) -> C,
        stop_at: impl FnMut(usize, &S::Entry, &P::State, C) -> bool,
        meter: &mut CostMeter<C>,
    ) -> Result<Option<usize>, Reason> {
        let stopped = self.generate_successors::<E>(puzzle, stop_at, meter)?;
        self.relax_pending(puzzle, heuristic)?;
        Ok(stopped)
    }

    /// Whether another batch may be expanded before the pending successors are looked up. That is so
    /// if none of them could come before it. It helps where few states have the same f.
    #[inline(always)]
    fn can_delay_lookups(&mut self) -> Result<bool, Reason> {
        let is_worthwhile = self.nodes.len() > CACHED_STATES && self.pending.len() < MAX_DELAYED;
        if !is_worthwhile || !self.below_floor.is_empty() {
            return Ok(false);
        }
        while self.open.has_item_up_to(self.least_pending)
            && let Some((_, position)) = self.open.front()?
        {
            if !self.nodes[position as usize].is_closed() {
                return Ok(true);
            }
            self.open.pop_at_floor();
        }
        Ok(false)
    }

    /// The first half of [`expand_batch`](Self::expand_batch), which leaves the successors pending.
    #[inline(always)]
    fn generate_successors<E: Edges<P, Cost = C>>(
        &mut self,
        puzzle: &P,
        mut stop_at: impl FnMut(usize, &S::Entry, &P::State, C) -> bool,
        meter: &mut CostMeter<C>,
    ) -> Result<Option<usize>, Reason> {
        let mut batch = [0; MAX_BATCH];
        let len = self.pop_batch(&mut batch);
        let mut stopped = None;
        for &position in &batch[..len] {
            let node = &mut self.nodes[position as usize];
            if node.is_closed() {
                continue;
            }
            if stopped.is_some() || size_of_val(&self.pending[..]) > MAX_PENDING_BYTES {
                self.open.push(self.open.floor(), position)?;
                continue;
            }
            meter.work.tick(1)?;
            node.link |= CLOSED;
            self.expanded += 1;
            let g = node.cost;
            let parent = &self.states.entries()[position as usize];
            S::with_state(puzzle, parent, |state| {
                if stop_at(position as usize, parent, state, g) {
                    stopped = Some(position as usize);
                    return;
                }
                E::edges(puzzle, state, |next, cost| {
                    let entry = S::encode(puzzle, next);
                    if let Some(cost) = g.plus(cost) {
                        let place = self.states.locate(puzzle, &entry);
                        let node = CostNode { cost, link: position };
                        self.least_pending = self.least_pending.min(cost);
                        self.pending.push(Successor { entry, place, node });
                    } else {
                        Self::note_overflow(puzzle, &self.states, &mut self.overflowed, entry);
                    }
                });
            });
        }
        Ok(stopped)
    }

    /// Whether a search that has run out of states left any out because a cost overflowed.
    pub fn has_overflowed(&self, puzzle: &P) -> bool {
        self.overflowed.iter().any(|entry| self.states.look_up(puzzle, entry).is_none())
            || !self.nodes.iter().all(CostNode::is_closed)
    }

    /// The states from a root to the one at `position`.
    pub fn path_to(&self, puzzle: &P, position: usize) -> Vec<P::State> {
        let decode = |position| S::decode(puzzle, &self.states.entries()[position]);
        let mut path = Vec::with_capacity(self.nodes.len().min(32));
        path.extend(ancestors(&self.nodes, position).map(decode));
        path.reverse();
        path
    }

    /// The memory needed with `extra` more states.
    pub fn bytes_with(&self, puzzle: &P, extra: usize) -> usize {
        let len = self.nodes.len() + extra;
        let lists = len * size_of::<CostNode<C>>()
            + self.ties.as_deref().map_or(0, size_of_val)
            + self.open.bytes()
            + size_of_val(self.below_floor.as_slice())
            + size_of_val(self.overflowed.as_slice());
        self.states.bytes_to_hold(puzzle, len).saturating_add(lists + self.heap_bytes)
    }

    #[cold]
    fn note_overflow(puzzle: &P, states: &S::Index, list: &mut Vec<S::Entry>, entry: S::Entry) {
        if states.look_up(puzzle, &entry).is_none() {
            list.push(entry);
        }
    }

    /// Moves the next positions from the open list to `batch`, and returns their number.
    #[inline(always)]
    fn pop_batch(&mut self, batch: &mut [u32; MAX_BATCH]) -> usize {
        if let Some(Reverse((_, position))) = self.below_floor.pop() {
            batch[0] = position;
            return 1;
        }
        if self.batch_f != self.open.floor() {
            self.batch_f = self.open.floor();
            self.batch_limit = MAX_BATCH.min(1 + self.expanded / EXPANSIONS_PER_BATCH_STATE);
        }
        let mut len = 0;
        while len < self.batch_limit
            && let Some(position) = self.open.pop_at_floor()
        {
            if self.nodes.len() > CACHED_STATES {
                prefetch(&self.nodes, position as usize);
                prefetch(self.states.entries(), position as usize);
            }
            batch[len] = position;
            len += 1;
        }
        len
    }

    /// Looks up the pending successors, and opens those that are new or have a cheaper path.
    #[inline(always)]
    fn relax_pending(
        &mut self,
        puzzle: &P,
        heuristic: &mut impl FnMut(&P::State) -> C,
    ) -> Result<(), Reason> {
        if self.room <= self.pending.len() {
            self.make_room(puzzle)?;
        }
        // An empty batch counts as one, so that the memory of the other lists is still accounted for.
        self.room -= self.pending.len() + 1;
        self.least_pending = C::MAX;
        if self.nodes.len() > CACHED_STATES {
            for successor in &self.pending {
                prefetch(&self.nodes, self.states.prefetch_likely(successor.place));
            }
        }
        for Successor { entry, place, node } in self.pending.drain(..) {
            let position = self.states.insert_at(place, entry);
            if let Some(known) = self.nodes.get_mut(position) {
                if known.cost <= node.cost {
                    if let Some(ties) = &mut self.ties
                        && known.cost == node.cost
                    {
                        reserve(ties, 1)?;
                        ties.push((position as u32, node));
                    }
                    continue;
                }
                *known = node;
            } else {
                self.nodes.push(node);
                self.heap_bytes += S::heap_bytes(puzzle, &self.states.entries()[position]);
            }
            let estimate = S::with_state(puzzle, &self.states.entries()[position], &mut *heuristic);
            match node.cost.plus(estimate) {
                _ if estimate == C::MAX => self.nodes[position].link |= CLOSED,
                Some(f) if f >= self.open.floor() => self.open.push(f, position as u32)?,
                Some(_) => self.below_floor.push(Reverse((node.cost, position as u32))),
                // The state stays open but is not queued, which is how `has_overflowed` knows.
                None => {}
            }
        }
        Ok(())
    }

    /// Makes room for the pending successors, and for some more so that this is seldom called.
    #[inline(never)]
    fn make_room(&mut self, puzzle: &P) -> Result<(), Reason> {
        self.room = self.pending.len() + (self.nodes.len() / 8).clamp(24, 1024);
        if self.nodes.len() + self.room >= NO_PARENT as usize {
            return Err(Reason::Memory);
        }
        self.reservation.grow_to(self.bytes_with(puzzle, self.room))?;
        reserve(&mut self.nodes, self.room)?;
        self.states.grow(puzzle, self.room)
    }
}
