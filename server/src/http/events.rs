//! The feed as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::Response;
use bytes::Bytes;
use futures_util::{StreamExt, stream};

use super::{Site, response, text, with_header};

/// Half of the connections that the site takes.
const MAX_LISTENERS: usize = 128;
/// Under the time after which proxies commonly give up.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const COMMENT: Bytes = Bytes::from_static(b":\n\n");

pub(super) async fn stream(State(site): State<Arc<Site>>, asked: HeaderMap) -> Response {
    let feed = &site.services.feed;
    if feed.listeners() >= MAX_LISTENERS {
        return with_header(
            text(StatusCode::SERVICE_UNAVAILABLE, "too many are listening"),
            header::RETRY_AFTER,
            "10",
        );
    }
    let listener = feed.listen(asked.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok()));
    let events = stream::unfold(listener, async |mut listener| {
        Some((tokio::time::timeout(KEEP_ALIVE, listener.next()).await.unwrap_or(Some(COMMENT))?, listener))
    });
    let body = Body::from_stream(stream::iter([COMMENT]).chain(events).map(Ok::<_, Infallible>));
    // Or nginx would hold the events back.
    with_header(
        response(StatusCode::OK, "text/event-stream", body),
        HeaderName::from_static("x-accel-buffering"),
        "no",
    )
}
