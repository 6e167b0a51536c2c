#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "disk"), expect(dead_code))]

mod budget;
#[cfg(feature = "disk")]
pub mod census;
mod compat;
mod ida;
mod outcome;
#[cfg(feature = "disk")]
mod pdb;
mod portfolio;
mod puzzle;
mod search;
mod store;

pub use budget::{Budget, Cancel, batch::in_order};
pub use budget::{memory::Reservation, meter::Meter, meter::Progress};
pub use compat::root::*;
pub use ida::{IdaStar, Incremental, move_pruning::MovePruning};
pub use outcome::{GaveUp, Outcome, Reason, SearchResult};
#[cfg(feature = "disk")]
pub use pdb::{PatternDatabase, cache::PdbCache, cache::PdbFile};
pub use portfolio::{Portfolio, cache::HeuristicCache, ladder::HeuristicLadder, turn::Turn};
pub use puzzle::check::{Check, Flaw};
pub use puzzle::closure::{FromFn, from_fn};
pub use puzzle::symmetry::{Symmetric, SymmetryReduced};
pub use puzzle::{Dense, Heuristic, Packed, Puzzle, Reversible, solution::Solution};
pub use search::bfs::{Layer, shortest};
pub use search::report::{Report, Stats};
pub use search::{Search, multi_query::MultiQuery, solutions::Solutions};
pub use store::{ByKey, ByRank, ByState, Storage};
