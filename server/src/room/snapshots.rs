//! Each viewer's snapshot.

use std::time::Duration;

use surfd_protocol::{Pose, snapshot, ticks_per_send};

use super::session::Session;
use super::{ClientId, Room, Transmit};

impl Room {
    /// Viewers take turns by slot, which spreads the work over the ticks of a send interval.
    pub(super) fn send_snapshots(&mut self, now: Duration, first_tick: u64) {
        let ghost = self.record_ghost_pose(now);
        let poses = self.sessions.iter().filter_map(|Session { id, player, .. }| {
            Some(Pose { slot: id.slot, generation: id.generation as u8, ..player.as_ref()?.seen(now).pose })
        });
        self.interest.update(poses.chain(ghost));
        let interval = u64::from(ticks_per_send(self.settings.rules.tick_ns));
        let ticks = first_tick..=self.clock.ticks();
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
        let Some(Session { player: Some(player), epoch, max_datagram_bytes, .. }) = self.sessions.get_mut(id)
        else {
            return;
        };
        let datagram = &mut self.datagram;
        datagram.clear();
        snapshot::encode(&player.next_snapshot_header(now, *epoch), &player.state, datagram);
        view.inspect(|(watched, _)| snapshot::append_watched(watched, datagram));
        let room = snapshot::room_for_poses(datagram, player.budget.spend().min(*max_datagram_bytes));
        let eye = view.and_then(|(_, other)| other).unwrap_or(id);
        let poses = self.interest.choose(eye.slot, room, &mut player.gaze);
        snapshot::append_poses(poses.iter().copied(), datagram);

        self.counters.snapshots += 1;
        self.counters.snapshot_bytes += datagram.len() as u64;
        self.datagram_pool.extend_from_slice(datagram);
        self.outbox.send(id, Transmit::Datagram(self.datagram_pool.split().freeze()));
    }
}
