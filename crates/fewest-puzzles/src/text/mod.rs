//! Text as people really save and type it, turned into numbered lines of words.

mod error;
mod line;
mod lines;

pub use error::InputError;
pub(crate) use error::{counted, quoted};
pub(crate) use line::{Line, number};
pub(crate) use lines::Lines;
