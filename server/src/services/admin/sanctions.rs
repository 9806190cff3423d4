//! Admins' commands about players: kicks, bans and mutes.

use std::time::Duration;

use surfd_records::{Sanction, SanctionKind, SteamId, StoreError};

use super::term::split_term;
use crate::address_limit::network_of;
use crate::commands::Reply;
use crate::game::{ActiveSanction, ActiveSanctions, GameCommand, Target, is_key_prefix, short_key};
use crate::services::links::KnownLinks;
use crate::services::{RoomServices, time_of_day};

/// As in " for 1h 30m: spam", to the nearest minute.
fn terms_of(sanction: &Sanction) -> String {
    let left = sanction.until.map(|until| (until - time_of_day()).max(1).cast_unsigned().div_ceil(60));
    let term =
        left.map(|minutes| format!(" for {}", humantime::format_duration(Duration::from_secs(60 * minutes))));
    let reason = if sanction.reason.is_empty() { String::new() } else { format!(": {}", sanction.reason) };
    term.unwrap_or_default() + &reason
}

impl RoomServices {
    pub(super) async fn kick(&self, arguments: &str) -> Reply {
        let (Target { name, key, linked_key, .. }, reason) = self.room.find_target(arguments).await?;
        let not_here = || format!("{name} is not here.");
        let reason = format!("you were kicked: {reason}").trim_end_matches(": ").into();
        let kick = GameCommand::Kick { key: linked_key.or(key).ok_or_else(not_here)?, reason };
        self.room.call(kick).await.map_err(|_| not_here())?;
        Ok(format!("Kicked {name}."))
    }

    pub(super) async fn impose(&self, kind: SanctionKind, by_address: bool, arguments: &str) -> Reply {
        let (Target { name, key, address, .. }, rest) = self.room.find_target(arguments).await?;
        let (term, reason) = split_term(&rest)?;
        let address = address.filter(|_| by_address);
        if address.is_some_and(|address| address.is_loopback()) {
            return Err("That address is this machine's own, and every bot has it. Use ban.".into());
        }
        if key.is_none() && address.is_none() {
            return Err("Only banip takes an address.".into());
        }
        let until = term.map(|term| time_of_day() + term.as_secs().cast_signed());
        let sanction = Sanction { kind, key, address, name, reason: reason.into(), until };
        self.shared.store.add_sanction(&sanction).await.map_err(|error| error.to_string())?;
        self.refresh_sanctions_everywhere().await.map_err(|error| error.to_string())?;
        Ok(format!(
            "{} {}{}",
            if kind == SanctionKind::Mute { "Muted" } else { "Banned" },
            sanction.name,
            terms_of(&sanction)
        ))
    }

    pub(super) async fn lift(&self, kind: SanctionKind, who: &str) -> Reply {
        let who = who.trim_matches('"').to_lowercase();
        let network = who.parse().ok().map(network_of);
        // Any key of the player will do.
        let key = who.parse().ok().or_else(|| who.parse().ok().map(SteamId::key));
        let keys = match key {
            Some(key) => self.shared.store.keys_of(key).await.map_err(|error| error.to_string())?,
            None => Vec::new(),
        };
        let names = |sanction: &Sanction| {
            sanction.name.to_lowercase() == who
                || sanction.address.is_some_and(|address| Some(network_of(address)) == network)
                || sanction.key.is_some_and(|key| is_key_prefix(&who, key) || keys.contains(&key))
        };
        let lift = async {
            let mut lifted = 0;
            for (id, sanction) in self.shared.store.sanctions(time_of_day()).await? {
                if sanction.kind == kind && names(&sanction) {
                    lifted += usize::from(self.shared.store.remove_sanction(id).await?);
                }
            }
            self.refresh_sanctions_everywhere().await.map(|()| lifted)
        };
        match lift.await.map_err(|error| error.to_string())? {
            0 => Err(format!("Nothing of that kind is on \"{who}\". \"bans\" lists what is.")),
            lifted => Ok(format!("Lifted {lifted}.")),
        }
    }

    pub(super) async fn list_sanctions(&self) -> Reply {
        let sanctions =
            self.shared.store.sanctions(time_of_day()).await.map_err(|error| error.to_string())?;
        let line = |(_, sanction): &(i64, Sanction)| {
            let kind = if sanction.kind == SanctionKind::Mute { "mute" } else { "ban " };
            let key = sanction.key.map(|key| short_key(key) + " ").unwrap_or_default();
            let address = sanction.address.map(|address| format!("{address} ")).unwrap_or_default();
            format!("{kind} {key}{address}{}{}", sanction.name, terms_of(sanction))
        };
        let lines: Vec<String> = sanctions.iter().map(line).collect();
        Ok(if lines.is_empty() { "Nobody is banned or muted.".into() } else { lines.join("\n") })
    }

    /// The bans and mutes in force, each on every key of its player.
    async fn active_sanctions(&self, links: &KnownLinks) -> Result<ActiveSanctions, StoreError> {
        let mut active = ActiveSanctions::default();
        for (_, sanction) in self.shared.store.sanctions(time_of_day()).await? {
            let (list, state) = match sanction.kind {
                SanctionKind::Ban => (&mut active.bans, "you are banned"),
                SanctionKind::Mute => (&mut active.mutes, "You are muted"),
            };
            let message = format!("{state}{}", terms_of(&sanction));
            let others = sanction.key.into_iter().flat_map(|key| links.others_of(key));
            list.extend(others.map(|key| ActiveSanction {
                key: Some(key),
                address: None,
                message: message.clone(),
            }));
            list.push(ActiveSanction { key: sanction.key, address: sanction.address, message });
        }
        Ok(active)
    }

    async fn refresh_sanctions_everywhere(&self) -> Result<(), StoreError> {
        for room in self.shared.rooms() {
            room.refresh_sanctions().await?;
        }
        Ok(())
    }

    pub(in crate::services) async fn refresh_sanctions(&self) -> Result<(), StoreError> {
        let mut links = self.sanctions_lock.lock().await;
        self.refresh_links(&mut links).await?;
        let active = self.active_sanctions(&links).await?;
        self.room.send(GameCommand::SetSanctions(active)).await;
        Ok(())
    }
}
