//! The few searches that may run at once, and their limits.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use fewest::{Budget, Cancel};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Refusal;

const MOST_RUNNING: usize = 3;
const MOST_WAITING: usize = 8;

pub struct Searches {
    /// Its memory and threads are shared by all.
    budget: Budget,
    time_limit: Duration,
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

/// A search's place in the queue.
pub(super) struct Ticket {
    searches: Arc<Searches>,
    admission: OwnedSemaphorePermit,
    cancel: Cancel,
}

/// The right to search, until it is dropped.
pub(super) struct Turn {
    pub budget: Budget,
    _permits: [OwnedSemaphorePermit; 2],
}

/// Goes with a client's connection, and ends its search when dropped.
pub(super) struct Leash(Cancel);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Searches {
    pub fn new(budget: Budget, time_limit: Duration) -> Self {
        let [running, admitted] =
            [0, MOST_WAITING].map(|more| Arc::new(Semaphore::new(MOST_RUNNING + more)));
        Self { budget, time_limit, running, admitted }
    }

    pub(super) fn admit(self: Arc<Self>) -> Result<(Ticket, Leash), Refusal> {
        let busy = |_| Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too many searches are waiting");
        let (admission, cancel) =
            (Arc::clone(&self.admitted).try_acquire_owned().map_err(busy)?, Cancel::new());
        Ok((Ticket { searches: self, admission, cancel: cancel.clone() }, Leash(cancel)))
    }
}

impl Ticket {
    pub fn must_wait(&self) -> bool {
        self.searches.running.available_permits() == 0
    }

    pub async fn turn(self) -> Turn {
        let Searches { budget, time_limit, running, .. } = &*self.searches;
        let permit = Arc::clone(running).acquire_owned().await.expect("it is never closed");
        let budget = budget.clone().within(*time_limit).cancel(self.cancel);
        Turn { budget, _permits: [permit, self.admission] }
    }
}

pub(super) async fn status(State(searches): State<Arc<Searches>>) -> Json<Value> {
    let running = MOST_RUNNING - searches.running.available_permits();
    let admitted = MOST_RUNNING + MOST_WAITING - searches.admitted.available_permits();
    Json(json!({ "running": running, "waiting": admitted.saturating_sub(running) }))
}
