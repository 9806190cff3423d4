//! Applies the host's settings to the records: tiers, their weight in points, and pruning.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use surfd_records::{StoreError, TierOrigin};
use tokio::time::Instant;

use super::{RoomServices, time_of_day};
use crate::game::GameCommand;

const INTERVAL: Duration = Duration::from_secs(5);
const PRUNE_INTERVAL: Duration = Duration::from_secs(3600);

/// Settings are written only when they change, so that servers which disagree do not undo each other for ever.
#[derive(Default)]
struct Applied {
    own_tiers: BTreeMap<String, u8>,
    stored_tiers: BTreeMap<String, u8>,
    tier_points: Option<bool>,
    pruned_at: Option<Instant>,
}

impl RoomServices {
    pub(super) async fn keep_records(self: Arc<Self>) {
        let mut applied = Applied::default();
        loop {
            // An outage is logged by whatever else meets it.
            if let Err(error) = self.apply_settings(&mut applied).await {
                tracing::debug!(%error, "cannot apply the settings to the records");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    async fn apply_settings(&self, applied: &mut Applied) -> Result<(), StoreError> {
        let (Ok(info), store) = (self.room.info().await, &self.shared.store) else { return Ok(()) };
        let mut stored = store.tiers().await?;
        let is_new = |&(map, &tier): &(&String, &u8)| {
            tier > 0 && (applied.own_tiers.get(map) != Some(&tier) || !stored.contains_key(map))
        };
        let new: BTreeMap<_, _> =
            info.tiers.iter().filter(is_new).map(|(map, &tier)| (map.clone(), tier)).collect();
        if !new.is_empty() {
            store.set_tiers(&new, TierOrigin::Settings).await?;
            stored = store.tiers().await?;
            applied.own_tiers.extend(new);
        }
        if stored != applied.stored_tiers {
            self.room.send(GameCommand::SetTiers(stored.clone())).await;
            applied.stored_tiers = stored;
        }
        // The rest is the whole server's.
        if !self.is_first() {
            return Ok(());
        }
        if let Some(by_tier) = info.tier_points.filter(|_| info.tier_points != applied.tier_points) {
            store.weigh_points_by_tier(by_tier).await?;
            applied.tier_points = info.tier_points;
        }
        store.settle().await?;
        if let Some(age) = info.prune_after
            && applied.pruned_at.is_none_or(|at| at.elapsed() > PRUNE_INTERVAL)
        {
            let finishes = store.prune(time_of_day() - age.as_secs().cast_signed()).await?;
            applied.pruned_at = Some(Instant::now());
            if finishes > 0 {
                tracing::info!(finishes, "pruned slower finishes");
            }
        }
        Ok(())
    }
}
