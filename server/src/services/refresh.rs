//! Keeps the room's bans, mutes, bests and replay bot as the database has them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use surfd_records::{Board, Stamp, StoreError};

use super::RoomServices;
use crate::game::{GameCommand, StaleBests};

/// Bans run out, and other servers change the database.
const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

impl RoomServices {
    pub(super) async fn keep_room_informed(self: Arc<Self>) {
        let (mut stamp, mut was_up) = (Stamp::default(), true);
        loop {
            let outcome = self.refresh(&mut stamp).await;
            match &outcome {
                Err(error) if was_up => tracing::warn!(%error, "cannot read the database"),
                Ok(()) if !was_up => tracing::info!("the database is back"),
                _ => {}
            }
            was_up = outcome.is_ok();
            self.monitor.count_storage(|storage| storage.is_up = was_up);
            let _ = tokio::time::timeout(REFRESH_INTERVAL, self.room_is_stale.notified()).await;
        }
    }

    async fn refresh(&self, stamp: &mut Stamp) -> Result<(), StoreError> {
        self.refresh_sanctions().await?;
        self.refresh_bests(stamp).await?;
        self.refresh_replay_bot().await
    }

    async fn refresh_bests(&self, known: &mut Stamp) -> Result<(), StoreError> {
        let Ok(map) = self.present_map().await else { return Ok(()) };
        let stamp = self.shared.store.stamp(&map.name).await?;
        if self.has_missed_bests.swap(false, Ordering::Relaxed) || stamp.edits != known.edits {
            self.room.send(GameCommand::RefreshBests(StaleBests::All)).await;
        } else if stamp.records != known.records {
            self.room.send(GameCommand::RefreshBests(StaleBests::Records)).await;
        }
        *known = stamp;
        Ok(())
    }

    async fn refresh_replay_bot(&self) -> Result<(), StoreError> {
        let Ok(info) = self.room.info().await else { return Ok(()) };
        let map = info.map.name.clone();
        let board = Board { map: map.clone(), mode: info.mode, ..Board::default() };
        let record = self.record_to_show(board).await?.filter(|_| info.wants_replay_bot);
        if record.as_ref().map(|best| best.record.id) != info.replay_bot_run {
            let ghost = self.ghost_of_best(record).await?;
            self.room.send(GameCommand::SetReplayBot { map, ghost }).await;
        }
        Ok(())
    }
}
