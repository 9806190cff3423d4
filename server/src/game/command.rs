//! Everything that the services can do to a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::ServerMessage;
use surfd_records::SteamId;

use super::announcements::Change;
use super::{ActiveSanctions, Bests, Game, Ghost, Requester, Rotation, Settings};
use crate::commands::Reply;
use crate::room::{ClientId, HostedMap};

/// One that names a map is dropped if the room has left that map meanwhile. One that names a player by key
/// reaches them even if they have reconnected.
#[non_exhaustive]
pub enum GameCommand {
    Notify(ClientId, String),
    NotifyKeys(BTreeSet<PlayerKey>, String),
    Announce(String),
    AnnounceOnMap {
        map: String,
        text: String,
    },
    /// Answers [`super::Request::Save`].
    Stored {
        key: PlayerKey,
        seconds: f64,
        saved: bool,
        text: String,
    },
    /// Answers [`super::Request::Bests`]: the player's own best runs, and the records of the same boards.
    SetBests {
        requester: Requester,
        own: Bests,
        records: Bests,
    },
    RefreshBests(StaleBests),
    ShowReplay {
        map: String,
        viewer: ClientId,
        ghost: Ghost,
    },
    SetReplayBot {
        map: String,
        ghost: Option<Ghost>,
    },
    /// Replaces the bans and mutes, and removes whoever is now banned.
    SetSanctions(ActiveSanctions),
    Kick {
        key: PlayerKey,
        reason: String,
    },
    /// Lets in nobody else but admins, for good.
    RefuseJoins,
    ChangeMap(Arc<HostedMap>, Box<Settings>),
    /// The present map, loaded again. Disturbs play only as far as it or its rules have changed.
    ReloadMap(Arc<HostedMap>, Box<Settings>),
    /// The same for a map that its mapper has saved: players stay where they stand, in practice.
    ReloadMapInPlace(Arc<HostedMap>, Box<Settings>),
    /// Answers a [`super::Request::Map`] of which no map could be loaded.
    StayOnMap,
    ExtendMap(Duration),
    CallVote,
    /// Replies with the map and the players, for an admin.
    Status,
    /// All that the database has.
    SetTiers(BTreeMap<String, u8>),
    /// Of every key that is linked with one.
    SetSteamIds(BTreeMap<PlayerKey, SteamId>),
    /// Has a player's client join another room.
    SendToRoom {
        id: ClientId,
        name: String,
        port: u16,
        address: Option<String>,
    },
}

/// Whose best runs must be looked up again.
#[derive(Clone, Copy)]
pub enum StaleBests {
    All,
    /// Only the records. One player's look-up brings them for all who share their boards.
    Records,
    Player(PlayerKey),
}

impl Game {
    pub fn apply(&mut self, now: Duration, command: GameCommand) -> Reply {
        match command {
            GameCommand::AnnounceOnMap { map, .. }
            | GameCommand::ShowReplay { map, .. }
            | GameCommand::SetReplayBot { map, .. }
                if map != self.map_name() => {}
            GameCommand::Notify(id, text) => self.send_notice(id, &text),
            GameCommand::NotifyKeys(keys, text) => {
                for key in keys {
                    self.room.id_of(key).inspect(|&id| self.send_notice(id, &text));
                }
            }
            GameCommand::Announce(text) | GameCommand::AnnounceOnMap { text, .. } => self.announce(&text),
            GameCommand::Stored { key, seconds, saved, text } => {
                if let Some(id) = self.room.id_of(key) {
                    self.room.send(id, &ServerMessage::Stored { seconds, saved });
                    self.send_notice(id, &text);
                }
            }
            GameCommand::SetBests { requester, own, records } => self.set_bests(&requester, own, records),
            GameCommand::RefreshBests(stale) => self.refresh_bests(stale),
            GameCommand::ShowReplay { viewer, ghost, .. } => self.show_replay(now, viewer, ghost),
            GameCommand::SetReplayBot { ghost, .. } => self.set_replay_bot(now, ghost),
            GameCommand::SetSanctions(sanctions) => self.set_sanctions(now, sanctions),
            GameCommand::Kick { key, reason } => {
                let id = self.room.id_of(key).ok_or("That player is not here.")?;
                self.expel(now, id, Change::Kicked, &reason);
            }
            GameCommand::RefuseJoins => self.is_refusing_joins = true,
            GameCommand::ChangeMap(map, settings) => self.change_map(now, map, *settings),
            GameCommand::ReloadMap(map, settings) => return Ok(self.reload_map(now, map, *settings)),
            GameCommand::ReloadMapInPlace(map, settings) => {
                return Ok(self.reload_map_in_place(now, map, *settings));
            }
            GameCommand::StayOnMap => self.rotation = Rotation::new(now),
            GameCommand::ExtendMap(by) => {
                self.time_left(now).ok_or("This map has no time limit.")?;
                self.with_rotation(now, |rotation, _| rotation.extend_map(by));
            }
            GameCommand::CallVote => {
                return self.with_rotation(now, |rotation, cycle| rotation.open_ballot(cycle, now, true));
            }
            GameCommand::SetTiers(stored) => {
                self.tiers = self.settings.server.tiers.clone().into_iter().chain(stored).collect()
            }
            GameCommand::SetSteamIds(ids) => self.steam_ids = ids,
            GameCommand::SendToRoom { id, name, port, address } => {
                self.room.send(id, &ServerMessage::GoToRoom { name, port, address })
            }
            GameCommand::Status => return Ok(self.describe_players()),
        }
        Ok(String::new())
    }
}
