//! Ever stronger heuristics, each built once the search so far has paid for it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use crate::budget::Budget;
use crate::budget::threads::lock;
use crate::outcome::Reason;

/// Work and costs are counted in states of IDA*, each of which takes about this long.
const TIME_PER_STATE: Duration = Duration::from_nanos(20);
/// A heuristic is built when the work so far reaches its cost divided by this.
const EAGERNESS: u64 = 4;
/// A build that fails is tried again when the work has grown by this factor.
const RETRY_FACTOR: u64 = 16;
/// While another thread is building, a search gets at least this many states before it asks again.
const MIN_STATES_DURING_A_BUILD: u64 = 1 << 18;
/// A thread that waits for another's build looks at its budget this often.
const WAIT_INTERVAL: Duration = Duration::from_millis(1);

/// A sequence of heuristics, each stronger and dearer than the last, such as pattern databases of
/// growing size. Each is built once searches have spent a good part of its cost without it. An easy
/// problem then never waits, and a hard one or a long list loses little by not having had it from
/// the start.
///
/// ```
/// let (ladder, budget) = (fewest::HeuristicLadder::new("free"), fewest::Budget::new());
/// let climb = || ladder.climb(&[400, 40_000], &budget, |index| Ok(["small", "large"][index]));
/// assert_eq!(climb(), ("free".into(), 100));
/// ladder.add_work(100);
/// assert_eq!(climb(), ("small".into(), 9900));
/// ```
pub struct HeuristicLadder<H> {
    work: AtomicU64,
    /// The strongest heuristic that has been built.
    best: Mutex<Arc<H>>,
    /// This is locked during a build, so that there is only one at a time.
    builds: Mutex<Builds>,
}

/// Which heuristics are left to build.
#[derive(Default)]
struct Builds {
    /// The index of the first heuristic that is stronger than the best.
    next_index: usize,
    /// For each one whose build failed, the work at which to try again.
    retry_at: BTreeMap<usize, u64>,
}

impl<H> HeuristicLadder<H> {
    /// A ladder that starts with a heuristic that costs nothing to build.
    pub fn new(first: H) -> Self {
        Self {
            work: AtomicU64::new(0),
            best: Mutex::new(Arc::new(first)),
            builds: Mutex::default(),
        }
    }

    /// Counts states that were searched with one of the heuristics.
    pub fn add_work(&self, states: u64) {
        self.work.fetch_add(states, Relaxed);
    }

    /// The states that have been counted.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// The strongest heuristic built so far.
    pub fn best(&self) -> Arc<H> {
        Arc::clone(&lock(&self.best))
    }

    /// Builds the strongest heuristic that the work so far pays for, if it fits in half the time that
    /// `budget` has left. Returns the best heuristic, and how many states to search before calling
    /// again. `costs` has the cost of each, in states, and `build` is given an index into it.
    ///
    /// If another thread is building, this waits for it only if `budget` has no limit on time.
    pub fn climb(
        &self,
        costs: &[u64],
        budget: &Budget,
        mut build: impl FnMut(usize) -> Result<H, Reason>,
    ) -> (Arc<H>, u64) {
        let Some(mut builds) = self.lock_builds(budget) else {
            return (self.best(), (self.work() / EAGERNESS).max(MIN_STATES_DURING_A_BUILD));
        };
        let work = self.work();
        let mut next_due = u64::MAX;
        for index in (builds.next_index..costs.len()).rev() {
            let due = (costs[index] / EAGERNESS).max(*builds.retry_at.get(&index).unwrap_or(&0));
            let nanoseconds = u128::from(costs[index]) * TIME_PER_STATE.as_nanos();
            if next_due / EAGERNESS < due {
                // A stronger one would soon replace it.
            } else if due > work {
                next_due = due;
            } else if budget.time_left().is_none_or(|left| 2 * nanoseconds < left.as_nanos()) {
                match build(index) {
                    Ok(heuristic) => {
                        *lock(&self.best) = Arc::new(heuristic);
                        builds.next_index = index + 1;
                        break;
                    }
                    // This query was cancelled, which is no reason to put off the next one's build.
                    Err(Reason::Interrupted) => break,
                    Err(_) => _ = builds.retry_at.insert(index, work.saturating_mul(RETRY_FACTOR)),
                }
            }
        }
        (self.best(), next_due - work)
    }

    /// The right to build, unless another thread has it and `budget` does not allow for waiting.
    fn lock_builds(&self, budget: &Budget) -> Option<MutexGuard<'_, Builds>> {
        loop {
            match self.builds.try_lock() {
                Ok(builds) => return Some(builds),
                Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {}
            }
            if budget.time_left().is_some() || budget.check().is_err() {
                return None;
            }
            std::thread::sleep(WAIT_INTERVAL);
        }
    }
}
