//! What a method of a portfolio is given, and the form in which it hands its results back.

use super::knowledge::Knowledge;
use crate::budget::Budget;
use crate::outcome::{Outcome, Reason, SearchResult};
use crate::puzzle::Puzzle;
use crate::search::report::Report;
use crate::store::Storage;

/// Shares are multiplied by this from each round to the next.
const GROWTH: u64 = 8;

/// One method's turn in a [`Portfolio`](crate::Portfolio).
pub struct Turn<'a, Move> {
    pub(super) knowledge: &'a Knowledge<Move>,
    budget: &'a Budget,
    round: u32,
}

impl<'a, Move> Turn<'a, Move> {
    pub(super) fn new(knowledge: &'a Knowledge<Move>, budget: &'a Budget, round: u32) -> Self {
        Self { knowledge, budget, round }
    }

    /// The limits for a search. Once there is a solution, they allow only shorter ones.
    pub fn budget(&self) -> Budget {
        self.knowledge.budget_to_improve(self.budget.clone())
    }

    /// This round's share of states, or a beam's width, for a method whose share in the first round
    /// is `first`. It is eight times that of the round before.
    pub fn share(&self, first: u64) -> u64 {
        first.saturating_mul(GROWTH.saturating_pow(self.round))
    }

    /// Whether this is the first round. A method that is worth only one try passes in the others.
    pub fn is_first(&self) -> bool {
        self.round == 0
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> u32 {
        self.knowledge.found().lower_bound
    }

    /// The length of the shortest solution so far.
    pub fn best_length(&self) -> Option<u32> {
        self.knowledge.best_length()
    }

    /// The states that all the methods have recorded so far.
    pub fn states(&self) -> u64 {
        self.knowledge.found().states
    }

    /// Counts the states of a search, keeps its solution if that is the best, and returns its
    /// outcome. If the search left some moves out, its outcome is not one to return from the method.
    pub fn record(&self, result: SearchResult<(), Move>) -> Outcome {
        self.knowledge.found().states += result.states;
        if !result.moves.is_empty() || result.outcome == Outcome::Solved(0) {
            self.knowledge.offer(result.moves);
        }
        result.outcome
    }

    /// Keeps a solution that was found by other means than a search within [`budget`](Self::budget), if
    /// it is the best and has no more moves than are allowed. The outcome claims no proof.
    pub fn record_unproved(&self, moves: Vec<Move>) -> Outcome {
        let unproved = Outcome::gave_up(Reason::Incomplete, 0);
        if self.budget.move_limit().is_none_or(|limit| moves.len() <= limit as usize) {
            self.record(SearchResult::new(unproved, moves, 0));
        }
        unproved
    }
}

impl<Move> SearchResult<(), Move> {
    /// The result of a search of your own. `moves` is a solution, or empty.
    pub fn new(outcome: Outcome, moves: Vec<Move>, states: u64) -> Self {
        Self { outcome, moves, path: Vec::new(), states }
    }

    /// The same result, with its solution written in another kind of move.
    pub fn map_moves<Other>(
        self,
        convert: impl FnOnce(Vec<Move>) -> Vec<Other>,
    ) -> SearchResult<(), Other> {
        SearchResult::new(self.outcome, convert(self.moves), self.states)
    }
}

impl<P: Puzzle, S: Storage<P>> From<&Report<'_, P, S>> for SearchResult<(), P::Move> {
    fn from(report: &Report<'_, P, S>) -> Self {
        let moves = report.solution().map(|solution| solution.moves).unwrap_or_default();
        Self::new(report.outcome(), moves, report.states() as u64)
    }
}
