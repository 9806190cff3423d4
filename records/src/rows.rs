//! Writes the rows of one finish, for a run just made and for one that is imported.

use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Split;

use crate::board::BoardId;
use crate::board_rules::Ruleset;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, RecordId, Result, Variant};

pub(crate) struct Entry<'a> {
    pub run: &'a str,
    pub key: PlayerKey,
    pub name: &'a str,
    pub board: Board,
    pub variant: Variant,
    pub seconds: f64,
    pub teleports: u16,
    pub finished_at: i64,
    pub physics: u32,
    /// Unknown for a finish that an older surfd stored without its replay.
    pub fingerprint: Option<String>,
    /// The timer that it was imported from.
    pub source: Option<String>,
    pub lateness_ms: Option<i64>,
}

/// What is kept of a personal best.
pub(crate) struct Proof {
    pub map_hash: String,
    pub replay: Vec<u8>,
    pub path: Vec<u8>,
    pub splits: Vec<Split>,
    pub digest: String,
}

impl Session<'_> {
    pub async fn id_of(&mut self, run: &str) -> Result<Option<RecordId>> {
        self.value(Sql::new("SELECT id FROM finishes WHERE run = $1").bind(run)).await
    }

    pub async fn has_map(&mut self, hash: &str) -> Result<bool> {
        Ok(self.row(Sql::new("SELECT hash FROM maps WHERE hash = $1").bind(hash)).await?.is_some())
    }

    /// Another server may be adding it too, for another board.
    pub async fn add_map(&mut self, hash: &str, baked: &[u8]) -> Result<()> {
        let sql = Sql::new("INSERT INTO maps (hash, baked) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        self.execute(sql.bind(hash).bind(baked)).await
    }

    /// The proof's map must be there already. Also gives the boards that are now stale.
    pub async fn add_finish(
        &mut self,
        entry: &Entry<'_>,
        proof: Option<&Proof>,
    ) -> Result<(RecordId, Vec<BoardId>)> {
        let (key, is_kept) = (self.player_of(entry.key).await?, proof.is_some() || entry.source.is_some());
        // A finish that comes late must not bring back an old name.
        let player = Sql::new(
            "INSERT INTO players (player, name) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET name = $2
             WHERE NOT EXISTS (SELECT 1 FROM finishes WHERE finishes.player = $1 AND finished_at > $3)",
        );
        self.execute(player.bind(key).bind(entry.name).bind(entry.finished_at)).await?;
        let finish = Sql::new(
            "INSERT INTO finishes
                 (run, player, map, mode, track, bots, seconds, teleports, finished_at, kept, physics, rules,
                 style, stage, source, set_by, lateness_ms)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) RETURNING id",
        )
        .bind(entry.run)
        .bind(key)
        .bind(&*entry.board.map)
        .bind(&*entry.board.mode)
        .bind(i64::from(entry.board.track))
        .bind(entry.board.bots)
        .bind(entry.seconds)
        .bind(i64::from(entry.teleports))
        .bind(entry.finished_at)
        .bind(is_kept)
        .bind(i64::from(entry.physics))
        .bind(entry.fingerprint.clone())
        .bind(&*entry.variant.style)
        .bind(entry.variant.stage_column())
        .bind(entry.source.clone())
        .bind((key != entry.key).then(|| entry.key.to_string()))
        .bind(entry.lateness_ms);
        let id = self.insert(finish).await?;
        if let Some(fingerprint) = entry.fingerprint.clone().filter(|_| proof.is_some()) {
            self.execute(
                Ruleset { physics: entry.physics, fingerprint }.offer_to(&entry.board, &entry.variant.style),
            )
            .await?;
        }
        if let Some(proof) = proof {
            self.add_proof(id, proof).await?;
        }
        Ok((
            id,
            if is_kept { self.refresh_best(&entry.board, &entry.variant, key).await? } else { Vec::new() },
        ))
    }

    async fn add_proof(&mut self, id: RecordId, proof: &Proof) -> Result<()> {
        let replay = Sql::new(
            "INSERT INTO replays (finish, map_hash, digest, path, replay) VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(id)
        .bind(&*proof.map_hash)
        .bind(&*proof.digest)
        .bind(&*proof.path)
        .bind(&*proof.replay);
        self.execute(replay).await?;
        for (place, split) in proof.splits.iter().enumerate() {
            let split = Sql::new(
                "INSERT INTO splits (finish, place, is_stage, number, seconds) VALUES ($1, $2, $3, $4, $5)",
            )
            .bind(id)
            .bind(place as i64)
            .bind(split.kind == ZoneKind::Stage)
            .bind(i64::from(split.number))
            .bind(split.seconds);
            self.execute(split).await?;
        }
        Ok(())
    }

    /// Tells every server that the bests that it remembers may be wrong.
    pub async fn count_edit(&mut self) -> Result<()> {
        self.execute(Sql::new("UPDATE edits SET number = number + 1")).await
    }
}
