//! Keeps the room's bans, mutes, bests and replay bot as the database has them, and the boards' rules as the
//! room has them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use surfd_movement::Rules;
use surfd_records::{Board, Marked, Stamp, StoreError, Variant};

use super::RoomServices;
use crate::game::{GameCommand, StaleBests, category_name};

/// Bans run out, and other servers change the database.
const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

/// A map's name, and the rules of each mode in each style.
type BoardRules = (String, Vec<(String, Rules)>);

impl RoomServices {
    pub(super) async fn keep_room_informed(self: Arc<Self>) {
        let (mut stamp, mut board_rules, mut was_up) = (Stamp::default(), BoardRules::default(), true);
        loop {
            let outcome = self.refresh(&mut stamp, &mut board_rules).await;
            match &outcome {
                Err(error) if was_up => tracing::warn!(%error, "cannot read the database"),
                Ok(()) if !was_up => tracing::info!("the database is back"),
                _ => {}
            }
            was_up = outcome.is_ok();
            // It may come back as a backup, with other bests.
            self.has_missed_bests.fetch_or(!was_up, Ordering::Relaxed);
            self.monitor.count_storage(|storage| storage.is_readable = Some(was_up));
            let _ = tokio::time::timeout(REFRESH_INTERVAL, self.room_is_stale.notified()).await;
        }
    }

    async fn refresh(&self, stamp: &mut Stamp, board_rules: &mut BoardRules) -> Result<(), StoreError> {
        self.refresh_sanctions().await?;
        let have_marks_changed = self.refresh_board_rules(board_rules).await?;
        self.refresh_bests(stamp).await?;
        self.refresh_replay_bot(have_marks_changed).await
    }

    /// Gives whether they have changed.
    async fn refresh_board_rules(&self, known: &mut BoardRules) -> Result<bool, StoreError> {
        let Ok(info) = self.room.info().await else { return Ok(false) };
        let now = (info.map.name.clone(), info.rules);
        if now == *known {
            return Ok(false);
        }
        for (mode, rules) in &now.1 {
            let style = rules.style.name.as_str();
            let store = self.shared.store.of(Variant { style: style.into(), stage: None });
            log_marked(
                &now.0,
                &category_name(mode, style),
                store.set_board_rules(&now.0, mode, rules).await?,
            );
        }
        *known = now;
        self.has_missed_bests.store(true, Ordering::Relaxed);
        Ok(true)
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

    async fn refresh_replay_bot(&self, has_new_name: bool) -> Result<(), StoreError> {
        let Ok(info) = self.room.info().await else { return Ok(()) };
        let map = info.map.name.clone();
        let board = Board { map: map.clone(), mode: info.mode, ..Board::default() };
        let record = Self::record_to_show(&self.shared.store, board).await?.filter(|_| info.wants_replay_bot);
        if has_new_name || record.as_ref().map(|record| record.id) != info.replay_bot_run {
            let ghost = self.ghost_of(record).await?;
            self.room.send(GameCommand::SetReplayBot { map, ghost }).await;
        }
        Ok(())
    }
}

fn log_marked(map: &str, mode: &str, Marked { other_rules, other_physics, differences }: Marked) {
    if other_rules > 0 {
        let example =
            if differences.is_empty() { String::new() } else { format!(": {}", differences.join(", ")) };
        tracing::warn!(
            map,
            mode,
            times = other_rules,
            "times that were set under other rules are marked{example}"
        );
    }
    if other_physics > 0 {
        tracing::warn!(
            map,
            mode,
            times = other_physics,
            "times that were set under another physics revision are marked"
        );
    }
}
