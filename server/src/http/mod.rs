//! HTTP, away from the room's thread: a public [`Site`], and an [`AdminApi`] on a listener of its own.

mod acme;
mod admin;
mod appearance;
mod boards;
mod connection_limiter;
mod events;
mod listener;
mod metrics;
mod page;
mod pages;
mod public_host;
mod query;
mod replays;
mod site;
mod steam;
mod tls;
mod write_timeout;

use std::time::Duration;

pub use axum::Router;
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderValue};
use axum::response::Response;

pub use self::acme::{Acme, AcmeError, LETS_ENCRYPT};
pub use self::admin::{ADDRESS_FILE, AdminApi, TOKEN_FILE};
use self::appearance::Appearances;
pub use self::public_host::PublicHost;
pub use self::site::Site;
pub use self::steam::SteamSignIn;
pub use self::tls::Tls;

/// For each of a TLS handshake, a request's head and its body.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

fn response(status: StatusCode, content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().extend([
        (header::CONTENT_TYPE, HeaderValue::from_static(content_type)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

fn text(status: StatusCode, line: &str) -> Response {
    response(status, "text/plain; charset=utf-8", format!("{line}\n"))
}

fn json(status: StatusCode, value: &serde_json::Value) -> Response {
    response(status, "application/json", format!("{value}\n"))
}

fn with_header(mut response: Response, name: header::HeaderName, value: &'static str) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}
