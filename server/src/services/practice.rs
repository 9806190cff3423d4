//! Rooms that players open on any map, and that close when they are empty.

use std::sync::{Arc, Weak};
use std::time::Duration;

use surfd_maps::Map;
use tokio::time::{Instant, sleep};

use super::{MapSource, NewRoom, RoomAddress, RoomServices, Services, load_map};
use crate::TickSocket;
use crate::channels::ROOM_STOPPED;
use crate::commands::Reply;
use crate::game::{Game, Requester, ServerSettings, Settings};
use crate::monitor::MetricsSnapshot;

/// A number follows it.
pub const PRACTICE_PREFIX: &str = "practice-";
/// Time for its player to arrive, or to reload the page.
const EMPTY_TIME: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// The maps of the room that it was opened from, with no cycle. A map has one board for each mode, so one that a room
/// of the config plays keeps that room's rules and zones.
struct PracticeMaps {
    origin: Arc<dyn MapSource>,
    services: Weak<Services>,
}

impl PracticeMaps {
    fn room_that_plays(&self, map: &str) -> Option<Arc<RoomServices>> {
        let rooms = self.services.upgrade()?.rooms().into_iter().filter(|room| !room.is_for_practice());
        let rooms = rooms.filter(|room| room.maps.lists(map) || room.monitor.read().map == map);
        rooms.min_by_key(|room| !Arc::ptr_eq(&room.maps, &self.origin))
    }

    /// A room with a password may have a file of that name which is only for its players.
    fn files_of(&self, map: &str) -> Arc<dyn MapSource> {
        let room = self.room_that_plays(map).filter(|room| !room.monitor.read().has_password);
        room.map_or(self.origin.clone(), |room| room.maps.clone())
    }
}

impl MapSource for PracticeMaps {
    fn map_names(&self) -> Result<Vec<String>, String> {
        self.origin.map_names()
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        self.files_of(name).open(name)
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        let mut settings = self.origin.settings(map)?;
        if let Some(room) = self.room_that_plays(&map.name) {
            let theirs = room.maps.settings(map)?;
            let server = ServerSettings { styles: theirs.server.styles.clone(), ..settings.server };
            settings = Settings { max_players: settings.max_players, server, ..theirs };
        }
        (settings.server.cycle, settings.server.time_limit) = (Vec::new(), Duration::ZERO);
        Ok(settings)
    }

    fn appearance(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.files_of(name).appearance(name)
    }

    fn reload(&self, map: &str) -> Result<(Map, Vec<String>), String> {
        let (_, remarks) = self.origin.reload(map)?;
        Ok((self.open(map)?, remarks))
    }
}

impl RoomServices {
    /// A player has one at a time, so whoever has one changes its map.
    pub(super) async fn open_practice_room(&self, requester: &Requester, map: &str) -> Reply {
        let addresses = self.shared.hosting.get().map_or(&[][..], |hosting| &hosting.practice);
        if addresses.is_empty() {
            return Err("This server has no practice rooms.".into());
        } else if self.monitor.load().is_draining {
            return Err(ROOM_STOPPED.into());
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
        let mut free = names.zip(addresses).filter(|(name, _)| rooms.iter().all(|room| room.name() != name));
        // Another program may hold one port and not the next.
        let place = free.find_map(|(name, address)| {
            let warn = |error: &_| tracing::warn!(%error, "{name} cannot listen on UDP {}", address.listen);
            let socket = TickSocket::bind(address.listen).inspect_err(warn).ok()?;
            Some((name, address, socket))
        });
        let place = place.ok_or("Every practice room is in use. !rooms lists them.")?;
        let room = self.open_for(requester, place, &map).await.map_err(failed)?;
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
        (name, address, socket): (String, &RoomAddress, TickSocket),
        map: &str,
    ) -> Result<Arc<Self>, String> {
        let maps: Arc<dyn MapSource> = match self.is_for_practice() {
            true => self.maps.clone(),
            false => {
                Arc::new(PracticeMaps { origin: self.maps.clone(), services: Arc::downgrade(&self.shared) })
            }
        };
        let (source, map) = (maps.clone(), map.to_owned());
        let (map, settings) = self.with_source(move |_, data| load_map(&*source, data, &map)).await?;
        let (game, public_address) = (Game::new(map, settings), address.public.clone());
        let room = NewRoom { name, game, maps, socket, public_address, owner: Some(requester.key) };
        self.shared.open_room(room).await.map_err(|error| error.to_string())
    }

    async fn close_when_empty(self: Arc<Self>) {
        let mut in_use_at = Instant::now();
        while in_use_at.elapsed() < EMPTY_TIME {
            sleep(POLL_INTERVAL).await;
            let MetricsSnapshot { roster, storage, .. } = self.monitor.read();
            // Closing would lose finishes that are only in its memory.
            let holds_finishes = storage.waiting > 0 && storage.is_spool_failing;
            if !roster.is_empty() || holds_finishes || self.map_lock.try_lock().is_err() {
                in_use_at = Instant::now();
            }
        }
        tracing::info!(room = self.name(), "closed an empty practice room");
        self.close.notify_one();
    }
}
