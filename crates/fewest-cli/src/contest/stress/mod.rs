//! Stress testing: running a program on many inputs, and explaining the first one that it fails.

pub mod checker;
pub mod inputs;
pub mod report;
pub mod shrink;
pub mod tester;
pub mod toolchain;
