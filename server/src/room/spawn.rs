//! New timelines: on entering a map, on a change of map or mode, and when the rules change.

use std::sync::Arc;
use std::time::Duration;

use surfd_movement::Fix;
use surfd_protocol::control::ServerMessage;
use surfd_protocol::{encode_rules, encode_state};

use super::player::Player;
use super::rotation::Rotation;
use super::session::{Loading, Session};
use super::{ClientId, HostedMap, MAX_PLAYERS, Request, Room, RoomEvent, Settings, Transmit};

/// From the offer of a map to having it: the largest one at 2 Mbit/s.
const LOAD_TIMEOUT: Duration = Duration::from_secs(600);

impl Room {
    /// Moves everyone to another map, on the connections that they have.
    pub fn change_map(&mut self, now: Duration, map: Arc<HostedMap>, settings: Settings) {
        if map.name != self.map.name || self.rotation.is_changing() {
            self.rotation = Rotation::new(now);
            self.outbox.tell_all(&ServerMessage::Vote { choices: Vec::new(), seconds_left: 0 });
        }
        self.map = map;
        self.adopt(settings);
        self.parked.clear();
        self.records.clear();
        self.set_record_ghost(now, None);
        for id in self.member_ids() {
            self.stop_watching(id);
            // A client that is still loading finishes first, so that two downloads never cross.
            if self.sessions.get(id).is_some_and(|session| session.loading.is_none()) {
                self.offer_map(now, id);
            }
        }
        self.outbox.events.push_back(RoomEvent::MapChanged { name: self.map.name.clone() });
    }

    /// Takes new settings. Only players whose rules they change lose their runs: gives their number.
    pub fn reconfigure(&mut self, settings: Settings) -> usize {
        let is_told_otherwise = settings.fix_on_server_only != self.settings.fix_on_server_only;
        self.adopt(settings);
        let is_stale = |player: &Player| {
            is_told_otherwise || self.settings.rules_of(&player.mode) != Some(&player.rules)
        };
        self.parked.retain(|player| !is_stale(player));
        let stale = self.sessions.iter().filter(|session| session.player.as_ref().is_some_and(is_stale));
        let stale: Vec<ClientId> = stale.map(|session| session.id).collect();
        for &id in &stale {
            self.notify(id, "The server's movement settings changed, so you start again.");
            self.spawn(id, None);
        }
        stale.len()
    }

    fn adopt(&mut self, settings: Settings) {
        self.clock.set_tick(settings.rules.tick_ns);
        self.settings = Settings { max_players: settings.max_players.min(MAX_PLAYERS), ..settings };
    }

    pub(super) fn offer_map(&mut self, now: Duration, id: ClientId) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        session.epoch = session.epoch.wrapping_add(1);
        session.player = None;
        session.loading = Some(Loading { map: self.map.clone(), is_sent: false });
        session.deadline = now + LOAD_TIMEOUT;
        let HostedMap { name, hash, baked, .. } = &*self.map;
        let (epoch, size) = (session.epoch, baked.len() as u64);
        self.outbox.tell(id, &ServerMessage::Map { epoch, name: name.clone(), hash: hash.0, size });
    }

    pub(super) fn send_map(&mut self, id: ClientId) {
        if let Some(Session { loading: Some(loading), .. }) = self.sessions.get_mut(id)
            && !std::mem::replace(&mut loading.is_sent, true)
        {
            self.outbox.send(id, Transmit::Map(loading.map.baked.clone()));
        }
    }

    pub(super) fn finish_loading(&mut self, now: Duration, id: ClientId) {
        let Some(Session { loading, member: Some(member), .. }) = self.sessions.get_mut(id) else { return };
        match loading.take() {
            None => {}
            Some(loaded) if loaded.map.hash != self.map.hash => self.offer_map(now, id),
            Some(_) => {
                let resumed = self.parked.take(member.key, now);
                if let Some(player) = &resumed {
                    member.wanted_mode = Some(player.mode.clone()).filter(|mode| *mode != self.settings.mode);
                    self.notify(id, "Welcome back: your run goes on from where you left it.");
                }
                self.spawn(id, resumed);
            }
        }
    }

    /// Call it before the client joins. Later, an epoch could come round while its datagrams are under way.
    #[cfg(test)]
    pub(crate) fn start_epochs_near_wrap(&mut self, id: ClientId) {
        self.sessions.get_mut(id).into_iter().for_each(|session| session.epoch = u8::MAX - 2);
    }

    #[cfg(test)]
    pub(crate) fn spawn_near_wraps(&mut self, id: ClientId, margin: u8) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        let Some(player) = session.player.take() else { return };
        self.spawn(id, Some(player.into_near_wraps(margin)));
    }

    /// Begins a timeline: that of a player who has come back, or else a new one in the member's mode.
    pub(super) fn spawn(&mut self, id: ClientId, resumed: Option<Player>) {
        let Some(Session { member: Some(member), player: place, epoch, .. }) = self.sessions.get_mut(id)
        else {
            return;
        };
        let settings = &self.settings;
        let player = resumed.unwrap_or_else(|| {
            let wanted = member.wanted_mode.as_ref().and_then(|mode| Some((mode, settings.rules_of(mode)?)));
            let (mode, rules) = wanted.unwrap_or((&settings.mode, &settings.rules));
            Player::spawn(&self.map.world, mode, rules, id.slot.into())
        });
        let mut told = player.rules.clone();
        if settings.fix_on_server_only {
            told.fix = Fix::Off;
        }
        let (mut rules, mut state, mode) = (Vec::new(), Vec::new(), player.mode.clone());
        encode_rules(&told, &mut rules);
        encode_state(&player.state, &mut state);
        (*place, *epoch) = (Some(player), epoch.wrapping_add(1));
        member.bests.clear();
        self.outbox.tell(id, &ServerMessage::Spawn { epoch: *epoch, mode, rules, state });
        self.outbox.requests.extend(self.asker(id).map(Request::Bests));
    }
}
