//! Leaderboards as JSON.

use hyper::StatusCode;
use serde_json::json;
use surfd_records::{Board, Filter, Page};

use super::{Response, json, text};
use crate::monitor::MetricsSnapshot;
use crate::services::Services;

const MAX_ROWS: u32 = 100;

/// What a query string asks for. Left out, it is the room's present board.
fn parse(query: &str, snapshot: &MetricsSnapshot) -> Result<(Board, Page), String> {
    let mut board = Board { map: snapshot.map.clone(), mode: snapshot.mode.clone(), ..Board::default() };
    let mut page = Page::first(MAX_ROWS);
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let switch = || ["1", "true", "0", "false"].iter().position(|known| *known == value).map(|at| at < 2);
        let understood = match &*name {
            "map" => Some(value.to_lowercase()).map(|map| board.map = map),
            "mode" => Some(value.to_lowercase()).map(|mode| board.mode = mode),
            "track" => value.parse().ok().map(|track| board.track = track),
            "pro" => switch().map(|pro| board.pro = pro),
            "bots" => switch().map(|bots| board.bots = bots),
            "offset" => value.parse().ok().map(|offset| page.offset = offset),
            "limit" => value.parse().ok().filter(|&limit| limit <= MAX_ROWS).map(|limit| page.limit = limit),
            _ => None,
        };
        understood.ok_or_else(|| {
            format!("{name:?} cannot be {value:?}: give map, mode, track, pro=1, bots=1, offset, or limit up to {MAX_ROWS}")
        })?;
    }
    Ok((board, page))
}

pub(super) async fn respond(
    services: &Services,
    snapshot: &MetricsSnapshot,
    path: &str,
    query: &str,
) -> Response {
    let rows = match (path, parse(query, snapshot)) {
        ("/records" | "/ranks", Err(cause)) => return text(StatusCode::BAD_REQUEST, &cause),
        ("/records", Ok((board, page))) => {
            services.public_store().await.board(&board, page).await.map(|rows| json!(rows))
        }
        ("/ranks", Ok((Board { mode, bots, pro, .. }, page))) => {
            let filter = Filter { mode: Some(mode), bots, pro, ..Filter::default() };
            services.public_store().await.ranking(&filter, page).await.map(|rows| json!(rows))
        }
        _ => {
            return text(
                StatusCode::NOT_FOUND,
                "not found: try /status, /records, /ranks, /metrics or /healthz",
            );
        }
    };
    match rows {
        Ok(rows) => json(StatusCode::OK, &rows),
        Err(error) => {
            // An outage is logged once elsewhere, and strangers must not be able to fill the disk with it.
            if snapshot.storage.is_up {
                tracing::warn!(%error, "cannot read the records");
            }
            text(StatusCode::SERVICE_UNAVAILABLE, "the records cannot be read just now")
        }
    }
}
