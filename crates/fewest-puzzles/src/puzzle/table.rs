//! The tables that a position can make use of.

use fewest::{Budget, Database, Reason};

use super::Position;

type Build = Box<dyn Fn(&Budget) -> Result<Database, Reason>>;

/// A table that is worth keeping in a [`Cache`](fewest::Cache).
pub struct Table {
    /// Its name there.
    pub name: String,
    /// Its size, at a byte each.
    pub entries: usize,
    build: Build,
}

impl Table {
    pub(crate) fn new(
        name: String,
        entries: usize,
        build: impl Fn(&Budget) -> Result<Database, Reason> + 'static,
    ) -> Self {
        Self { name, entries, build: Box::new(build) }
    }

    /// Builds it.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn build(&self, budget: &Budget) -> Result<Database, Reason> {
        (self.build)(budget)
    }
}

impl Position {
    /// The best tables for this board and goal, which solving would build only for hard positions.
    pub fn tables(&self) -> Vec<Table> {
        self.inner.tables()
    }
}
