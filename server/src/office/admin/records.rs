//! Admins' commands about the database.

use std::time::SystemTime;

use surfd_protocol::PlayerKey;

use crate::office::Office;
use crate::room::{Reply, track_name};

impl Office {
    pub(super) async fn delete_record(&self, id: &str) -> Reply {
        let id =
            id.trim_start_matches('#').parse().map_err(|_| "Give the record's ID, as !maptop shows it.")?;
        let board = self.store.delete(id).await.map_err(|error| error.to_string())?;
        let board = board.ok_or(format!("There is no record #{id}."))?;
        self.room_is_stale.notify_one();
        Ok(format!("Deleted #{id} from {} of {} in mode {}.", track_name(board.track), board.map, board.mode))
    }

    pub(super) async fn wipe(&self, who: &str) -> Reply {
        let (subject, rest) = self.subject(who).await?;
        // This cannot be undone, so a part of a name, which may fit someone else, will not do.
        let is_certain = who.starts_with('#')
            || subject.name.to_lowercase() == who.trim_matches('"').to_lowercase()
            || who.parse::<PlayerKey>().is_ok();
        let key = subject.key.filter(|_| is_certain && rest.is_empty());
        let key = key.ok_or("Give a player's whole name, their #number or their whole key.")?;
        let count = self.store.wipe(key).await.map_err(|error| error.to_string())?;
        self.room_is_stale.notify_one();
        Ok(format!("Deleted {count} finishes of {}.", subject.name))
    }

    pub(super) async fn back_up(&self) -> Reply {
        let (folder, time) =
            (self.data.join("backups"), humantime::format_rfc3339_seconds(SystemTime::now()));
        let path = folder.join(format!("records-{}.sqlite", time.to_string().replace(':', "")));
        std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        self.store.back_up(&path).await.map_err(|error| error.to_string())?;
        Ok(format!("Wrote {}.", path.display()))
    }
}
