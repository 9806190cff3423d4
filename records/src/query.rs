//! Reads records.

use serde::Serialize;
use sqlx::{QueryBuilder, Row as _};
use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Path, Split};

use crate::board::{as_text, key, number, switch};
use crate::store::{Connection, Db, Row};
use crate::{Board, RecordId, Result, Store, StoreError};

/// A player's best on a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    pub id: RecordId,
    #[serde(flatten)]
    pub board: Board,
    /// From 1. Of equal times, the earlier comes first.
    pub rank: u32,
    pub board_size: u32,
    /// The latest name that the key finished under.
    pub player: String,
    #[serde(serialize_with = "as_text")]
    pub key: PlayerKey,
    pub seconds: f64,
    pub teleports: u16,
    pub finished_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Best {
    #[serde(flatten)]
    pub record: Record,
    pub splits: Vec<Split>,
}

/// Picks boards. The default is all the overall boards of humans.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub map: Option<String>,
    pub mode: Option<String>,
    pub track: Option<u8>,
    pub bots: bool,
    pub pro: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub offset: u32,
    pub limit: u32,
}

impl Page {
    pub const ALL: Self = Self::first(u32::MAX);

    pub const fn first(limit: u32) -> Self {
        Self { offset: 0, limit }
    }

    pub(crate) fn push(self, sql: &mut QueryBuilder<Db>) {
        sql.push(" LIMIT ")
            .push_bind(i64::from(self.limit))
            .push(" OFFSET ")
            .push_bind(i64::from(self.offset));
    }
}

impl From<&Board> for Filter {
    fn from(board: &Board) -> Self {
        let Board { map, mode, track, bots, pro } = board.clone();
        Self { map: Some(map), mode: Some(mode), track: Some(track), bots, pro }
    }
}

impl Filter {
    /// Begins a query with the table `places`: the rows of `bests`, each with its place, and its board's size
    /// and record.
    pub(crate) fn with_places(&self, select: &str) -> QueryBuilder<Db> {
        let mut sql = QueryBuilder::new(
            "WITH places AS (SELECT finish, player, track, seconds,
                 ROW_NUMBER() OVER (PARTITION BY map, mode, track ORDER BY seconds, finish) AS place,
                 COUNT(*) OVER board AS size, MIN(seconds) OVER board AS record
             FROM bests WHERE pro = ",
        );
        sql.push_bind(i64::from(self.pro)).push(" AND bots = ").push_bind(i64::from(self.bots));
        self.push_courses(&mut sql);
        sql.push(" WINDOW board AS (PARTITION BY map, mode, track)) ").push(select);
        sql
    }

    pub(crate) fn push_courses(&self, sql: &mut QueryBuilder<Db>) {
        for (column, value) in [("map", &self.map), ("mode", &self.mode)] {
            if let Some(value) = value {
                sql.push(format_args!(" AND {column} = ")).push_bind(value);
            }
        }
        if let Some(track) = self.track {
            sql.push(" AND track = ").push_bind(i64::from(track));
        }
    }
}

impl Record {
    fn read(row: &Row, pro: bool) -> Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            board: Board::read(row, pro)?,
            rank: number(row, "place")?,
            board_size: number(row, "size")?,
            player: row.try_get("name")?,
            key: key(row)?,
            seconds: row.try_get("seconds")?,
            teleports: number(row, "teleports")?,
            finished_at: row.try_get("finished_at")?,
        })
    }
}

impl Store {
    /// By map, mode and track, and then fastest first.
    pub async fn records(&self, filter: &Filter, page: Page) -> Result<Vec<Record>> {
        self.list(filter, "f.map, f.mode, f.track, place", page).await
    }

    /// Fastest first.
    pub async fn board(&self, board: &Board, page: Page) -> Result<Vec<Record>> {
        self.records(&board.into(), page).await
    }

    /// Personal bests that still stand, newest first. A server record has rank 1.
    pub async fn recent(&self, filter: &Filter, page: Page) -> Result<Vec<Record>> {
        self.list(filter, "f.id DESC", page).await
    }

    pub async fn personal_best(&self, board: &Board, key: PlayerKey) -> Result<Option<Best>> {
        self.first(board, Some(key)).await
    }

    pub async fn server_record(&self, board: &Board) -> Result<Option<Best>> {
        self.first(board, None).await
    }

    pub async fn path(&self, id: RecordId) -> Result<Option<Path>> {
        let query = sqlx::query_scalar("SELECT path FROM replays WHERE finish = $1").bind(id);
        let bytes: Option<Vec<u8>> = query.fetch_optional(&self.pool).await?;
        let read = move || bytes.map(|bytes| Path::from_bytes(&bytes)).transpose();
        tokio::task::spawn_blocking(read).await?.map_err(StoreError::damaged)
    }

    /// As bytes, since it may be of another physics revision.
    pub async fn replay(&self, id: RecordId) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar("SELECT replay FROM replays WHERE finish = $1").bind(id);
        Ok(query.fetch_optional(&self.pool).await?)
    }

    pub(crate) async fn splits(&self, id: RecordId) -> Result<Vec<Split>> {
        let query =
            sqlx::query("SELECT is_stage, number, seconds FROM splits WHERE finish = $1 ORDER BY place");
        let split = |row: &Row| {
            let kind = if switch(row, "is_stage")? { ZoneKind::Stage } else { ZoneKind::Checkpoint };
            Ok(Split { kind, number: number(row, "number")?, seconds: row.try_get("seconds")? })
        };
        query.bind(id).fetch_all(&self.pool).await?.iter().map(split).collect()
    }

    async fn first(&self, board: &Board, key: Option<PlayerKey>) -> Result<Option<Best>> {
        let Some(record) = standing(&mut *self.pool.acquire().await?, board, key).await? else {
            return Ok(None);
        };
        Ok(Some(Best { splits: self.splits(record.id).await?, record }))
    }

    async fn list(&self, filter: &Filter, order: &str, page: Page) -> Result<Vec<Record>> {
        let mut sql = filter.with_places(
            "SELECT f.*, name, place, size FROM places
             JOIN finishes AS f ON f.id = finish JOIN players ON players.player = f.player",
        );
        page.push(sql.push(" ORDER BY ").push(order));
        sql.build().fetch_all(&self.pool).await?.iter().map(|row| Record::read(row, filter.pro)).collect()
    }
}

/// A player's best on a board, or without a key the board's record. Every finish and join asks this, so it
/// only counts along an index, and does not rank the whole board.
pub(crate) async fn standing(
    db: &mut Connection,
    board: &Board,
    key: Option<PlayerKey>,
) -> Result<Option<Record>> {
    const COUNT: &str = "SELECT COUNT(*) FROM bests AS o
        WHERE (o.map, o.mode, o.track, o.bots, o.pro) = (b.map, b.mode, b.track, b.bots, b.pro)";
    let mut sql = board.in_bests("WITH b AS (SELECT * FROM bests");
    match key {
        Some(key) => sql.push(" AND player = ").push_bind(key.to_string()),
        None => sql.push(" ORDER BY seconds, finish LIMIT 1"),
    };
    sql.push(format_args!(
        ") SELECT f.*, name, ({COUNT}) AS size, ({COUNT} AND (o.seconds, o.finish) <= (b.seconds, b.finish)) AS place
        FROM b JOIN finishes AS f ON f.id = b.finish JOIN players ON players.player = b.player"
    ));
    sql.build().fetch_optional(db).await?.map(|row| Record::read(&row, board.pro)).transpose()
}
