//! The routes that anyone may read.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use serde_json::json;
use surfd_movement::PHYSICS_REVISION;
use surfd_protocol::WIRE_VERSION;
use surfd_protocol::quic::{Fingerprint, random_bytes};

use super::{
    Appearances, Tls, appearance, boards, events, json, listener, metrics, page, pages, replays, response,
    text, with_header,
};
use crate::monitor::MetricsSnapshot;
use crate::services::Services;
use crate::{BrowserCertificates, Monitor};

/// Tells a page that the server has restarted, though it may have crashed without a word.
static INSTANCE: LazyLock<String> = LazyLock::new(|| format!("{:016x}", u64::from_le_bytes(random_bytes())));

/// What the pages tell about.
pub struct Site {
    pub monitor: Monitor,
    pub services: Arc<Services>,
    pub appearances: Arc<Appearances>,
    pub fingerprint: Fingerprint,
    pub browser_certificates: BrowserCertificates,
    pub quic_port: u16,
    /// Where browsers connect, if not at the page's host and `quic_port`.
    pub public_address: Option<String>,
}

impl Site {
    /// Serves on the current runtime until that ends.
    pub fn spawn(self, listener: std::net::TcpListener, tls: Option<Tls>) -> io::Result<()> {
        listener::spawn(listener, tls, self.into_router())
    }

    pub fn into_router(self) -> Router {
        let not_found =
            "not found: try /site/, /status, /maps, /records, /ranks, /recent, /events, /metrics or /healthz";
        // No cookie or address gives more of these than anyone gets, so any page may read them.
        let data = boards::routes()
            .merge(replays::routes())
            .route("/status", get(status))
            .route("/events", get(events::stream))
            .layer(middleware::map_response(async |reply| {
                with_header(reply, header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
            }));
        let router = page::routes()
            .merge(appearance::routes())
            .merge(pages::routes())
            .merge(data)
            .route("/healthz", get(health))
            .route("/metrics", get(prometheus))
            .merge(super::steam::routes())
            .fallback(async move || text(StatusCode::NOT_FOUND, not_found))
            .layer(middleware::from_fn(only_reading));
        router.with_state(Arc::new(self))
    }

    fn status(&self, snapshot: &MetricsSnapshot) -> serde_json::Value {
        json!({
            "name": snapshot.name,
            "map": snapshot.map,
            "tier": snapshot.tier,
            "mode": snapshot.mode,
            "modes": snapshot.modes,
            "styles": snapshot.styles,
            "tick": snapshot.counters.ticks,
            "tick_rate": 1e9 / f64::from(snapshot.tick_ns),
            "players": snapshot.roster.len(),
            "max_players": snapshot.max_players,
            "player_list": *snapshot.roster,
            "password": snapshot.has_password,
            "steam_sign_in": self.services.steam_sign_in().is_some(),
            "seconds_left": snapshot.time_left.map(|left| left.as_secs()),
            "instance": *INSTANCE,
            "uptime_seconds": snapshot.uptime.as_secs(),
            "quic_port": self.quic_port,
            "public_address": self.public_address,
            "browser_fingerprints": self.browser_certificates.fingerprints().map(|hash| hash.to_string()),
            "fingerprint": self.fingerprint.to_string(),
            "version": env!("CARGO_PKG_VERSION"),
            "wire_version": WIRE_VERSION,
            "physics_revision": PHYSICS_REVISION,
        })
    }
}

async fn only_reading(request: Request, next: Next) -> Response {
    if [Method::GET, Method::HEAD].contains(request.method()) {
        return next.run(request).await;
    }
    let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served");
    with_header(refusal, header::ALLOW, "GET, HEAD")
}

async fn health(State(site): State<Arc<Site>>) -> Response {
    let MetricsSnapshot { accepting, is_draining, storage, .. } = site.monitor.read();
    if !accepting || is_draining {
        text(StatusCode::SERVICE_UNAVAILABLE, "not accepting players")
    } else if !storage.keeps_finishes() {
        text(StatusCode::SERVICE_UNAVAILABLE, "neither the database nor the data folder takes finishes")
    } else if storage.is_failing() {
        // Not 503, or one outage would take a whole fleet from its players.
        text(StatusCode::OK, "the database is down: finishes wait in the data folder")
    } else {
        text(StatusCode::OK, "ok")
    }
}

async fn status(State(site): State<Arc<Site>>) -> Response {
    json(StatusCode::OK, &site.status(&site.monitor.read()))
}

async fn prometheus(State(site): State<Arc<Site>>) -> Response {
    response(StatusCode::OK, "text/plain; version=0.0.4", metrics::render(&site.monitor.read()))
}
