//! Bans and mutes.

use std::net::IpAddr;

use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::switch;
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::{Row, Sql};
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
    pub(crate) async fn insert(&self, db: &mut Session<'_>) -> Result<i64> {
        let insert = Sql::new(
            "INSERT INTO sanctions (is_ban, player, address, name, reason, until)
             VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
        )
        .bind(self.kind == SanctionKind::Ban)
        .bind(self.key.map(|key| key.to_string()))
        .bind(self.address.map(|address| address.to_string()))
        .bind(&*self.name)
        .bind(&*self.reason)
        .bind(self.until);
        db.insert(insert).await
    }

    pub(crate) fn read(row: &Row) -> Result<(i64, Self)> {
        let text = |column| row.try_get::<Option<String>, _>(column);
        let sanction = Self {
            kind: if switch(row, "is_ban")? { SanctionKind::Ban } else { SanctionKind::Mute },
            key: text("player")?.as_deref().map(str::parse).transpose().map_err(StoreError::damaged)?,
            address: text("address")?.as_deref().map(str::parse).transpose().map_err(StoreError::damaged)?,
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
        let mut db = self.connections.write(Lock::Everything).await?;
        let id = sanction.insert(&mut db).await?;
        db.commit().await.map(|()| id)
    }

    /// False if there was none of that number.
    pub async fn remove_sanction(&self, id: i64) -> Result<bool> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let removed = db.row(Sql::new("DELETE FROM sanctions WHERE id = $1 RETURNING id").bind(id)).await?;
        db.commit().await.map(|()| removed.is_some())
    }

    /// Those in force, with their numbers, oldest first.
    pub async fn sanctions(&self, now: i64) -> Result<Vec<(i64, Sanction)>> {
        let sql = Sql::new("SELECT * FROM sanctions WHERE until IS NULL OR until > $1 ORDER BY id");
        self.rows(sql.bind(now)).await?.iter().map(Sanction::read).collect()
    }
}
