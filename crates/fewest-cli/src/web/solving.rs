//! A search, reported as it goes: a line of JSON for each step of progress, and one for the answer.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use fewest::Budget;
use fewest_puzzles::puzzle::{self, Position};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{self, Sender};

use super::reading::Source;
use super::timeline::play;
use super::{Posted, Refusal, Searches, aside};
use crate::cache;
use crate::commands::POLISHING;
use crate::render::json;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    source: Source,
    #[serde(default)]
    any: bool,
    /// In seconds.
    time_limit: Option<f64>,
}

#[derive(Default, Serialize)]
struct Progress {
    status: &'static str,
    lower_bound: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<usize>,
    states: u64,
    seconds: f64,
}

fn line(record: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    json::write(record, &mut line);
    line
}

pub(super) async fn solve(
    State(searches): State<Arc<Searches>>,
    request: Posted<Request>,
) -> Result<impl IntoResponse, Refusal> {
    let Json(Request { source, any, time_limit }) = request?;
    let time_limit = (time_limit.map(Duration::try_from_secs_f64).transpose())
        .map_err(|_| Refusal::input("time_limit is negative, or too long"))?;
    let position = aside(move || {
        let mut position = source.find()?.start;
        source
            .moves
            .iter()
            .enumerate()
            .try_for_each(|it| play(&mut position, it))
            .map_err(Refusal::input)?;
        Ok(position)
    });
    let position = position.await?;
    let ((ticket, leash), (sender, receiver)) = (searches.admit()?, mpsc::channel(4));
    if ticket.must_wait() {
        let _ = sender.try_send(line(&Progress { status: "waiting", ..Progress::default() }));
    }
    tokio::spawn(async move {
        let turn = tokio::select! {
            turn = ticket.turn() => turn,
            () = sender.closed() => return,
        };
        let reports = sender.clone();
        let search = move || {
            let turn = turn;
            Ok(answer(
                &position,
                time_limit.into_iter().fold(turn.budget, Budget::within),
                any,
                reports,
            ))
        };
        if let Ok(answer) = aside(search).await {
            let _ = sender.send(answer).await;
        }
    });
    let lines = futures_util::stream::unfold((receiver, leash), |(mut receiver, leash)| async {
        Some((Ok::<_, Infallible>(receiver.recv().await?), (receiver, leash)))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

fn answer(position: &Position, budget: Budget, any: bool, reports: Sender<Vec<u8>>) -> Vec<u8> {
    let (mut request, started) = (puzzle::Request::default(), Instant::now());
    let best = Arc::new(AtomicUsize::new(0));
    let found = Arc::clone(&best);
    request.on_solution = Some(Arc::new(move |length| found.store(length, Relaxed)));
    request.budget = budget.observe(move |search| {
        // A client that is slow to read misses some progress.
        let _ = reports.try_send(line(&Progress {
            status: "searching",
            lower_bound: search.lower_bound,
            best: Some(best.load(Relaxed)).filter(|&length| length > 0),
            states: search.states,
            seconds: json::seconds(started.elapsed()),
        }));
    });
    (request.any, request.polish, request.cache) = (any, Some(POLISHING), cache::tables());
    line(&json::Record::of(&position.solve(&request), started.elapsed()))
}
