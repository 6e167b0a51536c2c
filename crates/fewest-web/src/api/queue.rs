//! The queue that limits how many searches run at once. `GET /api/status` reports on it, and
//! `POST /api/stop` ends one of its searches.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use fewest::{Budget, Cancel, HeuristicCache, PdbCache};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;

use crate::error::{ApiError, JsonBody};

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
    searches_so_far: AtomicU64,
    /// The searches whose clients are still connected, by their numbers.
    cancels: Mutex<HashMap<u64, Cancel>>,
}

/// A search that has a place in the queue, and has not started.
pub struct QueuedSearch {
    queue: Arc<SearchQueue>,
    admission: OwnedSemaphorePermit,
    cancel: Cancel,
}

/// Cancels a search when it is dropped, which happens when the client's connection closes.
pub struct CancelOnDrop {
    queue: Arc<SearchQueue>,
    /// The number by which `POST /api/stop` names the search.
    pub number: u64,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.queue.stop(self.number);
    }
}

impl SearchQueue {
    /// An empty queue. Its searches share the memory and threads of `budget` and the pattern
    /// databases of `cache`, and each of them may run for `time_limit`.
    pub fn new(budget: Budget, time_limit: Duration, cache: Option<PdbCache>) -> Self {
        let running = Arc::new(Semaphore::new(MAX_RUNNING));
        let admitted = Arc::new(Semaphore::new(MAX_ADMITTED));
        Self {
            budget,
            time_limit,
            cache,
            heuristics: HeuristicCache::default(),
            running,
            admitted,
            searches_so_far: AtomicU64::new(0),
            cancels: Mutex::default(),
        }
    }

    /// Takes a place in the queue, or fails if it is full.
    pub(crate) fn join(self: &Arc<Self>) -> Result<(QueuedSearch, CancelOnDrop), ApiError> {
        let full =
            |_| ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too many searches are waiting");
        let admission = Arc::clone(&self.admitted).try_acquire_owned().map_err(full)?;
        let cancel = Cancel::new();
        let number = self.searches_so_far.fetch_add(1, Relaxed) + 1;
        self.cancels().insert(number, cancel.clone());
        let queued = QueuedSearch { queue: Arc::clone(self), admission, cancel };
        Ok((queued, CancelOnDrop { queue: Arc::clone(self), number }))
    }

    /// Waits for a turn, and then runs `search` on a thread of its own.
    pub(crate) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        search: impl FnOnce(Budget) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let (queued, _cancel_on_drop) = self.join()?;
        let (budget, permits) = queued.start().await;
        let thread = spawn_blocking(move || {
            // The search keeps its place in the queue until this thread ends.
            let _permits = permits;
            search(budget)
        });
        thread.await?
    }

    /// Cancels a search, and returns whether there was one with that number.
    fn stop(&self, number: u64) -> bool {
        let cancel = self.cancels().remove(&number);
        if let Some(cancel) = &cancel {
            cancel.cancel();
        }
        cancel.is_some()
    }

    fn cancels(&self) -> MutexGuard<'_, HashMap<u64, Cancel>> {
        self.cancels.lock().unwrap_or_else(PoisonError::into_inner)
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

/// The number of a search, which its reports of progress give.
#[derive(Deserialize)]
pub struct StopRequest {
    search: u64,
}

/// Unlike closing the connection, this lets the search send the best solution that it has found.
pub async fn stop(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<StopRequest>,
) -> Result<Json<Value>, ApiError> {
    let Json(StopRequest { search }) = request?;
    Ok(Json(json!({ "stopped": queue.stop(search) })))
}
