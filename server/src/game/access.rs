//! Joining and leaving: passwords, bans and the limit on players.

use std::net::IpAddr;
use std::time::Duration;

use subtle::ConstantTimeEq;
use surfd_protocol::PlayerKey;
use surfd_protocol::control::{SERVER_STOPPING, ServerMessage};
use surfd_records::SteamId;

use super::announcements::Change;
use super::member::Member;
use super::{Game, GameEvent, Ghost, ServerSettings};
use crate::address_limit::network_of;
use crate::commands::{Permissions, Rights};
use crate::room::{ClientId, JoinRequest};

/// A ban or a mute that is in force. It falls on whoever has the key or the address: for IPv6, its /64.
#[derive(Clone, Debug, PartialEq)]
pub struct ActiveSanction {
    pub key: Option<PlayerKey>,
    pub address: Option<IpAddr>,
    /// What the player is told.
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActiveSanctions {
    pub bans: Vec<ActiveSanction>,
    pub mutes: Vec<ActiveSanction>,
}

pub(super) fn sanction_on<'a>(list: &'a [ActiveSanction], member: &Member) -> Option<&'a ActiveSanction> {
    let network = member.address.map(network_of);
    list.iter().find(|sanction| {
        sanction.key == Some(member.key) || (network.is_some() && sanction.address.map(network_of) == network)
    })
}

impl Game {
    pub(super) fn join(&mut self, now: Duration, id: ClientId, request: JoinRequest) -> Result<(), String> {
        let JoinRequest { name, bot, key, password } = request;
        let member = Member::new(&name, bot, key, self.room.address(id))?;
        self.check_entry(&member, &password)?;
        // Most often the player's own connection, dead but not yet timed out.
        if let Some(earlier) = self.room.id_of(key) {
            self.kick(now, earlier, "the same key joined from elsewhere");
        }
        if self.members.len() >= self.settings.max_players && self.rights(key).permissions.is_empty() {
            return Err(format!("the server is full (its limit is {})", self.settings.max_players));
        }

        let welcome =
            ServerMessage::Welcome { slot: id.slot(), server_name: self.settings.server.name.clone() };
        let greeting = (std::iter::once(welcome))
            .chain(self.members.iter().flat_map(|(&id, member)| introduction(id, member)))
            .chain(self.replay_bot.as_ref().map(Ghost::introduction))
            .chain(self.rotation.ballot_message(now));
        self.room.admit(now, id, key, greeting);
        introduction(id, &member).for_each(|message| self.room.broadcast_batched(&message));
        self.events.push_back(GameEvent::Joined { id, name: member.name.clone() });
        self.announcements.add(Change::Joined, &member);
        self.forget_leaver(key);
        self.members.insert(id, member);
        Ok(())
    }

    /// Staff need no password.
    fn check_entry(&self, member: &Member, password: &str) -> Result<(), String> {
        let expected = &self.settings.server.password;
        match self.ban_on(&self.sanctions, member) {
            None if self.rights(member.key).is_staff() => Ok(()),
            _ if self.is_refusing_joins => Err(SERVER_STOPPING.into()),
            Some(ban) => Err(ban.message.clone()),
            None if expected.is_empty() || expected.as_bytes().ct_eq(password.as_bytes()).into() => Ok(()),
            None if password.is_empty() => Err("the server needs a password".into()),
            None => Err("the password is wrong".into()),
        }
    }

    pub(super) fn leave(&mut self, id: ClientId, reason: String) {
        let member = self.members.remove(&id);
        if let Some(member) = &member {
            self.spectators.remove(&id);
            self.room.broadcast_batched(&ServerMessage::Left { slot: id.slot() });
            self.release_spectators_of(id);
            self.rotation.forget(&member.key);
            self.remember_leaver(member);
            self.announcements.add(member.departure, member);
        }
        self.events.push_back(GameEvent::Left { id, name: member.map(|member| member.name), reason });
    }

    /// Kicks a player, and has the others told how they came to go.
    pub(super) fn expel(&mut self, now: Duration, id: ClientId, departure: Change, reason: &str) {
        self.members.entry(id).and_modify(|member| member.departure = departure);
        self.kick(now, id, reason);
    }

    /// Those of the key, and of the Steam id that it is linked with.
    pub(crate) fn rights(&self, key: PlayerKey) -> Rights {
        let ServerSettings { admins, staff, .. } = &self.settings.server;
        let of = |key| {
            if admins.contains(&key) { Rights::ALL } else { staff.get(&key).copied().unwrap_or_default() }
        };
        of(key).and(self.steam_id(key).map(|id| of(id.key())).unwrap_or_default())
    }

    /// A ban of an address was not checked against anyone's immunity, so it spares the staff. Whoever may run the
    /// server cannot be locked out of it at all.
    fn ban_on<'a>(&self, sanctions: &'a ActiveSanctions, member: &Member) -> Option<&'a ActiveSanction> {
        match self.rights(member.key) {
            rights if rights.permissions.contains(Permissions::SERVER) => None,
            rights if rights.is_staff() || rights.immunity > 0 => {
                sanctions.bans.iter().find(|ban| ban.key == Some(member.key))
            }
            _ => sanction_on(&sanctions.bans, member),
        }
    }

    pub(crate) fn steam_id(&self, key: PlayerKey) -> Option<SteamId> {
        self.steam_ids.get(&key).copied()
    }

    pub(super) fn set_sanctions(&mut self, now: Duration, sanctions: ActiveSanctions) {
        let banned =
            self.members.iter().filter_map(|(&id, member)| Some((id, self.ban_on(&sanctions, member)?)));
        for (id, ban) in banned.collect::<Vec<_>>() {
            self.expel(now, id, Change::Banned, &ban.message);
        }
        for (&id, member) in &self.members {
            match (sanction_on(&self.sanctions.mutes, member), sanction_on(&sanctions.mutes, member)) {
                (None, Some(mute)) => {
                    self.room.send(id, &ServerMessage::Notice { text: mute.message.clone() });
                    self.announcements.add(Change::Muted, member);
                }
                (Some(_), None) => self.announcements.add(Change::Unmuted, member),
                _ => {}
            }
        }
        self.sanctions = sanctions;
    }
}

fn introduction(id: ClientId, member: &Member) -> impl Iterator<Item = ServerMessage> {
    let (slot, generation) = (id.slot(), id.wire_generation());
    let joined = ServerMessage::Joined { slot, generation, name: member.name.clone(), bot: member.bot };
    let hidden = member.watch.as_ref().map(|_| ServerMessage::Spectating { slot, spectating: true });
    [joined].into_iter().chain(hidden)
}
