//! Admins' commands about the database.

use std::time::SystemTime;

use surfd_protocol::PlayerKey;
use surfd_records::{SteamId, TierOrigin};

use crate::commands::Reply;
use crate::game::{GameCommand, track_name};
use crate::services::RoomServices;

const MAX_TIER: u8 = 10;

impl RoomServices {
    pub(super) async fn delete_record(&self, id: &str) -> Reply {
        let id =
            id.trim_start_matches('#').parse().map_err(|_| "Give the record's ID, as !maptop shows it.")?;
        let board = self.shared.store.delete(id).await.map_err(|error| error.to_string())?;
        let board = board.ok_or(format!("There is no record #{id}."))?;
        self.shared.refresh_rooms();
        Ok(format!("Deleted #{id} from {} of {} in mode {}.", track_name(board.track), board.map, board.mode))
    }

    pub(super) async fn wipe(&self, who: &str) -> Reply {
        let (target, rest) = self.room.find_target(who).await?;
        // This cannot be undone, so a part of a name, which may fit someone else, will not do.
        let is_certain = who.starts_with('#')
            || target.name.to_lowercase() == who.trim_matches('"').to_lowercase()
            || who.parse::<PlayerKey>().is_ok()
            || who.parse::<SteamId>().is_ok();
        let key = target.key.filter(|_| is_certain && rest.is_empty());
        let key = key.ok_or("Give a player's whole name, their #number or their whole key.")?;
        let count = self.shared.store.wipe(key).await.map_err(|error| error.to_string())?;
        self.shared.refresh_rooms();
        Ok(format!("Deleted {count} finishes of {}.", target.name))
    }

    pub(super) async fn set_tier(&self, arguments: &str, usage: &str) -> Reply {
        let (map, tier) = match arguments.rsplit_once(' ') {
            Some((map, tier)) => (map.trim().to_lowercase(), tier),
            None => (self.map_name().await?, arguments),
        };
        let tier = tier.parse().ok().filter(|&tier| tier <= MAX_TIER).ok_or(usage)?;
        let store = &self.shared.store;
        let is_stored = store.maps().await.map_err(|error| error.to_string())?.iter().any(|it| it.map == map);
        if !is_stored && !self.list_maps().await?.lines().any(|name| name == map) {
            return Err(format!("There is no map \"{map}\" in the map folder or in the records."));
        }
        store
            .set_tiers(&[(map.clone(), tier)].into(), TierOrigin::Admin)
            .await
            .map_err(|error| error.to_string())?;
        self.room
            .call(GameCommand::SetTiers(store.tiers().await.map_err(|error| error.to_string())?))
            .await?;
        Ok(if tier == 0 {
            format!("{map} has the tier of the settings, if any.")
        } else {
            format!("{map} is tier {tier}.")
        })
    }

    pub(super) async fn back_up(&self) -> Reply {
        let (folder, time) =
            (self.shared.folder.path.join("backups"), humantime::format_rfc3339_seconds(SystemTime::now()));
        let path = folder.join(format!("records-{}.sqlite", time.to_string().replace(':', "")));
        std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        self.shared.store.back_up(&path).await.map_err(|error| error.to_string())?;
        Ok(format!("Wrote {}.", path.display()))
    }
}
