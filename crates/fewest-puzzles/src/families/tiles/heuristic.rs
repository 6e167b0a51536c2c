//! The interface that the Manhattan distance and the pattern databases share.

use fewest::{Budget, IdaStar, Incremental, MovePruning, SearchResult};

/// An admissible heuristic for the tiles of a normalised board. Each heuristic runs IDA* itself, so
/// that the search is compiled for it and makes no dynamic calls.
pub(super) trait TileHeuristic: Send + Sync {
    /// A number of moves that any solution needs.
    fn estimate(&self, tiles: &[u8]) -> u32;

    fn ida_star(&self, tiles: &[u8], options: &IdaOptions) -> SearchResult;
}

/// The settings of one run of IDA*.
pub(super) struct IdaOptions<'a> {
    pub pruning: &'a MovePruning,
    pub budget: Budget,
    /// A lower bound that is proved already, so that the iterations below it can be skipped.
    pub at_least: u32,
}

impl IdaOptions<'_> {
    /// Runs IDA* from `start`, whose blank is in the cell `blank`.
    pub fn run<P: Incremental>(&self, puzzle: &P, start: P::Cursor, blank: u8) -> SearchResult {
        let search = IdaStar::new(puzzle).move_pruning(self.pruning).at_least(self.at_least);
        search.budget(self.budget.clone()).search_in(start, blank.into())
    }
}
