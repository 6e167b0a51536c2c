//! The rules written again, as plainly as possible, from the text of a dataset.

pub mod cubic;
pub mod gap;
