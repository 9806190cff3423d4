//! The routes that anyone may read.

use std::io;
use std::sync::Arc;

use hyper::{Method, StatusCode, header};
use serde_json::json;
use surfd_movement::PHYSICS_REVISION;
use surfd_protocol::WIRE_VERSION;
use surfd_protocol::quic::Fingerprint;

use super::{Request, Response, Tls, boards, json, metrics, page, response, text, with_header};
use crate::monitor::MetricsSnapshot;
use crate::services::Services;
use crate::{BrowserCertificates, Monitor};

/// What the pages tell about.
#[derive(Clone)]
pub struct Site {
    pub monitor: Monitor,
    pub services: Arc<Services>,
    pub fingerprint: Fingerprint,
    pub browser_certificates: BrowserCertificates,
    pub quic_port: u16,
    /// Where browsers connect, if not at the page's host and `quic_port`.
    pub public_address: Option<String>,
}

impl Site {
    /// Serves on the current runtime until that ends.
    pub fn spawn(self, listener: std::net::TcpListener, tls: Option<Tls>) -> io::Result<()> {
        super::spawn(listener, tls, move |request, _| self.clone().respond(request))
    }

    async fn respond(self, request: Request) -> Response {
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served");
            return with_header(refusal, header::ALLOW, "GET, HEAD");
        }
        if let Some(asset) = page::respond(request.uri().path(), request.headers(), self.public_port()) {
            return asset;
        }
        let snapshot = self.monitor.read();
        let (path, query) = (request.uri().path(), request.uri().query().unwrap_or_default());
        match path {
            "/healthz" if snapshot.accepting && !snapshot.is_draining => text(StatusCode::OK, "ok"),
            "/healthz" => text(StatusCode::SERVICE_UNAVAILABLE, "not accepting players"),
            "/status" => json(StatusCode::OK, &self.status(&snapshot)),
            "/metrics" => response(StatusCode::OK, "text/plain; version=0.0.4", metrics::render(&snapshot)),
            _ => boards::respond(&self.services, &snapshot, path, query).await,
        }
    }

    /// The UDP port as browsers know it.
    fn public_port(&self) -> u16 {
        let port = self.public_address.as_ref().and_then(|address| address.rsplit(':').next()?.parse().ok());
        port.unwrap_or(self.quic_port)
    }

    fn status(&self, snapshot: &MetricsSnapshot) -> serde_json::Value {
        json!({
            "name": snapshot.name,
            "map": snapshot.map,
            "mode": snapshot.mode,
            "modes": snapshot.modes,
            "tick": snapshot.counters.ticks,
            "tick_rate": 1e9 / f64::from(snapshot.tick_ns),
            "players": snapshot.roster.len(),
            "max_players": snapshot.max_players,
            "player_list": *snapshot.roster,
            "password": snapshot.has_password,
            "seconds_left": snapshot.time_left.map(|left| left.as_secs()),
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
