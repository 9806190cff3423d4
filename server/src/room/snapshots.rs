//! Each viewer's snapshot.

use std::time::Duration;

use surfd_protocol::{Pose, Watched, snapshot, ticks_per_send};

use super::session::Session;
use super::{ClientId, Playback, Room, Transmit};

/// What a spectator's snapshots follow.
pub(crate) enum Camera {
    Player(ClientId),
    Replay(Playback),
}

impl Room {
    pub(crate) fn set_camera(&mut self, id: ClientId, camera: Option<Camera>) {
        if let Some(session) = self.sessions.get_mut(id) {
            session.camera = camera;
        }
    }

    /// Shows a stored run to everyone, as one more player.
    pub(crate) fn set_ghost(&mut self, ghost: Option<Playback>) {
        self.ghost = ghost;
    }

    /// What a spectator sees now, and the player whose surroundings they should be sent.
    fn view_of(&self, now: Duration, id: ClientId) -> Option<(Watched, Option<ClientId>)> {
        match self.sessions.get(id)?.camera.as_ref()? {
            Camera::Player(other) => Some((self.player(*other)?.seen(now), Some(*other))),
            Camera::Replay(playback) => Some((playback.seen(now)?, None)),
        }
    }

    /// Viewers take turns by slot, which spreads the work over the ticks of a send interval.
    pub(crate) fn send_snapshots(&mut self, now: Duration) {
        let ticks = self.first_unsent_tick..=self.clock.ticks();
        if ticks.is_empty() {
            return;
        }
        let ghost = self.ghost.as_ref().and_then(|ghost| ghost.seen(now)).map(|seen| seen.pose);
        let poses = self.sessions.iter().filter_map(|Session { id, player, .. }| {
            Some(Pose { slot: id.slot, generation: id.wire_generation(), ..player.as_ref()?.seen(now).pose })
        });
        self.interest.update(poses.chain(ghost));
        self.pose_coder.update(self.interest.poses());
        let interval = u64::from(ticks_per_send(self.config.tick_ns));
        for slot in 0..self.sessions.len() {
            if ticks.clone().any(|tick| (tick + slot as u64).is_multiple_of(interval))
                && let Some(id) = self.sessions.id_at(slot)
            {
                self.send_snapshot(now, id);
            }
        }
    }

    fn send_snapshot(&mut self, now: Duration, id: ClientId) {
        let view = self.view_of(now, id);
        let Some(Session { player: Some(player), epoch, max_datagram_bytes, wants_pose_changes, .. }) =
            self.sessions.get_mut(id)
        else {
            return;
        };
        let datagram = &mut self.datagram;
        datagram.clear();
        let header = player.next_snapshot_header(now, *epoch);
        snapshot::encode(&header, &player.state, datagram);
        view.inspect(|(watched, _)| snapshot::append_watched(watched, datagram));
        let budget = player.budget.spend().min(*max_datagram_bytes);
        let capacity = snapshot::room_for_poses(datagram, budget);
        let eye = view.and_then(|(_, other)| other).unwrap_or(id);
        let poses = self.interest.choose(eye.slot, capacity, &mut player.interest);
        if *wants_pose_changes {
            self.pose_coder.append(
                (&header, self.config.tick_ns),
                poses,
                &mut player.sent_poses,
                budget,
                datagram,
            );
        } else {
            snapshot::append_poses(poses.iter().copied(), datagram);
        }

        self.counters.snapshots += 1;
        self.counters.snapshot_bytes += datagram.len() as u64;
        self.datagram_pool.extend_from_slice(datagram);
        self.outbox.push(id, Transmit::Datagram(self.datagram_pool.split().freeze()));
    }
}
