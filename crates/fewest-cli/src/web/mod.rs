//! The web page and its server. The page knows no rules: it draws what it is told here.

mod classics;
mod files;
mod generating;
mod reading;
mod searches;
mod solving;
mod timeline;

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use fewest_puzzles::InputError;
use serde::Serialize;

pub use files::export;
pub use searches::Searches;

const MOST_REQUEST_BYTES: usize = 256 << 10;
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";

pub fn router(port: u16, searches: Searches) -> Router {
    Router::new()
        .route("/", get(files::index))
        .route("/{name}", get(files::file))
        .route("/api/classics", get(classics::list))
        .route("/api/status", get(searches::status))
        .route("/api/read", post(timeline::read))
        .route("/api/solve", post(solving::solve))
        .route("/api/generate", post(generating::generate))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is nothing here"))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(Arc::new(searches))
}

/// Another site's page can send requests here, even under that site's own name, but its browser
/// gives it away in one of two headers.
fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
    };
    let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    value(header::HOST).is_some_and(is_ours)
        && value(header::ORIGIN).is_none_or(|it| it.strip_prefix("http://").is_some_and(is_ours))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers(), port) {
        return Refusal::new(StatusCode::FORBIDDEN, "this server answers only its own page")
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Why a request was not answered.
#[derive(Serialize)]
struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

/// A request's body, or why it could not be read.
type Posted<T> = Result<Json<T>, JsonRejection>;

impl Refusal {
    fn new(status: StatusCode, error: impl std::fmt::Display) -> Self {
        Self { status, error: error.to_string(), line: None, column: None }
    }

    fn input(error: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }
}

impl From<InputError> for Refusal {
    fn from(fault: InputError) -> Self {
        Self { line: Some(fault.line), column: fault.column, ..Self::input(fault) }
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(status, "the request is over 256 KiB")
            }
            StatusCode::UNPROCESSABLE_ENTITY => Self::input(rejection.body_text()),
            status => Self::new(status, rejection.body_text()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// Runs `work` where it holds up no other request.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |error| Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error));
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}
