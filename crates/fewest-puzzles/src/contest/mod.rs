//! The interface that every contest problem has, and the tools for problem setters that follow from it.

mod check;
mod context;
mod cursor;
mod generate;
mod problem;
mod reader;
mod solver;
mod spacing;
mod validate;

pub(crate) use crate::interface::Answer;
pub(crate) use check::{Grade, Output};
pub use check::{Mistake, MistakeKind};
pub(crate) use context::Context;
pub use generate::{Generator, Measure, Unmet, Wanted};
pub(crate) use problem::ProblemDescription;
pub use problem::{About, Dataset, Problem};
pub use reader::Reader;
pub(crate) use reader::{Ending, Parser};
pub use solver::{Algorithm, Options, Solver};
pub(crate) use spacing::Spacing;
