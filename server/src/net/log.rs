//! The log lines of a room's events. Players' text goes in fields, where it is quoted.

use std::time::Duration;

use crate::room::{Room, RoomEvent};

/// Overruns are all counted, but logged no more often than this.
const OVERRUN_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Log {
    next_overrun: Duration,
}

impl Log {
    pub fn write(&mut self, now: Duration, room: &Room, event: RoomEvent) {
        let name_of = |id| room.player(id).map(|player| player.name);
        match event {
            RoomEvent::Joined { id, name } => {
                let player = room.player(id);
                let (key, address) =
                    (player.map(|player| player.key), player.and_then(|player| player.address));
                tracing::info!(client = %id, name, key = key.map(display), address = address.map(display), "joined");
            }
            RoomEvent::Left { id, name: Some(name), reason } => {
                tracing::info!(client = %id, name, reason, "left")
            }
            RoomEvent::Left { id, name: None, reason } => {
                tracing::info!(client = %id, reason, "did not join")
            }
            RoomEvent::Finished { id, seconds, ranked } => {
                let seconds = format_args!("{seconds:.3}");
                tracing::info!(client = %id, name = name_of(id), %seconds, ranked, "finished");
            }
            RoomEvent::Said { id, text } => tracing::info!(client = %id, name = name_of(id), text, "chat"),
            RoomEvent::MapChanged { name } => tracing::info!(map = name, "changed the map"),
            RoomEvent::Overrun { late } if now >= self.next_overrun => {
                self.next_overrun = now + OVERRUN_INTERVAL;
                tracing::warn!("a tick began {} ms late", late.as_millis());
            }
            RoomEvent::Overrun { .. } => {}
        }
    }
}
