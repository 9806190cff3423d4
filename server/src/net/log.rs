//! The log lines of a game's events. Players' text goes in fields, where it is quoted.

use std::time::Duration;

use crate::game::{Game, GameEvent};

/// Overruns are all counted, but logged no more often than this.
const OVERRUN_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Log {
    next_overrun: Duration,
}

impl Log {
    pub fn write(&mut self, now: Duration, game: &Game, event: GameEvent) {
        let name_of = |id| game.player(id).map(|player| player.name);
        match event {
            GameEvent::Joined { id, name } => {
                let player = game.player(id);
                let (key, address) =
                    (player.map(|player| player.key), player.and_then(|player| player.address));
                tracing::info!(client = %id, name, key = key.map(display), address = address.map(display), "joined");
            }
            GameEvent::Left { id, name: Some(name), reason } => {
                tracing::info!(client = %id, name, reason, "left")
            }
            GameEvent::Left { id, name: None, reason } => {
                tracing::info!(client = %id, reason, "did not join")
            }
            GameEvent::Finished { id, seconds, ranked } => {
                let seconds = format_args!("{seconds:.3}");
                tracing::info!(client = %id, name = name_of(id), %seconds, ranked, "finished");
            }
            GameEvent::Said { id, text } => tracing::info!(client = %id, name = name_of(id), text, "chat"),
            GameEvent::MapChanged { name } => tracing::info!(map = name, "changed the map"),
            GameEvent::Overrun { late } if now >= self.next_overrun => {
                self.next_overrun = now + OVERRUN_INTERVAL;
                tracing::warn!("a tick began {} ms late", late.as_millis());
            }
            GameEvent::Overrun { .. } => {}
        }
    }
}
