//! The files that a run reads and writes.

pub mod input;
pub mod label;
pub mod output;
pub mod reading;
