//! Finds the fewest moves that solve a puzzle, or proves that none do. Every move costs one.
//!
//! A state and a closure that lists its moves are enough. Here are two jugs, of 3 and 5 litres,
//! and 4 litres are wanted:
//!
//! ```
//! use fewest::{Outcome, Search};
//!
//! let jugs = fewest::from_fn(|&(small, large): &(u8, u8)| {
//!     let (up, down) = (small.min(5 - large), large.min(3 - small));
//!     [
//!         ("fill small", (3, large)),
//!         ("fill large", (small, 5)),
//!         ("empty small", (0, large)),
//!         ("empty large", (small, 0)),
//!         ("small into large", (small - up, large + up)),
//!         ("large into small", (small + down, large - down)),
//!     ]
//! });
//!
//! let mut search = Search::new();
//! let report = search.bfs(&jugs, [(0, 0)], |&(_, large)| large == 4);
//! assert_eq!(report.outcome(), Outcome::Solved(6));
//! assert_eq!(report.solution().unwrap().moves[0], "fill large");
//! ```
//!
//! Each further thing you say about a [`Puzzle`] buys speed:
//!
//! | You implement | You can call | You get |
//! |---|---|---|
//! | [`Reversible`] | [`Search::bidirectional`], [`Search::keep`] | Two shallow searches for one deep one |
//! | [`Bounded`] | [`Search::a_star`] | Fewer states |
//! | [`Incremental`] | [`Deepening`] | IDA*, in next to no memory, on all cores |
//! | [`Packed`] | [`Search::packed`] | A few bytes a state, and no allocation for each |
//! | [`Dense`] | [`Search::dense`] | A bit array in place of the hash table |
//!
//! When no exact search can finish, [`Search::beam`] looks for any solution.
//! [`Search::all_shortest`] counts and lists all the shortest ones.
//!
//! A search has three [`Outcome`]s. One that reaches a limit of its [`Budget`] gives up, with the
//! lower bound it has proved; it never calls the puzzle unsolvable. States are always compared
//! whole: a hash only picks the slot. [`in_order`] spreads many searches over threads.

mod batch;
mod beam;
mod best_first;
mod budget;
pub mod census;
mod closure;
mod crew;
mod database;
mod deepening;
mod ends;
mod kept;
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
mod tree;

pub use batch::in_order;
pub use budget::{Budget, Cancel, Meter, Progress};
pub use closure::{FromFn, from_fn};
pub use database::{Cache, Database, Stored};
pub use deepening::{Deepening, Dive, Incremental, Sequences};
pub use kept::Kept;
pub use memory::Lease;
pub use outcome::{GaveUp, Outcome, Reason, Solution, Stats};
pub use puzzle::{Bounded, Dense, Packed, Puzzle, Reversible};
pub use report::Report;
pub use search::Search;
pub use solutions::Solutions;
pub use store::{ByKey, ByRank, ByState, Storage};
