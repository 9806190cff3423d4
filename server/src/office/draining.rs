//! Stopping without cutting runs short.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Office;
use crate::room::{ClientId, Room};

/// Short enough to see a player between one run and the next.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// For the last player to read that their time was saved.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// The people who are on a run that counts.
fn runners(room: &Room) -> BTreeSet<ClientId> {
    let running = room.players().filter(|player| {
        !player.bot && player.state.is_some_and(|state| state.timer.running && state.timer.void.is_none())
    });
    running.map(|player| player.id).collect()
}

impl Office {
    /// Lets nobody else in, and waits up to `time` for the runs now under way to end and for every finish to
    /// be stored. The caller then stops the server.
    pub async fn drain(&self, time: Duration) {
        if time.is_zero() {
            return;
        }
        self.monitor.begin_draining();
        let time_left = humantime::format_duration(time);
        tracing::info!("draining for up to {time_left}; a second signal stops at once");
        let text = format!("The server is stopping. Runs under way have {time_left} to finish.");
        let close = move |room: &mut Room, _| {
            room.close_door();
            room.announce(&text);
            runners(room)
        };
        let wait = async {
            let mut awaited = self.room.call(close).await?;
            while !awaited.is_empty() || self.monitor.load().finishes_waiting > 0 {
                let running = self.room.call(|room, _| runners(room)).await?;
                awaited.retain(|id| running.contains(id));
                sleep(LOOK_INTERVAL).await;
            }
            sleep(LAST_WORDS).await;
            Some(())
        };
        let _ = timeout(time, wait).await;
    }

    /// Once the server has stopped, finishes that still wait go to the data folder without another try.
    pub fn hurry(&self) {
        self.is_in_a_hurry.store(true, Ordering::Relaxed);
    }
}
