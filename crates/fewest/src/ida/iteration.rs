//! One iteration of IDA*. It goes depth-first over batches of states, not single ones, so that no
//! branch waits for a heuristic, and the processor can have many reads of a table under way at once.
//!
//! To use several threads, the top of the tree is first expanded breadth-first, and the threads
//! then take the subtrees below it from a shared counter.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Incremental;
use super::move_pruning::MovePruning;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::outcome::Reason;
use crate::store::ones;

/// The number of states that are expanded together.
const BATCH: usize = 64;
/// With this many subtrees for each thread, the last to finish keeps the others waiting little.
const SUBTREES_PER_THREAD: usize = 4096;
/// The number of subtrees that a thread takes at a time.
const SUBTREES_PER_JOB: usize = 16;
/// The top of the tree, and each thread's stack, may take this much without reserving it. Beyond that,
/// a search whose budget has no more memory goes on with fewer subtrees, and with one state at a time.
const UNRESERVED_BYTES: usize = 512 << 10;

/// Why an iteration ended before it had searched its whole tree.
pub(super) enum Exit {
    Solved(Vec<u8>),
    Stopped(Reason),
}

impl From<Reason> for Exit {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

/// How a state was reached.
#[derive(Clone, Copy)]
struct Edge {
    /// The index of the state before, in the level above.
    parent: u32,
    /// The row of the move-pruning automaton that the moves so far lead to.
    row: u32,
    step: u8,
}

/// The children of one batch of states: one frame of the depth-first stack.
struct Level<Cursor> {
    cursors: Vec<Cursor>,
    edges: Vec<Edge>,
    /// The indices of the children that are within the threshold.
    open: Vec<u32>,
    /// How many of those have been expanded.
    expanded: usize,
}

impl<Cursor> Default for Level<Cursor> {
    fn default() -> Self {
        Self { cursors: Vec::new(), edges: Vec::new(), open: Vec::new(), expanded: 0 }
    }
}

impl<Cursor> Level<Cursor> {
    fn bytes(&self) -> usize {
        self.cursors.capacity() * size_of::<Cursor>()
            + self.edges.capacity() * size_of::<Edge>()
            + self.open.capacity() * size_of::<u32>()
    }
}

/// Reserves the memory of levels that take so many `bytes`, and returns whether there is enough.
fn has_room(memory: &mut Reservation, bytes: usize) -> bool {
    memory.grow_to(bytes.saturating_sub(UNRESERVED_BYTES)).is_ok()
}

/// A depth-first search of every path whose estimated total length is at most `threshold`.
pub(super) struct Iteration<'a, P> {
    pub puzzle: &'a P,
    pub pruning: &'a MovePruning,
    pub threshold: u32,
}

/// One thread's part of an iteration.
struct Worker<'a, P> {
    iteration: &'a Iteration<'a, P>,
    /// A buffer for the heuristic's estimates of one level.
    estimates: Vec<u32>,
    /// The lowest total above the threshold that this thread has seen.
    next_threshold: u32,
}

impl<P: Incremental> Iteration<'_, P> {
    /// Searches on so many `threads`, and returns the threshold for the next iteration.
    pub fn run(
        &self,
        start: &P::Cursor,
        context: Option<usize>,
        meter: &mut Meter,
        threads: usize,
    ) -> Result<u32, Exit> {
        let mut roots = Level::default();
        for (index, &row) in (0..).zip(self.pruning.first_rows(context)) {
            roots.cursors.push(start.clone());
            roots.edges.push(Edge { parent: 0, row, step: 0 });
            roots.open.push(index);
        }
        let new_worker =
            |_| Worker { iteration: self, estimates: Vec::new(), next_threshold: u32::MAX };
        let mut workers: Vec<_> = (0..threads).map(new_worker).collect();
        let wanted_subtrees = if threads == 1 { 0 } else { threads * SUBTREES_PER_THREAD };
        let mut top = vec![roots];
        let (mut memory, mut earlier_bytes) = (meter.budget().reservation(), 0);
        // The next level is taken to be up to three times as large as the last.
        while let (depth, Some(last)) = (top.len(), top.last_mut())
            && (1..wanted_subtrees).contains(&last.open.len())
            && has_room(&mut memory, earlier_bytes + 4 * last.bytes())
        {
            let mut level = Level::default();
            let goal = workers[0].expand(last, &last.open, &mut level, depth, meter)?;
            // Only its edges are still needed, to trace a solution.
            last.cursors = Vec::new();
            earlier_bytes += last.bytes();
            top.push(level);
            if let Some(goal) = goal {
                return Err(Exit::Solved(moves_to(goal, top.iter())));
            }
        }
        let next_subtree = AtomicUsize::new(0);
        meter
            .run_workers(&mut workers, |worker, meter| worker.search(&top, &next_subtree, meter))?;
        Ok(workers.iter().map(|worker| worker.next_threshold).fold(u32::MAX, u32::min))
    }
}

impl<P: Incremental> Worker<'_, P> {
    /// Searches the subtrees below the open states of the last level of `top`, until none is left.
    fn search(
        &mut self,
        top: &[Level<P::Cursor>],
        next_subtree: &AtomicUsize,
        meter: &mut Meter,
    ) -> Result<(), Exit> {
        let subtrees = &top[top.len() - 1];
        // `stack[..depth]` is the path down from `subtrees`. Deeper levels are kept for their buffers.
        let mut stack = Vec::<Level<_>>::new();
        let mut depth = 0;
        let mut batch = Vec::new();
        let (mut memory, mut stack_bytes) = (meter.budget().reservation(), 0);
        let mut batch_len = BATCH;
        loop {
            batch.clear();
            if depth > 0 {
                let Level { open, expanded, .. } = &mut stack[depth - 1];
                batch.extend(open[*expanded..].iter().take(batch_len));
                *expanded += batch.len();
            } else {
                let first = next_subtree.fetch_add(SUBTREES_PER_JOB, Relaxed);
                batch.extend(subtrees.open.iter().skip(first).take(SUBTREES_PER_JOB));
            }
            if batch.is_empty() {
                let Some(shallower) = depth.checked_sub(1) else { return Ok(()) };
                depth = shallower;
                continue;
            }
            if stack.len() == depth {
                stack.push(Level::default());
            }
            let (above, below) = stack.split_at_mut(depth);
            let parents = above.last().unwrap_or(subtrees);
            let bytes_before = below[0].bytes();
            let goal = self.expand(parents, &batch, &mut below[0], top.len() + depth, meter)?;
            stack_bytes += below[0].bytes() - bytes_before;
            if batch_len > 1 && !has_room(&mut memory, stack_bytes) {
                batch_len = 1;
            }
            depth += 1;
            if let Some(goal) = goal {
                return Err(Exit::Solved(moves_to(goal, top.iter().chain(&stack[..depth]))));
            }
        }
    }

    /// Expands a `batch` of `parents` into `children`, which are `depth` moves from the start, and
    /// returns the index of a goal among them.
    #[inline]
    fn expand(
        &mut self,
        parents: &Level<P::Cursor>,
        batch: &[u32],
        children: &mut Level<P::Cursor>,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Reason> {
        let Iteration { puzzle, pruning, threshold } = *self.iteration;
        let Level { cursors, edges, open, expanded } = children;
        *expanded = 0;
        edges.clear();
        for &parent in batch {
            let row = parents.edges[parent as usize].row;
            let steps = puzzle.legal(&parents.cursors[parent as usize]) & pruning.allowed(row);
            for step in ones(steps.into()) {
                edges.push(Edge { parent, row: pruning.after(row, step), step: step as u8 });
            }
        }
        cursors.clear();
        cursors.extend(edges.iter().map(|edge| parents.cursors[edge.parent as usize].clone()));
        self.estimates.clear();
        meter.tick_batch(cursors.len(), |range| {
            let cursors = &mut cursors[range.clone()];
            for (cursor, edge) in cursors.iter_mut().zip(&edges[range]) {
                puzzle.make(cursor, edge.step);
            }
            self.estimates.extend(cursors.iter_mut().map(|cursor| puzzle.bound(cursor)));
        })?;

        // Whether a child is within the threshold is unpredictable, so this loop does not branch on it.
        open.resize(cursors.len(), 0);
        let mut within = 0;
        let mut next_threshold = self.next_threshold;
        for (child, &estimate) in self.estimates.iter().enumerate() {
            let total = estimate.saturating_add(depth as u32);
            open[within] = child as u32;
            within += usize::from(total <= threshold);
            next_threshold = next_threshold.min(if total > threshold { total } else { u32::MAX });
        }
        open.truncate(within);
        self.next_threshold = next_threshold;
        // Earlier iterations have ruled out every solution that is shorter than the threshold.
        let candidates = if depth as u32 == threshold { &open[..] } else { &[] };
        Ok(candidates
            .iter()
            .map(|&child| child as usize)
            .find(|&child| puzzle.is_goal(&cursors[child])))
    }
}

/// The moves from the first of `levels` to the state at `index` in the last.
fn moves_to<'a, Cursor: 'a>(
    mut index: usize,
    levels: impl DoubleEndedIterator<Item = &'a Level<Cursor>>,
) -> Vec<u8> {
    let mut moves = Vec::new();
    for level in levels.rev() {
        moves.push(level.edges[index].step);
        index = level.edges[index].parent as usize;
    }
    // No move leads to the root.
    moves.pop();
    moves.reverse();
    moves
}
