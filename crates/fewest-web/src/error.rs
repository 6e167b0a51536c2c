//! The response to a request that cannot be answered.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fewest_puzzles::InputError;
use serde::Serialize;
use tokio::task::JoinError;

use crate::timeline::TimelineError;

/// An HTTP status and a message, with the place of the mistake if it is in a text or in a list of moves.
#[derive(Serialize)]
pub struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<usize>,
}

/// The body of a request, or why it could not be read. A handler takes this in place of `Json`, so
/// that the reason is sent as an [`ApiError`] and not as plain text.
pub type JsonBody<T> = Result<Json<T>, JsonRejection>;

impl ApiError {
    pub fn new(status: StatusCode, error: impl Display) -> Self {
        Self { status, error: error.to_string(), line: None, column: None, r#move: None }
    }

    pub fn bad_request(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no page or route at this address")
    }
}

impl From<InputError> for ApiError {
    fn from(error: InputError) -> Self {
        Self { line: Some(error.line), column: error.column, ..Self::bad_request(error) }
    }
}

impl From<TimelineError> for ApiError {
    fn from(error: TimelineError) -> Self {
        let number = match error {
            TimelineError::IllegalMove(number, _) => Some(number),
            TimelineError::TooLong(_) => None,
        };
        Self { r#move: number, ..Self::bad_request(error) }
    }
}

impl From<JoinError> for ApiError {
    fn from(error: JoinError) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("this is a fault in Fewest: {error}"))
    }
}

impl From<JsonRejection> for ApiError {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(status, "the request is over 256 KiB")
            }
            StatusCode::UNPROCESSABLE_ENTITY => Self::bad_request(rejection.body_text()),
            status => Self::new(status, rejection.body_text()),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
