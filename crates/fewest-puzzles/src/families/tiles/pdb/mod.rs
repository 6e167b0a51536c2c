//! Additive pattern databases, after Korf and Felner (2002).
//!
//! The tiles are partitioned into disjoint groups. A group's database holds the fewest moves *of
//! its own tiles* that bring them home, so the sum over the groups is an admissible heuristic.
//!
//! An entry is indexed first by the *set* of cells that the group's tiles are in, and then by the
//! *order* in which those tiles are read. A move along a row does not change the order.

mod abstraction;
mod group;
mod index;
mod lookup;
mod partition;
#[cfg(test)]
mod tests;

pub(super) use group::Group;
pub(super) use lookup::heuristic;
pub(super) use partition::partitions;
