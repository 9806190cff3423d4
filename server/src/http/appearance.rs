//! Maps' appearance packs. One is built when a browser first asks for it, so a server of bots builds none.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::routing::get;
use bytes::Bytes;
use surfd_protocol::quic::Fingerprint;

use super::site::InRoom;
use super::{Site, page, text, with_header};
use crate::services::RoomServices;

/// Of packs in memory, besides those of the maps that are being played.
const MAX_KEPT: usize = 3;
/// After this long, a map's files are looked at again.
const FRESH_FOR: Duration = Duration::from_secs(60);
/// Anyone may ask for a map that is not being played, as a replay does. Those get at most this share of a core.
const SHARE_FOR_OTHERS: u32 = 4;
const MAX_NAME_BYTES: usize = 255;

struct Pack {
    file_name: String,
    plain: Bytes,
    gzipped: Bytes,
}

struct Built {
    /// The map's name, and its hash if it is being played.
    key: (String, Option<String>),
    at: Instant,
    pack: Option<Arc<Pack>>,
}

pub(super) struct Appearances {
    /// Newest first.
    kept: Mutex<VecDeque<Built>>,
    /// Held while a pack is built. It says when one may next be built of a map that is not being played.
    turn: Arc<tokio::sync::Mutex<Instant>>,
}

impl Default for Appearances {
    fn default() -> Self {
        Self { kept: Mutex::default(), turn: Arc::new(Instant::now().into()) }
    }
}

impl Appearances {
    fn find<T>(&self, pick: impl FnMut(&Built) -> Option<T>) -> Option<T> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(pick)
    }

    /// `Err` if it is not this map's turn.
    async fn get(
        self: &Arc<Self>,
        room: Arc<RoomServices>,
        key: (String, Option<String>),
    ) -> Result<Option<Arc<Pack>>, ()> {
        let fresh =
            || self.find(|it| (it.key == key && it.at.elapsed() < FRESH_FOR).then(|| it.pack.clone()));
        if let Some(pack) = fresh() {
            return Ok(pack);
        }
        let mut turn = match key.1 {
            Some(_) => self.turn.clone().lock_owned().await,
            None => {
                self.turn.clone().try_lock_owned().ok().filter(|next| **next <= Instant::now()).ok_or(())?
            }
        };
        if let Some(pack) = fresh() {
            return Ok(pack);
        }
        // It goes on if whoever asked leaves, so that leaving cannot start builds side by side.
        let this = self.clone();
        let work = tokio::task::spawn_blocking(move || {
            let began = Instant::now();
            let pack = this.build(&room, &key.0);
            *turn = Instant::now() + began.elapsed() * (SHARE_FOR_OTHERS - 1);
            let mut kept = this.kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.retain(|built| built.key != key);
            kept.push_front(Built { key, at: Instant::now(), pack: pack.clone() });
            let rooms = room.shared().rooms();
            let played = Vec::from_iter(
                rooms.iter().map(|room| room.monitor().read().map_hash.map(|it| it.to_string())),
            );
            let mut others = 0;
            kept.retain(|built| {
                let is_played = played.contains(&built.key.1);
                others += usize::from(!is_played);
                is_played || others <= MAX_KEPT
            });
            pack
        });
        Ok(work.await.unwrap_or_default())
    }

    /// A replay's link names no room, so every room that is open to all is asked for the map.
    fn build(&self, room: &RoomServices, map: &str) -> Option<Arc<Pack>> {
        let warn = |error: &String| tracing::warn!(map, error, "cannot build the map's appearance");
        let rooms = room.shared().rooms();
        let others =
            rooms.iter().filter(|other| other.name() != room.name() && !other.monitor().read().has_password);
        let mut sources = [room].into_iter().chain(others.map(|room| &**room));
        let plain = Bytes::from(
            sources.find_map(|room| room.maps.appearance(map).transpose())?.inspect_err(warn).ok()?,
        );
        let file_name = format!("{}.glb", Fingerprint::of(&plain));
        let known = self.find(|built| built.pack.clone().filter(|pack| pack.file_name == file_name));
        Some(known.unwrap_or_else(|| Arc::new(Pack { gzipped: page::gzip(&plain), file_name, plain })))
    }
}

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new().route("/appearance", get(locate)).route("/appearance/{file}", get(pack))
}

async fn locate(State(site): State<Arc<Site>>, InRoom(room): InRoom, RawQuery(query): RawQuery) -> Response {
    let (query, now) = (query.unwrap_or_default(), room.monitor().read());
    let mut query: HashMap<_, _> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let (map, hash) =
        (query.remove("map").unwrap_or_else(|| now.map.clone()), now.map_hash.map(|it| it.to_string()));
    // Only those who have joined know the hash.
    if now.has_password && (map != now.map || query.remove("hash") != hash) {
        return text(
            StatusCode::FORBIDDEN,
            "this server has a password, and shows its maps only to its players",
        );
    } else if map.len() > MAX_NAME_BYTES {
        return text(StatusCode::NOT_FOUND, "there is no such map");
    }
    let hash = hash.filter(|_| map == now.map);
    match site.appearances.get(room, (map, hash)).await {
        Ok(Some(pack)) => {
            let mut reply = text(StatusCode::FOUND, &pack.file_name);
            let place = HeaderValue::from_str(&format!("appearance/{}", pack.file_name));
            reply.headers_mut().insert(header::LOCATION, place.expect("a hash is plain ASCII"));
            reply
        }
        Ok(None) => text(
            StatusCode::NOT_FOUND,
            "there is no such map, or the server's log says why it has no appearance",
        ),
        Err(()) => with_header(
            text(StatusCode::TOO_MANY_REQUESTS, "another map is being prepared"),
            header::RETRY_AFTER,
            "3",
        ),
    }
}

async fn pack(State(site): State<Arc<Site>>, Path(file): Path<String>, asked: HeaderMap) -> Response {
    let Some(pack) = site.appearances.find(|built| built.pack.clone().filter(|pack| pack.file_name == file))
    else {
        return text(StatusCode::NOT_FOUND, "not found: /appearance leads to a map's pack");
    };
    let reply = page::in_accepted_encoding(&asked, "model/gltf-binary", &pack.plain, &pack.gzipped);
    with_header(reply, header::CACHE_CONTROL, "public, max-age=31536000, immutable")
}
