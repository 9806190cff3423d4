//! Rooms that players open on any map, and that close when they are empty.

use std::sync::Arc;
use std::time::Duration;

use surfd_maps::Map;
use tokio::time::{Instant, sleep};

use super::{MapSource, NewRoom, RoomAddress, RoomServices};
use crate::TickSocket;
use crate::commands::Reply;
use crate::game::{Game, Requester, Settings};

/// A number follows it.
pub const PRACTICE_PREFIX: &str = "practice-";
/// Time for its player to arrive, or to reload the page.
const EMPTY_TIME: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Those of the room that it was opened from, with no cycle of maps.
struct PracticeMaps(Arc<dyn MapSource>);

fn for_practice(mut settings: Settings) -> Settings {
    (settings.server.cycle, settings.server.time_limit) = (Vec::new(), Duration::ZERO);
    settings
}

impl MapSource for PracticeMaps {
    fn map_names(&self) -> Result<Vec<String>, String> {
        self.0.map_names()
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        self.0.open(name)
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        self.0.settings(map).map(for_practice)
    }

    fn appearance(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.0.appearance(name)
    }

    fn reload(&self, map: &str) -> Result<(Map, Vec<String>), String> {
        self.0.reload(map)
    }
}

impl RoomServices {
    /// A player has one at a time, so whoever has one changes its map.
    pub(super) async fn open_practice_room(&self, requester: &Requester, map: &str) -> Reply {
        let addresses = self.shared.hosting.get().map_or(&[][..], |hosting| &hosting.practice);
        if addresses.is_empty() {
            return Err("This server has no practice rooms.".into());
        } else if self.monitor.load().is_draining {
            return Err("The server is stopping.".into());
        }
        let map = self.find_map(map).await?;
        let busy = "Another practice room is being opened. Try again in a moment.";
        let _lock = self.shared.practice_lock.try_lock().map_err(|_| busy)?;
        // The cause may hold paths.
        let failed = |error: String| {
            tracing::warn!(map, error, "cannot open a practice room");
            format!("{map} cannot be opened. The server's log says why.")
        };
        let rooms = self.shared.rooms();
        if let Some(own) = rooms.iter().find(|room| room.entrance.owner == Some(requester.key)) {
            own.change_map(&map).await.map_err(failed)?;
            return Ok(self.send_to_room(requester.id, own.name()).await);
        }
        let names = (1..).map(|number| format!("{PRACTICE_PREFIX}{number}"));
        let free = names.zip(addresses).find(|(name, _)| rooms.iter().all(|room| room.name() != name));
        let (name, address) = free.ok_or("Every practice room is in use. !rooms lists them.")?;
        let room = self.open_for(requester, name, address, &map).await.map_err(failed)?;
        tracing::info!(room = room.name(), map, name = requester.name, "opened a practice room");
        let reply = self.send_to_room(requester.id, room.name()).await;
        tokio::spawn(room.close_when_empty());
        Ok(reply)
    }

    /// By its name, or a part that fits only one.
    async fn find_map(&self, wanted: &str) -> Result<String, String> {
        let names = self.list_maps().await.map_err(|_| "The maps cannot be listed just now.")?;
        let wanted = wanted.to_lowercase();
        let fitting = Vec::from_iter(names.lines().filter(|name| name.contains(&wanted)));
        match fitting[..] {
            [] => Err(format!("There is no map \"{wanted}\".")),
            [only] => Ok(only.into()),
            _ if fitting.contains(&&*wanted) => Ok(wanted),
            _ => Err(format!(
                "{} maps fit, such as {}.",
                fitting.len(),
                fitting[..fitting.len().min(10)].join(", ")
            )),
        }
    }

    async fn open_for(
        &self,
        requester: &Requester,
        name: String,
        address: &RoomAddress,
        map: &str,
    ) -> Result<Arc<Self>, String> {
        let (map, settings) = self.load(map).await?;
        let socket = TickSocket::bind(address.listen)
            .map_err(|error| format!("cannot listen on UDP {}: {error}", address.listen))?;
        let room = NewRoom {
            name,
            game: Game::new(map, for_practice(settings)),
            maps: if self.is_for_practice() {
                self.maps.clone()
            } else {
                Arc::new(PracticeMaps(self.maps.clone()))
            },
            socket,
            public_address: address.public.clone(),
            owner: Some(requester.key),
        };
        self.shared.open_room(room).await.map_err(|error| error.to_string())
    }

    async fn close_when_empty(self: Arc<Self>) {
        let mut in_use_at = Instant::now();
        while in_use_at.elapsed() < EMPTY_TIME {
            sleep(POLL_INTERVAL).await;
            if self.monitor.load().players > 0 || self.map_lock.try_lock().is_err() {
                in_use_at = Instant::now();
            }
        }
        tracing::info!(room = self.name(), "closed an empty practice room");
        self.close.notify_one();
    }
}
