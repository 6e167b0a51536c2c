//! What the bounds have in common.

use fewest::{Budget, IdaStar, Incremental, MovePruning, SearchResult};

/// A bound for IDA*, with its types hidden.
pub(super) trait TileHeuristic: Send + Sync {
    fn bound(&self, tiles: &[u8]) -> u32;

    fn search(&self, tiles: &[u8], ida: &IdaOptions) -> SearchResult;
}

/// What one run of IDA* is given.
pub(super) struct IdaOptions<'a> {
    pub pruning: &'a MovePruning,
    pub budget: Budget,
    pub at_least: u32,
}

impl IdaOptions<'_> {
    pub fn run<P: Incremental>(&self, puzzle: &P, start: P::Cursor, blank: u8) -> SearchResult {
        let search = IdaStar::new(puzzle).move_pruning(self.pruning).at_least(self.at_least);
        search.budget(self.budget.clone()).search_in(start, blank.into())
    }
}
