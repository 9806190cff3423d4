//! Admins' commands about the database.

use std::time::SystemTime;

use surfd_protocol::PlayerKey;

use crate::commands::Reply;
use crate::game::track_name;
use crate::services::RoomServices;

impl RoomServices {
    pub(super) async fn delete_record(&self, id: &str) -> Reply {
        let id =
            id.trim_start_matches('#').parse().map_err(|_| "Give the record's ID, as !maptop shows it.")?;
        let board = self.shared.store.delete(id).await.map_err(|error| error.to_string())?;
        let board = board.ok_or(format!("There is no record #{id}."))?;
        self.room_is_stale.notify_one();
        Ok(format!("Deleted #{id} from {} of {} in mode {}.", track_name(board.track), board.map, board.mode))
    }

    pub(super) async fn wipe(&self, who: &str) -> Reply {
        let (target, rest) = self.room.find_target(who).await?;
        // This cannot be undone, so a part of a name, which may fit someone else, will not do.
        let is_certain = who.starts_with('#')
            || target.name.to_lowercase() == who.trim_matches('"').to_lowercase()
            || who.parse::<PlayerKey>().is_ok();
        let key = target.key.filter(|_| is_certain && rest.is_empty());
        let key = key.ok_or("Give a player's whole name, their #number or their whole key.")?;
        let count = self.shared.store.wipe(key).await.map_err(|error| error.to_string())?;
        self.room_is_stale.notify_one();
        Ok(format!("Deleted {count} finishes of {}.", target.name))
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
