//! Leaderboards as JSON.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use serde_json::json;
use surfd_protocol::PlayerKey;
use surfd_records::{Board, Filter, Page, StoreError, Variant};

use super::{Site, json, text};
use crate::monitor::MetricsSnapshot;

const MAX_ROWS: u32 = 100;
/// Waiting for its turn included, so that a database which hangs cannot hold every connection.
const QUERY_TIMEOUT: Duration = Duration::from_secs(30);

/// What a query string asks for. Left out, it is the room's present board.
fn parse(
    query: &str,
    snapshot: &MetricsSnapshot,
) -> Result<(Board, Variant, Page, Option<PlayerKey>), String> {
    let mut board = Board { map: snapshot.map.clone(), mode: snapshot.mode.clone(), ..Board::default() };
    let (mut variant, mut page, mut key) = (Variant::default(), Page::first(MAX_ROWS), None);
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let switch = || ["1", "true", "0", "false"].iter().position(|known| *known == value).map(|at| at < 2);
        let understood = match &*name {
            "map" => Some(value.to_lowercase()).map(|map| board.map = map),
            "mode" => Some(value.to_lowercase()).map(|mode| board.mode = mode),
            "track" => value.parse().ok().map(|track| board.track = track),
            "style" => Some(value.to_lowercase()).map(|style| variant.style = style),
            "stage" => value.parse().ok().filter(|&stage| stage > 0).map(|stage| variant.stage = Some(stage)),
            "pro" => switch().map(|pro| board.pro = pro),
            "bots" => switch().map(|bots| board.bots = bots),
            "key" => value.parse().ok().map(|player| key = Some(player)),
            "offset" => value.parse().ok().map(|offset| page.offset = offset),
            "limit" => value.parse().ok().filter(|&limit| limit <= MAX_ROWS).map(|limit| page.limit = limit),
            _ => None,
        };
        understood.ok_or_else(|| {
            format!("{name:?} cannot be {value:?}: give map, mode, track, style, stage, pro=1, bots=1, key, offset, or limit up to {MAX_ROWS}")
        })?;
    }
    Ok((board, variant, page, key))
}

pub(super) async fn records(State(site): State<Arc<Site>>, RawQuery(query): RawQuery) -> Response {
    match parse(&query.unwrap_or_default(), &site.monitor.read()) {
        Err(cause) => text(StatusCode::BAD_REQUEST, &cause),
        Ok((board, variant, _, Some(key))) => {
            let best = async { site.services.public_store().of(variant).personal_best(&board, key).await };
            respond(&site, async { Ok(Vec::from_iter(best.await?.map(|best| best.record))) }).await
        }
        Ok((board, variant, page, None)) => {
            respond(&site, async { site.services.public_store().of(variant).board(&board, page).await }).await
        }
    }
}

pub(super) async fn ranks(State(site): State<Arc<Site>>, RawQuery(query): RawQuery) -> Response {
    match parse(&query.unwrap_or_default(), &site.monitor.read()) {
        Err(cause) => text(StatusCode::BAD_REQUEST, &cause),
        Ok((.., Some(_))) => text(StatusCode::BAD_REQUEST, "only /records takes a key"),
        Ok((Board { mode, bots, pro, .. }, variant, page, None)) => {
            let filter = Filter { mode: Some(mode), bots, pro, ..Filter::default() };
            respond(&site, async { site.services.public_store().of(variant).ranking(&filter, page).await })
                .await
        }
    }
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
        Ok(Err(error)) if site.monitor.read().storage.is_up() => {
            tracing::warn!(%error, "cannot read the records")
        }
        _ => {}
    }
    text(StatusCode::SERVICE_UNAVAILABLE, "the records cannot be read just now")
}
