//! `POST /api/read`: a position and the moves played from it, as frames for the page to draw.

use axum::Json;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::source::{ParsedSource, Source};
use crate::error::{ApiError, JsonBody};
use crate::timeline::Timeline;

/// The most legal moves in all the frames of one response.
const MAX_LEGAL_MOVES: usize = 200_000;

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
pub struct ReadResponse {
    puzzle: &'static str,
    positions: usize,
    #[serde(flatten)]
    timeline: Timeline,
}

pub async fn read(request: JsonBody<ReadRequest>) -> Result<Json<ReadResponse>, ApiError> {
    let Json(ReadRequest { source, skip }) = request?;
    let response = spawn_blocking(move || {
        let ParsedSource { puzzle, start, positions } = source.parse()?;
        let timeline = Timeline::new(start, &source.moves, skip, MAX_LEGAL_MOVES);
        let timeline = timeline.map_err(ApiError::bad_request)?;
        Ok(Json(ReadResponse { puzzle: puzzle.name(), positions, timeline }))
    });
    response.await?
}
