//! The results of a survey of random deals: a row for each deal, their file, and their totals.

pub mod dialect;
pub mod row;
pub mod row_file;
pub mod totals;
