//! Bidirectional search for many queries from the same starts.

use super::Search;
use super::bidirectional::Reuse;
use super::report::Report;
use crate::budget::Budget;
use crate::puzzle::{Puzzle, Reversible};
use crate::store::{ByState, Storage};

/// A bidirectional search that keeps its forward layers from one query to the next.
///
/// It adds a forward layer whenever the work spent on searching backward would have paid for one. So
/// a few queries cost little more than separate searches, and after many, each is only a look-up.
///
/// ```
/// let ring = fewest::from_fn(|&n: &u32| [("on", (n + 1) % 100), ("back", (n + 99) % 100)])
///     .with_predecessors(|&n| [(n + 1) % 100, (n + 99) % 100]);
/// let mut from_zero = fewest::Search::new().multi_query(ring, [0]);
/// assert_eq!(from_zero.to([30]).outcome().length(), Some(30));
/// assert_eq!(from_zero.to([60, 95]).outcome().length(), Some(5));
/// ```
#[must_use]
pub struct MultiQuery<P: Reversible, S: Storage<P> = ByState> {
    search: Search<P, S>,
    puzzle: P,
    starts: Vec<P::State>,
    reuse: Reuse,
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Fixes the puzzle and its starts, so that the layers around the starts can serve many goals.
    pub fn multi_query(
        mut self,
        puzzle: P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> MultiQuery<P, S>
    where
        P: Reversible,
    {
        self.tables.clear();
        let starts = starts.into_iter().collect();
        MultiQuery { search: self, puzzle, starts, reuse: Reuse::default() }
    }
}

impl<P: Reversible, S: Storage<P>> MultiQuery<P, S> {
    /// Searches for the nearest of `goals`.
    pub fn to(&mut self, goals: impl IntoIterator<Item = P::State>) -> Report<'_, P, S> {
        let Self { search: Search { budget, tables }, puzzle, starts, reuse } = self;
        let mut meter = budget.meter();
        tables.backward.clear();
        let mut started = Ok(());
        if !reuse.is_complete {
            tables.forward.clear();
            started = tables.forward.add_roots(puzzle, starts.iter().cloned(), &mut meter);
            *reuse = Reuse { credit: 0, is_complete: started.is_ok() };
        }
        let searched =
            started.and_then(|()| tables.meet(puzzle, &mut meter, goals, Some(reuse), usize::MAX));
        reuse.credit += tables.backward.frontier().start;
        Report::new(puzzle, tables, searched, &meter)
    }

    /// Adds the forward layers that earlier queries have paid for, and returns the number of states
    /// that the next query will begin with. That query would otherwise add these layers itself, but
    /// only if its limit on states allowed.
    pub fn catch_up(&mut self) -> usize {
        let Self { search: Search { budget, tables }, puzzle, reuse, .. } = self;
        let mut meter = budget.meter();
        while reuse.is_complete && (1..=reuse.credit).contains(&tables.forward.frontier().len()) {
            // A layer that is cut short ends the loop, and the next query starts afresh.
            let _ = reuse.add_layer(&mut tables.forward, puzzle, &mut meter);
        }
        if reuse.is_complete { tables.forward.entries().len() } else { 0 }
    }

    /// Sets the limits for the queries that follow. The layers so far are kept if they fit its memory.
    pub fn set_budget(&mut self, budget: Budget) {
        let tables = &mut self.search.tables;
        tables.backward.clear();
        tables.backward.charge_to(&budget);
        self.reuse.is_complete &= tables.forward.charge_to(&budget);
        self.search.budget = budget;
    }

    /// The puzzle. Whatever is changed in it, it must go on giving the same moves.
    pub fn puzzle_mut(&mut self) -> &mut P {
        &mut self.puzzle
    }
}
