//! The routes that anyone may read.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;

use super::query::room_in;
use super::{
    Appearances, Tls, appearance, boards, events, json, listener, metrics, page, pages, replays, response,
    text, with_header,
};
use crate::monitor::MetricsSnapshot;
use crate::services::{RoomServices, Services};

/// What the pages tell about.
pub struct Site {
    pub(super) services: Arc<Services>,
    pub(super) appearances: Arc<Appearances>,
    /// Most routes are about this one, unless they name another.
    first_room: Arc<RoomServices>,
}

/// The room that a request names. Another server's has the same records, so the first room stands for it.
pub(super) struct InRoom(pub Arc<RoomServices>);

impl FromRequestParts<Arc<Site>> for InRoom {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let name = room_in(&request.uri);
        let elsewhere = |_| site.services.status(name.as_deref()).map(|_| site.first_room.clone());
        let room = site.services.room(name.as_deref()).or_else(elsewhere);
        room.map(Self).map_err(|unknown| text(StatusCode::NOT_FOUND, &unknown))
    }
}

impl Site {
    pub fn new(first_room: Arc<RoomServices>) -> Self {
        Self { services: first_room.shared().clone(), appearances: Arc::default(), first_room }
    }

    /// Of the first room.
    pub(super) fn now(&self) -> MetricsSnapshot {
        self.first_room.monitor().read()
    }

    /// Serves on the current runtime until that ends.
    pub fn spawn(self, listener: std::net::TcpListener, tls: Option<Tls>) -> io::Result<()> {
        listener::spawn(listener, tls, self.into_router())
    }

    pub fn into_router(self) -> Router {
        let not_found = "not found: try /site/, /status, /rooms, /maps, /records, /ranks, /recent, /events, /metrics or /healthz";
        // No cookie or address gives more of these than anyone gets, so any page may read them.
        let data = boards::routes()
            .merge(replays::routes())
            .route("/status", get(status))
            .route("/rooms", get(rooms))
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
}

async fn only_reading(request: Request, next: Next) -> Response {
    if [Method::GET, Method::HEAD].contains(request.method()) {
        return next.run(request).await;
    }
    let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served");
    with_header(refusal, header::ALLOW, "GET, HEAD")
}

async fn health(State(site): State<Arc<Site>>) -> Response {
    let rooms = site.services.rooms().into_iter().filter(|room| !room.is_for_practice());
    let rooms = Vec::from_iter(rooms.map(|room| room.monitor().read()));
    if rooms.iter().any(|room| !room.accepting || room.is_draining) {
        text(StatusCode::SERVICE_UNAVAILABLE, "not accepting players")
    } else if rooms.iter().any(|room| !room.storage.keeps_finishes()) {
        text(StatusCode::SERVICE_UNAVAILABLE, "neither the database nor the data folder takes finishes")
    } else if rooms.iter().any(|room| room.storage.is_failing()) {
        // Not 503, or one outage would take a whole fleet from its players.
        text(StatusCode::OK, "the database is down: finishes wait in the data folder")
    } else {
        text(StatusCode::OK, "ok")
    }
}

async fn status(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    match site.services.status(room_in(&uri).as_deref()) {
        Ok(status) => json(StatusCode::OK, &status),
        Err(unknown) => text(StatusCode::NOT_FOUND, &unknown),
    }
}

async fn rooms(State(site): State<Arc<Site>>) -> Response {
    json(StatusCode::OK, &site.services.lobby().into())
}

async fn prometheus(State(site): State<Arc<Site>>) -> Response {
    let (rooms, has_labels) = (site.services.rooms(), site.services.has_labels());
    let rooms =
        Vec::from_iter(rooms.iter().map(|room| (has_labels.then(|| room.name()), room.monitor().read())));
    response(StatusCode::OK, "text/plain; version=0.0.4", metrics::render(&rooms))
}
