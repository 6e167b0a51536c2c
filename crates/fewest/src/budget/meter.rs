//! One search's account with its budget.

use std::time::{Duration, Instant};

use super::{Budget, Cancel, Progress};
use crate::Reason;

/// States handled between two looks at the clock.
const CHECK_EVERY: usize = 64;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// One search's running account with its [`Budget`].
pub struct Meter<'a> {
    budget: &'a Budget,
    started: Option<Instant>,
    next_report: Duration,
    states: u64,
    next_check: u64,
    lower_bound: u32,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let timed = budget.time.is_some() || budget.deadline.is_some() || budget.observer.is_some();
        let started = timed.then(Instant::now);
        Self {
            budget,
            started,
            next_report: REPORT_EVERY,
            states: 0,
            next_check: 0,
            lower_bound: 0,
        }
    }

    /// Counts `states` about to be handled.
    ///
    /// # Errors
    /// When the time or the states allowed have run out, or the search has been cancelled.
    #[inline]
    pub fn tick(&mut self, states: usize) -> Result<(), Reason> {
        self.states += states as u64;
        if self.states < self.next_check { Ok(()) } else { self.check() }
    }

    /// Records that no solution has fewer than `moves` moves.
    ///
    /// # Errors
    /// When that is more than the budget allows.
    #[inline]
    pub fn raise_bound(&mut self, moves: u32) -> Result<(), Reason> {
        self.lower_bound = self.lower_bound.max(moves);
        if self.allows(moves) { Ok(()) } else { Err(Reason::MaxMoves) }
    }

    #[inline]
    pub(crate) fn allows(&self, moves: u32) -> bool {
        self.budget.max_moves.is_none_or(|limit| moves <= limit)
    }

    /// The greatest bound given to [`raise_bound`](Self::raise_bound).
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// A meter on the same clock, for another thread, which reports to no one.
    pub(crate) fn for_helper(&self) -> Self {
        Self { next_report: Duration::MAX, ..*self }
    }

    /// Takes the count of states from one that several threads add to.
    pub(crate) fn catch_up(&mut self, states: u64) -> Result<(), Reason> {
        self.states = self.states.max(states);
        self.check()
    }

    pub(crate) fn check(&mut self) -> Result<(), Reason> {
        self.next_check = self.states + CHECK_EVERY as u64;
        if self.budget.cancel.iter().chain(&self.budget.races).any(Cancel::is_cancelled) {
            return Err(Reason::Interrupted);
        }
        if self.budget.max_states.is_some_and(|limit| self.states > limit) {
            return Err(Reason::States);
        }
        let Some(started) = self.started else { return Ok(()) };
        let elapsed = started.elapsed();
        if self.budget.time.is_some_and(|limit| elapsed >= limit)
            || self.budget.deadline.is_some_and(|deadline| started + elapsed >= deadline)
        {
            return Err(Reason::Time);
        }
        if let Some(observer) = &self.budget.observer
            && elapsed >= self.next_report
        {
            self.next_report = elapsed + REPORT_EVERY;
            let Self { states, lower_bound, .. } = *self;
            observer(&Progress { states, lower_bound, bytes: self.budget.pool.used(), elapsed });
        }
        Ok(())
    }
}
