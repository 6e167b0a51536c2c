//! What the bounds have in common.

use fewest::{Budget, Deepening, Dive, Incremental, Sequences};

/// A bound for IDA*, with its types hidden.
pub(super) trait Guide: Send + Sync {
    fn bound(&self, tiles: &[u8]) -> u32;

    fn search(&self, tiles: &[u8], leg: &Leg) -> Dive;
}

/// What one run of IDA* is given.
pub(super) struct Leg<'a> {
    pub sequences: &'a Sequences,
    pub budget: Budget,
    pub at_least: u32,
}

impl Leg<'_> {
    pub fn run<P: Incremental>(&self, puzzle: &P, start: P::Cursor, blank: u8) -> Dive {
        let search = Deepening::new(puzzle).sequences(self.sequences).at_least(self.at_least);
        search.budget(self.budget.clone()).search_in(start, blank.into())
    }
}
