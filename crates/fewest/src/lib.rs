#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "disk"), expect(dead_code))]

mod batch;
mod beam;
mod best_first;
mod budget;
#[cfg(feature = "disk")]
pub mod census;
mod check;
mod closure;
mod crew;
#[cfg(feature = "disk")]
mod database;
mod deepening;
mod ends;
mod kept;
mod layers;
mod memory;
mod outcome;
mod puzzle;
mod queue;
mod report;
mod search;
mod search_all;
mod side;
mod solutions;
mod store;
mod symmetry;
mod tree;

pub use batch::in_order;
pub use budget::{Budget, Cancel, Meter, Progress};
pub use check::{Check, Flaw};
pub use closure::{FromFn, from_fn, shortest};
#[cfg(feature = "disk")]
pub use database::{Cache, Database, Stored};
pub use deepening::{Deepening, Dive, Incremental, Sequences};
pub use kept::Kept;
pub use layers::Layer;
pub use memory::Lease;
pub use outcome::{GaveUp, Outcome, Reason, Solution, Stats};
pub use puzzle::{Bounded, Dense, Packed, Puzzle, Reversible};
pub use report::Report;
pub use search::Search;
pub use solutions::Solutions;
pub use store::{ByKey, ByRank, ByState, Storage};
pub use symmetry::{Folded, Symmetric};
