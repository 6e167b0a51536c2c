//! Text as people really save and type it, turned into numbered lines of words.

pub(crate) mod cells;
mod choice;
mod error;
mod line;
mod lines;

pub(crate) use choice::choose;
pub use error::InputError;
pub(crate) use error::{counted, quoted};
pub(crate) use line::{Line, OwnedLine, is_label, is_numeric, number, without_comment};
pub(crate) use lines::Lines;
pub use lines::read_words;
