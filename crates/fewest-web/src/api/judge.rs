//! `POST /api/judge`: for each dataset of a contest's input, the judge's answer and the true distance.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use fewest::{Budget, Outcome, Reason};
use fewest_puzzles::judge::Options;
use serde::Serialize;

use super::queue::SearchQueue;
use super::source::{ContestInput, Source};
use crate::error::{ApiError, JsonBody};

/// The time for all the datasets together.
const TIME: Duration = Duration::from_secs(10);

/// The problem, the length above which its judge wants "no solution", and the answers.
#[derive(Serialize)]
pub struct JudgeResponse {
    title: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cutoff: Option<u32>,
    datasets: Vec<DatasetAnswer>,
}

/// The answers to one dataset. Each is left out if the search gave up before it was known.
#[derive(Serialize)]
struct DatasetAnswer {
    /// The line that the judge expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    status: &'static str,
    /// The fewest moves, with no regard to the cutoff.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
}

pub async fn judge(
    State(queue): State<Arc<SearchQueue>>,
    request: JsonBody<Source>,
) -> Result<Json<JudgeResponse>, ApiError> {
    let Json(source) = request?;
    let response = queue.run(move |budget| match source.parse()?.contest {
        Some(input) => Ok(answer_all(&input, &budget.within(TIME))),
        None => Err(ApiError::bad_request("the text is not the input of a contest problem")),
    });
    response.await.map(Json)
}

fn answer_all(
    &ContestInput { problem, ref datasets }: &ContestInput,
    budget: &Budget,
) -> JudgeResponse {
    let about = problem.about();
    let solver_within = |most_moves| {
        let mut options = Options::default();
        options.budget = budget.clone().max_moves(most_moves);
        problem.solver(options)
    };
    let mut with_cutoff = solver_within(about.cutoff.unwrap_or(u32::MAX));
    let mut without_cutoff = solver_within(u32::MAX);
    let answer = |dataset| {
        let judged = with_cutoff.solve(dataset);
        let (is_judged, outcome) = match judged.outcome {
            Outcome::GaveUp(gave_up) if gave_up.reason == Reason::MaxMoves => {
                (true, without_cutoff.solve(dataset).outcome)
            }
            Outcome::GaveUp(_) => (false, judged.outcome),
            decided => (true, decided),
        };
        let output = is_judged.then(|| {
            let mut line = Vec::new();
            problem.write_answer(&judged, &mut line);
            String::from_utf8_lossy(&line).into_owned()
        });
        let status = match outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::GaveUp(_) => "gave_up",
        };
        DatasetAnswer { output, status, length: outcome.length() }
    };
    let datasets = datasets.iter().map(answer).collect();
    JudgeResponse { title: about.title, cutoff: about.cutoff, datasets }
}
