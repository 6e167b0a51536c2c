//! A small cache of the values that were used last.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const CAPACITY: usize = 8;

/// A few values, with the one that was used last at the end.
pub(super) struct Recent<T>(Mutex<Vec<Arc<T>>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Recent<T> {
    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    pub fn find(&self, fits: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        self.find_or_make(fits, || Err(())).ok()
    }

    /// The latest value that `fits`, or else a new one. Other threads wait while it is made, since
    /// they most likely need the same one.
    pub fn find_or_make<E>(
        &self,
        fits: impl Fn(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut values = lock(&self.0);
        let value = match values.iter().rposition(|value| fits(value)) {
            Some(index) => values.remove(index),
            None => Arc::new(make()?),
        };
        if values.len() == CAPACITY {
            values.remove(0);
        }
        values.push(Arc::clone(&value));
        Ok(value)
    }
}

/// Locks a mutex even if another thread has panicked, since that panic is passed on by itself.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
