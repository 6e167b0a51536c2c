//! What can be found out about a model from its moves alone.
//!
//! The moves are first [grounded](grounding) into [rules](rule), a form that is simple enough to
//! reason about. Every other analysis works on the rules, and has a file of its own.

mod automorphisms;
pub(crate) mod counts;
pub(crate) mod goal;
pub(crate) mod grounding;
pub(crate) mod inverse;
pub(crate) mod move_pruning;
pub(crate) mod mutexes;
pub(crate) mod orbit;
pub(crate) mod rule;
mod schreier_sims;
pub(crate) mod stubborn_sets;
pub(crate) mod symmetries;
