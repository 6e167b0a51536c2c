//! A child process together with all the processes that it starts.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(unix)]
pub use unix::{ProcessTree, Subreaper};
#[cfg(windows)]
pub use windows::{ProcessTree, Subreaper};

/// What the processes of a tree use together.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Resident memory, in bytes.
    pub memory: u64,
    /// User and system time.
    pub cpu: Duration,
}

impl Usage {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self { memory: self.memory.max(other.memory), cpu: self.cpu.max(other.cpu) }
    }
}
