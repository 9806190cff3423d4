//! Points, which rank players across boards.

use serde::Serialize;
use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::{as_text, key, number};
use crate::session::Session;
use crate::sql::{Row, Sql};
use crate::standings::{MICROPOINTS, bucket_of};
use crate::{Filter, Page, Result, Store};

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
    fn read(row: &Row, (rank, players): (u32, u32)) -> Result<Self> {
        Ok(Self {
            rank,
            players,
            player: row.try_get("name")?,
            key: key(row)?,
            points: number(row, "points")?,
            boards: number(row, "boards")?,
            records: number(row, "records")?,
        })
    }
}

/// Of the players in `s`. A wiped one has none, until their boards are settled.
const NAME: &str = "COALESCE((SELECT name FROM players WHERE player = s.player), '') AS name";

impl Store {
    /// By points on the boards that the filter picks, most first.
    pub async fn ranking(&self, filter: &Filter, page: Page) -> Result<Vec<Ranked>> {
        let (mut db, mut ranking) = (self.read().await?, Vec::<Ranked>::new());
        let Some(category) = self.only_category(&mut db, filter).await? else {
            db.each(page.of(self.totals(filter).push(" ORDER BY place, player")), |row| {
                ranking.push(Ranked::read(row, (number(row, "place")?, number(row, "size")?))?);
                Ok(())
            })
            .await?;
            return Ok(ranking);
        };
        let sql =
            Sql::new(format_args!("SELECT s.*, {NAME} FROM (SELECT * FROM standings WHERE category = $1"));
        let sql = page.of(sql.bind(category).push(" ORDER BY points DESC, player"));
        db.each(sql.push(") AS s ORDER BY points DESC, player"), |row| {
            ranking.push(Ranked::read(row, (0, 0))?);
            Ok(())
        })
        .await?;
        let Some(mut points) = ranking.first().map(|first| first.points) else { return Ok(ranking) };
        let (mut rank, players) = db.rank_at(category, points.cast_signed()).await?;
        for (before, ranked) in (page.offset..).zip(&mut ranking) {
            if ranked.points != points {
                (rank, points) = (before + 1, ranked.points);
            }
            (ranked.rank, ranked.players) = (rank, players);
        }
        Ok(ranking)
    }

    pub async fn rank_of(&self, filter: &Filter, key: PlayerKey) -> Result<Option<Ranked>> {
        let mut db = self.read().await?;
        let key = db.player_of(key).await?;
        let Some(category) = self.only_category(&mut db, filter).await? else {
            let row = db.row(self.totals(filter).with(" WHERE player = ", key)).await?;
            return row
                .map(|row| Ranked::read(&row, (number(&row, "place")?, number(&row, "size")?)))
                .transpose();
        };
        let sql = Sql::new(format_args!(
            "SELECT s.*, {NAME} FROM standings AS s WHERE player = $1 AND category = $2"
        ));
        let Some(row) = db.row(sql.bind(key).bind(category)).await? else { return Ok(None) };
        Ranked::read(&row, db.rank_at(category, row.try_get("points")?).await?).map(Some)
    }

    /// The category whose standings are the filter's, if there is just one.
    async fn only_category(&self, db: &mut Session<'_>, filter: &Filter) -> Result<Option<i64>> {
        if filter.map.is_some() || filter.track.is_some() {
            return Ok(None);
        }
        match &db.rows(filter.boards(Sql::new("SELECT id FROM categories"), &self.variant)).await?[..] {
            // No category has this id, so the standings are empty.
            [] => Ok(Some(0)),
            [only] => Ok(Some(only.try_get(0)?)),
            _ => Ok(None),
        }
    }

    /// Adds up the points of boards that have no standings of their own.
    fn totals(&self, filter: &Filter) -> Sql {
        let parts = match filter {
            Filter { map: None, track: None, .. } => "standings WHERE category IN (SELECT id FROM categories",
            _ => {
                "(SELECT *, 1 AS boards, CASE WHEN place = 1 THEN 1 ELSE 0 END AS records FROM bests) AS parts
                 WHERE micropoints > 0 AND board IN (SELECT id FROM named_boards"
            }
        };
        let sums = Sql::new(format_args!(
            "WITH s AS (SELECT player, CAST(SUM(boards) AS BIGINT) AS boards, CAST(SUM(records) AS BIGINT) AS records,
                 (CAST(SUM(micropoints) AS BIGINT) + {MICROPOINTS} / 2) / {MICROPOINTS} AS points FROM {parts}"
        ));
        filter.boards(sums, &self.variant).slow().push(format_args!(
            ") GROUP BY player) SELECT * FROM (SELECT s.*, {NAME}, RANK() OVER (ORDER BY points DESC) AS place,
                 COUNT(*) OVER () AS size FROM s) AS ranking"
        ))
    }
}

impl Session<'_> {
    /// The rank that so many points have, and the number of players. Only those of one bucket are counted.
    pub async fn rank_at(&mut self, category: i64, points: i64) -> Result<(u32, u32)> {
        let (least, width) = bucket_of(points);
        let sql = Sql::new(
            "SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) AS size,
                 1 + CAST(COALESCE(SUM(CASE WHEN least_points >= $3 THEN players END), 0) AS BIGINT)
                 + (SELECT COUNT(*) FROM standings WHERE category = $1 AND points > $2 AND points < $3) AS place
             FROM point_buckets WHERE category = $1",
        );
        let row = self.row(sql.bind(category).bind(points).bind(least + width)).await?;
        row.map_or(Ok((0, 0)), |row| Ok((number(&row, "place")?, number(&row, "size")?)))
    }
}
