//! All that a room needs a disk for: records, maps and administration. It runs on a thread of its own, and
//! reaches a room only through its [`crate::RoomChannels`], so none of it can hold up a tick.
//!
//! [`Services`] is what rooms share. Each room has its own [`RoomServices`].

mod admin;
mod data_folder;
mod discord;
mod draining;
mod file_watch;
mod links;
mod maps;
mod news;
mod overviews;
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
use std::sync::{Arc, OnceLock};
use std::time::{SystemTime, UNIX_EPOCH};

use surfd_records::Store;
use tokio::sync::Notify;

pub use self::admin::Admin;
use self::data_folder::DataFolder;
pub use self::discord::Discord;
use self::links::LinkCodes;
use self::maps::MapsToWatch;
pub use self::maps::{MapSource, load_map};
pub use self::room::RoomServices;
pub use self::servers::RunningServer;
#[cfg(test)]
pub(crate) use self::{save_queue::SaveQueue, saving::Destination};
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
        })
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

    /// Call it when the work of every room has ended.
    pub async fn close(&self) {
        // What has been deleted can be written again only until this process ends.
        let folder = self.repair_folder().await;
        if let Err(error) = self.store.check_file().await.map_err(|error| error.to_string()).and(folder) {
            tracing::error!("{error}");
        }
        self.store.close().await;
    }
}

/// In seconds since 1970.
fn time_of_day() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs().cast_signed())
}
