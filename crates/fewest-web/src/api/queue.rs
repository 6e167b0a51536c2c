//! The queue that limits how many searches run at once, and `GET /api/status`, which reports on it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use fewest::{Budget, Cancel, HeuristicCache, PdbCache};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::ApiError;

const MAX_RUNNING: usize = 3;
/// The most searches that may be running or waiting at one time.
const MAX_ADMITTED: usize = MAX_RUNNING + 8;

/// The searches that are running or waiting to run, and the resources that they share.
pub struct SearchQueue {
    budget: Budget,
    time_limit: Duration,
    pub(crate) cache: Option<PdbCache>,
    /// The heuristics in memory, which later requests use again.
    pub(crate) heuristics: HeuristicCache,
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

/// A search that has a place in the queue, and has not started.
pub struct QueuedSearch {
    queue: Arc<SearchQueue>,
    admission: OwnedSemaphorePermit,
    cancel: Cancel,
}

/// Cancels a search when it is dropped, which happens when the client's connection closes.
pub struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl SearchQueue {
    /// An empty queue. Its searches share the memory and threads of `budget` and the pattern
    /// databases of `cache`, and each of them may run for `time_limit`.
    pub fn new(budget: Budget, time_limit: Duration, cache: Option<PdbCache>) -> Self {
        let running = Arc::new(Semaphore::new(MAX_RUNNING));
        let admitted = Arc::new(Semaphore::new(MAX_ADMITTED));
        Self { budget, time_limit, cache, heuristics: HeuristicCache::default(), running, admitted }
    }

    /// Takes a place in the queue, or fails if it is full.
    pub(crate) fn join(self: &Arc<Self>) -> Result<(QueuedSearch, CancelOnDrop), ApiError> {
        let full =
            |_| ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too many searches are waiting");
        let admission = Arc::clone(&self.admitted).try_acquire_owned().map_err(full)?;
        let cancel = Cancel::new();
        let queued = QueuedSearch { queue: Arc::clone(self), admission, cancel: cancel.clone() };
        Ok((queued, CancelOnDrop(cancel)))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.available_permits() == 0
    }
}

impl QueuedSearch {
    /// Waits until the search may run. Returns its budget, and the permits to hold until it ends.
    pub async fn start(self) -> (Budget, [OwnedSemaphorePermit; 2]) {
        let SearchQueue { budget, time_limit, running, .. } = &*self.queue;
        let permit = Arc::clone(running).acquire_owned().await.expect("it is never closed");
        (budget.clone().within(*time_limit).cancel(self.cancel), [permit, self.admission])
    }
}

pub async fn status(State(queue): State<Arc<SearchQueue>>) -> Json<Value> {
    let running = MAX_RUNNING - queue.running.available_permits();
    let admitted = MAX_ADMITTED - queue.admitted.available_permits();
    Json(json!({ "running": running, "waiting": admitted.saturating_sub(running) }))
}
