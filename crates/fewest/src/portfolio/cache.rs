//! Heuristics that are kept in memory from one query to the next.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::budget::memory::Evict;
use crate::budget::threads::lock;

const LOCK_ATTEMPTS: usize = 1000;

/// Heuristics, such as a [`HeuristicLadder`](crate::HeuristicLadder) for each board and goal, that
/// several queries share. Clones share the contents, which are freed with the last of them.
///
/// ```
/// let cache = fewest::HeuristicCache::default();
/// cache.get_or_insert_with("ring", || vec![0, 1, 2, 1]);
/// assert_eq!(*cache.clone().get_or_insert_with("ring", Vec::<i32>::new), [0, 1, 2, 1]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct HeuristicCache(Arc<Entries>);

/// The values of a cache, by their type and name.
#[derive(Debug, Default)]
struct Entries(Mutex<HashMap<(TypeId, String), Entry>>);

/// A value, and when it was last asked for or seen in use.
#[derive(Debug)]
struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    last_use: Instant,
}

impl Entry {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.value) > 1
    }
}

impl HeuristicCache {
    /// A cache that makes room whenever `budget` reaches its limit on memory. It evicts the values
    /// that are not in use, beginning with the least recently used.
    ///
    /// ```
    /// let budget = fewest::Budget::new().memory(1000);
    /// let cache = fewest::HeuristicCache::within(&budget);
    /// let mut table = budget.reservation();
    /// table.grow_to(600)?;
    /// let in_use = cache.get_or_insert_with("table", || table);
    /// assert!(budget.reservation().grow_to(600).is_err());
    /// drop(in_use);
    /// assert!(budget.reservation().grow_to(600).is_ok());
    /// # Ok::<(), fewest::Reason>(())
    /// ```
    pub fn within(budget: &Budget) -> Self {
        let cache = Self::default();
        let entries: Weak<Entries> = Arc::downgrade(&cache.0);
        budget.evict_from(entries);
        cache
    }

    /// The value of this type and name, which `make` makes if there is none yet. The cache is locked
    /// meanwhile, so `make` should be quick.
    #[expect(clippy::missing_panics_doc, reason = "an entry's key includes its type")]
    pub fn get_or_insert_with<T: Any + Send + Sync>(
        &self,
        name: impl Into<String>,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let mut entries = lock(&self.0.0);
        let (key, now) = ((TypeId::of::<T>(), name.into()), Instant::now());
        let entry =
            entries.entry(key).or_insert_with(|| Entry { value: Arc::new(make()), last_use: now });
        entry.last_use = now;
        Arc::clone(&entry.value).downcast().expect("the entry has the type in its key")
    }

    /// Evicts the values that have not been used for `time`. A program that runs for long calls this
    /// now and then.
    pub fn evict_unused_for(&self, time: Duration) {
        lock(&self.0.0).retain(|_, entry| {
            if entry.is_in_use() {
                entry.last_use = Instant::now();
            }
            entry.is_in_use() || entry.last_use.elapsed() < time
        });
    }
}

impl Evict for Entries {
    fn evict_one(&self) -> bool {
        // Others hold the lock only briefly, but this thread may hold it itself, if it is making a value
        // that reserves memory. So it cannot wait for good.
        let try_lock = |_| self.0.try_lock().inspect_err(|_| std::thread::yield_now()).ok();
        let Some(mut entries) = (0..LOCK_ATTEMPTS).find_map(try_lock) else { return false };
        let unused = entries.iter().filter(|(_, entry)| !entry.is_in_use());
        let oldest = unused.min_by_key(|(_, entry)| entry.last_use).map(|(key, _)| key.clone());
        oldest.is_some_and(|key| entries.remove(&key).is_some())
    }
}
