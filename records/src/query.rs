//! Reads records.

use std::cmp::Reverse;

use serde::Serialize;
use sqlx::Row as _;
use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Path, Split};

use crate::board::{as_text, key, number, on_board, switch};
use crate::board_rules::{COLUMNS, JOIN, Mark, Served};
use crate::session::Session;
use crate::sql::{Row, Sql};
use crate::{Board, RecordId, Result, Store, StoreError, Variant};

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
    /// The physics revision that it was set under. `None` for an imported time.
    pub physics: Option<u32>,
    /// A fingerprint of the movement rules that it was set under. `None` if it is imported, or its replay is damaged.
    pub rules: Option<String>,
    /// To be shown beside the time, where it was not set under its board's present rules.
    pub mark: Option<Mark>,
    pub style: String,
    /// `None` for a full run.
    pub stage: Option<u8>,
    /// From another timer, so no replay proves it.
    pub imported: bool,
    /// Whether [`Store::path`] has one to watch.
    pub has_path: bool,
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
        if self.limit > Self::ALL.limit / 2 { sql.slow() } else { sql }
    }
}

impl From<&Board> for Filter {
    fn from(board: &Board) -> Self {
        let Board { map, mode, track, bots, pro } = board.clone();
        Self { map: Some(map), mode: Some(mode), track: Some(track), bots, pro }
    }
}

impl Filter {
    /// Adds the condition for its rows in `named_boards`.
    pub(crate) fn boards(&self, sql: Sql, variant: &Variant) -> Sql {
        variant.narrow(self.narrow(sql.with(" WHERE pro = ", self.pro).with(" AND bots = ", self.bots)))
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
    fn read(row: &Row, served: &Served) -> Result<Self> {
        let (board, Variant { style, stage }) = (Board::read(row, switch(row, "pro")?)?, Variant::read(row)?);
        let imported = row.try_get::<Option<String>, _>("source")?.is_some();
        let (physics, rules): (u32, Option<String>) = (number(row, "physics")?, row.try_get("rules")?);
        let mark = served.of_board(&board, &style, row)?.and_then(|now| now.mark(physics, rules.as_deref()));
        Ok(Self {
            mark: if imported { Some(Mark::Imported) } else { mark },
            physics: (!imported).then_some(physics),
            rules: rules.filter(|_| !imported),
            id: row.try_get("id")?,
            board,
            rank: number(row, "place")?,
            board_size: number(row, "size")?,
            player: row.try_get("name")?,
            key: key(row)?,
            seconds: row.try_get("seconds")?,
            teleports: number(row, "teleports")?,
            finished_at: row.try_get("finished_at")?,
            style,
            stage,
            imported,
            has_path: switch(row, "has_path")?,
        })
    }
}

/// For a query over `finishes AS f`. With a place, a size and `pro`, they make a [`Record`].
const FINISH: &str = "f.*, (SELECT name FROM players WHERE player = f.player) AS name,
    CASE WHEN source IS NULL THEN kept ELSE (SELECT COUNT(*) FROM paths WHERE paths.finish = f.id) END AS has_path";

/// Begins what [`Session::records`] takes. A `WHERE` must follow.
pub(crate) fn select_bests() -> Sql {
    Sql::new("WITH b AS MATERIALIZED (SELECT board, seconds, finish, finished_at, place FROM bests")
}

/// Only the page's rows are joined to their finishes.
fn as_records(bests: Sql, order: &str, page: Page) -> Sql {
    page.of(bests.push(" AND place > 0 ORDER BY ").push(order)).push(format_args!(
        ") SELECT {FINISH}, place, size, pro, {COLUMNS} FROM b CROSS JOIN finishes AS f
         JOIN boards ON boards.id = b.board JOIN categories ON categories.id = category {JOIN}
         WHERE f.id = b.finish ORDER BY b.{}",
        order.replace(", ", ", b.")
    ))
}

const FASTEST_FIRST: &str = "seconds, finish";
pub(crate) const NEWEST_FIRST: &str = "finished_at DESC, finish DESC";

impl Store {
    /// By map, mode and track, and then fastest first.
    pub async fn records(&self, filter: &Filter, page: Page) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.each_record(filter, page, |record| {
            records.push(record);
            Ok(())
        })
        .await?;
        Ok(records)
    }

    /// As [`Store::records`], but it holds only a few at a time.
    #[doc(hidden)]
    pub async fn each_record(
        &self,
        filter: &Filter,
        mut page: Page,
        mut take: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let mut db = self.read().await?;
        let boards = filter.boards(Sql::new("SELECT id, size FROM named_boards"), &self.variant);
        for board in db.rows(boards.push(" ORDER BY map, mode, track")).await? {
            let size: u32 = number(&board, "size")?;
            if page.offset < size && page.limit > 0 {
                let bests = select_bests().with(" WHERE board = ", board.try_get::<i64, _>("id")?);
                db.each(as_records(bests, FASTEST_FIRST, page), |row| {
                    page.limit -= 1;
                    take(Record::read(row, &self.served)?)
                })
                .await?;
            }
            page.offset = page.offset.saturating_sub(size);
        }
        Ok(())
    }

    /// Fastest first.
    pub async fn board(&self, board: &Board, page: Page) -> Result<Vec<Record>> {
        self.records(&board.into(), page).await
    }

    /// Personal bests that still stand, newest first. A server record has rank 1.
    pub async fn recent(&self, filter: &Filter, page: Page) -> Result<Vec<Record>> {
        // The index has each category's bests by age, so the newest of each are merged.
        let (table, column) = match filter {
            Filter { map: None, track: None, .. } => ("categories", "category"),
            _ => ("named_boards", "board"),
        };
        let (mut db, mut records) = (self.read().await?, Vec::new());
        for row in db.rows(filter.boards(Sql::new("SELECT id FROM ").push(table), &self.variant)).await? {
            let bests = select_bests().push(" WHERE ").push(column).with(" = ", row.try_get::<i64, _>(0)?);
            let first = Page::first(page.offset.saturating_add(page.limit));
            records.extend(db.records(bests, NEWEST_FIRST, first, &self.served).await?);
        }
        records.sort_by_key(|record| Reverse((record.finished_at, record.id)));
        Ok(records.into_iter().skip(page.offset as usize).take(page.limit as usize).collect())
    }

    /// Server records that still stand, newest first.
    #[doc(hidden)]
    pub async fn recent_records(&self, filter: &Filter, page: Page) -> Result<Vec<Record>> {
        let leaders = Sql::new(
            "WITH b AS MATERIALIZED (SELECT * FROM (SELECT id AS board, leader AS finish, CAST(1 AS BIGINT) AS place,
                 (SELECT finished_at FROM finishes WHERE id = leader) AS finished_at FROM named_boards",
        );
        let leaders =
            filter.boards(leaders, &self.variant).push(") AS leaders WHERE finished_at IS NOT NULL");
        self.read().await?.records(leaders, NEWEST_FIRST, page, &self.served).await
    }

    pub async fn personal_best(&self, board: &Board, key: PlayerKey) -> Result<Option<Best>> {
        self.first(board, Some(key)).await
    }

    pub async fn server_record(&self, board: &Board) -> Result<Option<Best>> {
        self.first(board, None).await
    }

    /// Any finish, of any style and stage. Its rank and the board's size are 0 unless it stands on the overall board.
    #[doc(hidden)]
    pub async fn record(&self, id: RecordId) -> Result<Option<Record>> {
        let sql = Sql::new(format_args!(
            "WITH b AS (SELECT place, size FROM finishes AS f JOIN named_boards AS n
                 ON (n.map, n.track, n.mode, n.style, n.stage, n.bots) = (f.map, f.track, f.mode, f.style, f.stage, f.bots)
                 JOIN bests ON bests.player = f.player AND board = n.id WHERE f.id = $1 AND finish = $1 AND pro = 0)
             SELECT {FINISH}, COALESCE(place, 0) AS place, COALESCE(size, 0) AS size, CAST(0 AS BIGINT) AS pro, {COLUMNS}
             FROM finishes AS f LEFT JOIN b ON 1 = 1 {JOIN} WHERE f.id = $1"
        ));
        self.rows(sql.bind(id)).await?.first().map(|row| Record::read(row, &self.served)).transpose()
    }

    pub async fn path(&self, id: RecordId) -> Result<Option<Path>> {
        let sql =
            "SELECT path FROM replays WHERE finish = $1 UNION ALL SELECT path FROM paths WHERE finish = $1";
        let bytes = self.blob(Sql::new(sql).bind(id)).await?;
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
            RunFile::Path => {
                ("path", "(SELECT finish, path FROM replays UNION ALL SELECT finish, path FROM paths) AS p")
            }
            RunFile::Map => ("baked", "replays JOIN maps ON hash = map_hash"),
        };
        let sql = Sql::new(format_args!(
            "SELECT {column} FROM {tables} WHERE finish = $1 AND LENGTH({column}) <= $2"
        ));
        self.blob(sql.bind(id).bind(i64::from(max_bytes))).await
    }

    async fn first(&self, board: &Board, key: Option<PlayerKey>) -> Result<Option<Best>> {
        let mut db = self.read().await?;
        let mut bests = on_board(select_bests(), board, &self.variant);
        let order = match key {
            Some(key) => {
                bests = bests.with(" AND player = ", db.player_of(key).await?);
                // Any that no index has, so that the key's is used.
                "place"
            }
            None => FASTEST_FIRST,
        };
        let Some(record) = db.records(bests, order, Page::first(1), &self.served).await?.pop() else {
            return Ok(None);
        };
        Ok(Some(Best { splits: db.splits(record.id).await?, record }))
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

    /// `bests` is from [`select_bests`], and `order` names its columns.
    pub async fn records(
        &mut self,
        bests: Sql,
        order: &str,
        page: Page,
        served: &Served,
    ) -> Result<Vec<Record>> {
        self.rows(as_records(bests, order, page)).await?.iter().map(|row| Record::read(row, served)).collect()
    }
}
