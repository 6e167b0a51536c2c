//! Deprecated names, which keep programs written against version 0.1.0 compiling.

use std::time::Duration;

use fewest::{Budget, Outcome, Reason};

use crate::interface::{Family, Position, SettingError, Settings, ShortestSolutions};

/// The names that are exported from the `puzzle` module.
pub mod puzzle {
    /// Another name for [`Family`](crate::puzzle::Family).
    #[deprecated = "use `Family`"]
    pub type Puzzle = crate::interface::Family;

    /// Another name for [`FAMILIES`](crate::puzzle::FAMILIES).
    #[deprecated = "use `FAMILIES`"]
    pub const PUZZLES: &[crate::interface::Family] = crate::families::FAMILIES;

    /// Another name for [`ShortestSolutions`](crate::puzzle::ShortestSolutions).
    #[deprecated = "use `ShortestSolutions`"]
    pub type Ways = crate::interface::ShortestSolutions;
}

#[expect(clippy::missing_errors_doc)]
impl Family {
    /// Another name for [`default_time_limit`](Self::default_time_limit).
    #[deprecated = "use `default_time_limit`"]
    pub fn patience(self) -> Option<Duration> {
        self.default_time_limit()
    }

    /// Another name for [`scramble_start`](Self::scramble_start).
    #[deprecated = "use `scramble_start`"]
    pub fn specimen(
        self,
        seed: u64,
        index: u64,
        settings: &Settings,
    ) -> Result<Option<Position>, SettingError> {
        self.scramble_start(seed, index, settings)
    }
}

#[expect(clippy::missing_errors_doc)]
impl Position {
    /// Another name for [`shortest_solutions`](Self::shortest_solutions).
    #[deprecated = "use `shortest_solutions`"]
    pub fn ways(
        &self,
        outcome: Outcome,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        self.shortest_solutions(outcome, most, budget)
    }
}
