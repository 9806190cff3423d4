//! New timelines: on entering a map, on a change of map or mode, and when the rules change.

use std::sync::Arc;
use std::time::Duration;

use surfd_movement::{Fix, Rules, State};
use surfd_protocol::control::ServerMessage;
use surfd_protocol::{encode_rules, encode_state};

use super::player::Player;
use super::session::{Loading, Session};
use super::{ClientId, HostedMap, Room, RoomEvent, Transmit, ViewAngles};

/// From the offer of a map to having it: the largest one at 2 Mbit/s.
const LOAD_TIMEOUT: Duration = Duration::from_secs(600);

impl Room {
    /// Moves everyone to another map, on the connections that they have.
    pub(crate) fn change_map(&mut self, now: Duration, map: Arc<HostedMap>) {
        self.map = map;
        self.suspended_runs.clear();
        // A client that is still loading finishes first, so that two downloads never cross.
        let ready = self.sessions.iter().filter(|session| session.key.is_some() && session.loading.is_none());
        for id in ready.map(|session| session.id).collect::<Vec<_>>() {
            self.offer_map(now, id);
        }
    }

    pub(crate) fn retain_suspended_runs(&mut self, keep: impl Fn(&Player) -> bool) {
        self.suspended_runs.retain(keep);
    }

    pub(super) fn offer_map(&mut self, now: Duration, id: ClientId) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        session.epoch = session.epoch.wrapping_add(1);
        session.player = None;
        session.loading = Some(Loading { map: self.map.clone(), is_sent: false });
        session.deadline = now + LOAD_TIMEOUT;
        let HostedMap { name, hash, baked, .. } = &*self.map;
        let (epoch, size) = (session.epoch, baked.len() as u64);
        self.outbox.send(id, &ServerMessage::Map { epoch, name: name.clone(), hash: hash.0, size });
    }

    pub(super) fn send_map(&mut self, id: ClientId) {
        if let Some(Session { loading: Some(loading), .. }) = self.sessions.get_mut(id)
            && !std::mem::replace(&mut loading.is_sent, true)
        {
            self.outbox.push(id, Transmit::Map(loading.map.baked.clone()));
        }
    }

    pub(super) fn finish_loading(&mut self, now: Duration, id: ClientId) {
        match self.sessions.get_mut(id).and_then(|session| session.loading.take()) {
            None => {}
            Some(loaded) if loaded.map.hash != self.map.hash => self.offer_map(now, id),
            Some(_) => self.events.push_back(RoomEvent::MapLoaded(id)),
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
        self.begin_timeline(id, player.into_near_wraps(margin));
    }

    /// Goes on with the run that the client's key left behind. Gives `false` if there is none.
    pub(crate) fn resume_run(&mut self, now: Duration, id: ClientId) -> bool {
        let key = self.sessions.get(id).and_then(|session| session.key);
        let Some(mut player) = key.and_then(|key| self.suspended_runs.take(key, now)) else { return false };
        player.run.resume(&self.map.world, &player.rules, &mut player.state);
        let view = player.view.on_resume();
        self.begin_timeline(id, player);
        self.outbox.send(id, &view);
        true
    }

    /// Begins a timeline at one of the map's spawns, or else at `place`.
    pub(crate) fn spawn(
        &mut self,
        id: ClientId,
        mode: &str,
        rules: &Rules,
        place: Option<(State, ViewAngles)>,
    ) {
        let player = Player::spawn(&self.map.world, mode, rules, id.slot.into());
        let Some(place) = place else { return self.begin_timeline(id, player) };
        self.begin_timeline(id, player.moved_to(&self.map.world, place));
        self.outbox.send(id, &place.1.on_resume());
    }

    fn begin_timeline(&mut self, id: ClientId, mut player: Player) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        player.set_max_lateness(self.config.max_lateness);
        self.outbox
            .send(id, &ServerMessage::MaxLateness { millis: self.config.max_lateness.as_millis() as u16 });
        let mut client_rules = player.rules.clone();
        if self.config.fix_on_server_only {
            client_rules.fix = Fix::Off;
        }
        let (mut rules, mut state, mode) = (Vec::new(), Vec::new(), player.mode.clone());
        encode_rules(&client_rules, &mut rules);
        encode_state(&player.state, &mut state);
        (session.player, session.epoch) = (Some(player), session.epoch.wrapping_add(1));
        self.outbox.send(id, &ServerMessage::Spawn { epoch: session.epoch, mode, rules, state });
    }
}
