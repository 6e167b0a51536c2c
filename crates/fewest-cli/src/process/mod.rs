//! This process as the operating system sees it: its exit status, its signals and its heap.

pub mod allocator;
pub mod failure;
pub mod interrupt;
