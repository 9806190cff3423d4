//! Stores a finish, whole or not at all.

use std::sync::Arc;

use bytes::Bytes;
use sqlx::Row as _;
use surfd_maps::MapHash;
use surfd_movement::World;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use crate::board::{number, on_board};
use crate::board_rules::Ruleset;
use crate::engine::Lock;
use crate::rows::{Entry, Proof};
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, Meter, RecordId, Result, Review, Store, StoreError, Variant};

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

impl Store {
    /// When this succeeds the finish is on disk, and so is its replay if it is a personal best.
    pub async fn save(&self, finish: &Finish) -> Result<Saved> {
        if !finish.seconds().is_finite() || finish.seconds() <= 0.0 {
            return Err(StoreError::Invalid("a time must be above zero"));
        }
        let variant = &finish.variant();
        let (run, board, mut proof) = (format!("{:032x}", finish.run), finish.board(false), None);
        loop {
            let mut db = self.connections.write(Lock::Board(&board)).await?;
            let id = match db.id_of(&run).await? {
                Some(id) => id,
                None if !finish.is_best(&mut db, variant).await? => {
                    finish.insert(&mut db, variant, &run, None).await?
                }
                None if proof.is_some() => finish.insert(&mut db, variant, &run, proof.as_ref()).await?,
                None => {
                    // A long run takes seconds to simulate, and other writers need not wait for it.
                    db.commit().await?;
                    let finish = finish.clone();
                    proof = Some(tokio::task::spawn_blocking(move || finish.prove()).await??);
                    continue;
                }
            };
            let overall = finish.placing(&mut db, variant, id, false).await?;
            let pro =
                if finish.is_pro() { Some(finish.placing(&mut db, variant, id, true).await?) } else { None };
            db.commit().await?;
            return Ok(Saved { id, overall, pro });
        }
    }
}

impl Finish {
    /// The replay says which boards it is for.
    #[doc(hidden)]
    pub fn variant(&self) -> Variant {
        Variant::of(&self.replay)
    }

    pub(crate) fn board(&self, pro: bool) -> Board {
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
    async fn is_best(&self, db: &mut Session<'_>, variant: &Variant) -> Result<bool> {
        let best = self.best_before(db, &self.board(self.is_pro()), variant, RecordId::MAX).await?;
        Ok(best.is_none_or(|best| self.seconds() < best))
    }

    async fn best_before(
        &self,
        db: &mut Session<'_>,
        board: &Board,
        variant: &Variant,
        id: RecordId,
    ) -> Result<Option<f64>> {
        let key = db.player_of(self.key).await?;
        Ok(board.fastest_of(db, variant, key, id).await?.map(|row| row.try_get("seconds")).transpose()?)
    }

    fn prove(&self) -> Result<(Proof, Review)> {
        let mut meter = Meter::new(&self.replay.header.rules);
        let playback = self.replay.simulate_watched(&self.world, |step| meter.add(step.into()))?;
        let replay = self.replay.to_bytes();
        let (map_hash, digest) = (MapHash(self.replay.header.label.map_hash), MapHash::of(&replay));
        let (map_hash, digest) = (map_hash.to_string(), digest.to_string());
        let proof =
            Proof { map_hash, replay, path: playback.path.to_bytes(), splits: playback.splits, digest };
        Ok((proof, Review::of(&meter.finish())))
    }

    async fn insert(
        &self,
        db: &mut Session<'_>,
        variant: &Variant,
        run: &str,
        proof: Option<&(Proof, Review)>,
    ) -> Result<RecordId> {
        if let Some((proof, _)) = proof {
            self.keep_map(db, &proof.map_hash).await?;
        }
        let Ruleset { physics, fingerprint } = Ruleset::of(&self.replay.header.rules);
        let entry = Entry {
            physics,
            fingerprint: Some(fingerprint),
            run,
            key: self.key,
            name: &self.name,
            board: self.board(false),
            variant: variant.clone(),
            source: None,
            lateness_ms: Some(self.replay.lateness_ms().into()).filter(|&millis| millis > 0),
            seconds: self.seconds(),
            teleports: self.replay.header.label.outcome.teleports,
            finished_at: self.finished_at,
        };
        let (id, stale) = db.add_finish(&entry, proof.map(|(proof, _)| proof)).await?;
        if let Some((_, review)) = proof {
            db.execute(review.insert(id)).await?;
        }
        for board in stale {
            db.settle(board).await?;
        }
        Ok(id)
    }

    async fn keep_map(&self, db: &mut Session<'_>, hash: &str) -> Result<()> {
        if db.has_map(hash).await? {
            return Ok(());
        }
        let baked = self.baked.clone();
        if tokio::task::spawn_blocking(move || MapHash::of(&baked).to_string()).await? != hash {
            return Err(StoreError::Invalid("the baked map is not the one that the replay names"));
        }
        db.add_map(hash, &self.baked).await
    }

    async fn placing(
        &self,
        db: &mut Session<'_>,
        variant: &Variant,
        id: RecordId,
        pro: bool,
    ) -> Result<Placing> {
        let board = self.board(pro);
        let previous_best = self.best_before(db, &board, variant, id).await?;
        let earlier = board.in_finishes("SELECT seconds FROM finishes", variant).with(" AND id < ", id);
        let previous_record = db.value(earlier.push(" ORDER BY seconds LIMIT 1")).await?;
        let own = Sql::new("SELECT place, (SELECT size FROM boards WHERE id = board) AS size FROM bests");
        let own = on_board(own, &board, variant).with(" AND player = ", db.player_of(self.key).await?);
        let own = db.row(own).await?;
        let beats = |other: Option<f64>| other.is_none_or(|other| self.seconds() < other);
        let (rank, size) = match own {
            Some(row) => (number(&row, "place")?, number(&row, "size")?),
            None => (0, 0),
        };
        let (is_best, is_record) = (beats(previous_best), beats(previous_record));
        Ok(Placing { rank, size, previous_best, previous_record, is_best, is_record })
    }
}
