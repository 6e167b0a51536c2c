//! Cuts a stream of work into jobs of about half a millisecond.
//!
//! A dataset can take 50 nanoseconds or many seconds. Jobs that are too small would spend their
//! time on locks and writes; ones too large would hold answers back, and leave threads idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const JOB_TIME: Duration = Duration::from_micros(500);
const MOST_IN_A_JOB: usize = 2048;

/// How many items the next job should have.
pub struct Pace(AtomicUsize);

impl Pace {
    pub fn new() -> Self {
        Self(AtomicUsize::new(1))
    }

    pub fn next_size(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn record(&self, items: usize, took: Duration) {
        let fitting = JOB_TIME.as_nanos() * items as u128 / took.as_nanos().max(1);
        let most = MOST_IN_A_JOB.min(self.next_size() * 2);
        self.0.store(fitting.clamp(1, most as u128) as usize, Relaxed);
    }
}
