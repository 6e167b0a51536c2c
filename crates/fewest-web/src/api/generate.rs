//! `POST /api/generate`: a new deal or scramble.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use fewest_frontend::generator::{DEFAULT_TRIES, PositionGenerator, parse_lengths};
use fewest_puzzles::puzzle::Settings;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::queue::SearchQueue;
use super::source::puzzle_named;
use crate::error::{ApiError, JsonBody};

/// The kind of position that is wanted. The fields mean what the options of `fewest generate` do.
#[derive(Deserialize)]
pub struct GenerateRequest {
    puzzle: String,
    #[serde(default)]
    settings: BTreeMap<String, String>,
    #[serde(default)]
    seed: u64,
    length: Option<String>,
    pysol: Option<String>,
    #[serde(default)]
    winnable: bool,
}

pub async fn generate(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<GenerateRequest>,
) -> Result<Json<Value>, ApiError> {
    let Json(GenerateRequest { puzzle, settings: values, seed, length, pysol, winnable }) =
        request?;
    let mut settings = Settings::default();
    for (name, value) in &values {
        settings = settings.with(name, value);
    }
    let length = length.as_deref().map(parse_lengths).transpose().map_err(ApiError::bad_request)?;
    let puzzle = puzzle_named(&puzzle)?;
    let (queued, _cancel_on_drop) = queue.join()?;
    let (budget, permits) = queued.start().await;
    let generator = PositionGenerator {
        puzzle,
        settings,
        to_scramble: None,
        seed,
        pysol,
        length,
        winnable,
        unsolvable: false,
        budget,
        heuristics: queue.heuristics.clone(),
    };
    generator.check_settings().map_err(ApiError::bad_request)?;
    let search = spawn_blocking(move || {
        let _permits = permits;
        let mut tries = (0..DEFAULT_TRIES).take_while(|_| generator.budget.meter().tick(0).is_ok());
        tries.find_map(|index| generator.candidate(index).transpose())
    });
    match search.await? {
        Some(text) => Ok(Json(json!({ "text": text.map_err(ApiError::bad_request)? }))),
        None => Err(ApiError::bad_request("gave up: no position of that kind was found")),
    }
}
