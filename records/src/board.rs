//! Boards, and the list of each player's best that they are read from.

use serde::Serialize;
use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::session::Session;
use crate::sql::{Row, Sql};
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
    pub(crate) fn in_bests(&self, head: &str) -> Sql {
        self.on_course(head).with(" AND pro = ", self.pro)
    }

    /// `head`, and the condition for this board's rows in `finishes` that have a replay.
    pub(crate) fn in_finishes(&self, head: &str) -> Sql {
        self.on_course(head).push(if self.pro { " AND kept = 1 AND teleports = 0" } else { " AND kept = 1" })
    }

    fn on_course(&self, head: &str) -> Sql {
        Sql::new(head)
            .with(" WHERE map = ", &*self.map)
            .with(" AND mode = ", &*self.mode)
            .with(" AND track = ", i64::from(self.track))
            .with(" AND bots = ", self.bots)
    }

    /// Works a player's best out again, on the overall board and the pro one.
    pub(crate) async fn refresh(&self, db: &mut Session<'_>, key: PlayerKey) -> Result<()> {
        for pro in [false, true] {
            let board = Self { pro, ..self.clone() };
            db.execute(board.in_bests("DELETE FROM bests").with(" AND player = ", key)).await?;
            let insert = board.in_finishes(&format!(
                "INSERT INTO bests (map, mode, track, bots, pro, player, seconds, finish)
                 SELECT map, mode, track, bots, {}, player, seconds, id FROM finishes",
                u8::from(pro)
            ));
            db.execute(insert.with(" AND player = ", key).push(" ORDER BY seconds, id LIMIT 1")).await?;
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
