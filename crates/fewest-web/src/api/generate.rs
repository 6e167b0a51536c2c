//! `POST /api/generate`: a new deal or scramble.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use fewest_frontend::generator::{Conditions, DEFAULT_TRIES, PositionGenerator, parse_lengths};
use fewest_puzzles::puzzle::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::queue::SearchQueue;
use super::source::puzzle_named;
use crate::error::{ApiError, JsonBody};

const NOT_FOUND: &str = "gave up: no position of that kind was found";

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
    #[serde(default)]
    uniform: bool,
    #[serde(default)]
    unique: bool,
    #[serde(default)]
    minimal: bool,
    #[serde(default)]
    walls: usize,
}

pub async fn generate(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<GenerateRequest>,
) -> Result<Json<Value>, ApiError> {
    let Json(request) = request?;
    let mut settings = Settings::default();
    for (name, value) in &request.settings {
        settings = settings.with(name, value);
    }
    let length = request.length.as_deref().map(parse_lengths);
    let length = length.transpose().map_err(ApiError::bad_request)?;
    let puzzle = puzzle_named(&request.puzzle)?;
    let conditions = Conditions {
        length,
        winnable: request.winnable,
        unsolvable: false,
        uniform: request.uniform,
        unique: request.unique,
        minimal: request.minimal,
        walls: request.walls,
    };
    let heuristics = queue.heuristics.clone();
    let text = queue.run(move |budget| {
        let GenerateRequest { seed, pysol, .. } = request;
        let generator = PositionGenerator {
            puzzle,
            settings,
            to_scramble: None,
            seed,
            pysol,
            conditions,
            budget,
            heuristics,
        };
        first_position(&generator).map_err(ApiError::bad_request)
    });
    Ok(Json(json!({ "text": text.await? })))
}

/// The text of the first candidate that meets the conditions.
fn first_position(generator: &PositionGenerator) -> Result<String, String> {
    generator.check()?;
    let is_within_budget = |_: &u64| generator.budget.check().is_ok();
    let mut tries = (0..DEFAULT_TRIES).take_while(is_within_budget);
    match tries.find_map(|index| generator.candidate(index).transpose()) {
        Some(Ok(candidate)) => Ok(candidate.text),
        Some(Err(error)) => Err(error.to_string()),
        None => Err(generator.why_too_long().unwrap_or(NOT_FOUND.into())),
    }
}
