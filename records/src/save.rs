//! Stores a finish, whole or not at all.

use std::sync::Arc;

use bytes::Bytes;
use sqlx::Row;
use surfd_maps::MapHash;
use surfd_movement::{World, ZoneKind};
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Replay, Split};

use crate::query::standing;
use crate::store::Connection;
use crate::{Board, RecordId, Result, Store, StoreError};

/// A ranked finish. The replay's label says where, and how fast.
#[derive(Clone)]
pub struct Finish {
    /// Unique, even across restarts. Saving the same run again stores nothing, and gives the same answer.
    pub run: u128,
    pub key: PlayerKey,
    pub name: String,
    pub bot: bool,
    pub finished_at: i64,
    pub replay: Arc<Replay>,
    /// The map that the label's hash names, and the world made from it.
    pub baked: Bytes,
    pub world: Arc<World>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub id: RecordId,
    pub overall: Placing,
    /// For a run without teleports.
    pub pro: Option<Placing>,
}

/// What a finish meant on one board. A tie beats nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// Of the player's best, from 1.
    pub rank: u32,
    /// The players on the board.
    pub size: u32,
    pub previous_best: Option<f64>,
    pub previous_record: Option<f64>,
    pub is_best: bool,
    pub is_record: bool,
}

/// What is kept of a personal best.
struct Proof {
    replay: Vec<u8>,
    path: Vec<u8>,
    splits: Vec<Split>,
    digest: String,
}

impl Store {
    /// When this succeeds the finish is on disk, and so is its replay if it is a personal best.
    pub async fn save(&self, finish: &Finish) -> Result<Saved> {
        if !finish.seconds().is_finite() || finish.seconds() <= 0.0 {
            return Err(StoreError::Invalid("a time must be above zero"));
        }
        let (run, mut proof) = (format!("{:032x}", finish.run), None);
        loop {
            let (turn, mut db) = self.begin_writing().await?;
            let known = sqlx::query_scalar("SELECT id FROM finishes WHERE run = $1").bind(&run);
            let id = match known.fetch_optional(&mut *db).await? {
                Some(id) => id,
                None if !finish.is_best(&mut db).await? => finish.insert(&mut db, &run, None).await?,
                None if proof.is_some() => finish.insert(&mut db, &run, proof.as_ref()).await?,
                None => {
                    // A long run takes seconds to simulate, and other writers need not wait for it.
                    db.rollback().await?;
                    drop(turn);
                    let finish = finish.clone();
                    proof = Some(tokio::task::spawn_blocking(move || finish.prove()).await??);
                    continue;
                }
            };
            let overall = finish.placing(&mut db, id, false).await?;
            let pro = if finish.is_pro() { Some(finish.placing(&mut db, id, true).await?) } else { None };
            db.commit().await?;
            return Ok(Saved { id, overall, pro });
        }
    }
}

impl Finish {
    pub fn board(&self, pro: bool) -> Board {
        let label = &self.replay.header.label;
        Board {
            map: label.map.clone(),
            mode: label.mode.clone(),
            track: label.outcome.track,
            bots: self.bot,
            pro,
        }
    }

    fn seconds(&self) -> f64 {
        self.replay.header.label.outcome.seconds
    }

    fn is_pro(&self) -> bool {
        self.replay.header.label.outcome.teleports == 0
    }

    /// A pro run that is the best overall is also the best pro run, so one board decides.
    async fn is_best(&self, db: &mut Connection) -> Result<bool> {
        let best = fastest(db, &self.board(self.is_pro()), Some(self.key), RecordId::MAX).await?;
        Ok(best.is_none_or(|best| self.seconds() < best))
    }

    fn prove(&self) -> Result<Proof> {
        let (playback, replay) = (self.replay.simulate(&self.world)?, self.replay.to_bytes());
        let digest = MapHash::of(&replay).to_string();
        Ok(Proof { replay, path: playback.path.to_bytes(), splits: playback.splits, digest })
    }

    async fn insert(&self, db: &mut Connection, run: &str, proof: Option<&Proof>) -> Result<RecordId> {
        let (label, key) = (&self.replay.header.label, self.key.to_string());
        sqlx::query(
            "INSERT INTO players (player, name) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET name = $2",
        )
        .bind(&key)
        .bind(&self.name)
        .execute(&mut *db)
        .await?;
        let id = sqlx::query_scalar(
            "INSERT INTO finishes (run, player, map, mode, track, bots, seconds, teleports, finished_at, kept)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id",
        )
        .bind(run)
        .bind(&key)
        .bind(&label.map)
        .bind(&label.mode)
        .bind(i64::from(label.outcome.track))
        .bind(i64::from(self.bot))
        .bind(label.outcome.seconds)
        .bind(i64::from(label.outcome.teleports))
        .bind(self.finished_at)
        .bind(i64::from(proof.is_some()))
        .fetch_one(&mut *db)
        .await?;
        if let Some(proof) = proof {
            let map_hash = self.keep_map(db).await?;
            proof.insert(db, id, &map_hash).await?;
            self.board(false).refresh(db, self.key).await?;
        }
        Ok(id)
    }

    async fn keep_map(&self, db: &mut Connection) -> Result<String> {
        let hash = MapHash(self.replay.header.label.map_hash).to_string();
        if sqlx::query("SELECT hash FROM maps WHERE hash = $1")
            .bind(&hash)
            .fetch_optional(&mut *db)
            .await?
            .is_none()
        {
            let baked = self.baked.clone();
            if tokio::task::spawn_blocking(move || MapHash::of(&baked).to_string()).await? != hash {
                return Err(StoreError::Invalid("the baked map is not the one that the replay names"));
            }
            let insert = sqlx::query("INSERT INTO maps (hash, baked) VALUES ($1, $2)");
            insert.bind(&hash).bind(&self.baked[..]).execute(db).await?;
        }
        Ok(hash)
    }

    async fn placing(&self, db: &mut Connection, id: RecordId, pro: bool) -> Result<Placing> {
        let board = self.board(pro);
        let previous_best = fastest(db, &board, Some(self.key), id).await?;
        let previous_record = fastest(db, &board, None, id).await?;
        let own = standing(db, &board, Some(self.key)).await?;
        let beats = |other: Option<f64>| other.is_none_or(|other| self.seconds() < other);
        let (rank, size) = own.map_or((0, 0), |own| (own.rank, own.board_size));
        let (is_best, is_record) = (beats(previous_best), beats(previous_record));
        Ok(Placing { rank, size, previous_best, previous_record, is_best, is_record })
    }
}

impl Proof {
    async fn insert(&self, db: &mut Connection, id: RecordId, map_hash: &str) -> Result<()> {
        sqlx::query(
            "INSERT INTO replays (finish, map_hash, digest, path, replay) VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(id)
        .bind(map_hash)
        .bind(&self.digest)
        .bind(&self.path)
        .bind(&self.replay)
        .execute(&mut *db)
        .await?;
        for (place, split) in self.splits.iter().enumerate() {
            sqlx::query(
                "INSERT INTO splits (finish, place, is_stage, number, seconds) VALUES ($1, $2, $3, $4, $5)",
            )
            .bind(id)
            .bind(place as i64)
            .bind(i64::from(split.kind == ZoneKind::Stage))
            .bind(i64::from(split.number))
            .bind(split.seconds)
            .execute(&mut *db)
            .await?;
        }
        Ok(())
    }
}

/// The best time on a board, of one player or of all, from before a record.
async fn fastest(
    db: &mut Connection,
    board: &Board,
    key: Option<PlayerKey>,
    before: RecordId,
) -> Result<Option<f64>> {
    let mut sql = board.in_finishes("SELECT seconds FROM finishes");
    if let Some(key) = key {
        sql.push(" AND player = ").push_bind(key.to_string());
    }
    sql.push(" AND id < ").push_bind(before).push(" ORDER BY seconds LIMIT 1");
    Ok(sql.build().fetch_optional(db).await?.map(|row| row.try_get(0)).transpose()?)
}
