//! Rush Hour on a board that is larger than the usual 6×6.
//!
//! A car keeps to its lane, so a state of the [`space`] needs only four bits for each. The search for
//! a shortest solution is guided by the [`blocking_cars`] heuristic. When any solution will do,
//! [`novelty`] pruning finds one, and [`action_elimination`] shortens it.

mod action_elimination;
mod blocking_cars;
mod methods;
mod novelty;
mod space;

pub(super) use methods::search;
