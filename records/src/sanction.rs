//! Bans and mutes.

use std::net::IpAddr;

use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::switch;
use crate::store::Row;
use crate::{Result, Store, StoreError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SanctionKind {
    Ban,
    Mute,
}

/// It needs a key or an address, and holds for whoever has either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sanction {
    pub kind: SanctionKind,
    pub key: Option<PlayerKey>,
    pub address: Option<IpAddr>,
    /// For the host's memory only.
    pub name: String,
    pub reason: String,
    /// `None` is for ever.
    pub until: Option<i64>,
}

impl Sanction {
    pub fn applies_to(&self, key: PlayerKey, address: IpAddr, now: i64) -> bool {
        let has_address = self.address.is_some_and(|own| own.to_canonical() == address.to_canonical());
        (self.key == Some(key) || has_address) && self.until.is_none_or(|until| now < until)
    }

    fn read(row: &Row) -> Result<(i64, Self)> {
        let text = |column| row.try_get::<Option<&str>, _>(column);
        let sanction = Self {
            kind: if switch(row, "is_ban")? { SanctionKind::Ban } else { SanctionKind::Mute },
            key: text("player")?.map(str::parse).transpose().map_err(StoreError::damaged)?,
            address: text("address")?.map(str::parse).transpose().map_err(StoreError::damaged)?,
            name: row.try_get("name")?,
            reason: row.try_get("reason")?,
            until: row.try_get("until")?,
        };
        Ok((row.try_get("id")?, sanction))
    }
}

impl Store {
    /// Gives its number.
    pub async fn add_sanction(&self, sanction: &Sanction) -> Result<i64> {
        if sanction.key.is_none() && sanction.address.is_none() {
            return Err(StoreError::Invalid("a ban or a mute needs a key or an address"));
        }
        let (_turn, mut db) = self.begin_writing().await?;
        let id = sqlx::query_scalar(
            "INSERT INTO sanctions (is_ban, player, address, name, reason, until)
             VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
        )
        .bind(i64::from(sanction.kind == SanctionKind::Ban))
        .bind(sanction.key.map(|key| key.to_string()))
        .bind(sanction.address.map(|address| address.to_string()))
        .bind(&sanction.name)
        .bind(&sanction.reason)
        .bind(sanction.until)
        .fetch_one(&mut *db)
        .await?;
        db.commit().await?;
        Ok(id)
    }

    /// False if there was none of that number.
    pub async fn remove_sanction(&self, id: i64) -> Result<bool> {
        let (_turn, mut db) = self.begin_writing().await?;
        let done = sqlx::query("DELETE FROM sanctions WHERE id = $1").bind(id).execute(&mut *db).await?;
        db.commit().await?;
        Ok(done.rows_affected() > 0)
    }

    /// Those in force, with their numbers, oldest first.
    pub async fn sanctions(&self, now: i64) -> Result<Vec<(i64, Sanction)>> {
        let query = sqlx::query("SELECT * FROM sanctions WHERE until IS NULL OR until > $1 ORDER BY id");
        query.bind(now).fetch_all(&self.pool).await?.iter().map(Sanction::read).collect()
    }
}
