//! Stored runs as files, for the page's ghost and replay viewer.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::Response;
use axum::routing::get;
use bytes::Bytes;
use surfd_records::RunFile;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use super::listener::PeerAddress;
use super::{Site, boards, json, response, text, with_header};
use crate::address_limit::network_of;
use crate::rate_limiter::RateLimiter;

const MAX_FILE_BYTES: u32 = 64 << 20;
/// Of all the responses that are still being sent.
const MAX_HELD_BYTES: usize = 256 << 20;
const RATE: RateLimiter = RateLimiter::new(12, Duration::from_secs(1));
/// Addresses share these by a secret hash, so that no number of them takes more memory.
const LIMITERS: usize = 4096;

struct Downloads {
    began: Instant,
    hasher: RandomState,
    limiters: Mutex<Vec<RateLimiter>>,
    room: Arc<Semaphore>,
}

/// A file, and its share of [`MAX_HELD_BYTES`].
struct Held {
    file: Vec<u8>,
    _share: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

impl Downloads {
    fn new() -> Self {
        Self {
            began: Instant::now(),
            hasher: RandomState::new(),
            limiters: Mutex::new(vec![RATE; LIMITERS]),
            room: Arc::new(Semaphore::new(MAX_HELD_BYTES)),
        }
    }

    /// A proxy on this machine speaks for everyone, and has no limit.
    fn admits(&self, address: IpAddr) -> bool {
        let network = network_of(address);
        let mut limiters = self.limiters.lock().unwrap_or_else(PoisonError::into_inner);
        network.is_loopback()
            || limiters[self.hasher.hash_one(network) as usize % LIMITERS].take(self.began.elapsed())
    }

    fn hold(&self, file: Vec<u8>) -> Option<Bytes> {
        let _share = self.room.clone().try_acquire_many_owned(file.len().try_into().ok()?).ok()?;
        Some(Bytes::from_owner(Held { file, _share }))
    }

    /// Without a `kind`, it sends what the boards say of the run.
    async fn send(
        &self,
        site: &Site,
        id: &str,
        kind: Option<RunFile>,
        peer: Option<PeerAddress>,
    ) -> Response {
        let later = |status, line| with_header(text(status, line), header::RETRY_AFTER, "1");
        let Ok(id) = id.parse() else {
            return text(StatusCode::BAD_REQUEST, "give the number that /records lists as a run's id");
        };
        if peer.is_some_and(|PeerAddress(peer)| !self.admits(peer.ip())) {
            return later(StatusCode::TOO_MANY_REQUESTS, "too many replays at once: wait a second");
        }
        let Some(kind) = kind else {
            let record = async { site.services.public_store().record(id).await };
            return boards::respond_with(site, record, |record| match record {
                Some(record) => json(StatusCode::OK, &serde_json::json!(record)),
                None => text(StatusCode::NOT_FOUND, &format!("there is no run {id}")),
            })
            .await;
        };
        let file = async {
            let store = site.services.public_store();
            match store.run_file(id, kind, MAX_FILE_BYTES).await? {
                None if matches!(kind, RunFile::Map) => {
                    match store.record(id).await?.filter(|record| record.imported && record.has_path) {
                        Some(record) => Ok(site.services.map_to_watch(record.board.map).await),
                        None => Ok(None),
                    }
                }
                file => Ok(file),
            }
        };
        boards::respond_with(site, file, |file| match file.map(|file| self.hold(file)) {
            Some(Some(file)) => response(StatusCode::OK, "application/octet-stream", file),
            Some(None) => later(StatusCode::SERVICE_UNAVAILABLE, "too many replays are being sent just now"),
            None => {
                let (kind, megabytes) = (format!("{kind:?}").to_lowercase(), MAX_FILE_BYTES >> 20);
                text(StatusCode::NOT_FOUND, &format!("run {id} has no {kind}, or one of over {megabytes} MB"))
            }
        })
        .await
    }
}

pub(super) fn routes() -> Router<Arc<Site>> {
    let downloads = Arc::new(Downloads::new());
    let route = |kind| {
        let downloads = downloads.clone();
        get(move |State(site): State<Arc<Site>>, Path(id): Path<String>, request: Request| {
            let peer = request.extensions().get().copied();
            async move { downloads.send(&site, &id, kind, peer).await }
        })
    };
    Router::new()
        .route("/replays/{id}", route(Some(RunFile::Replay)))
        .route("/replays/{id}/path", route(Some(RunFile::Path)))
        .route("/replays/{id}/map", route(Some(RunFile::Map)))
        .route("/replays/{id}/record", route(None))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn downloads_are_limited_by_address_and_by_the_bytes_held() {
        let downloads = Downloads::new();
        let admitted = |ip: [u8; 4]| (0..100).filter(|_| downloads.admits(ip.into())).count();
        assert_eq!([admitted([192, 0, 2, 1]), admitted([127, 0, 0, 1])], [12, 100]);
        tokio::time::advance(Duration::from_secs(3)).await;
        assert_eq!(admitted([192, 0, 2, 1]), 3);

        let hold = || downloads.hold(vec![0; MAX_FILE_BYTES as usize]);
        let held = Vec::from_iter(std::iter::from_fn(hold).take(100));
        assert_eq!(held.len(), 4);
        drop(held);
        assert!(hold().is_some());
    }
}
