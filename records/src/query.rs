//! Reads records.

use serde::Serialize;
use sqlx::Row as _;
use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Path, Split};

use crate::board::{as_text, key, number, switch};
use crate::board_rules::{COLUMNS, JOIN, Mark, Served};
use crate::session::Session;
use crate::sql::{Row, Sql};
use crate::{Board, RecordId, Result, Store, StoreError};

/// A player's best on a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
    /// The physics revision that it was set under.
    pub physics: u32,
    /// A fingerprint of the movement rules that it was set under. `None` only where its replay is damaged.
    pub rules: Option<String>,
    /// To be shown beside the time, where it was not set under its board's present rules.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Best {
    #[serde(flatten)]
    pub record: Record,
    pub splits: Vec<Split>,
}

/// A file that is kept of a best.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum RunFile {
    Replay,
    Path,
    /// The baked map that it was run on.
    Map,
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
    #[doc(hidden)]
    pub const ALL: Self = Self::first(u32::MAX);

    pub const fn first(limit: u32) -> Self {
        Self { offset: 0, limit }
    }

    pub(crate) fn of(self, sql: Sql) -> Sql {
        let sql = sql.with(" LIMIT ", i64::from(self.limit)).with(" OFFSET ", i64::from(self.offset));
        if self.limit == Self::ALL.limit { sql.slow() } else { sql }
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
    pub(crate) fn with_places(&self, select: &str) -> Sql {
        let bests = Sql::new(
            "WITH places AS (SELECT finish, player, track, seconds,
                 ROW_NUMBER() OVER (PARTITION BY map, mode, track ORDER BY seconds, finish) AS place,
                 COUNT(*) OVER board AS size, MIN(seconds) OVER board AS record
             FROM bests",
        );
        self.narrow(bests.with(" WHERE pro = ", self.pro).with(" AND bots = ", self.bots))
            .push(" WINDOW board AS (PARTITION BY map, mode, track)) ")
            .push(select)
    }

    /// Adds the conditions on map, mode and track.
    pub(crate) fn narrow(&self, mut sql: Sql) -> Sql {
        for (condition, value) in [(" AND map = ", &self.map), (" AND mode = ", &self.mode)] {
            if let Some(value) = value {
                sql = sql.with(condition, &**value);
            }
        }
        match self.track {
            Some(track) => sql.with(" AND track = ", i64::from(track)),
            None => sql,
        }
    }
}

impl Record {
    fn read(row: &Row, pro: bool, served: &Served) -> Result<Self> {
        let board = Board::read(row, pro)?;
        let (physics, rules): (u32, Option<String>) = (number(row, "physics")?, row.try_get("rules")?);
        Ok(Self {
            mark: served.of_board(&board, row)?.and_then(|now| now.mark(physics, rules.as_deref())),
            physics,
            rules,
            id: row.try_get("id")?,
            board,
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

    /// Any finish, whether or not it stands on a board. Its rank and the board's size are left at 0.
    #[doc(hidden)]
    pub async fn record(&self, id: RecordId) -> Result<Option<Record>> {
        let sql = Sql::new(format_args!(
            "SELECT f.*, name, CAST(0 AS BIGINT) AS place, CAST(0 AS BIGINT) AS size, {COLUMNS} FROM finishes AS f
             JOIN players ON players.player = f.player {JOIN} WHERE f.id = $1"
        ));
        self.rows(sql.bind(id)).await?.first().map(|row| Record::read(row, false, &self.served)).transpose()
    }

    pub async fn path(&self, id: RecordId) -> Result<Option<Path>> {
        let bytes = self.blob(Sql::new("SELECT path FROM replays WHERE finish = $1").bind(id)).await?;
        let read = move || bytes.map(|bytes| Path::from_bytes(&bytes)).transpose();
        tokio::task::spawn_blocking(read).await?.map_err(StoreError::damaged)
    }

    /// As bytes, since a newer surfd may have stored it.
    pub async fn replay(&self, id: RecordId) -> Result<Option<Vec<u8>>> {
        self.blob(Sql::new("SELECT replay FROM replays WHERE finish = $1").bind(id)).await
    }

    /// As it is stored, unless it is longer than `max_bytes`.
    #[doc(hidden)]
    pub async fn run_file(&self, id: RecordId, file: RunFile, max_bytes: u32) -> Result<Option<Vec<u8>>> {
        let (column, tables) = match file {
            RunFile::Replay => ("replay", "replays"),
            RunFile::Path => ("path", "replays"),
            RunFile::Map => ("baked", "replays JOIN maps ON hash = map_hash"),
        };
        let sql = Sql::new(format_args!(
            "SELECT {column} FROM {tables} WHERE finish = $1 AND LENGTH({column}) <= $2"
        ));
        self.blob(sql.bind(id).bind(i64::from(max_bytes))).await
    }

    async fn first(&self, board: &Board, key: Option<PlayerKey>) -> Result<Option<Best>> {
        let mut db = self.connections.read().await?;
        let Some(row) = db.standing(board, key).await? else { return Ok(None) };
        let record = Record::read(&row, board.pro, &self.served)?;
        Ok(Some(Best { splits: db.splits(record.id).await?, record }))
    }

    async fn list(&self, filter: &Filter, order: &str, page: Page) -> Result<Vec<Record>> {
        let sql = filter.with_places(&format!(
            "SELECT f.*, name, place, size, {COLUMNS} FROM places
             JOIN finishes AS f ON f.id = finish JOIN players ON players.player = f.player {JOIN}"
        ));
        let rows = self.rows(page.of(sql.push(" ORDER BY ").push(order))).await?;
        rows.iter().map(|row| Record::read(row, filter.pro, &self.served)).collect()
    }
}

impl Session<'_> {
    pub async fn splits(&mut self, id: RecordId) -> Result<Vec<Split>> {
        let sql = Sql::new("SELECT is_stage, number, seconds FROM splits WHERE finish = $1 ORDER BY place");
        let split = |row: &Row| {
            let kind = if switch(row, "is_stage")? { ZoneKind::Stage } else { ZoneKind::Checkpoint };
            Ok(Split { kind, number: number(row, "number")?, seconds: row.try_get("seconds")? })
        };
        self.rows(sql.bind(id)).await?.iter().map(split).collect()
    }

    /// A player's best on a board, or without a key the board's record. Every finish and join asks this, so it
    /// only counts along an index, and does not rank the whole board.
    pub async fn standing(&mut self, board: &Board, key: Option<PlayerKey>) -> Result<Option<Row>> {
        const COUNT: &str = "SELECT COUNT(*) FROM bests AS o
            WHERE (o.map, o.mode, o.track, o.bots, o.pro) = (b.map, b.mode, b.track, b.bots, b.pro)";
        let bests = board.in_bests("WITH b AS (SELECT * FROM bests");
        let best = match key {
            Some(key) => bests.with(" AND player = ", key),
            None => bests.push(" ORDER BY seconds, finish LIMIT 1"),
        };
        let sql = best.push(format_args!(
            ") SELECT f.*, name, {COLUMNS}, ({COUNT}) AS size,
                ({COUNT} AND (o.seconds, o.finish) <= (b.seconds, b.finish)) AS place
            FROM b JOIN finishes AS f ON f.id = b.finish JOIN players ON players.player = b.player {JOIN}"
        ));
        self.row(sql).await
    }
}
