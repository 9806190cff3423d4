//! One player, several keys. Their finishes are kept under one of the keys, and any of them finds those.

use std::collections::{BTreeMap, HashSet};

use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::key;
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, Result, SteamId, Store, StoreError, Variant};

const MAX_KEYS: usize = 64;

#[doc(hidden)]
impl Store {
    /// Makes one player of two, with the better of their times on each board. False if they were one already.
    pub async fn link(&self, one: PlayerKey, other: PlayerKey) -> Result<bool> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let is_new = db.link(one, other).await?;
        db.commit().await?;
        self.settle().await.map(|_| is_new)
    }

    /// Makes a key a player by itself again, with the finishes that it made. False if it was not linked.
    pub async fn unlink(&self, key: PlayerKey) -> Result<bool> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let (player, mut rest) = (db.player_of(key).await?, db.keys_of(key).await?);
        rest.retain(|other| *other != key);
        let Some(&heir) = rest.iter().find(|other| **other == player).or(rest.first()) else {
            return db.commit().await.map(|()| false);
        };
        if key == player {
            db.move_finishes(player, heir, Some(" AND COALESCE(set_by, player) <> $1")).await?;
        } else {
            db.move_finishes(player, key, Some(" AND set_by = $2")).await?;
        }
        db.execute(Sql::new("DELETE FROM links WHERE player = $1").bind(player)).await?;
        db.set_links(if rest.len() > 1 { &rest } else { &[] }, heir).await?;
        db.commit().await?;
        self.settle().await.map(|_| true)
    }

    /// All of a player's keys, `key` among them.
    pub async fn keys_of(&self, key: PlayerKey) -> Result<Vec<PlayerKey>> {
        self.read().await?.keys_of(key).await
    }

    /// The keys of each player who has several.
    pub async fn links(&self) -> Result<Vec<Vec<PlayerKey>>> {
        self.read().await?.links().await
    }
}

impl Session<'_> {
    /// The key under which the finishes of `key` are kept.
    pub async fn player_of(&mut self, key: PlayerKey) -> Result<PlayerKey> {
        let row = self.row(Sql::new("SELECT player FROM links WHERE linked = $1").bind(key)).await?;
        row.as_ref().map_or(Ok(key), crate::board::key)
    }

    pub async fn keys_of(&mut self, own: PlayerKey) -> Result<Vec<PlayerKey>> {
        let sql = Sql::new(
            "SELECT linked AS player FROM links AS l WHERE l.player = (SELECT player FROM links WHERE linked = $1)
             ORDER BY linked",
        );
        let rows = self.rows(sql.bind(own)).await?;
        if rows.is_empty() { Ok(vec![own]) } else { rows.iter().map(key).collect() }
    }

    pub async fn links(&mut self) -> Result<Vec<Vec<PlayerKey>>> {
        let mut players = BTreeMap::<_, Vec<_>>::new();
        self.each(Sql::new("SELECT * FROM links ORDER BY linked"), |row| {
            let linked = row.try_get::<&str, _>("linked")?.parse().map_err(StoreError::damaged)?;
            players.entry(key(row)?).or_default().push(linked);
            Ok(())
        })
        .await?;
        Ok(players.into_values().collect())
    }

    /// It leaves boards stale.
    pub async fn link(&mut self, one: PlayerKey, other: PlayerKey) -> Result<bool> {
        let (mut kept, mut joining) = (self.player_of(one).await?, self.player_of(other).await?);
        if kept == joining {
            return Ok(false);
        }
        let keys = [self.keys_of(one).await?, self.keys_of(other).await?].concat();
        if keys.iter().filter_map(|&key| SteamId::of_key(key)).count() > 1 {
            return Err(StoreError::Invalid(
                "they have different Steam accounts, and a player can have only one",
            ));
        }
        if keys.len() > MAX_KEYS {
            return Err(StoreError::Invalid("a player can have no more than 64 keys"));
        }
        // The fewer finishes are moved.
        let count = |key| Sql::new("SELECT COUNT(*) FROM finishes WHERE player = $1").bind(key);
        if self.value::<i64>(count(joining)).await? > self.value(count(kept)).await? {
            (kept, joining) = (joining, kept);
        }
        self.move_finishes(joining, kept, None).await?;
        self.set_links(&keys, kept).await.map(|()| true)
    }

    async fn set_links(&mut self, keys: &[PlayerKey], player: PlayerKey) -> Result<()> {
        for &key in keys {
            let link = "INSERT INTO links (linked, player) VALUES ($1, $2) ON CONFLICT (linked) DO UPDATE SET player = $2";
            self.execute(Sql::new(link).bind(key).bind(player)).await?;
        }
        self.count_edit().await
    }

    /// In `only`, `$1` is `from` and `$2` is `to`. Each key keeps its name, for when it is unlinked.
    async fn move_finishes(&mut self, from: PlayerKey, to: PlayerKey, only: Option<&str>) -> Result<()> {
        let name = Sql::new(
            "INSERT INTO players (player, name) SELECT $2, name FROM players WHERE player = $1 ON CONFLICT DO NOTHING",
        );
        self.execute(name.bind(from).bind(to)).await?;
        let update =
            Sql::new("UPDATE finishes SET set_by = COALESCE(set_by, player), player = $2 WHERE player = $1");
        let update =
            update.push(only.unwrap_or_default()).push(" RETURNING map, mode, track, bots, style, stage");
        let mut boards = HashSet::new();
        self.each(update.bind(from).bind(to).slow(), |row| {
            boards.insert((Board::read(row, false)?, Variant::read(row)?));
            Ok(())
        })
        .await?;
        for (board, variant) in &boards {
            for key in [from, to] {
                self.refresh_best(board, variant, key).await?;
            }
        }
        Ok(())
    }
}
