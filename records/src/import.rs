//! Copies what an SQLite file holds into another database.

use std::path::Path;

use serde::Serialize;
use sqlx::Row as _;
use surfd_maps::MapHash;
use surfd_movement::Revision;
use surfd_protocol::replay::Replay;

use crate::board::{key, number, switch};
use crate::board_rules::Ruleset;
use crate::engine::{Engine, Lock, MIGRATIONS};
use crate::rows::{Entry, Proof};
use crate::session::{Connections, Session};
use crate::sql::{Row, Sql};
use crate::{Board, RecordId, Result, Review, Sanction, Store, StoreError, TierOrigin, Variant};

/// Finishes in one transaction. Servers' own finishes wait meanwhile.
const BATCH: i64 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub finishes: u64,
    /// Bans and mutes.
    pub sanctions: u64,
    /// Of either kind, that were there already or had been imported before.
    pub skipped: u64,
}

impl Store {
    /// Adds the finishes, replays, bans and mutes of a file, which is only read. Records get new ids. It may
    /// be repeated or broken off: nothing is added twice, and nothing that was removed comes back.
    #[doc(hidden)]
    pub async fn import(&self, file: &Path) -> Result<Imported> {
        std::fs::metadata(file).map_err(StoreError::at(file))?;
        let connections = Connections::new(Engine::sqlite_read_only(file)?, None);
        let mut source = connections.read().await?;
        // One snapshot, though a server may be writing to the file.
        source.begin("BEGIN".into()).await?;
        let version = source.value(Sql::new("SELECT MAX(version) FROM _sqlx_migrations")).await?;
        if let Some(version) = version.filter(|&version: &i64| version > MIGRATIONS.len() as i64) {
            return Err(StoreError::Newer(version));
        }
        let mut imported = Imported::default();
        self.import_sanctions(&mut source, &mut imported).await?;
        let has_standings = version.is_some_and(|version| version >= 4);
        if has_standings {
            self.import_links_and_tiers(&mut source).await?;
        }
        self.import_finishes(&mut source, has_standings, &mut imported).await?;
        self.settle().await.map(|_| imported)
    }

    async fn import_links_and_tiers(&self, source: &mut Session<'_>) -> Result<()> {
        for keys in source.links().await? {
            for pair in keys.windows(2) {
                let mut db = self.connections.write(Lock::Everything).await?;
                if is_first_import(&mut db, &format!("link {} {}", pair[0], pair[1])).await? {
                    match db.link(pair[0], pair[1]).await {
                        Err(StoreError::Invalid(cause)) => {
                            tracing::warn!("{} and {} stay apart: {cause}", pair[0], pair[1])
                        }
                        outcome => drop(outcome?),
                    }
                }
                db.commit().await?;
            }
        }
        let rows = source.rows(Sql::new("SELECT map, tier FROM tiers")).await?;
        let tiers = rows.iter().map(|row| Ok((row.try_get("map")?, number(row, "tier")?)));
        self.set_tiers(&tiers.collect::<Result<_>>()?, TierOrigin::Import).await.map(drop)
    }

    async fn import_sanctions(&self, source: &mut Session<'_>, imported: &mut Imported) -> Result<()> {
        let rows = source.rows(Sql::new("SELECT * FROM sanctions ORDER BY id")).await?;
        let mut db = self.connections.write(Lock::Everything).await?;
        for row in &rows {
            let (_, sanction) = Sanction::read(row)?;
            if is_first_import(&mut db, &identity(row)?).await? {
                sanction.insert(&mut db).await?;
                imported.sanctions += 1;
            } else {
                imported.skipped += 1;
            }
        }
        db.commit().await
    }

    async fn import_finishes(
        &self,
        source: &mut Session<'_>,
        has_standings: bool,
        imported: &mut Imported,
    ) -> Result<()> {
        let mut last: RecordId = 0;
        loop {
            let batch = Sql::new(
                "SELECT finishes.*, name FROM finishes JOIN players ON players.player = finishes.player
                 WHERE id > $1 ORDER BY id LIMIT $2",
            );
            let rows = source.rows(batch.bind(last).bind(BATCH)).await?;
            if rows.is_empty() {
                return Ok(());
            }
            let (mut db, before) = (self.connections.write(Lock::Everything).await?, imported.finishes);
            for row in &rows {
                last = row.try_get("id")?;
                let mut entry = entry(row)?;
                if !is_first_import(&mut db, entry.run).await? || db.id_of(entry.run).await?.is_some() {
                    imported.skipped += 1;
                    continue;
                }
                let proof = if switch(row, "kept")? && entry.source.is_none() {
                    Some(proof(source, &mut db, last).await?)
                } else {
                    None
                };
                if entry.fingerprint.is_none() {
                    let rules = proof.as_ref().and_then(|proof| Replay::rules_in(&proof.replay));
                    entry.fingerprint = rules.map(|rules| Ruleset::of(&rules).fingerprint);
                }
                let (id, _) = db.add_finish(&entry, proof.as_ref()).await?;
                if has_standings {
                    copy_path_and_review(source, last, &mut db, id).await?;
                }
                imported.finishes += 1;
            }
            if imported.finishes > before {
                db.count_edit().await?;
            }
            db.commit().await?;
        }
    }
}

async fn copy_path_and_review(
    source: &mut Session<'_>,
    from: RecordId,
    db: &mut Session<'_>,
    to: RecordId,
) -> Result<()> {
    if let Some(path) =
        source.value::<Vec<u8>>(Sql::new("SELECT path FROM paths WHERE finish = $1").bind(from)).await?
    {
        db.execute(Sql::new("INSERT INTO paths (finish, path) VALUES ($1, $2)").bind(to).bind(&*path))
            .await?;
    }
    match source.row(Sql::new("SELECT * FROM reviews WHERE finish = $1").bind(from)).await? {
        Some(row) => db.execute(Review::read(&row)?.insert(to)).await,
        None => Ok(()),
    }
}

async fn is_first_import(db: &mut Session<'_>, item: &str) -> Result<bool> {
    let note = Sql::new("INSERT INTO imported (item) VALUES ($1) ON CONFLICT DO NOTHING RETURNING item");
    Ok(db.row(note.bind(item)).await?.is_some())
}

/// Of a ban or a mute. Its number is part of it, since one that is lifted may be imposed again.
fn identity(row: &Row) -> Result<String> {
    let mut fields = Vec::new();
    for column in ["id", "is_ban", "until"] {
        fields.push(row.try_get::<Option<i64>, _>(column)?.unwrap_or(0).to_string());
    }
    for column in ["player", "address", "name", "reason"] {
        fields.push(row.try_get::<Option<String>, _>(column)?.unwrap_or_default());
    }
    Ok(MapHash::of(fields.join("\n").as_bytes()).to_string())
}

fn entry(row: &Row) -> Result<Entry<'_>> {
    // The file is only read, so it may lack the later columns.
    let has_rules = row.try_column("rules").is_ok();
    let has_style = row.try_column("style").is_ok();
    let set_by: Option<String> = if has_style { row.try_get("set_by")? } else { None };
    Ok(Entry {
        variant: if has_style { Variant::read(row)? } else { Variant::default() },
        source: if has_style { row.try_get("source")? } else { None },
        lateness_ms: if row.try_column("lateness_ms").is_ok() { row.try_get("lateness_ms")? } else { None },
        physics: if has_rules { number(row, "physics")? } else { Revision::R2.number() },
        fingerprint: if has_rules { row.try_get("rules")? } else { None },
        run: row.try_get("run")?,
        key: set_by.map_or_else(|| key(row), |key| key.parse().map_err(StoreError::damaged))?,
        name: row.try_get("name")?,
        board: Board::read(row, false)?,
        seconds: row.try_get("seconds")?,
        teleports: number(row, "teleports")?,
        finished_at: row.try_get("finished_at")?,
    })
}

/// Also copies its map, if `db` lacks that.
async fn proof(source: &mut Session<'_>, db: &mut Session<'_>, id: RecordId) -> Result<Proof> {
    let missing = |what| StoreError::damaged(format_args!("record {id} has lost its {what}"));
    let row = source.row(Sql::new("SELECT * FROM replays WHERE finish = $1").bind(id)).await?;
    let row = row.ok_or_else(|| missing("replay"))?;
    let map_hash: String = row.try_get("map_hash")?;
    if !db.has_map(&map_hash).await? {
        let baked = source.value(Sql::new("SELECT baked FROM maps WHERE hash = $1").bind(&*map_hash)).await?;
        let baked: Vec<u8> = baked.ok_or_else(|| missing("map"))?;
        db.add_map(&map_hash, &baked).await?;
    }
    Ok(Proof {
        map_hash,
        replay: row.try_get("replay")?,
        path: row.try_get("path")?,
        digest: row.try_get("digest")?,
        splits: source.splits(id).await?,
    })
}
