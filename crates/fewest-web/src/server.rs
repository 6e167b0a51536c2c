//! The HTTP server: its routes, and the check that keeps other sites' pages from using them.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};

use crate::api::queue::{self, SearchQueue};
use crate::api::{classics, generate, hint, judge, read, review, solve};
use crate::assets;
use crate::error::ApiError;

const MAX_REQUEST_BYTES: usize = 256 << 10;
/// The threads that are left for reading positions while every search is running.
const READING_THREADS: usize = 2;
/// The content security policy, which lets the page load nothing from elsewhere.
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";

/// Answers requests on `listener`, which should be on the loopback address, until the process ends.
///
/// # Errors
/// If the system cannot set up the server.
pub fn serve(listener: TcpListener, queue: SearchQueue) -> io::Result<()> {
    let queue = Arc::new(queue);
    let router = Router::new()
        .route("/", get(assets::index))
        .route("/{*name}", get(assets::file).fallback(async || ApiError::not_found()))
        .route("/api/classics", get(classics::list))
        .route("/api/status", get(queue::status))
        .route("/api/read", post(read::read))
        .route("/api/solve", post(solve::solve))
        .route("/api/stop", post(queue::stop))
        .route("/api/hint", post(hint::hint))
        .route("/api/review", post(review::review))
        .route("/api/judge", post(judge::judge))
        .route("/api/generate", post(generate::generate))
        .fallback(async || ApiError::not_found())
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.port(), restrict_to_own_page))
        .with_state(Arc::clone(&queue));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(queue::MAX_RUNNING + READING_THREADS)
        .enable_all()
        .build()?;
    runtime.spawn(queue.evict_idle_heuristics());
    let server = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
    runtime.block_on(server)
}

/// Another site's page can make a browser send requests here. The browser then names that site in
/// `Origin`, or in `Host` if the site has pointed its own name at this machine (DNS rebinding).
fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
    };
    let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    value(header::HOST).is_some_and(is_ours)
        && value(header::ORIGIN).is_none_or(|it| it.strip_prefix("http://").is_some_and(is_ours))
}

async fn restrict_to_own_page(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    if !is_from_own_page(request.headers(), port) {
        return Err(ApiError::new(StatusCode::FORBIDDEN, "this server answers only its own page"));
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Ok(response)
}
