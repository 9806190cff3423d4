//! Everything that the room asks for and that needs a disk: records, changes of map and administration.
//! It runs on a thread of its own, so none of it can hold up a tick.

pub(crate) mod admin;
mod answers;
mod backlog;
mod draining;
#[cfg(test)]
mod faults;
mod inbox;
mod maps;
mod refresh;
mod saving;
mod zone_edits;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{SystemTime, UNIX_EPOCH};

use glam::Vec3;
use surfd_maps::Map;
use surfd_protocol::PlayerKey;
use surfd_records::{Store, StoreError};
use tokio::sync::{Mutex, MutexGuard, Notify};

use self::inbox::Inbox;
use crate::room::{HostedMap, Settings};
use crate::{Monitor, RoomHandle, Server};

/// Where maps and settings come from. Its methods may be slow. Errors are in words for the host.
pub trait Host: Send + Sync {
    fn map_names(&self) -> Result<Vec<String>, String>;

    fn open(&self, name: &str) -> Result<Map, String>;

    fn settings(&self, map: &Map) -> Result<Settings, String>;

    /// Reads the settings again, and gives `map` as opened with them, and what the host should know. Unless
    /// they are sound and it opens, the old ones stand.
    fn reload(&self, map: &str) -> Result<(Map, Vec<String>), String>;
}

pub struct Office {
    host: Arc<dyn Host>,
    data: PathBuf,
    store: Store,
    public_store: Mutex<Store>,
    room: RoomHandle,
    monitor: Monitor,
    /// Held from opening a map to handing it over, so that changes happen in the order asked.
    map_desk: Mutex<()>,
    /// The first corners of the zones that admins are marking.
    corners: Mutex<BTreeMap<PlayerKey, Vec3>>,
    /// Held from reading the bans to handing them over.
    bars_desk: Mutex<()>,
    room_is_stale: Notify,
    /// A look-up failed, and must be made good when the database is back.
    has_missed_bests: AtomicBool,
    is_in_a_hurry: AtomicBool,
    stop: Notify,
}

impl Office {
    /// Opens a map with the zones that admins have edited, and gives its settings. This is slow.
    pub fn stage(host: &dyn Host, data: &Path, name: &str) -> Result<(Arc<HostedMap>, Settings), String> {
        Self::stage_opened(host, data, host.open(name)?)
    }

    fn stage_opened(host: &dyn Host, data: &Path, map: Map) -> Result<(Arc<HostedMap>, Settings), String> {
        let map = zone_edits::ZoneEdits::read(data, &map.name)?.apply(map)?;
        Ok((Arc::new(HostedMap::new(&map)), host.settings(&map)?))
    }

    fn new(host: Arc<dyn Host>, data: &Path, store: Store, room: RoomHandle, monitor: Monitor) -> Self {
        Self {
            host,
            data: data.into(),
            public_store: Mutex::new(store.clone()),
            store,
            room,
            monitor,
            map_desk: Mutex::default(),
            corners: Mutex::default(),
            bars_desk: Mutex::default(),
            room_is_stale: Notify::new(),
            has_missed_bests: AtomicBool::new(false),
            is_in_a_hurry: AtomicBool::new(false),
            stop: Notify::new(),
        }
    }

    /// Takes on the requests of `server`'s room. Run the future on another thread than the server's: it
    /// ends once the server has stopped and the last finish is stored.
    pub async fn open(
        server: &mut Server,
        host: Arc<dyn Host>,
        data: &Path,
        store: Store,
    ) -> Result<(Arc<Self>, impl Future<Output = ()> + use<>), StoreError> {
        let office = Arc::new(Self::new(host, data, store, server.handle(), server.monitor()));
        // Now, so that bans hold from the first tick.
        match office.refresh_bars().await {
            Err(error @ (StoreError::Away(_) | StoreError::Locked)) => {
                tracing::warn!("{error}; starting without records and bans until it is back")
            }
            outcome => outcome?,
        }
        let (inbox, work) = Inbox::open(office.clone())?;
        server.send_requests_to(move |request, room| inbox.deliver(request, room));
        Ok((office, work))
    }

    /// Anyone can ask, so they take turns, and never hold the connections that finishes need.
    pub(crate) async fn public_store(&self) -> MutexGuard<'_, Store> {
        self.public_store.lock().await
    }

    /// Resolves when an admin has asked for the server to stop.
    pub async fn stop_requested(&self) {
        self.stop.notified().await;
    }
}

const ROOM_STOPPED: &str = "The server is stopping.";

/// In seconds since 1970.
fn time_of_day() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs().cast_signed())
}
