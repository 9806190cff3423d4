//! Watching another player or a replay. A spectator's own timeline goes on, unseen.

use std::time::Duration;

use surfd_protocol::Watched;
use surfd_protocol::control::ServerMessage;

use super::commands::Reply;
use super::{ClientId, Ghost, Room};

const NAMES_LISTED: usize = 20;

pub(super) struct Watch {
    target: Target,
    /// Spectating asked for the run to be paused, and should resume it.
    paused_run: bool,
}

enum Target {
    Player(ClientId),
    /// For this spectator alone, since the given time.
    Replay(Ghost, Duration),
}

impl Watch {
    pub fn player(&self) -> Option<ClientId> {
        if let Target::Player(id) = self.target { Some(id) } else { None }
    }
}

impl Room {
    fn watch_of(&self, id: ClientId) -> Option<&Watch> {
        self.sessions.get(id)?.member.as_ref()?.watch.as_ref()
    }

    /// What a spectator sees now, and the player whose surroundings they should be sent.
    pub(super) fn view_of(&self, now: Duration, id: ClientId) -> Option<(Watched, Option<ClientId>)> {
        match &self.watch_of(id)?.target {
            Target::Player(other) => {
                Some((self.sessions.get(*other)?.player.as_ref()?.seen(now), Some(*other)))
            }
            Target::Replay(ghost, since) => Some((ghost.seen(now.saturating_sub(*since))?, None)),
        }
    }

    /// Without a name, goes on to the next player.
    pub(super) fn spectate(&mut self, id: ClientId, name: &str) -> Reply {
        let can_be_watched = |other: &ClientId| *other != id && self.watch_of(*other).is_none();
        let target = if name.is_empty() {
            let present = self.watch_of(id).and_then(Watch::player);
            let others = || self.players().map(|player| player.id).filter(can_be_watched);
            others().find(|&other| Some(other) > present).or_else(|| others().next())
        } else {
            Some(self.find_player(name)?).filter(can_be_watched)
        };
        let target =
            target.and_then(|target| self.player(target)).ok_or("There is nobody to watch. Try !replay.")?;
        self.watch(id, target.name.into(), Target::Player(target.id));
        Ok(String::new())
    }

    /// Has one player watch a stored run.
    pub(crate) fn show_replay(&mut self, now: Duration, id: ClientId, ghost: Ghost) {
        self.watch(id, ghost.name.clone(), Target::Replay(ghost, now));
    }

    fn watch(&mut self, id: ClientId, name: String, target: Target) {
        let Ok(timer) = self.timeline(id).map(|player| player.state.timer) else { return };
        let already = self.watch_of(id).map(|watch| watch.paused_run);
        let paused_run = already.unwrap_or(timer.running && !timer.paused);
        if already.is_none() {
            self.outbox.tell_all_soon(&ServerMessage::Spectating { slot: id.slot, spectating: true });
            self.release_spectators_of(id);
            if paused_run {
                self.have_client_perform(id, "pause");
            }
        }
        let watch = Watch { target, paused_run };
        self.outbox.tell(
            id,
            &ServerMessage::Watching { name: Some(name), slot: watch.player().map(ClientId::slot) },
        );
        if let Some(member) = self.member_mut(id) {
            member.watch = Some(watch);
            self.spectators.insert(id);
        }
    }

    /// Gives `false` if the player was not spectating.
    pub(super) fn stop_watching(&mut self, id: ClientId) -> bool {
        let Some(watch) = self.member_mut(id).and_then(|member| member.watch.take()) else { return false };
        self.spectators.remove(&id);
        self.outbox.tell(id, &ServerMessage::Watching { name: None, slot: None });
        self.outbox.tell_all_soon(&ServerMessage::Spectating { slot: id.slot, spectating: false });
        if watch.paused_run && self.timeline(id).is_ok_and(|player| player.state.timer.paused) {
            self.have_client_perform(id, "pause");
        }
        true
    }

    pub(super) fn spectators_of(&self, id: ClientId) -> Vec<ClientId> {
        let all = self.spectators.iter().copied();
        all.filter(|&other| self.watch_of(other).and_then(Watch::player) == Some(id)).collect()
    }

    pub(super) fn release_spectators_of(&mut self, id: ClientId) {
        for spectator in self.spectators_of(id) {
            self.stop_watching(spectator);
            self.notify(spectator, "The player you were watching has gone.");
        }
    }

    /// Those who watch the player, or the same one as the player.
    pub(super) fn list_spectators(&self, id: ClientId) -> String {
        let spectators = self.spectators_of(self.watch_of(id).and_then(Watch::player).unwrap_or(id));
        let names = spectators.iter().filter_map(|&spectator| Some(self.player(spectator)?.name));
        match spectators.len() {
            0 => "Nobody is watching.".into(),
            count => {
                format!("{count} watching: {}.", names.take(NAMES_LISTED).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
