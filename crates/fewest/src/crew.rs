//! The accounting of threads: searches that share a budget take only those that are idle.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::ScopedJoinHandle;

#[derive(Clone, Default)]
pub(crate) struct Crew {
    /// The threads beyond the first.
    pub extra: usize,
    busy: Arc<AtomicUsize>,
}

/// One thread's place in a [`Crew`], given back when it is dropped.
pub(crate) struct Seat(Arc<AtomicUsize>);

impl Crew {
    /// A seat for a thread that is running already, whether or not there is one to spare. A thread
    /// that is alone needs none.
    #[inline]
    pub fn take_seat(&self) -> Option<Seat> {
        (self.extra > 0).then(|| {
            self.busy.fetch_add(1, Relaxed);
            Seat(Arc::clone(&self.busy))
        })
    }

    pub fn spare_seats(&self) -> Vec<Seat> {
        let one_more = |busy| (self.extra > 0 && busy <= self.extra).then_some(busy + 1);
        let take = || self.busy.fetch_update(Relaxed, Relaxed, one_more).ok();
        std::iter::from_fn(take).map(|_| Seat(Arc::clone(&self.busy))).collect()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// Tells other threads that this one has left, even if it left by a panic.
pub(crate) struct OnDrop<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Waits for a helper, and passes on its panic if it had one.
pub(crate) fn join<T>(helper: ScopedJoinHandle<T>) -> T {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
