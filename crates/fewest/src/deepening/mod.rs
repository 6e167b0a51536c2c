//! IDA*: depth-first search to a limit that rises until a solution fits. It stores no states.

mod pass;
mod sequences;

pub use sequences::Sequences;

use crate::{Budget, Outcome};
use pass::{Pass, Verdict};

/// A pass that may look at fewer states than this is not worth starting threads for.
const STATES_TO_SHARE: u64 = 50_000;

/// A puzzle whose moves change a position in place, and keep up what its bound is made from.
pub trait Incremental: Sync {
    /// A position, with whatever saves working its bound out afresh. Each move is made on a copy,
    /// so it should be small, and hold nothing on the heap.
    type Cursor: Clone + Send + Sync;

    /// A bit for each legal move. Moves are numbered from 0 to at most 31.
    fn legal(&self, cursor: &Self::Cursor) -> u32;

    /// Makes a legal move.
    fn make(&self, cursor: &mut Self::Cursor, step: u8);

    /// A number of moves that any solution from `cursor` needs; one that is ever too high can give
    /// a solution that is not the shortest. `u32::MAX` says that there is none.
    ///
    /// It is asked once after each move, for many cursors in a row, so this is the place to read
    /// large tables, once [`make`](Self::make) has [prefetched](crate::Database::prefetch) from them.
    fn bound(&self, cursor: &mut Self::Cursor) -> u32;

    /// Whether `cursor`, whose bound is 0, is a goal.
    fn is_goal(&self, cursor: &Self::Cursor) -> bool;
}

/// A search by IDA*, on as many threads as its budget has to spare.
///
/// On one thread it finds the shortest solution whose move numbers come first, whatever the bound.
/// It proves that there is no solution only if every line of play comes to an end.
///
/// ```
/// struct Stairs;
///
/// impl fewest::Incremental for Stairs {
///     type Cursor = u32;
///     fn legal(&self, &left: &u32) -> u32 { (1 << left.min(3)) - 1 }
///     fn make(&self, left: &mut u32, step: u8) { *left -= u32::from(step) + 1 }
///     fn bound(&self, left: &mut u32) -> u32 { *left / 3 }
///     fn is_goal(&self, &left: &u32) -> bool { left == 0 }
/// }
///
/// let found = fewest::Deepening::new(&Stairs).search(10);
/// assert_eq!(found.outcome.length(), Some(4));
/// ```
#[must_use]
pub struct Deepening<'a, P> {
    puzzle: &'a P,
    sequences: Option<&'a Sequences>,
    budget: Budget,
    at_least: u32,
}

/// What a [`Deepening`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dive {
    /// How the search ended.
    pub outcome: Outcome,
    /// The moves of a shortest solution, if there is one.
    pub moves: Vec<u8>,
    /// The states looked at, in all the passes.
    pub states: u64,
}

impl<'a, P: Incremental> Deepening<'a, P> {
    /// A search of `puzzle` that tries every sequence of moves, with no limit.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, sequences: None, budget: Budget::new(), at_least: 0 }
    }

    /// Sets the limits and the threads.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Tries only these sequences of moves.
    pub fn sequences(self, sequences: &'a Sequences) -> Self {
        Self { sequences: Some(sequences), ..self }
    }

    /// Carries on from an earlier search, which proved that no solution has fewer `moves`.
    pub fn at_least(self, moves: u32) -> Self {
        Self { at_least: moves, ..self }
    }

    /// Searches from `start`.
    pub fn search(&self, start: P::Cursor) -> Dive {
        self.search_in(start, 0)
    }

    /// Searches from `start`, which has this context in the [`Sequences`] that were learnt.
    pub fn search_in(&self, mut start: P::Cursor, context: usize) -> Dive {
        let all = Sequences::all();
        let sequences = self.sequences.unwrap_or(&all);
        let bound = self.puzzle.bound(&mut start);
        let (mut meter, _seat) = (self.budget.meter(), self.budget.take_seat());
        let mut limit = bound.max(self.at_least);
        let mut is_large = self.at_least > bound;
        let verdict = loop {
            if bound == 0 && self.puzzle.is_goal(&start) {
                break Ok(Some(Vec::new()));
            }
            if limit == u32::MAX {
                break Ok(None);
            }
            if let Err(reason) = meter.raise_bound(limit) {
                break Err(reason);
            }
            let (before, helpers) = (meter.states(), is_large.then(|| self.budget.spare_seats()));
            let pass = Pass { puzzle: self.puzzle, sequences, limit };
            match pass.run(start.clone(), context, &mut meter, helpers.unwrap_or_default()) {
                Verdict::Exceeded(next) => limit = next,
                Verdict::Solved(moves) => break Ok(Some(moves)),
                Verdict::Stopped(reason) => break Err(reason),
            }
            is_large = meter.states() - before > STATES_TO_SHARE;
        };
        let outcome = match &verdict {
            Ok(Some(moves)) => Outcome::Solved(moves.len() as u32),
            Ok(None) => Outcome::Unsolvable,
            Err(reason) => Outcome::gave_up(*reason, meter.lower_bound()),
        };
        Dive { outcome, moves: verdict.ok().flatten().unwrap_or_default(), states: meter.states() }
    }
}
