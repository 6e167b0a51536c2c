//! Threads: the permits that keep searches within a shared limit, and the one way to fork and join.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

/// The number of threads that the searches sharing a budget may use, and how many they are using.
#[derive(Clone, Default)]
pub(crate) struct ThreadLimit {
    /// The threads that are allowed beyond the first.
    pub extra: usize,
    /// This is `None` where there can be no second thread.
    busy: Option<Arc<AtomicUsize>>,
}

/// Counts one thread as busy until it is dropped.
pub(crate) struct Permit(Arc<AtomicUsize>);

impl ThreadLimit {
    /// A limit of one thread, which may be raised.
    pub fn shared() -> Self {
        Self { extra: 0, busy: Some(Arc::default()) }
    }

    /// A permit for the calling thread, which is running already and so is never refused. With a
    /// limit of one thread there is nothing to count.
    #[inline]
    pub fn permit_for_caller(&self) -> Option<Permit> {
        let busy = self.busy.as_ref().filter(|_| self.extra > 0)?;
        busy.fetch_add(1, Relaxed);
        Some(Permit(Arc::clone(busy)))
    }

    /// A permit for each thread that is idle.
    pub fn idle_permits(&self) -> Vec<Permit> {
        let one_more = |busy| (self.extra > 0 && busy <= self.extra).then_some(busy + 1);
        let mut permits = Vec::new();
        while let Some(busy) = &self.busy
            && busy.fetch_update(Relaxed, Relaxed, one_more).is_ok()
        {
            permits.push(Permit(Arc::clone(busy)));
        }
        permits
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// Runs each of `helpers` on a new thread and `own` on this one, and returns all their results.
///
/// A helper for which the system refuses a thread is left out, and `own` is told how many started.
/// If any of them panics, `stop` is called so that the rest can end, and the panic is passed on.
pub(crate) fn fork_join<Own, Helped: Send>(
    own: impl FnOnce(usize) -> Own,
    helpers: impl IntoIterator<Item = impl FnOnce() -> Helped + Send>,
    stop: impl Fn() + Sync,
) -> (Own, Vec<Helped>) {
    thread::scope(|scope| {
        let spawn =
            |helper| thread::Builder::new().spawn_scoped(scope, || stop_on_panic(helper, &stop));
        let threads: Vec<_> = helpers.into_iter().flat_map(spawn).collect();
        let own = stop_on_panic(|| own(threads.len()), &stop);
        let joined = threads.into_iter().map(thread::ScopedJoinHandle::join);
        (
            own,
            joined
                .map(|result| result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
                .collect(),
        )
    })
}

fn stop_on_panic<T>(work: impl FnOnce() -> T, stop: &impl Fn()) -> T {
    let result = panic::catch_unwind(AssertUnwindSafe(work)).inspect_err(|_| stop());
    result.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// Locks a mutex even if it is poisoned, since [`fork_join`] passes the original panic on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
