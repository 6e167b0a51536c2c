#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "disk"), expect(dead_code))]

mod budget;
#[cfg(feature = "disk")]
pub mod census;
mod compat;
mod cost;
mod functions;
mod ida;
mod outcome;
mod pdb;
mod portfolio;
mod puzzle;
mod search;
mod store;

pub use budget::{Budget, Cancel, batch::in_order};
pub use budget::{memory::Reservation, meter::Meter, meter::Progress};
pub use compat::root::*;
pub use cost::Cost;
pub use functions::fallible::{
    try_a_star, try_all_cheapest, try_dijkstra, try_distances, try_distances_within, try_ida_star,
    try_shortest,
};
pub use functions::{
    a_star, all_cheapest, dijkstra, distances, distances_within, ida_star, shortest,
};
pub use ida::{IdaStar, Incremental, move_pruning::MovePruning};
pub use outcome::{GaveUp, Outcome, Reason, SearchResult, TryError, WeightedResult};
pub use pdb::hashed::HashedPdb;
#[cfg(feature = "disk")]
pub use pdb::{cache::PdbCache, cache::PdbFile, table::PatternDatabase};
pub use portfolio::{Portfolio, cache::HeuristicCache, ladder::HeuristicLadder, turn::Turn};
pub use puzzle::adapters::{WithCosts, WithHeuristic, with_costs, with_heuristic};
pub use puzzle::check::{Check, Flaw};
pub use puzzle::closure::{FromFn, from_fn, from_fn_mut};
pub use puzzle::symmetry::{Symmetric, SymmetryReduced};
pub use puzzle::weighted::{CostHeuristic, Weighted};
pub use puzzle::{Dense, Heuristic, Packed, Puzzle, Reversible, solution::Solution};
pub use search::report::{Report, Stats};
pub use search::weighted::{WeightedSearch, distances::DistanceMap};
pub use search::{Search, bfs::Layer, multi_query::MultiQuery};
pub use search::{parallel::SharedStorage, solutions::Solutions};
pub use store::{ByKey, ByRank, ByState, Storage};
