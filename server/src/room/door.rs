//! Who may join, and who may speak.

use std::net::IpAddr;
use std::time::Duration;

use subtle::ConstantTimeEq;
use surfd_protocol::PlayerKey;
use surfd_protocol::control::{Message, ServerMessage};

use super::member::Member;
use super::session::Session;
use super::{ClientId, Room, RoomEvent, Transmit};

/// A ban or a mute that is in force. It falls on whoever has the key or the address.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub key: Option<PlayerKey>,
    pub address: Option<IpAddr>,
    /// What the player is told.
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bars {
    pub bans: Vec<Bar>,
    pub mutes: Vec<Bar>,
}

pub(super) fn bar_on(bars: &[Bar], key: PlayerKey, address: Option<IpAddr>) -> Option<&Bar> {
    bars.iter().find(|bar| bar.key == Some(key) || (address.is_some() && bar.address == address))
}

impl Room {
    pub(super) fn join(
        &mut self,
        now: Duration,
        id: ClientId,
        member: Member,
        proof: &[u8],
        password: &str,
    ) -> Result<(), String> {
        self.check_entry(id, member.key, proof, password)?;
        // Most often the player's own connection, dead but not yet timed out.
        if let Some(earlier) = self.id_of(member.key) {
            self.kick(now, earlier, "the same key joined from elsewhere");
        }
        if self.members.len() >= self.settings.max_players && !self.is_admin(member.key) {
            return Err(format!("the server is full (its limit is {})", self.settings.max_players));
        }

        let mut welcome = Vec::new();
        ServerMessage::Welcome { slot: id.slot, server_name: self.settings.house.name.clone() }
            .encode(&mut welcome);
        let present = self.sessions.iter().flat_map(introduction);
        let news = self.record_ghost_introduction().into_iter().chain(self.rotation.ballot_message(now));
        present.chain(news).for_each(|message| message.encode(&mut welcome));
        self.outbox.send(id, Transmit::Control(welcome.into()));

        let Some(session) = self.sessions.get_mut(id) else { return Ok(()) };
        self.members.insert(member.key, id);
        self.counters.joins += 1;
        self.outbox.events.push_back(RoomEvent::Joined { id, name: member.name.clone() });
        session.member = Some(member);
        introduction(session).for_each(|message| self.outbox.tell_all_soon(&message));
        self.offer_map(now, id);
        Ok(())
    }

    /// Admins pass all but the proof, so that none can be locked out.
    fn check_entry(&self, id: ClientId, key: PlayerKey, proof: &[u8], password: &str) -> Result<(), String> {
        let Some(Session { visitor, member: None, .. }) = self.sessions.get(id) else {
            return Err("asked to join twice".into());
        };
        if !key.is_proved_by(&visitor.challenge, proof) {
            return Err("the player's key was not proved".into());
        }
        let expected = &self.settings.house.password;
        match bar_on(&self.bars.bans, key, visitor.address) {
            _ if self.is_admin(key) => Ok(()),
            _ if self.is_door_closed => Err("the server is about to stop".into()),
            Some(ban) => Err(ban.message.clone()),
            None if expected.is_empty() || expected.as_bytes().ct_eq(password.as_bytes()).into() => Ok(()),
            None if password.is_empty() => Err("the server needs a password".into()),
            None => Err("the password is wrong".into()),
        }
    }

    /// Lets in nobody else but admins, for good.
    pub(crate) fn close_door(&mut self) {
        self.is_door_closed = true;
    }

    pub(crate) fn is_admin(&self, key: PlayerKey) -> bool {
        self.settings.house.admins.contains(&key)
    }

    /// Replaces the bans and mutes, and removes whoever is now banned.
    pub fn set_bars(&mut self, now: Duration, bars: Bars) {
        let banned = self.players().filter(|player| !self.is_admin(player.key)).filter_map(|player| {
            Some((player.id, bar_on(&bars.bans, player.key, player.address)?.message.clone()))
        });
        for (id, message) in banned.collect::<Vec<_>>() {
            self.kick(now, id, &message);
        }
        self.bars = bars;
    }
}

fn introduction(session: &Session) -> impl Iterator<Item = ServerMessage> {
    let (slot, generation) = (session.id.slot, session.id.generation as u8);
    session.member.iter().flat_map(move |member| {
        let joined = ServerMessage::Joined { slot, generation, name: member.name.clone(), bot: member.bot };
        let hidden = member.watch.as_ref().map(|_| ServerMessage::Spectating { slot, spectating: true });
        [joined].into_iter().chain(hidden)
    })
}
