//! How hard each map is, and whether that weighs its points.

use std::collections::BTreeMap;

use sqlx::Row as _;

use crate::board::number;
use crate::engine::Lock;
use crate::sql::Sql;
use crate::{Result, Store};

/// Who gave a tier. A later one here holds over an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TierOrigin {
    Import = 0,
    Settings = 1,
    Admin = 2,
}

#[doc(hidden)]
impl Store {
    pub async fn tiers(&self) -> Result<BTreeMap<String, u8>> {
        let rows = self.rows(Sql::new("SELECT map, tier FROM tiers")).await?;
        rows.iter().map(|row| Ok((row.try_get("map")?, number(row, "tier")?))).collect()
    }

    /// A tier of 0 takes a map's tier away. Gives the number of tiers that changed.
    pub async fn set_tiers(&self, tiers: &BTreeMap<String, u8>, origin: TierOrigin) -> Result<u64> {
        let (mut db, mut changed) = (self.connections.write(Lock::Standings).await?, 0);
        for (map, &tier) in tiers {
            let old = db.row(Sql::new("SELECT tier, origin FROM tiers WHERE map = $1").bind(&**map)).await?;
            let old: (i64, i64) =
                old.map_or(Ok((0, 0)), |row| Ok::<_, sqlx::Error>((row.try_get(0)?, row.try_get(1)?)))?;
            let new = (i64::from(tier), origin as i64);
            if old == new || old.1 > new.1 {
                continue;
            }
            db.execute(Sql::new("DELETE FROM tiers WHERE map = $1").bind(&**map)).await?;
            if tier > 0 {
                let insert = Sql::new("INSERT INTO tiers (map, tier, origin) VALUES ($1, $2, $3)");
                db.execute(insert.bind(&**map).bind(new.0).bind(new.1)).await?;
            }
            if old.0 != new.0 {
                let stale = Sql::new(
                    "UPDATE boards SET is_stale = 1 WHERE map = $1 AND track = 0 AND (SELECT by_tier FROM scoring) = 1",
                );
                db.execute(stale.bind(&**map)).await?;
                changed += 1;
            }
        }
        db.commit().await?;
        self.settle().await.map(|_| changed)
    }

    /// It holds for all who share the database. Points follow with the next [`Store::settle`].
    pub async fn weigh_points_by_tier(&self, by_tier: bool) -> Result<()> {
        let mut db = self.connections.write(Lock::Standings).await?;
        let change = Sql::new("UPDATE scoring SET by_tier = $1 WHERE by_tier <> $1 RETURNING by_tier");
        if db.row(change.bind(by_tier)).await?.is_some() {
            let stale = "UPDATE boards SET is_stale = 1 WHERE track = 0 AND map IN (SELECT map FROM tiers WHERE tier > 1)";
            db.execute(Sql::new(stale)).await?;
        }
        db.commit().await
    }
}
