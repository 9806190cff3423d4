//! Keeps the room's bans, mutes, bests and replay bot as the database has them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use surfd_records::{Board, Stamp, StoreError};

use super::Office;
use crate::room::{PlayerView, Room};

/// Bans run out, and other servers change the database.
const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

impl Office {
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
        self.refresh_bars().await?;
        self.refresh_bests(stamp).await?;
        self.refresh_record_ghost().await
    }

    async fn refresh_bests(&self, known: &mut Stamp) -> Result<(), StoreError> {
        let Ok(map) = self.present_map().await else { return Ok(()) };
        let stamp = self.store.stamp(&map.name).await?;
        if self.has_missed_bests.swap(false, Ordering::Relaxed) || stamp.edits != known.edits {
            self.room.post(|room, _| room.refresh_bests(|_| true)).await;
        } else if stamp.records != known.records {
            // One player's look-up brings the records for all who share their boards.
            let mut boards = BTreeSet::new();
            let is_first = move |player: &PlayerView| boards.insert((player.mode.to_owned(), player.bot));
            self.room.post(|room, _| room.refresh_bests(is_first)).await;
        }
        *known = stamp;
        Ok(())
    }

    async fn refresh_record_ghost(&self) -> Result<(), StoreError> {
        let playing = |room: &mut Room, _| {
            let board =
                Board { map: room.map_name().into(), mode: room.settings().mode.clone(), ..Board::default() };
            (board, room.settings().house.replay_bot, room.record_ghost_id())
        };
        let Some((board, is_wanted, shown)) = self.room.call(playing).await else { return Ok(()) };
        let map = board.map.clone();
        let record = self.record_to_show(board).await?.filter(|_| is_wanted);
        if record.as_ref().map(|best| best.record.id) != shown {
            let ghost = self.ghost_of_best(record).await?;
            self.room
                .post(move |room, now| {
                    if room.map_name() == map {
                        room.set_record_ghost(now, ghost)
                    }
                })
                .await;
        }
        Ok(())
    }
}
