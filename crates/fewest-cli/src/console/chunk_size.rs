//! How many datasets to put in each job, so that a job takes about half a millisecond.
//!
//! A dataset can take 50 nanoseconds or many seconds. Jobs that are too small would spend their
//! time on locks and writes. Jobs that are too large would delay answers and leave threads idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const JOB_TIME: Duration = Duration::from_micros(500);
const MAX_CHUNK_SIZE: usize = 2048;

/// The number of items for the next job. It starts at 1, and at most doubles from job to job.
pub struct ChunkSize(AtomicUsize);

impl ChunkSize {
    pub fn new() -> Self {
        Self(AtomicUsize::new(1))
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Adapts to a job of `items` that took `elapsed`.
    pub fn adapt(&self, items: usize, elapsed: Duration) {
        let ideal = JOB_TIME.as_nanos() * items as u128 / elapsed.as_nanos().max(1);
        let largest = MAX_CHUNK_SIZE.min(self.get() * 2);
        self.0.store(ideal.clamp(1, largest as u128) as usize, Relaxed);
    }
}
