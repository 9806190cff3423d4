//! Boards, and the list of each player's best that they are read from.

use serde::Serialize;
use sqlx::Row as _;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use crate::session::Session;
use crate::sql::{Row, Sql};
use crate::{Filter, RecordId, Result, StoreError};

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

/// Which runs of a course a board has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Variant {
    pub style: String,
    /// From 1. `None` is the whole course.
    pub stage: Option<u8>,
}

/// Of a row of `boards`.
pub(crate) type BoardId = i64;
/// The time of a row of `bests` that is to go.
pub(crate) const GONE: f64 = f64::MAX;

impl Default for Variant {
    fn default() -> Self {
        Self { style: Self::NORMAL.into(), stage: None }
    }
}

impl Variant {
    pub const NORMAL: &str = "normal";

    pub(crate) fn of(replay: &Replay) -> Self {
        Self { style: replay.header.rules.style.name.into(), stage: replay.stage() }
    }

    pub(crate) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            style: row.try_get("style")?,
            stage: Some(number(row, "stage")?).filter(|&stage| stage > 0),
        })
    }

    pub(crate) fn stage_column(&self) -> i64 {
        self.stage.unwrap_or(0).into()
    }

    pub(crate) fn narrow(&self, sql: Sql) -> Sql {
        sql.with(" AND style = ", &*self.style).with(" AND stage = ", self.stage_column())
    }
}

impl Board {
    pub(crate) fn read(row: &Row, pro: bool) -> Result<Self> {
        let (map, mode) = (row.try_get("map")?, row.try_get("mode")?);
        Ok(Self { map, mode, track: number(row, "track")?, bots: switch(row, "bots")?, pro })
    }

    /// `head`, and the condition for this board's rows in `finishes` that were a best.
    pub(crate) fn in_finishes(&self, head: &str, variant: &Variant) -> Sql {
        let course = Sql::new(head)
            .with(" WHERE map = ", &*self.map)
            .with(" AND mode = ", &*self.mode)
            .with(" AND track = ", i64::from(self.track))
            .with(" AND bots = ", self.bots);
        variant.narrow(course).push(if self.pro {
            " AND kept = 1 AND teleports = 0"
        } else {
            " AND kept = 1"
        })
    }

    /// A player's fastest finish from before a record. Their finishes are picked before they are sorted, or a planner
    /// may walk the whole board in order.
    pub(crate) async fn fastest_of(
        &self,
        db: &mut Session<'_>,
        variant: &Variant,
        key: PlayerKey,
        before: RecordId,
    ) -> Result<Option<Row>> {
        let own = self
            .in_finishes("WITH own AS MATERIALIZED (SELECT seconds, id, finished_at FROM finishes", variant);
        let sql = own.with(" AND player = ", key).with(") SELECT * FROM own WHERE id < ", before);
        db.row(sql.push(" ORDER BY seconds, id LIMIT 1")).await
    }
}

impl Session<'_> {
    /// Marks a board stale, making it if need be. Gives its id and its category's.
    pub async fn touch_board(&mut self, board: &Board, variant: &Variant) -> Result<(BoardId, i64)> {
        self.lock_standings().await?;
        let category = Sql::new(
            "INSERT INTO categories (mode, style, stage, bots, pro) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (mode, style, stage, bots, pro) DO UPDATE SET pro = $5 RETURNING id",
        );
        let category = category.bind(&*board.mode).bind(&*variant.style).bind(variant.stage_column());
        let category = self.insert(category.bind(board.bots).bind(board.pro)).await?;
        let sql = Sql::new(
            "INSERT INTO boards (category, map, track, is_stale) VALUES ($1, $2, $3, 1)
             ON CONFLICT (map, track, category) DO UPDATE SET is_stale = 1 RETURNING id",
        );
        Ok((self.insert(sql.bind(category).bind(&*board.map).bind(i64::from(board.track))).await?, category))
    }

    /// Works a player's best out again, on the overall board and the pro one. Gives those that are now stale.
    pub async fn refresh_best(
        &mut self,
        board: &Board,
        variant: &Variant,
        key: PlayerKey,
    ) -> Result<Vec<BoardId>> {
        let mut stale = Vec::new();
        for board in [false, true].map(|pro| Board { pro, ..board.clone() }) {
            let (seconds, finish, finished_at) =
                match board.fastest_of(self, variant, key, RecordId::MAX).await? {
                    Some(row) => (row.try_get("seconds")?, row.try_get("id")?, row.try_get("finished_at")?),
                    None => (GONE, 0, 0_i64),
                };
            let listed =
                on_board(Sql::new("SELECT finish FROM bests"), &board, variant).with(" AND player = ", key);
            if self.value::<RecordId>(listed).await?.unwrap_or(0) == finish {
                continue;
            }
            let (id, category) = self.touch_board(&board, variant).await?;
            let best = Sql::new(
                "INSERT INTO bests (player, board, category, seconds, finish, finished_at, place, micropoints)
                 VALUES ($1, $2, $3, $4, $5, $6, 0, 0)
                 ON CONFLICT (player, board) DO UPDATE SET seconds = $4, finish = $5, finished_at = $6",
            );
            self.execute(best.bind(key).bind(id).bind(category).bind(seconds).bind(finish).bind(finished_at))
                .await?;
            stale.push(id);
        }
        Ok(stale)
    }
}

/// Adds the condition for a board's rows in `bests`.
pub(crate) fn on_board(sql: Sql, board: &Board, variant: &Variant) -> Sql {
    Filter::from(board).boards(sql.push(" WHERE board = (SELECT id FROM named_boards"), variant).push(")")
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
