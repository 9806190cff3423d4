//! Points, which rank players across boards.

use serde::Serialize;
use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::{as_text, key, number};
use crate::sql::Row;
use crate::{Filter, Page, Result, Store};

/// On a main course, a best earns 100 × record ÷ time for its pace, and 100 ÷ rank for its place. On a bonus
/// it earns a quarter of that. As `NUMERIC`, a half is rounded up by both engines.
const TOTALS: &str = ", totals AS (
        SELECT player, COUNT(*) AS boards, COUNT(CASE WHEN place = 1 THEN 1 END) AS records,
            CAST(ROUND(CAST(
                SUM(CASE WHEN track = 0 THEN 100 ELSE 25 END * (record / seconds + 1.0 / place))
            AS NUMERIC)) AS BIGINT) AS points
        FROM places GROUP BY player)
    SELECT * FROM (
        SELECT totals.*, name, RANK() OVER (ORDER BY points DESC) AS place, COUNT(*) OVER () AS size
        FROM totals JOIN players ON players.player = totals.player) AS ranking";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// From 1. Equal points share a rank.
    pub rank: u32,
    /// All who have points.
    pub players: u32,
    pub player: String,
    #[serde(serialize_with = "as_text")]
    pub key: PlayerKey,
    pub points: u64,
    /// Those that the player is on, and those that they lead.
    pub boards: u32,
    pub records: u32,
}

impl Ranked {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            rank: number(row, "place")?,
            players: number(row, "size")?,
            player: row.try_get("name")?,
            key: key(row)?,
            points: number(row, "points")?,
            boards: number(row, "boards")?,
            records: number(row, "records")?,
        })
    }
}

impl Store {
    /// By points on the boards that the filter picks, most first.
    pub async fn ranking(&self, filter: &Filter, page: Page) -> Result<Vec<Ranked>> {
        let sql = page.of(filter.with_places(TOTALS).push(" ORDER BY place, player"));
        self.rows(sql).await?.iter().map(Ranked::read).collect()
    }

    pub async fn rank_of(&self, filter: &Filter, key: PlayerKey) -> Result<Option<Ranked>> {
        self.rows(filter.with_places(TOTALS).with(" WHERE player = ", key))
            .await?
            .first()
            .map(Ranked::read)
            .transpose()
    }
}
