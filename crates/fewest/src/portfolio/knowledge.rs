//! What the methods of a portfolio have found out between them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::outcome::{Outcome, SearchResult};

/// The best solution and lower bound so far, and what the caller wants done about them.
pub(super) struct Knowledge<Move> {
    found: Mutex<Found<Move>>,
    pub accepts_any: bool,
    pub improvement_time: Option<Duration>,
    pub on_solution: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

/// The part that changes, which racing methods share.
pub(super) struct Found<Move> {
    best: Option<Vec<Move>>,
    first_solution_at: Option<Instant>,
    pub lower_bound: u32,
    pub states: u64,
}

impl<Move> Knowledge<Move> {
    pub fn new() -> Self {
        let found = Found { best: None, first_solution_at: None, lower_bound: 0, states: 0 };
        let found = Mutex::new(found);
        Self { found, accepts_any: false, improvement_time: None, on_solution: None }
    }

    pub fn found(&self) -> MutexGuard<'_, Found<Move>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn best_length(&self) -> Option<u32> {
        self.found().best.as_ref().map(|moves| moves.len() as u32)
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&self, moves: Vec<Move>) {
        let mut found = self.found();
        if found.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            if let Some(observer) = &self.on_solution {
                observer(moves.len());
            }
            found.best = Some(moves);
            found.first_solution_at.get_or_insert_with(Instant::now);
        }
    }

    pub fn raise_lower_bound(&self, moves: u32) {
        let mut found = self.found();
        found.lower_bound = found.lower_bound.max(moves);
    }

    /// Takes in what a method has proved about the whole problem.
    pub fn learn(&self, outcome: Outcome) {
        self.raise_lower_bound(match outcome {
            Outcome::Solved(length) => length,
            // Once there is a solution, this means that there is no shorter one.
            Outcome::Unsolvable => u32::MAX,
            Outcome::GaveUp(gave_up) => gave_up.lower_bound,
        });
    }

    /// Whether there is a solution that the caller will be content with.
    pub fn is_enough(&self) -> bool {
        let Some(length) = self.best_length() else { return false };
        self.accepts_any || length <= self.found().lower_bound
    }

    /// What is left of `budget` for finding a shorter solution than the best.
    pub fn budget_to_improve(&self, mut budget: Budget) -> Budget {
        if let Some(length) = self.best_length() {
            budget = budget.max_moves(length.saturating_sub(1));
        }
        if let (Some(time), Some(since)) = (self.improvement_time, self.found().first_solution_at) {
            budget = budget.within(time.saturating_sub(since.elapsed()));
        }
        budget
    }

    /// The result of all the methods, given the outcome that ended their turns.
    pub fn into_result(self, last_outcome: Outcome) -> SearchResult<(), Move> {
        let Found { best, lower_bound, states, .. } =
            self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let outcome = match (&best, last_outcome) {
            (Some(best), _) if best.len() as u32 <= lower_bound => {
                Outcome::Solved(best.len() as u32)
            }
            (None, _) if lower_bound == u32::MAX => Outcome::Unsolvable,
            (_, Outcome::GaveUp(gave_up)) => Outcome::gave_up(gave_up.reason, lower_bound),
            (_, decided) => decided,
        };
        SearchResult::new(outcome, best.unwrap_or_default(), states)
    }
}
