//! `POST /api/hint`: good moves for a player who is waiting, whether or not they can be proved good.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use fewest_frontend::json::AnswerRecord;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Prospect, Request};
use serde_json::{Value, json};

use super::queue::SearchQueue;
use super::source::Source;
use crate::error::{ApiError, JsonBody};

const TIME_TO_SOLVE: Duration = Duration::from_millis(900);
/// If no solution is found, a greedy search gets this long.
const TIME_TO_GET_NEARER: Duration = Duration::from_millis(600);

pub async fn hint(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<Source>,
) -> Result<Json<Value>, ApiError> {
    let Json(source) = request?;
    let (heuristics, cache) = (queue.heuristics.clone(), queue.cache.clone());
    let response = queue.run(move |budget| {
        let started = Instant::now();
        let position = source.position_after_moves()?.with_heuristics(&heuristics);
        let mut request = Request::default();
        request.budget = budget.clone().within(TIME_TO_SOLVE);
        request.any = true;
        request.cache = cache;
        let mut answer = position.current_round().solve(&request);
        let moves = match answer.prospect() {
            Prospect::Winning => answer.moves.clone(),
            Prospect::Losing if position.is_reversible() => Vec::new(),
            _ => position.moves_toward_goal(&budget.within(TIME_TO_GET_NEARER)),
        };
        // The greedy search may have reached the goal, and then its moves are an unproved solution.
        if solves(position.current_round(), &moves) {
            answer.moves.clone_from(&moves);
        }
        let mut record = AnswerRecord::new(&answer, started.elapsed(), None);
        record.present_round_only = position.redeals_left() > 0;
        Ok(json!({ "answer": record, "moves": moves }))
    });
    response.await.map(Json)
}

fn solves(mut position: Position, moves: &[String]) -> bool {
    moves.iter().all(|name| position.play(name).is_ok()) && position.is_solved()
}
