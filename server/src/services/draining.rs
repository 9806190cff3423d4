//! Stopping without cutting runs short.

use std::collections::BTreeSet;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::RoomServices;
use crate::game::GameCommand;
use crate::room::ClientId;

/// Short enough to see a player between one run and the next.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// For the last player to read that their time was saved.
const LINGER: Duration = Duration::from_millis(500);

impl RoomServices {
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
        let wait = async {
            self.room.send(GameCommand::RefuseJoins).await;
            self.room.send(GameCommand::Announce(text)).await;
            let mut awaited = self.runners().await?;
            while !awaited.is_empty() || self.monitor.load().finishes_waiting > 0 {
                let running = self.runners().await?;
                awaited.retain(|id| running.contains(id));
                sleep(POLL_INTERVAL).await;
            }
            sleep(LINGER).await;
            Some(())
        };
        let _ = timeout(time, wait).await;
    }

    /// The people who are on a run that counts.
    async fn runners(&self) -> Option<BTreeSet<ClientId>> {
        let players = self.room.players().await.ok()?.into_iter();
        Some(
            players.filter(|player| !player.bot && player.is_on_ranked_run).map(|player| player.id).collect(),
        )
    }
}
