//! `/healthz`, `/status`, `/metrics` and the front page, served from a thread of their own.

mod metrics;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use surfd_movement::PHYSICS_REVISION;
use surfd_protocol::WIRE_VERSION;
use surfd_protocol::quic::Fingerprint;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use crate::Monitor;
use crate::monitor::Readings;

const MAX_CONNECTIONS: usize = 256;
const MAX_REQUEST_HEAD_BYTES: usize = 16 * 1024;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// Bounds how long a peer that reads slowly can hold a connection.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
const TEXT: &str = "text/plain; charset=utf-8";

/// What the pages tell about.
#[derive(Clone)]
pub struct Site {
    pub monitor: Monitor,
    pub fingerprint: Fingerprint,
    pub quic_port: u16,
}

/// Serves on `listener` until the process ends.
pub fn spawn(listener: std::net::TcpListener, site: Site) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    std::thread::Builder::new()
        .name("http".into())
        .spawn(move || runtime.block_on(accept(listener, site)))?;
    Ok(())
}

async fn accept(listener: TcpListener, site: Site) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, which only waiting cures.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let site = site.clone();
        let service = service_fn(move |request: hyper::Request<_>| {
            std::future::ready(Ok::<_, Infallible>(site.respond(request.method(), request.uri().path())))
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIMEOUT)
            .max_buf_size(MAX_REQUEST_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = tokio::time::timeout(CONNECTION_LIFETIME, connection).await;
            drop(place);
        });
    }
}

impl Site {
    fn respond(&self, method: &Method, path: &str) -> Response<Full<Bytes>> {
        let readings = self.monitor.read();
        let (status, content_type, body) = match path {
            _ if method != Method::GET && method != Method::HEAD => {
                (StatusCode::METHOD_NOT_ALLOWED, TEXT, "only GET and HEAD are served\n".into())
            }
            "/" => (StatusCode::OK, TEXT, self.front_page(&readings)),
            "/healthz" if readings.accepting => (StatusCode::OK, TEXT, "ok\n".into()),
            "/healthz" => (StatusCode::SERVICE_UNAVAILABLE, TEXT, "not accepting players\n".into()),
            "/status" => (StatusCode::OK, "application/json", self.status(&readings)),
            "/metrics" => (StatusCode::OK, "text/plain; version=0.0.4", metrics::render(&readings)),
            _ => (StatusCode::NOT_FOUND, TEXT, "not found: try /healthz, /status or /metrics\n".into()),
        };
        let mut response = Response::new(Full::from(body));
        *response.status_mut() = status;
        response.headers_mut().extend([
            (header::CONTENT_TYPE, HeaderValue::from_static(content_type)),
            (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
            (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
            (header::ALLOW, HeaderValue::from_static("GET, HEAD")),
        ]);
        response
    }

    fn front_page(&self, readings: &Readings) -> String {
        let Readings { map, mode, max_players, roster, .. } = readings;
        format!(
            "surfd is serving {map} ({mode}) to {} of {max_players} players.\n\n\
             Connect bots:  surfd load HOST:{} --fingerprint {}\n\
             More:          /status  /metrics  /healthz\n",
            roster.len(),
            self.quic_port,
            self.fingerprint,
        )
    }

    fn status(&self, readings: &Readings) -> String {
        let status = json!({
            "map": readings.map,
            "mode": readings.mode,
            "tick": readings.counters.ticks,
            "tick_rate": 1e9 / f64::from(readings.tick_ns),
            "players": readings.roster.len(),
            "max_players": readings.max_players,
            "player_list": *readings.roster,
            "uptime_seconds": readings.uptime.as_secs(),
            "quic_port": self.quic_port,
            "fingerprint": self.fingerprint.to_string(),
            "version": env!("CARGO_PKG_VERSION"),
            "wire_version": WIRE_VERSION,
            "physics_revision": PHYSICS_REVISION,
        });
        format!("{status}\n")
    }
}
