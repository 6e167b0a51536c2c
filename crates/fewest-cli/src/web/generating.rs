//! A new deal or scramble.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use fewest_puzzles::puzzle::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::reading::puzzle_named;
use super::{Posted, Refusal, Searches, aside};
use crate::args;
use crate::maker::{Maker, USUAL_TRIES};

#[derive(Deserialize)]
pub(super) struct Request {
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

pub(super) async fn generate(
    State(searches): State<Arc<Searches>>,
    request: Posted<Request>,
) -> Result<Json<Value>, Refusal> {
    let Json(Request { puzzle, settings, seed, length, pysol, winnable }) = request?;
    let settings = settings.iter().fold(Settings::default(), |all, it| all.with(it.0, it.1));
    let length = length.as_deref().map(args::range).transpose().map_err(Refusal::input)?;
    let puzzle = puzzle_named(&puzzle)?;
    let (ticket, _leash) = searches.admit()?;
    let turn = ticket.turn().await;
    aside(move || {
        let turn = turn;
        let (model, unsolvable, budget) = (None, false, turn.budget);
        let maker =
            Maker { puzzle, settings, model, seed, pysol, length, winnable, unsolvable, budget };
        let mut tries = (0..USUAL_TRIES).take_while(|_| maker.budget.meter().tick(0).is_ok());
        let text = tries.find_map(|index| maker.candidate(index).transpose());
        let text = text.ok_or_else(|| Refusal::input("gave up: no such position turned up"))?;
        Ok(Json(json!({ "text": text.map_err(Refusal::input)? })))
    })
    .await
}
