//! Works every stored time out again.

use std::sync::Arc;

use serde::Serialize;
use sqlx::Row as _;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Revision, World};
use surfd_protocol::replay::{Label, Outcome, Playback, Replay, Split};

use crate::board::number;
use crate::board_rules::Ruleset;
use crate::sql::{Row, Sql};
use crate::{Board, Filter, RecordId, Result, Store, StoreError, Variant};

const CHANGED: &str = "its replay has changed since it was stored";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Verdict {
    Same,
    Differs {
        cause: String,
    },
    /// This surfd does not run that revision, so it could not check the run.
    OtherPhysics {
        revision: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verified {
    pub id: RecordId,
    pub map: String,
    pub mode: String,
    pub player: String,
    pub seconds: f64,
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// A map as it was when a run was made, or why it cannot be had.
type LoadedWorld = std::result::Result<Arc<World>, String>;

/// All that the database says of one run.
struct Claim {
    label: Label,
    variant: Variant,
    replay: Vec<u8>,
    digest: String,
    path: Vec<u8>,
    splits: Vec<Split>,
    /// The times under which boards list it.
    listed: Vec<f64>,
    physics: u32,
    fingerprint: Option<String>,
}

impl Store {
    /// The map that a stored replay was made on, with the zones that it had then.
    #[doc(hidden)]
    pub async fn map(&self, hash: MapHash) -> Result<Option<Map>> {
        let baked =
            self.blob(Sql::new("SELECT baked FROM maps WHERE hash = $1").bind(&*hash.to_string())).await?;
        let read = move |baked: Vec<u8>| match MapHash::of(&baked) == hash {
            true => Map::from_bytes(&baked).map_err(StoreError::damaged),
            false => Err(StoreError::damaged("a map does not match its hash")),
        };
        tokio::task::spawn_blocking(move || baked.map(read).transpose()).await?
    }

    /// Judges each run that should have a replay, earlier bests too. Here the filter's `bots` and `pro` only narrow:
    /// the default judges everything. `progress` gets the runs done, and their total.
    #[doc(hidden)]
    pub async fn verify(
        &self,
        filter: &Filter,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Verified>> {
        let kept = Sql::new(
            "SELECT finishes.*, COALESCE(name, finishes.player) AS name FROM finishes
             LEFT JOIN players ON players.player = finishes.player LEFT JOIN replays ON finish = id
             WHERE source IS NULL AND (kept = 1 OR id IN (SELECT finish FROM bests))",
        );
        let sql = (filter.narrow(kept))
            .push(if filter.bots { " AND bots = 1" } else { "" })
            .push(if filter.pro { " AND teleports = 0" } else { "" });
        // By map, so that each is loaded once.
        let rows = self.rows(sql.push(" ORDER BY map_hash, id").slow()).await?;
        let (mut results, mut loaded) = (Vec::new(), None);
        for (done, row) in rows.iter().enumerate() {
            progress(done, rows.len());
            let Some(verdict) = self.judge(row, &mut loaded).await? else { continue };
            let Board { map, mode, .. } = Board::read(row, false)?;
            let (id, player, seconds) = (row.try_get("id")?, row.try_get("name")?, row.try_get("seconds")?);
            results.push(Verified { id, map, mode, player, seconds, verdict });
        }
        results.sort_by_key(|result| result.id);
        Ok(results)
    }

    /// `None` for a record that has been deleted meanwhile.
    async fn judge(
        &self,
        finish: &Row,
        loaded: &mut Option<(MapHash, LoadedWorld)>,
    ) -> Result<Option<Verdict>> {
        let (id, differs): (RecordId, _) =
            (finish.try_get("id")?, |cause: String| Ok(Some(Verdict::Differs { cause })));
        let mut db = self.connections.read().await?;
        let splits = db.splits(id).await?;
        let listed = Sql::new(
            "SELECT seconds FROM bests WHERE finish = $1 AND player = (SELECT player FROM finishes WHERE id = $1)",
        );
        let listed = db.rows(listed.bind(id)).await?;
        let listed = listed.iter().map(|row| row.try_get(0)).collect::<sqlx::Result<_>>()?;
        let stored =
            Sql::new("SELECT replays.* FROM finishes LEFT JOIN replays ON finish = id WHERE id = $1");
        let Some(row) = db.row(stored.bind(id).slow()).await? else { return Ok(None) };
        drop(db);
        let Some(replay): Option<Vec<u8>> = row.try_get("replay")? else {
            return differs("its replay is missing".into());
        };
        let map_hash = match Label::read(&replay) {
            Ok((revision, label)) if Revision::try_from(revision).is_ok() => MapHash(label.map_hash),
            // Damage can look like another revision, and must not hide behind it.
            Ok((revision, _)) if MapHash::of(&replay).to_string() == row.try_get::<&str, _>("digest")? => {
                return Ok(Some(Verdict::OtherPhysics { revision }));
            }
            Ok(_) => return differs(CHANGED.into()),
            Err(cause) => return differs(format!("its replay cannot be read: {cause}")),
        };
        let world = match loaded.take() {
            Some((hash, world)) if hash == map_hash => world,
            _ => self.load_world(map_hash).await?,
        };
        *loaded = Some((map_hash, world.clone()));
        let Board { map, mode, track, .. } = Board::read(finish, false)?;
        let outcome =
            Outcome { seconds: finish.try_get("seconds")?, track, teleports: number(finish, "teleports")? };
        let label = Label { map, map_hash: map_hash.0, mode, outcome };
        let claim = Claim {
            label,
            variant: Variant::read(finish)?,
            replay,
            digest: row.try_get("digest")?,
            path: row.try_get("path")?,
            splits,
            listed,
            physics: number(finish, "physics")?,
            fingerprint: finish.try_get("rules")?,
        };
        let checked = tokio::task::spawn_blocking(move || claim.check(&*world?)).await?;
        checked.map_or_else(differs, |()| Ok(Some(Verdict::Same)))
    }

    async fn load_world(&self, hash: MapHash) -> Result<LoadedWorld> {
        Ok(match self.map(hash).await {
            Ok(Some(map)) => Ok(tokio::task::spawn_blocking(move || Arc::new(map.to_world())).await?),
            Ok(None) => Err("its map is missing".into()),
            Err(StoreError::Damaged(cause)) => Err(cause),
            Err(other) => return Err(other),
        })
    }
}

impl Claim {
    fn check(&self, world: &World) -> std::result::Result<(), String> {
        let replay = Replay::from_bytes(&self.replay)
            .map_err(|cause| format!("its replay cannot be read: {cause}"))?;
        let Playback { outcome, splits, path, .. } =
            replay.simulate(world).map_err(|cause| cause.to_string())?;
        let ruleset = Ruleset::of(&replay.header.rules);
        if replay.header.label != self.label || self.listed.iter().any(|&seconds| seconds != outcome.seconds)
        {
            let Label { map, mode, .. } = &replay.header.label;
            Err(format!("its replay is of another run: {} s on {map:?} in {mode:?}", outcome.seconds))
        } else if Variant::of(&replay) != self.variant {
            Err("its replay is of another style or stage".into())
        } else if splits != self.splits || path.to_bytes() != self.path {
            Err("its replay gives other splits, or another path".into())
        } else if MapHash::of(&self.replay).to_string() != self.digest {
            Err(CHANGED.into())
        } else if ruleset.physics != self.physics
            || self.fingerprint.as_ref().is_some_and(|it| *it != ruleset.fingerprint)
        {
            Err("its replay has other rules than the database says".into())
        } else {
            Ok(())
        }
    }
}
