//! Boards, and the list of each player's best that they are read from.

use serde::Serialize;
use sqlx::{QueryBuilder, Row as _};
use surfd_protocol::PlayerKey;

use crate::store::{Connection, Db, Row};
use crate::{Result, StoreError};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Board {
    pub map: String,
    pub mode: String,
    /// 0 is the main course.
    pub track: u8,
    /// Bots have boards of their own.
    pub bots: bool,
    /// Only runs without teleports. The overall board has all runs.
    pub pro: bool,
}

impl Board {
    pub(crate) fn read(row: &Row, pro: bool) -> Result<Self> {
        let (map, mode) = (row.try_get("map")?, row.try_get("mode")?);
        Ok(Self { map, mode, track: number(row, "track")?, bots: switch(row, "bots")?, pro })
    }

    /// `head`, and the condition for this board's rows in `bests`.
    pub(crate) fn in_bests(&self, head: &str) -> QueryBuilder<Db> {
        let mut sql = self.on_course(head);
        sql.push(" AND pro = ").push_bind(i64::from(self.pro));
        sql
    }

    /// `head`, and the condition for this board's rows in `finishes` that have a replay.
    pub(crate) fn in_finishes(&self, head: &str) -> QueryBuilder<Db> {
        let mut sql = self.on_course(head);
        sql.push(if self.pro { " AND kept = 1 AND teleports = 0" } else { " AND kept = 1" });
        sql
    }

    fn on_course(&self, head: &str) -> QueryBuilder<Db> {
        let mut sql = QueryBuilder::new(head);
        sql.push(" WHERE map = ").push_bind(&self.map).push(" AND mode = ").push_bind(&self.mode);
        sql.push(" AND track = ")
            .push_bind(i64::from(self.track))
            .push(" AND bots = ")
            .push_bind(i64::from(self.bots));
        sql
    }

    /// Works a player's best out again, on the overall board and the pro one.
    pub(crate) async fn refresh(&self, db: &mut Connection, key: PlayerKey) -> Result<()> {
        for pro in [false, true] {
            let board = Self { pro, ..self.clone() };
            let mut sql = board.in_bests("DELETE FROM bests");
            sql.push(" AND player = ").push_bind(key.to_string()).build().execute(&mut *db).await?;
            let mut sql = board.in_finishes(&format!(
                "INSERT INTO bests (map, mode, track, bots, pro, player, seconds, finish)
                 SELECT map, mode, track, bots, {}, player, seconds, id FROM finishes",
                u8::from(pro)
            ));
            sql.push(" AND player = ").push_bind(key.to_string()).push(" ORDER BY seconds, id LIMIT 1");
            sql.build().execute(&mut *db).await?;
        }
        Ok(())
    }
}

pub(crate) fn number<T: TryFrom<i64>>(row: &Row, column: &str) -> Result<T> {
    let value: i64 = row.try_get(column)?;
    value.try_into().map_err(|_| StoreError::damaged(format_args!("{column} is {value}")))
}

pub(crate) fn switch(row: &Row, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

pub(crate) fn key(row: &Row) -> Result<PlayerKey> {
    row.try_get::<&str, _>("player")?.parse().map_err(StoreError::damaged)
}

/// JSON has keys as people see them.
pub(crate) fn as_text<S: serde::Serializer>(key: &PlayerKey, to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_str(key)
}
