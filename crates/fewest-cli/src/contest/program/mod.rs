//! Running someone else's program within limits, and leaving none of its processes behind.

pub mod process_tree;
pub mod run;
