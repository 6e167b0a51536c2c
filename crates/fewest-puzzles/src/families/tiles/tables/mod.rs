//! Additive pattern databases, after Korf and Felner (2002).
//!
//! The tiles are shared out into groups. A group's table has the fewest moves *of its own tiles*
//! that bring them home, so the tables add up. An entry is numbered by the set of cells that the
//! tiles are in, and then by their order in those cells, which a move along a row does not change.

mod group;
mod lookup;
mod partition;
mod regions;
#[cfg(test)]
mod tests;

pub(super) use group::Group;
pub(super) use lookup::heuristic;
pub(super) use partition::partitions;
