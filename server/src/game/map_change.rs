//! Changes of map and of settings, and the spawns that follow.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Game, GameEvent, Request, Rotation, Settings};
use crate::room::{ClientId, HostedMap, Player};

impl Game {
    /// Moves everyone to another map, on the connections that they have.
    pub fn change_map(&mut self, now: Duration, map: Arc<HostedMap>, settings: Settings) {
        if map.name != self.map_name() || self.rotation.is_changing() {
            self.rotation = Rotation::new(now);
            self.show_ballot(now);
        }
        self.set_settings(settings);
        self.records.clear();
        self.members.values_mut().for_each(|member| member.kept_place = None);
        self.set_replay_bot(now, None);
        for id in self.spectators.clone() {
            self.stop_watching(id);
        }
        self.events.push_back(GameEvent::MapChanged { name: map.name.clone() });
        self.room.change_map(now, map);
    }

    /// Takes new settings. Only players whose rules they change lose their runs: gives their number.
    pub fn reconfigure(&mut self, settings: Settings) -> usize {
        let has_fix_moved = settings.fix_on_server_only != self.settings.fix_on_server_only;
        self.set_settings(settings);
        let settings = &self.settings;
        let is_stale = |player: &Player| {
            has_fix_moved
                || settings.rules_in_style(player.mode(), player.rules().style.name).as_ref()
                    != Some(player.rules())
        };
        self.room.retain_suspended_runs(|player| !is_stale(player));
        let ids = self.members.keys().copied();
        let stale: Vec<ClientId> = ids.filter(|&id| self.room.player(id).is_some_and(is_stale)).collect();
        for &id in &stale {
            self.send_notice(id, "The server's movement settings changed, so you start again.");
            self.spawn(id);
        }
        stale.len()
    }

    /// Says what became of the runs under way.
    pub(super) fn reload_map(&mut self, now: Duration, map: Arc<HostedMap>, settings: Settings) -> String {
        if self.map().hash != map.hash {
            self.change_map(now, map, settings);
            return "The map or its zones changed, so everyone starts again.".into();
        }
        match self.reconfigure(settings) {
            0 => "All runs go on.".into(),
            players => format!("The movement rules changed for {players} players, who start again."),
        }
    }

    /// Like [`Game::reload_map`], but people stay where they are. Bots follow routes from the start.
    pub(super) fn reload_map_in_place(
        &mut self,
        now: Duration,
        map: Arc<HostedMap>,
        settings: Settings,
    ) -> String {
        if self.map().hash == map.hash {
            return self.reload_map(now, map, settings);
        }
        let people = self.members.iter_mut().filter(|(_, member)| !member.bot);
        let places = people.map(|(&id, member)| {
            let present = self.room.player(id).map(|player| Box::new((*player.state(), player.view())));
            // One who is still loading the last change has no other.
            (id, present.or(member.kept_place.take()))
        });
        let mut places: BTreeMap<_, _> = places.collect();
        self.change_map(now, map, settings);
        for (id, member) in &mut self.members {
            member.kept_place = places.remove(id).flatten();
        }
        "The map changed, and players stay where they stand.".into()
    }

    fn set_settings(&mut self, settings: Settings) {
        self.room.configure(settings.room_config());
        for (map, &tier) in &settings.server.tiers {
            self.tiers.entry(map.clone()).or_insert(tier);
        }
        self.settings = settings.within_limits();
    }

    /// For a client that has loaded the map.
    pub(super) fn enter_map(&mut self, now: Duration, id: ClientId) {
        if self
            .members
            .get_mut(&id)
            .is_some_and(|member| !std::mem::replace(&mut member.is_greeted, true) && !member.bot)
        {
            self.send_notice(id, &self.settings.server.motd.clone());
        }
        if let Some(notice) = self.map().untimed_notice() {
            self.send_notice(id, &notice);
        }
        if !self.room.resume_run(now, id) {
            return self.spawn(id);
        }
        if let (Some(member), Some(player)) = (self.members.get_mut(&id), self.room.player(id)) {
            member.wanted_mode = Some(player.mode().to_owned()).filter(|mode| *mode != self.settings.mode);
            member.wanted_style = Some(player.rules().style.name);
        }
        let void = self.room.player(id).and_then(|player| player.timer().void);
        let caveat = void.map(|reason| format!(" It does not count. {reason}")).unwrap_or_default();
        self.send_notice(id, &format!("Welcome back: your run goes on from where you left it.{caveat}"));
        self.after_spawn(id);
    }

    /// In the mode and style that the player chose, if this map allows them.
    pub(super) fn spawn(&mut self, id: ClientId) {
        let (Some(member), settings) = (self.members.get_mut(&id), &self.settings) else { return };
        let place = member.kept_place.take().map(|place| *place);
        let wanted = member.wanted_mode.as_ref().and_then(|mode| Some((mode, settings.rules_of(mode)?)));
        let (mode, rules) = wanted.unwrap_or((&settings.mode, &settings.rules));
        let styled = member.wanted_style.and_then(|style| settings.rules_in_style(mode, style));
        self.room.spawn(id, mode, styled.as_ref().unwrap_or(rules), place);
        if place.is_some() {
            self.send_notice(
                id,
                "The map has changed. You are where you stood, in practice; !restart to be timed.",
            );
        }
        self.after_spawn(id);
    }

    fn after_spawn(&mut self, id: ClientId) {
        if let Some(member) = self.members.get_mut(&id) {
            member.bests.clear();
            member.stage_bests.clear();
            member.measured_from = None;
        }
        self.requests.extend(self.requester(id).map(Request::Bests));
    }
}
