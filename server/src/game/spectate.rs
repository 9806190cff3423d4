//! Watching another player or a replay. A spectator's own timeline goes on, unseen.

use std::time::Duration;

use surfd_movement::{Action, Timer};
use surfd_protocol::RunStatus;
use surfd_protocol::control::ServerMessage;

use super::{Game, Ghost};
use crate::commands::Reply;
use crate::room::{Camera, ClientId};

const NAMES_LISTED: usize = 20;

pub(super) struct Watch {
    /// Absent for a replay.
    player: Option<ClientId>,
    /// Spectating asked for the run to be paused, and should resume it.
    paused_run: bool,
    /// The watched player's timer, as the spectator was last told of it.
    shown: Option<Timer>,
}

impl Game {
    fn watch_of(&self, id: ClientId) -> Option<&Watch> {
        self.members.get(&id)?.watch.as_ref()
    }

    fn watched_by(&self, id: ClientId) -> Option<ClientId> {
        self.watch_of(id)?.player
    }

    /// Without a name, goes on to the next player.
    pub(super) fn spectate(&mut self, id: ClientId, name: &str) -> Reply {
        let can_be_watched = |other: &ClientId| *other != id && self.watch_of(*other).is_none();
        let target = if name.is_empty() {
            let present = self.watched_by(id);
            let others = || self.members.keys().copied().filter(can_be_watched);
            others().find(|&other| Some(other) > present).or_else(|| others().next())
        } else {
            Some(self.find_player(name)?).filter(can_be_watched)
        };
        let target =
            target.and_then(|target| self.player(target)).ok_or("There is nobody to watch. Try !replay.")?;
        self.watch(id, target.name.into(), Camera::Player(target.id));
        Ok(String::new())
    }

    /// Has one player watch a stored run.
    pub(super) fn show_replay(&mut self, now: Duration, id: ClientId, ghost: Ghost) {
        self.watch(id, ghost.name.clone(), Camera::Replay(ghost.play_from(now)));
        self.room.send(id, &ServerMessage::WatchedReplay { id: ghost.id });
    }

    fn watch(&mut self, id: ClientId, name: String, camera: Camera) {
        let Some(timer) = self.room.player(id).map(|player| player.state().timer) else { return };
        let already = self.watch_of(id).map(|watch| watch.paused_run);
        let paused_run = already.unwrap_or(timer.running && !timer.paused);
        if already.is_none() {
            self.room.broadcast_batched(&ServerMessage::Spectating { slot: id.slot(), spectating: true });
            self.release_spectators_of(id);
            if paused_run {
                self.have_client_perform(id, Action::Pause);
            }
        }
        let player = if let Camera::Player(other) = camera { Some(other) } else { None };
        self.room.set_camera(id, Some(camera));
        self.room.send(id, &ServerMessage::Watching { name: Some(name), slot: player.map(ClientId::slot) });
        if let Some(member) = self.members.get_mut(&id) {
            member.watch = Some(Watch { player, paused_run, shown: None });
            self.spectators.insert(id);
        }
    }

    /// Tells spectators what has changed in the runs that they watch. Snapshots carry only the time.
    pub(super) fn show_watched_runs(&mut self) {
        let status = |timer: Timer| (timer.void, timer.paused, timer.track, timer.stage, timer.teleports);
        for &id in &self.spectators {
            if let Some(watch) = self.members.get_mut(&id).and_then(|member| member.watch.as_mut())
                && let Some(timer) = watch.player.and_then(|other| Some(self.room.player(other)?.timer()))
                && watch.shown.replace(timer).map(status) != Some(status(timer))
            {
                self.room.send(id, &ServerMessage::WatchedRun { status: RunStatus::of(&timer) });
            }
        }
    }

    /// Gives `false` if the player was not spectating.
    pub(super) fn stop_watching(&mut self, id: ClientId) -> bool {
        let Some(watch) = self.members.get_mut(&id).and_then(|member| member.watch.take()) else {
            return false;
        };
        self.spectators.remove(&id);
        self.room.set_camera(id, None);
        self.room.send(id, &ServerMessage::Watching { name: None, slot: None });
        self.room.broadcast_batched(&ServerMessage::Spectating { slot: id.slot(), spectating: false });
        if watch.paused_run && self.room.player(id).is_some_and(|player| player.state().timer.paused) {
            self.have_client_perform(id, Action::Pause);
        }
        true
    }

    pub(super) fn spectators_of(&self, id: ClientId) -> Vec<ClientId> {
        let all = self.spectators.iter().copied();
        all.filter(|&other| self.watched_by(other) == Some(id)).collect()
    }

    pub(super) fn release_spectators_of(&mut self, id: ClientId) {
        for spectator in self.spectators_of(id) {
            self.stop_watching(spectator);
            self.send_notice(spectator, "The player you were watching has gone.");
        }
    }

    /// Those who watch the player, or the same one as the player.
    pub(super) fn list_spectators(&self, id: ClientId) -> String {
        let spectators = self.spectators_of(self.watched_by(id).unwrap_or(id));
        let names = spectators.iter().filter_map(|&spectator| Some(self.player(spectator)?.name));
        match spectators.len() {
            0 => "Nobody is watching.".into(),
            count => {
                format!("{count} watching: {}.", names.take(NAMES_LISTED).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
