//! Abstractions of a model, and the pattern databases that are made from them.
//!
//! An abstraction keeps some facts of a state and forgets the rest. The smallest ones, such as the
//! place of one tile, are [projections](projection). Each is tabulated as a [transition
//! system](system), and these are merged into larger ones, as in merge-and-shrink (Helmert and others
//! 2014). The number of a state in such a system is a *coordinate*, which a move updates by one
//! look-up. A [pattern database](database) is indexed by a few coordinates, and so is a dense rank.

mod database;
pub(crate) mod heuristic;
mod patterns;
pub(crate) mod permutation_ranking;
pub(crate) mod projection;
pub(crate) mod ranking;
pub(crate) mod selection;
pub(crate) mod system;
