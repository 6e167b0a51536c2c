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

pub const MAX_RUNNING: usize = 3;
/// The most searches that may be running or waiting at one time.
const MAX_ADMITTED: usize = MAX_RUNNING + 8;
/// The frames that are being sent may take this fraction of the limit on memory, besides what the
/// searches take, so that the page can still draw moves while a search has all of it.
const DRAWING_MEMORY_DIVISOR: usize = 8;
const MIN_DRAWING_MEMORY: usize = 2 << 20;
const MIN_DRAWING_TIME: Duration = Duration::from_millis(800);
/// Heuristics that have not been used for this long are freed. Large ones are quick to load again.
const IDLE_TIME: Duration = Duration::from_mins(2);

/// The searches that are running or waiting to run, and the resources that they share.
pub struct SearchQueue {
    budget: Budget,
    drawing_budget: Budget,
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
        let drawing_memory = budget.memory_limit().unwrap_or(usize::MAX) / DRAWING_MEMORY_DIVISOR;
        Self {
            heuristics: HeuristicCache::within(&budget),
            budget,
            drawing_budget: Budget::new().memory(drawing_memory.max(MIN_DRAWING_MEMORY)),
            time_limit,
            cache,
            running,
            admitted,
            searches_so_far: AtomicU64::new(0),
            cancels: Mutex::default(),
        }
    }

    /// The limits for making frames, which does not wait in the queue.
    pub(crate) fn drawing_budget(&self) -> Budget {
        self.drawing_budget.clone().within(self.time_limit.max(MIN_DRAWING_TIME))
    }

    /// Frees the heuristics that are idle, for as long as the server runs.
    pub(crate) async fn evict_idle_heuristics(self: Arc<Self>) {
        loop {
            tokio::time::sleep(IDLE_TIME / 4).await;
            self.heuristics.evict_unused_for(IDLE_TIME);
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

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    #[tokio::test]
    async fn searches_that_panic_are_errors_and_give_up_their_places() {
        let queue = Arc::new(SearchQueue::new(Budget::new(), Duration::MAX, None));
        for _ in 0..=MAX_ADMITTED {
            let heuristics = queue.heuristics.clone();
            let faulty =
                move |_| Ok(heuristics.get_or_insert_with("a", || -> u8 { panic!("a test") }));
            let response = queue.run(faulty).await.err().unwrap().into_response();
            assert_eq!(response.status(), StatusCode::INTERNAL_SERVER_ERROR);
        }
        let heuristics = queue.heuristics.clone();
        let sound = move |_| Ok(*heuristics.get_or_insert_with("a", || 7_u8));
        assert_eq!(queue.run(sound).await.ok(), Some(7));
    }
}
