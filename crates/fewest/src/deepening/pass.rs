//! One pass of IDA*. It goes depth-first over batches of states, not single ones, so that no branch
//! waits on a bound, and the processor has many reads of a table under way at once.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Incremental, Sequences};
use crate::crew::{Seat, join};
use crate::{Meter, Reason};

/// States expanded together.
const BATCH: usize = 64;
/// Enough subtrees for each thread that the last to finish keeps the others waiting little.
const SUBTREES_PER_THREAD: usize = 4096;
const SUBTREES_PER_JOB: usize = 16;

pub(super) enum Verdict {
    Solved(Vec<u8>),
    /// There is no solution within the limit, and this is the lowest estimate above it.
    Exceeded(u32),
    Stopped(Reason),
}

impl Verdict {
    /// The verdict on two parts of a tree together.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exceeded(one), Self::Exceeded(other)) => Self::Exceeded(one.min(other)),
            (solved @ Self::Solved(_), _) | (_, solved @ Self::Solved(_)) => solved,
            (stopped @ Self::Stopped(_), _) | (_, stopped) => stopped,
        }
    }
}

/// How a state was reached.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    /// Where the moves so far lead among the [`Sequences`].
    history: u32,
    step: u8,
}

/// The children of one batch.
struct Level<Cursor> {
    cursors: Vec<Cursor>,
    links: Vec<Link>,
    /// The children that are within the limit, and how many of them have been expanded.
    open: Vec<u32>,
    done: usize,
}

impl<Cursor> Default for Level<Cursor> {
    fn default() -> Self {
        Self { cursors: Vec::new(), links: Vec::new(), open: Vec::new(), done: 0 }
    }
}

pub(super) struct Pass<'a, P> {
    pub puzzle: &'a P,
    pub sequences: &'a Sequences,
    pub limit: u32,
}

/// What the threads of a pass have in common.
struct Shared<'a, Cursor> {
    /// The top of the tree. The open states of its last level head the subtrees.
    top: &'a [Level<Cursor>],
    next_subtree: AtomicUsize,
    states: AtomicU64,
    is_over: AtomicBool,
}

/// One thread's account of its part of the tree.
struct Diver<'a, P> {
    pass: &'a Pass<'a, P>,
    bounds: Vec<u32>,
    next_limit: u32,
}

impl<P: Incremental> Pass<'_, P> {
    pub fn run(
        &self,
        start: P::Cursor,
        context: usize,
        meter: &mut Meter,
        helpers: Vec<Seat>,
    ) -> Verdict {
        let root = Link { parent: 0, history: self.sequences.start(context), step: 0 };
        let mut top =
            vec![Level { cursors: vec![start], links: vec![root], open: vec![0], done: 0 }];
        let mut diver = self.diver();
        let wanted = if helpers.is_empty() { 0 } else { (helpers.len() + 1) * SUBTREES_PER_THREAD };
        while let Some(last) = top.last().filter(|last| (1..wanted).contains(&last.open.len())) {
            let mut level = Level::default();
            let goal = diver.expand(last, &last.open, &mut level, top.len());
            let counted = meter.tick(level.cursors.len());
            top.push(level);
            match (goal, counted) {
                (Some(goal), _) => return Verdict::Solved(moves_to(goal, top.iter())),
                (None, Err(reason)) => return Verdict::Stopped(reason),
                (None, Ok(())) => {}
            }
        }
        let shared = &Shared {
            top: &top,
            next_subtree: AtomicUsize::new(0),
            states: AtomicU64::new(meter.states()),
            is_over: AtomicBool::new(false),
        };
        let verdict = thread::scope(|scope| {
            // If the system refuses a thread, those already running do the work.
            let hire = |seat: Seat| {
                let mut meter = meter.for_helper();
                let help = move || (self.diver().work(shared, &mut meter), seat).0;
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = helpers.into_iter().filter_map(hire).collect();
            let own = diver.work(shared, meter);
            helpers.into_iter().map(join).fold(own, Verdict::and)
        });
        // The pass is over, whatever the meter says.
        let _ = meter.catch_up(shared.states.load(Relaxed));
        verdict
    }

    fn diver(&self) -> Diver<'_, P> {
        Diver { pass: self, bounds: Vec::new(), next_limit: u32::MAX }
    }
}

impl<P: Incremental> Diver<'_, P> {
    /// Searches subtrees until there are none left, or some thread has ended the pass.
    fn work(&mut self, shared: &Shared<P::Cursor>, meter: &mut Meter) -> Verdict {
        let (heads, mut levels) = (&shared.top[shared.top.len() - 1], Vec::<Level<_>>::new());
        // `levels[..depth]` are the way down from `heads`.
        let (mut depth, mut batch, mut uncounted) = (0, Vec::new(), 0);
        let verdict = loop {
            batch.clear();
            if depth > 0 {
                let Level { open, done, .. } = &mut levels[depth - 1];
                batch.extend(open[*done..].iter().take(BATCH));
                *done += batch.len();
            } else {
                let first = shared.next_subtree.fetch_add(SUBTREES_PER_JOB, Relaxed);
                batch.extend(heads.open.iter().skip(first).take(SUBTREES_PER_JOB));
            }
            match (batch.is_empty(), depth) {
                (true, 0) => break Verdict::Exceeded(self.next_limit),
                (true, _) => {
                    depth -= 1;
                    continue;
                }
                (false, _) => {}
            }
            if levels.len() == depth {
                levels.push(Level::default());
            }
            let (above, below) = levels.split_at_mut(depth);
            let parents = above.last().unwrap_or(heads);
            let goal = self.expand(parents, &batch, &mut below[0], shared.top.len() + depth);
            uncounted += below[0].cursors.len() as u64;
            depth += 1;
            if let Some(goal) = goal {
                break Verdict::Solved(moves_to(goal, shared.top.iter().chain(&levels[..depth])));
            }
            if uncounted >= 4096 || meter.states() == 0 {
                let total = shared.states.fetch_add(uncounted, Relaxed) + uncounted;
                uncounted = 0;
                if let Err(reason) = meter.catch_up(total) {
                    break Verdict::Stopped(reason);
                } else if shared.is_over.load(Relaxed) {
                    break Verdict::Exceeded(self.next_limit);
                }
            }
        };
        shared.states.fetch_add(uncounted, Relaxed);
        shared.is_over.fetch_or(!matches!(verdict, Verdict::Exceeded(_)), Relaxed);
        verdict
    }

    /// Fills `children`, which are `depth` moves from the start, and returns a goal among them.
    #[inline]
    fn expand(
        &mut self,
        parents: &Level<P::Cursor>,
        batch: &[u32],
        children: &mut Level<P::Cursor>,
        depth: usize,
    ) -> Option<usize> {
        let Pass { puzzle, sequences, limit } = *self.pass;
        let Level { cursors, links, open, done } = children;
        *done = 0;
        links.clear();
        for &parent in batch {
            let history = parents.links[parent as usize].history;
            let mut steps =
                puzzle.legal(&parents.cursors[parent as usize]) & sequences.allowed(history);
            while steps != 0 {
                let step = steps.trailing_zeros() as u8;
                links.push(Link { parent, history: sequences.after(history, step), step });
                steps &= steps - 1;
            }
        }
        cursors.clear();
        cursors.extend(links.iter().map(|link| parents.cursors[link.parent as usize].clone()));
        cursors.iter_mut().zip(&*links).for_each(|(cursor, link)| puzzle.make(cursor, link.step));
        self.bounds.clear();
        self.bounds.extend(cursors.iter_mut().map(|cursor| puzzle.bound(cursor)));

        open.resize(cursors.len(), 0);
        let (mut within, mut next_limit) = (0, self.next_limit);
        for (child, &bound) in self.bounds.iter().enumerate() {
            let estimate = bound.saturating_add(depth as u32);
            open[within] = child as u32;
            within += usize::from(estimate <= limit);
            next_limit = next_limit.min(if estimate > limit { estimate } else { u32::MAX });
        }
        open.truncate(within);
        self.next_limit = next_limit;
        // Earlier passes have ruled out every shorter solution.
        let goals = if depth as u32 == limit { &open[..] } else { &[] };
        goals.iter().map(|&child| child as usize).find(|&child| puzzle.is_goal(&cursors[child]))
    }
}

/// The moves from the first of `levels` to `state` in the last.
fn moves_to<'a, Cursor: 'a>(
    mut state: usize,
    levels: impl DoubleEndedIterator<Item = &'a Level<Cursor>>,
) -> Vec<u8> {
    let mut moves = Vec::new();
    for level in levels.rev() {
        moves.push(level.links[state].step);
        state = level.links[state].parent as usize;
    }
    moves.pop();
    moves.reverse();
    moves
}
