//! A group of tiles, which is the pattern of one pattern database.

use fewest::{Budget, PatternDatabase, Reason};

use super::abstraction::AbstractSpace;
use crate::families::tiles::normalised::Geometry;
use crate::families::tiles::permutation;

/// The tiles whose moves one pattern database counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::families::tiles) struct Group {
    pub geometry: Geometry,
    /// At most eight tiles, in rising order.
    pub tiles: Vec<u8>,
}

impl Group {
    /// The name of the database in the cache. It includes everything that the entries depend on.
    pub fn name(&self) -> String {
        let tiles: Vec<_> = self.tiles.iter().map(u8::to_string).collect();
        format!("tiles-{}-blank{}-{}", self.geometry.size, self.geometry.blank, tiles.join("-"))
    }

    pub fn entries(&self) -> usize {
        permutation::count(self.geometry.size.cells(), self.tiles.len())
    }

    /// Builds the database by a breadth-first search from the goal.
    pub fn build(&self, budget: &Budget) -> Result<PatternDatabase, Reason> {
        let space = AbstractSpace::new(self);
        let row = |segment| space.set_of(segment);
        PatternDatabase::build_segmented(&space, [space.goal()], space.sets(), row, budget)
    }

    /// The number of orders that the tiles can be in.
    pub(super) fn orders(&self) -> usize {
        permutation::count(self.tiles.len(), self.tiles.len())
    }
}
