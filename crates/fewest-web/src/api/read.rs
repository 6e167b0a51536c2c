//! `POST /api/read`: a position and the moves played from it, as frames for the page to draw.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use fewest::Reservation;
use fewest_frontend::json;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::queue::SearchQueue;
use super::source::{ParsedSource, Source};
use crate::error::{ApiError, JsonBody};
use crate::timeline::{Purpose, Timeline};

/// A source, and how many of its first frames the page already has.
#[derive(Deserialize)]
pub struct ReadRequest {
    #[serde(flatten)]
    source: Source,
    #[serde(default)]
    skip: usize,
}

/// The puzzle that the text belongs to, the number of positions in it, and the frames.
#[derive(Serialize)]
struct ReadResponse {
    puzzle: &'static str,
    positions: usize,
    /// The name of the contest problem whose input the text is.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'static str>,
    /// The start, as a position file in the standard notation.
    standard_text: String,
    #[serde(flatten)]
    timeline: Timeline,
}

/// The text of a response, which counts against the server's memory until it has been sent.
struct ReservedText {
    text: String,
    _memory: Reservation,
}

impl AsRef<[u8]> for ReservedText {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

pub async fn read(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<ReadRequest>,
) -> Result<impl IntoResponse, ApiError> {
    let Json(ReadRequest { source, skip }) = request?;
    let text = spawn_blocking(move || {
        let ParsedSource { puzzle, start, positions, contest } = source.parse()?;
        let problem = contest.map(|input| input.problem.about().name);
        let standard_text = start.to_string();
        let timeline =
            Timeline::new(start, &source.moves, skip, Purpose::Play, &queue.drawing_budget())?;
        let response =
            ReadResponse { puzzle: puzzle.name(), positions, problem, standard_text, timeline };
        let text = json::line(&response);
        Ok::<_, ApiError>(ReservedText { text, _memory: response.timeline.memory })
    });
    Ok(([(header::CONTENT_TYPE, "application/json")], Bytes::from_owner(text.await??)))
}
