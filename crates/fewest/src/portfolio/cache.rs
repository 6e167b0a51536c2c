//! Heuristics that are kept in memory from one query to the next.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The values of a cache, by their type and name.
type Entries = HashMap<(TypeId, String), Arc<dyn Any + Send + Sync>>;

/// Heuristics, such as a [`HeuristicLadder`](crate::HeuristicLadder) for each board and goal, that
/// several queries share. Clones share the contents, which are freed with the last of them.
///
/// ```
/// let cache = fewest::HeuristicCache::default();
/// cache.get_or_insert_with("ring", || vec![0, 1, 2, 1]);
/// assert_eq!(*cache.clone().get_or_insert_with("ring", Vec::<i32>::new), [0, 1, 2, 1]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct HeuristicCache(Arc<Mutex<Entries>>);

impl HeuristicCache {
    /// The value of this type and name, which `make` makes if there is none yet. The cache is locked
    /// meanwhile, so `make` should be quick.
    #[expect(clippy::missing_panics_doc, reason = "an entry's key includes its type")]
    pub fn get_or_insert_with<T: Any + Send + Sync>(
        &self,
        name: impl Into<String>,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (TypeId::of::<T>(), name.into());
        let entry = entries.entry(key).or_insert_with(|| Arc::new(make()));
        Arc::clone(entry).downcast().expect("the entry has the type in its key")
    }
}
