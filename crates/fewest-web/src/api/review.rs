//! `POST /api/review`: which of the moves that were played lost the game.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use fewest::Budget;
use fewest_puzzles::puzzle::Review;
use serde::Serialize;

use super::queue::SearchQueue;
use super::source::Source;
use crate::error::{ApiError, JsonBody};

const TIME_FOR_EACH_POSITION: Duration = Duration::from_secs(1);

/// What is known about the round that is being played. Moves are numbered from 1, over all rounds.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum ReviewResponse {
    Winning,
    Undecided,
    LostFromStart,
    /// If there is no move to make `instead`, the round may have been lost by an earlier move.
    Lost {
        losing_move: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        instead: Option<String>,
    },
}

pub async fn review(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<Source>,
) -> Result<Json<ReviewResponse>, ApiError> {
    let Json(source) = request?;
    queue.run(move |budget| review_last_round(&source, &budget)).await.map(Json)
}

fn review_last_round(source: &Source, budget: &Budget) -> Result<ReviewResponse, ApiError> {
    // A review takes the moves to be legal, so they are checked first.
    source.position_after_moves()?;
    let last_redeal = source.moves.iter().rposition(|name| name.eq_ignore_ascii_case("redeal"));
    let earlier = last_redeal.map_or(0, |index| index + 1);
    let round = source.position_after(earlier)?.current_round();
    let moves = if round.is_reversible() { &[] } else { &source.moves[earlier..] };
    Ok(match round.review(moves, budget, TIME_FOR_EACH_POSITION) {
        Review::StillWinning => ReviewResponse::Winning,
        Review::LostFromStart => ReviewResponse::LostFromStart,
        Review::LostAfter { moves, instead } => {
            ReviewResponse::Lost { losing_move: earlier + moves, instead }
        }
        _ => ReviewResponse::Undecided,
    })
}
