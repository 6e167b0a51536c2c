//! `POST /api/solve`: a search, streamed as lines of JSON that report progress and then the answer.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use fewest_frontend::json::{self, AnswerRecord};
use fewest_frontend::solving::{IMPROVEMENT_TIME, observe};
use fewest_puzzles::puzzle::{Position, Request};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{self, Sender};
use tokio::task::spawn_blocking;

use super::queue::SearchQueue;
use super::source::Source;
use crate::error::{ApiError, JsonBody};

/// The position to solve, whether any solution will do, and a time limit in seconds.
#[derive(Deserialize)]
pub struct SolveRequest {
    #[serde(flatten)]
    source: Source,
    #[serde(default)]
    any: bool,
    time_limit: Option<f64>,
    /// Whether to leave out the redeals that a game of Gaps has left.
    #[serde(default)]
    present_round_only: bool,
}

/// A line of the response that comes before the answer.
#[derive(Default, Serialize)]
struct ProgressRecord {
    status: &'static str,
    /// The number by which `POST /api/stop` names the search.
    search: u64,
    lower_bound: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<usize>,
    states: u64,
    seconds: f64,
}

pub async fn solve(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<SolveRequest>,
) -> Result<impl IntoResponse, ApiError> {
    let Json(SolveRequest { source, any, time_limit, present_round_only }) = request?;
    let Ok(time_limit) = time_limit.map(Duration::try_from_secs_f64).transpose() else {
        return Err(ApiError::bad_request("time_limit is negative, or too long"));
    };
    let position = spawn_blocking(move || source.position_after_moves()).await??;
    let position = position.with_heuristics(&queue.heuristics);
    let (queued, cancel_on_drop) = queue.join()?;
    let number = cancel_on_drop.number;
    let (sender, receiver) = mpsc::channel(4);
    if queue.is_busy() {
        let waiting =
            ProgressRecord { status: "waiting", search: number, ..ProgressRecord::default() };
        let _ = sender.try_send(json::line(&waiting));
    }
    tokio::spawn(async move {
        let (budget, permits) = tokio::select! {
            started = queued.start() => started,
            () = sender.closed() => return,
        };
        let mut request = Request::default();
        request.budget = if let Some(limit) = time_limit { budget.within(limit) } else { budget };
        request.any = any;
        request.polish = Some(IMPROVEMENT_TIME);
        request.cache.clone_from(&queue.cache);
        report_progress(&mut request, number, sender.clone());
        let answer = spawn_blocking(move || answer(&position, &request, present_round_only)).await;
        drop(permits);
        let last_line = answer.unwrap_or_else(|panic| json::line(&ApiError::from(panic)));
        let _ = sender.send(last_line).await;
    });
    // The stream owns the guard, so that the search ends when the connection does.
    let lines = stream::unfold((receiver, cancel_on_drop), |(mut receiver, guard)| async {
        let line = receiver.recv().await?;
        Some((Ok::<_, Infallible>(line), (receiver, guard)))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// Makes the search of `request`, which has this `number`, send its progress to `lines`.
fn report_progress(request: &mut Request, number: u64, lines: Sender<String>) {
    let started = Instant::now();
    observe(request, move |progress, best| {
        // If the client is slow to read, it misses some progress and the search does not wait.
        let _ = lines.try_send(json::line(&ProgressRecord {
            status: "searching",
            search: number,
            lower_bound: progress.lower_bound,
            best,
            states: progress.states,
            seconds: json::seconds(started.elapsed()),
        }));
    });
}

/// Solves `position`, and returns the line with the answer.
fn answer(position: &Position, request: &Request, present_round_only: bool) -> String {
    let started = Instant::now();
    let leaves_out_redeals = present_round_only && position.redeals_left() > 0;
    let answer = if leaves_out_redeals {
        position.current_round().solve(request)
    } else {
        position.solve(request)
    };
    let mut record = AnswerRecord::new(&answer, started.elapsed(), Some(position));
    record.present_round_only = leaves_out_redeals;
    json::line(&record)
}
