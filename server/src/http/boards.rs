//! Maps, leaderboards and players as JSON.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::get;
use serde::Serialize;
use serde_json::json;
use surfd_records::{MapSummary, StoreError};

use super::query::{Query, player_key};
use super::site::InRoom;
use super::{Site, json, text};

/// Waiting for its turn included, so that a database which hangs cannot hold every connection.
const QUERY_TIMEOUT: Duration = Duration::from_secs(30);

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Response> {
        Self::parse(request.uri.query()).map_err(|cause| text(StatusCode::BAD_REQUEST, &cause))
    }
}

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/records", get(records))
        .route("/ranks", get(ranks))
        .route("/recent", get(recent))
        .route("/maps", get(async |State(site): State<Arc<Site>>| respond(&site, site.maps()).await))
        .route("/maps/{map}", get(boards_of_map))
        .route("/players/{key}", get(player))
}

impl Site {
    /// Those that have times, and those that are being played.
    pub(super) async fn maps(&self) -> Result<Vec<MapSummary>, StoreError> {
        let mut maps = self.services.public_store().maps().await?;
        for now in self.services.rooms().iter().map(|room| room.monitor().read()) {
            if !maps.iter().any(|known| known.map == now.map) {
                maps.push(MapSummary { map: now.map, tier: now.tier, ..MapSummary::default() });
                maps.sort_by(|a, b| a.map.cmp(&b.map));
            }
        }
        Ok(maps)
    }
}

async fn records(State(site): State<Arc<Site>>, InRoom(room): InRoom, query: Query) -> Response {
    let (board, store) =
        (query.board(&room.monitor().read()), site.services.public_store().of(query.variant));
    let rows = async {
        match query.key {
            Some(key) => Ok(Vec::from_iter(store.personal_best(&board, key).await?.map(|best| best.record))),
            None => store.board(&board, query.page).await,
        }
    };
    respond(&site, rows).await
}

async fn ranks(State(site): State<Arc<Site>>, InRoom(room): InRoom, query: Query) -> Response {
    let (filter, store) =
        (query.standings(&room.monitor().read()), site.services.public_store().of(query.variant));
    let rows = async {
        match query.key {
            Some(key) => Ok(Vec::from_iter(store.rank_of(&filter, key).await?)),
            None => store.ranking(&filter, query.page).await,
        }
    };
    respond(&site, rows).await
}

async fn recent(State(site): State<Arc<Site>>, query: Query) -> Response {
    respond(&site, site.services.public_store().of(query.variant).recent_records(&query.filter, query.page))
        .await
}

async fn boards_of_map(State(site): State<Arc<Site>>, Path(map): Path<String>) -> Response {
    respond(&site, site.services.public_store().boards_of_map(&map.to_lowercase())).await
}

async fn player(State(site): State<Arc<Site>>, Path(key): Path<String>, query: Query) -> Response {
    let Some(key) = player_key(&key) else {
        return text(StatusCode::BAD_REQUEST, "give a key, as /records lists it, or a Steam id");
    };
    let store = site.services.public_store();
    let found = async { Ok((store.profile(key).await?, store.times_of(key, query.page).await?)) };
    respond_with(&site, found, |(profile, times)| match profile {
        Some(profile) => {
            let mut profile = json!(profile);
            profile["times"] = json!(times);
            json(StatusCode::OK, &profile)
        }
        None => text(StatusCode::NOT_FOUND, "no player with that key has a time here"),
    })
    .await
}

async fn respond<T: Serialize>(site: &Site, rows: impl Future<Output = Result<T, StoreError>>) -> Response {
    respond_with(site, rows, |rows| json(StatusCode::OK, &json!(rows))).await
}

pub(super) async fn respond_with<T>(
    site: &Site,
    query: impl Future<Output = Result<T, StoreError>>,
    show: impl FnOnce(T) -> Response,
) -> Response {
    match tokio::time::timeout(QUERY_TIMEOUT, query).await {
        Ok(Ok(found)) => return show(found),
        // An outage is logged once elsewhere, and the public must not be able to fill the disk with it.
        Ok(Err(error)) if site.now().storage.is_up() => {
            tracing::warn!(%error, "cannot read the records")
        }
        _ => {}
    }
    text(StatusCode::SERVICE_UNAVAILABLE, "the records cannot be read just now")
}
