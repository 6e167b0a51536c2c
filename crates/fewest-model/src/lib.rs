#![doc = include_str!("../README.md")]

mod abstraction;
mod analysis;
mod bit_set;
mod compile;
mod error;
mod formats;
mod model;
mod solve;

pub use error::Error;
pub use fewest::{Budget, Outcome, Reason};
pub use formats::{Definition, Format, Metric, MoveChoice, Positions};
pub use model::expr::{Array, Expr};
pub use model::{Model, Step, builder::ModelBuilder, instance::Instance, moves::Move};
pub use solve::{Solver, answer::Answer, census::CensusError, options::Analysis};
pub use solve::{distances::Distances, solutions::Solutions, tables::Table};
