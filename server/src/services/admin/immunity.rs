//! Whom a member of the staff may act on.

use surfd_protocol::PlayerKey;

use super::Admin;
use crate::commands::{AdminCommand, Rights};
use crate::services::RoomServices;

impl RoomServices {
    /// Refuses a command that names a player of higher immunity.
    pub(super) async fn check_immunity(
        &self,
        admin: &Admin,
        command: AdminCommand,
        arguments: &str,
    ) -> Result<(), String> {
        use AdminCommand::*;
        let own = admin.rights();
        if own == Rights::ALL {
            return Ok(());
        }
        let targets = match command {
            Kick | Ban | BanAddress | Mute | Wipe | Link | Unlink => {
                let (first, rest) = self.room.find_target(arguments).await?;
                let second = if command == Link && !rest.is_empty() {
                    Some(self.room.find_target(&rest).await?.0)
                } else {
                    None
                };
                let targets = [first].into_iter().chain(second);
                Vec::from_iter(targets.filter_map(|it| Some((it.linked_key.or(it.key)?, it.name))))
            }
            DeleteRecord => {
                let Ok(id) = arguments.trim_start_matches('#').parse() else { return Ok(()) };
                let record = self.shared.store.record(id).await.map_err(|error| error.to_string())?;
                Vec::from_iter(record.map(|record| (record.key, record.player)))
            }
            _ => return Ok(()),
        };
        for (key, name) in targets {
            let theirs = self.rights_of_player(key, command != Kick).await?;
            if theirs.immunity > own.immunity {
                return Err(format!("{name} has higher immunity than you."));
            } else if command == Link && own.and(theirs) != own {
                // Linking one's own key to them would give it their rights.
                return Err(format!("{name} has permissions that you lack."));
            }
        }
        Ok(())
    }

    /// A kick falls on one key alone, and must not wait for the database.
    async fn rights_of_player(&self, key: PlayerKey, with_links: bool) -> Result<Rights, String> {
        let mut keys = vec![key];
        if with_links {
            keys.extend(self.shared.store.keys_of(key).await.map_err(|error| error.to_string())?);
        }
        self.room.rights_of(keys).await
    }
}
