//! The admin API: `POST /admin/COMMAND?room=NAME`, with the arguments as the body and the token as a bearer's.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::rejection::PathRejection;
use axum::extract::{self, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::post;
use axum::{Extension, Router};
use serde_json::json;
use subtle::ConstantTimeEq;
use surfd_protocol::quic::random_bytes;

use super::listener::{self, PeerAddress};
use super::query::room_in;
use super::{REQUEST_TIMEOUT, json, with_header};
use crate::secret_file;
use crate::services::{Admin, Services};

/// In the data folder: the token, made at first start.
pub const TOKEN_FILE: &str = "admin.token";
/// In the data folder: where a server that runs there listens for admins.
pub const ADDRESS_FILE: &str = "admin.address";
const MIN_TOKEN_BYTES: usize = 16;
const MAX_BODY_BYTES: usize = 4096;

#[derive(Clone)]
pub struct AdminApi {
    services: Arc<Services>,
    token: Arc<str>,
    refusals: Arc<AtomicU64>,
}

impl AdminApi {
    /// Takes the token from the data folder, making one if need be, unless it is given.
    pub fn new(services: Arc<Services>, data: &Path, token: Option<String>) -> io::Result<Self> {
        let path = data.join(TOKEN_FILE);
        let stored = || secret_file::read_or_create(&path, || hex::encode(random_bytes::<32>()) + "\n");
        let token = token.map_or_else(|| stored().map(|bytes| surfd_maps::decode_text(&bytes)), Ok)?;
        if token.trim().len() < MIN_TOKEN_BYTES {
            return Err(io::Error::other(format!("the token is shorter than {MIN_TOKEN_BYTES} characters")));
        }
        Ok(Self { services, token: token.trim().into(), refusals: Arc::default() })
    }

    /// Serves on the current runtime until that ends.
    pub fn spawn(self, listener: std::net::TcpListener) -> io::Result<()> {
        let only_post = async || answer(StatusCode::METHOD_NOT_ALLOWED, "Only POST is served.");
        let router = Router::new()
            .route("/admin/{*command}", post(run_command).fallback(only_post))
            .fallback(async || answer(StatusCode::NOT_FOUND, "Commands are at /admin/COMMAND."))
            .layer(middleware::from_fn_with_state(self.clone(), require_token));
        listener::spawn(listener, None, router.with_state(self))
    }
}

async fn require_token(
    State(api): State<AdminApi>,
    Extension(PeerAddress(peer)): Extension<PeerAddress>,
    request: Request,
    next: Next,
) -> Response {
    let authorization = request.headers().get(header::AUTHORIZATION);
    let shown = authorization.and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    if shown.unwrap_or_default().ct_eq(api.token.as_bytes()).into() {
        return next.run(request).await;
    }
    // Logged ever more rarely, so that a flood cannot fill the disk.
    let refusals = api.refusals.fetch_add(1, Ordering::Relaxed) + 1;
    if refusals.is_power_of_two() {
        tracing::warn!(target: "admin", %peer, refusals, "refused a request without the admin token");
    }
    let refusal = answer(StatusCode::UNAUTHORIZED, "The admin token is missing or wrong.");
    with_header(refusal, header::WWW_AUTHENTICATE, "Bearer")
}

async fn run_command(
    State(api): State<AdminApi>,
    Extension(PeerAddress(peer)): Extension<PeerAddress>,
    command: Result<extract::Path<String>, PathRejection>,
    request: Request,
) -> Response {
    let Ok(extract::Path(command)) = command else {
        return answer(StatusCode::BAD_REQUEST, "The command's name is not UTF-8.");
    };
    let room = room_in(request.uri());
    let body = axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES);
    let Ok(Ok(body)) = tokio::time::timeout(REQUEST_TIMEOUT, body).await else {
        return answer(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("Send at most {MAX_BODY_BYTES} bytes, at once."),
        );
    };
    // Many HTTP clients cannot post nothing.
    let arguments = if body.trim_ascii() == b"{}" { "".into() } else { String::from_utf8_lossy(&body) };
    let line = format!("{command} {arguments}");
    // A task of its own, so that a caller who hangs up cannot leave a command half done.
    let work =
        tokio::spawn(async move { api.services.administer(&Admin::Api(peer), room.as_deref(), &line).await });
    match work.await.unwrap_or_else(|error| Err(error.to_string())) {
        Ok(message) => answer(StatusCode::OK, &message),
        Err(message) => answer(StatusCode::BAD_REQUEST, &message),
    }
}

fn answer(status: StatusCode, message: &str) -> Response {
    json(status, &json!({ "ok": status.is_success(), "message": message }))
}
