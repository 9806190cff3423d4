//! All that a room needs a disk for: records, maps and administration. It runs on a thread of its own, and
//! reaches a room only through its [`crate::RoomChannels`], so none of it can hold up a tick.
//!
//! [`Services`] is what rooms share. Each room has its own [`RoomServices`].

mod admin;
mod data_folder;
mod discord;
mod draining;
mod file_watch;
mod hosting;
mod links;
mod lobby;
mod maps;
mod news;
mod overviews;
mod practice;
mod queries;
mod refresh;
mod room;
mod save_queue;
mod saving;
mod servers;
mod upkeep;
mod zone_edits;

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use surfd_records::Store;
use tokio::sync::{Notify, watch};

pub use self::admin::Admin;
use self::data_folder::DataFolder;
pub use self::discord::Discord;
pub use self::hosting::{Hosting, NewRoom, OpenError, RoomAddress};
use self::links::LinkCodes;
pub use self::lobby::NO_SUCH_ROOM;
use self::maps::MapsToWatch;
pub use self::maps::{MapSource, load_map};
pub use self::practice::PRACTICE_PREFIX;
pub use self::room::RoomServices;
pub use self::servers::RunningServer;
#[cfg(test)]
pub(crate) use self::{save_queue::SaveQueue, saving::Destination};
use crate::feed::Feed;
use crate::http::SteamSignIn;

/// Of the store's six, which leaves two for finishes and admins.
const PUBLIC_CONNECTIONS: usize = 2;
const CHAT_CONNECTIONS: usize = 2;

pub struct Services {
    folder: Arc<DataFolder>,
    store: Store,
    public_store: Store,
    chat_store: Store,
    is_in_a_hurry: AtomicBool,
    stop: Notify,
    pub(crate) link_codes: LinkCodes,
    steam_sign_in: OnceLock<SteamSignIn>,
    discord: OnceLock<Discord>,
    maps_to_watch: MapsToWatch,
    /// In the order of their opening. Only practice rooms ever leave it.
    rooms: Mutex<Vec<Arc<RoomServices>>>,
    /// The status of each room of the other servers on the database.
    other_rooms: Mutex<Vec<serde_json::Value>>,
    hosting: OnceLock<Hosting>,
    /// Held while a practice room is opened, so that players can have only one map loaded at a time.
    practice_lock: tokio::sync::Mutex<()>,
    /// Set when every room is to stop. Each holds a receiver until its last finish is stored.
    is_closing: watch::Sender<bool>,
    has_failed: AtomicBool,
    /// The last finish that waited in a room has been stored.
    has_caught_up: Notify,
    pub(crate) feed: Feed,
}

impl Services {
    pub fn new(data: &Path, store: Store) -> Arc<Self> {
        Arc::new(Self {
            folder: Arc::new(DataFolder::claim(data)),
            public_store: store.limited_to(PUBLIC_CONNECTIONS),
            chat_store: store.limited_to(CHAT_CONNECTIONS),
            store,
            is_in_a_hurry: AtomicBool::new(false),
            stop: Notify::new(),
            link_codes: LinkCodes::default(),
            steam_sign_in: OnceLock::new(),
            discord: OnceLock::new(),
            maps_to_watch: MapsToWatch::default(),
            rooms: Mutex::default(),
            other_rooms: Mutex::default(),
            hosting: OnceLock::new(),
            practice_lock: Default::default(),
            is_closing: watch::Sender::new(false),
            has_failed: AtomicBool::new(false),
            has_caught_up: Notify::new(),
            feed: Feed::default(),
        })
    }

    pub fn rooms(&self) -> Vec<Arc<RoomServices>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The first, if none is named.
    pub fn room(&self, name: Option<&str>) -> Result<Arc<RoomServices>, String> {
        let rooms = self.rooms();
        let found = rooms.iter().find(|room| name.is_none_or(|name| room.name().eq_ignore_ascii_case(name)));
        found.cloned().ok_or_else(|| {
            let names = Vec::from_iter(rooms.iter().map(|room| room.name())).join(", ");
            format!("{NO_SUCH_ROOM} {:?}. This server has: {names}.", name.unwrap_or_default())
        })
    }

    /// Has every room read the bans, the links and its bests again.
    fn refresh_rooms(&self) {
        self.rooms().iter().for_each(|room| room.room_is_stale.notify_one());
    }

    /// Notes in the data folder where this server listens, for `surfd admin`.
    pub fn publish_addresses(&self, players: SocketAddr, admin: SocketAddr) -> io::Result<()> {
        self.folder.publish(players, admin)
    }

    /// Writes again what has been lost of the data folder.
    async fn repair_folder(&self) -> Result<(), String> {
        let folder = self.folder.clone();
        tokio::task::spawn_blocking(move || folder.repair()).await.map_err(|error| error.to_string())?
    }

    /// Anyone can ask, so they never hold the connections that finishes and players need.
    pub(crate) fn public_store(&self) -> &Store {
        &self.public_store
    }

    pub fn offer_steam_sign_in(&self, steam: SteamSignIn) {
        let _ = self.steam_sign_in.set(steam);
    }

    pub fn announce_records_to(&self, discord: Discord) {
        let _ = self.discord.set(discord);
    }

    pub(crate) fn steam_sign_in(&self) -> Option<&SteamSignIn> {
        self.steam_sign_in.get()
    }

    /// Resolves when an admin has asked for the server to stop.
    pub async fn stop_requested(&self) {
        self.stop.notified().await;
    }

    /// Once a room has stopped, finishes that still wait go to the data folder without another try.
    pub fn hurry(&self) {
        self.is_in_a_hurry.store(true, Ordering::Relaxed);
    }

    /// Stops every room, and stores their last finishes. Gives `false` if a room has failed.
    pub async fn close(&self) -> bool {
        self.is_closing.send_replace(true);
        self.is_closing.closed().await;
        // What has been deleted can be written again only until this process ends.
        let folder = self.repair_folder().await;
        if let Err(error) = self.store.check_file().await.map_err(|error| error.to_string()).and(folder) {
            tracing::error!("{error}");
        }
        self.store.close().await;
        !self.has_failed.load(Ordering::Relaxed)
    }
}

/// In seconds since 1970.
fn time_of_day() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs().cast_signed())
}
