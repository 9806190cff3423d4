//! Loading, changing and reloading the map.

use std::path::Path;
use std::sync::Arc;

use surfd_maps::Map;
use tokio::sync::Mutex;

use super::zone_edits::ZoneEdits;
use super::{RoomServices, Services};
use crate::commands::Reply;
use crate::game::{GameCommand, Settings};
use crate::room::HostedMap;

/// Where maps and settings come from. Its methods may be slow. Errors are in words for the host.
pub trait MapSource: Send + Sync {
    fn map_names(&self) -> Result<Vec<String>, String>;

    fn open(&self, name: &str) -> Result<Map, String>;

    fn settings(&self, map: &Map) -> Result<Settings, String>;

    /// Whether the room starts on this map, or has it in its cycle.
    fn lists(&self, _name: &str) -> bool {
        false
    }

    /// The glTF pack of how a map looks. `None` if there is no such map.
    fn appearance(&self, _name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(None)
    }

    /// Reads the settings again, and gives `map` as opened with them, and what the host should know. Unless
    /// they are sound and it opens, the old ones stand.
    fn reload(&self, map: &str) -> Result<(Map, Vec<String>), String>;
}

type LoadedMap = (Arc<HostedMap>, Settings);

/// Opens a map with the zones that admins have edited, and gives its settings. This is slow.
pub fn load_map(source: &dyn MapSource, data: &Path, name: &str) -> Result<LoadedMap, String> {
    prepare(source, data, source.open(name)?)
}

fn prepare(source: &dyn MapSource, data: &Path, map: Map) -> Result<LoadedMap, String> {
    let map = ZoneEdits::read(data, &map.name)?.apply(map)?;
    let hosted = HostedMap::shared(&map);
    if let Some(notice) = hosted.untimed_notice() {
        tracing::warn!(
            "{notice} Give it a zone file, or add zones with the addzone command or with !drawzones."
        );
    }
    Ok((hosted, source.settings(&map)?))
}

/// For imported runs, which have no map of their own in the database.
#[derive(Default)]
pub(super) struct MapsToWatch {
    /// Held while one is opened, so that the public can have only one opened at a time.
    last: Arc<Mutex<(String, Option<Vec<u8>>)>>,
}

impl Services {
    /// The baked map of that name in any room's map folder, as it is now.
    pub(crate) async fn map_to_watch(&self, name: String) -> Option<Vec<u8>> {
        let rooms = self.rooms();
        let mut last = self.maps_to_watch.last.clone().lock_owned().await;
        let open = move || {
            if last.0 != name || last.1.is_none() {
                let map = rooms.iter().find_map(|room| room.maps.open(&name).ok());
                *last = (name.clone(), map.map(|map| map.to_bytes()));
            }
            last.1.clone()
        };
        tokio::task::spawn_blocking(open).await.ok()?
    }
}

impl RoomServices {
    /// Off the services' thread, which also answers HTTP and stores finishes.
    pub(super) async fn with_source<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn MapSource, &Path) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let (maps, shared) = (self.maps.clone(), self.shared.clone());
        let span = tracing::Span::current();
        let work = tokio::task::spawn_blocking(move || {
            let _in_room = span.enter();
            // Or a map would load without its edited zones. The watch on the folder reports a failure.
            let _ = shared.folder.repair();
            let outcome = work(&*maps, &shared.folder.path);
            shared.folder.refresh_copies();
            outcome
        });
        work.await.map_err(|error| error.to_string())?
    }

    async fn load(&self, name: &str) -> Result<LoadedMap, String> {
        let name = name.to_owned();
        self.with_source(move |source, data| load_map(source, data, &name)).await
    }

    pub(super) async fn list_maps(&self) -> Reply {
        self.with_source(|source, _| Ok(source.map_names()?.join("\n"))).await
    }

    /// Play goes on until the new map is ready, and also if it never is.
    pub(super) async fn change_map(&self, name: &str) -> Reply {
        let _lock = self.map_lock.lock().await;
        let (map, settings) = self.load(name).await?;
        let note = map.untimed_notice().map(|notice| format!("\nNote: {notice}")).unwrap_or_default();
        let reply = format!("Now playing {} in mode {}.{note}", map.name, settings.mode);
        self.room.call(GameCommand::ChangeMap(map, settings.into())).await?;
        self.room_is_stale.notify_one();
        Ok(reply)
    }

    pub(super) async fn go_to_first_of(&self, names: Vec<String>) {
        for name in names {
            let Err(error) = self.change_map(&name).await else { return };
            tracing::warn!(map = name, error, "cannot change to a map of the cycle");
        }
        self.room.send(GameCommand::StayOnMap).await;
    }

    pub(super) async fn present_map(&self) -> Result<Arc<HostedMap>, String> {
        Ok(self.room.info().await?.map)
    }

    /// Opens the present map again, and disturbs play only as far as it or its rules have changed.
    pub(super) async fn reload_map(&self) -> Reply {
        let _lock = self.map_lock.lock().await;
        self.replace_present_map(self.load(&self.present_map().await?.name).await?).await
    }

    pub async fn map_name(&self) -> Result<String, String> {
        Ok(self.present_map().await?.name.clone())
    }

    /// For a mapper: players stay where they stand. If the map does not load, play goes on in the old one.
    pub async fn reload_map_in_place(&self) -> Reply {
        let _lock = self.map_lock.lock().await;
        let loaded = self.load(&self.map_name().await?).await;
        if loaded.is_err() {
            let text =
                "The map was saved but does not load, so the old one stays. The server's log says why.";
            self.room.send(GameCommand::Announce(text.into())).await;
        }
        let (map, settings) = loaded?;
        let reply = self.room.call(GameCommand::ReloadMapInPlace(map, settings.into())).await?;
        self.room_is_stale.notify_one();
        Ok(reply)
    }

    async fn replace_present_map(&self, (map, settings): LoadedMap) -> Reply {
        let reply = self.room.call(GameCommand::ReloadMap(map, settings.into())).await?;
        self.room_is_stale.notify_one();
        Ok(reply)
    }

    /// All rooms read one config, and share its staff.
    pub(super) async fn reload_config(&self) -> Reply {
        let mut reply = self.reload_own_config().await;
        for room in self.shared.rooms().iter().filter(|room| room.name() != self.name()) {
            let outcome = room.reload_own_config().await;
            let (is_well, Ok(so_far) | Err(so_far)) = (reply.is_ok() && outcome.is_ok(), reply);
            let (Ok(text) | Err(text)) = outcome;
            let text = format!("{so_far}\nIn the room {}: {text}", room.name());
            reply = if is_well { Ok(text) } else { Err(text) };
        }
        reply
    }

    async fn reload_own_config(&self) -> Reply {
        let _lock = self.map_lock.lock().await;
        let present = self.present_map().await?;
        let reading = self.with_source(move |source, data| {
            let (map, remarks) =
                source.reload(&present.name).map_err(|error| format!("The old settings stand: {error}"))?;
            Ok((prepare(source, data, map)?, remarks))
        });
        let (loaded, remarks) = reading.await?;
        let outcome = self.replace_present_map(loaded).await?;
        let notes: String = remarks.iter().map(|remark| format!("\nNote: {remark}")).collect();
        Ok(format!("Reloaded. {outcome}{notes}"))
    }
}
