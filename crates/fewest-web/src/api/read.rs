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
    /// The name of the contest problem whose input the text is.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'static str>,
    /// The start, as a position file in the standard notation.
    standard_text: String,
    #[serde(flatten)]
    timeline: Timeline,
}

pub async fn read(request: JsonBody<ReadRequest>) -> Result<Json<ReadResponse>, ApiError> {
    let Json(ReadRequest { source, skip }) = request?;
    let response = spawn_blocking(move || {
        let ParsedSource { puzzle, start, positions, contest } = source.parse()?;
        let problem = contest.map(|input| input.problem.about().name);
        let standard_text = start.to_string();
        let timeline = Timeline::new(start, &source.moves, skip, MAX_LEGAL_MOVES);
        let timeline = timeline.map_err(ApiError::bad_request)?;
        Ok(Json(ReadResponse {
            puzzle: puzzle.name(),
            positions,
            problem,
            standard_text,
            timeline,
        }))
    });
    response.await?
}
