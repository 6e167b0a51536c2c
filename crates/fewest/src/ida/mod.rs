//! Iterative-deepening A*, or IDA* (Korf 1985): repeated depth-first searches, each of which cuts
//! off the paths whose length plus an admissible heuristic's estimate exceeds a threshold. The
//! threshold rises until a solution fits. No visited states are stored.

mod check;
mod iteration;
pub(crate) mod move_pruning;
pub(crate) mod plain;

use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::outcome::SearchResult;
use iteration::{Exit, Iteration};
use move_pruning::MovePruning;

/// Threads are started only after an iteration that generated more states than this.
const MIN_PARALLEL_STATES: u64 = 50_000;

/// A puzzle for [`IdaStar`], whose moves change a state in place and update its heuristic as they go.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot make its moves in place",
    label = "this needs a puzzle that implements `fewest::Incremental`",
    note = "`Search::ida_star` needs only moves and a heuristic"
)]
pub trait Incremental: Sync {
    /// A state, together with whatever saves computing its heuristic from scratch. Each move is made
    /// on a copy, so a cursor should be small and hold nothing on the heap.
    type Cursor: Clone + Send + Sync;

    /// A mask with a bit for each legal move. Moves are numbered from 0 to at most 31.
    fn legal(&self, cursor: &Self::Cursor) -> u32;

    /// Makes a legal move.
    fn make(&self, cursor: &mut Self::Cursor, step: u8);

    /// The heuristic: a number of moves that any solution from `cursor` needs, or `u32::MAX` if there
    /// is no solution. It must be admissible, since an estimate that is ever too high can give a
    /// solution that is not the shortest.
    ///
    /// It is asked once after each move, for many cursors in a row, so this is the place to read
    /// pattern databases, once [`make`](Self::make) has prefetched their entries.
    fn bound(&self, cursor: &mut Self::Cursor) -> u32;

    /// Whether `cursor` is a goal. It is asked only when the heuristic is 0.
    fn is_goal(&self, cursor: &Self::Cursor) -> bool;
}

/// A search by IDA*, on as many threads as its budget has to spare.
///
/// On one thread it finds the shortest solution whose move numbers come first, whatever the
/// heuristic. It can prove that there is no solution only if every sequence of moves comes to an end.
///
/// ```
/// /// Goes down a staircase by one, two or three steps at a time.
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
/// let found = fewest::IdaStar::new(&Stairs).search(10);
/// assert_eq!((found.outcome.length(), found.moves), (Some(4), vec![0, 2, 2, 2]));
/// ```
#[must_use]
pub struct IdaStar<'a, P> {
    puzzle: &'a P,
    pruning: Option<&'a MovePruning>,
    budget: Budget,
    at_least: u32,
}

impl<'a, P: Incremental> IdaStar<'a, P> {
    /// A search of `puzzle` that tries every sequence of moves, with no limit.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, pruning: None, budget: Budget::new(), at_least: 0 }
    }

    /// Sets the limits and the threads.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Skips the sequences of moves that `pruning` knows to be redundant.
    pub fn move_pruning(self, pruning: &'a MovePruning) -> Self {
        Self { pruning: Some(pruning), ..self }
    }

    /// Resumes an earlier search, which must have proved that no solution has fewer `moves`.
    pub fn at_least(self, moves: u32) -> Self {
        Self { at_least: moves, ..self }
    }

    /// Searches from `start`.
    ///
    /// If the move pruning has several contexts, `start` is tried in each of them in turn. The
    /// solution is still a shortest one, but [`search_in`](Self::search_in) is faster, and only it
    /// promises the solution whose move numbers come first.
    pub fn search(&self, start: P::Cursor) -> SearchResult {
        self.search_from(start, None)
    }

    /// Searches from `start`, which has this `context` in the sense of [`MovePruning::learn`].
    ///
    /// # Panics
    /// If the move pruning has several contexts, and this is not one of them.
    pub fn search_in(&self, start: P::Cursor, context: usize) -> SearchResult {
        self.search_from(start, Some(context))
    }

    fn search_from(&self, start: P::Cursor, context: Option<usize>) -> SearchResult {
        let _permit = self.budget.threads.permit_for_caller();
        let mut meter = self.budget.meter();
        let (length, moves) = match self.deepen(start, context, &mut meter) {
            Ok(()) => (Ok(None), Vec::new()),
            Err(Exit::Solved(moves)) => (Ok(Some(moves.len() as u32)), moves),
            Err(Exit::Stopped(reason)) => (Err(reason), Vec::new()),
        };
        let outcome = meter.outcome(length);
        SearchResult { outcome, moves, path: Vec::new(), states: meter.states() }
    }

    /// Runs one iteration after another. It returns `Ok` when no path is left to extend.
    fn deepen(
        &self,
        mut start: P::Cursor,
        context: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(), Exit> {
        let estimate = self.puzzle.bound(&mut start);
        if estimate == 0 && self.puzzle.is_goal(&start) {
            return Err(Exit::Solved(Vec::new()));
        }
        let no_pruning = MovePruning::without_reversals(&[]);
        let pruning = self.pruning.unwrap_or(&no_pruning);
        let mut threshold = estimate.max(self.at_least);
        let mut is_large = self.at_least > estimate;
        while threshold != u32::MAX {
            meter.raise_bound(threshold)?;
            let states_before = meter.states();
            let permits = if is_large { self.budget.threads.idle_permits() } else { Vec::new() };
            let iteration = Iteration { puzzle: self.puzzle, pruning, threshold };
            threshold = iteration.run(&start, context, meter, 1 + permits.len())?;
            is_large = meter.states() - states_before > MIN_PARALLEL_STATES;
        }
        Ok(())
    }
}
