//! What the user sees while a command runs: its output, its messages and its progress.

pub mod chunk_size;
pub mod jobs;
pub mod print;
pub mod progress;
