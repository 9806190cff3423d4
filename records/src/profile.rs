//! What is known of one player, and of each map, across boards.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::{as_text, key, number, switch};
use crate::query::{NEWEST_FIRST, select_bests};
use crate::sql::Sql;
use crate::{Board, Filter, Page, Record, Result, SteamId, Store, Variant};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    pub player: String,
    /// The one that their times are kept under.
    #[serde(serialize_with = "as_text")]
    pub key: PlayerKey,
    pub steam_id: Option<SteamId>,
    /// By mode and style.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub mode: String,
    pub style: String,
    pub bots: bool,
    pub pro: bool,
    pub rank: u32,
    pub players: u32,
    pub points: u64,
    pub boards: u32,
    pub records: u32,
}

/// Of people's overall boards.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapSummary {
    pub map: String,
    pub tier: Option<u8>,
    /// On the fullest board of its main course.
    pub players: u32,
    /// Personal bests, in every mode and style, on every track and stage.
    pub times: u64,
    /// The highest numbers that have a time.
    pub bonuses: u8,
    pub stages: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BoardSummary {
    #[serde(flatten)]
    pub board: Board,
    #[serde(flatten)]
    pub variant: Variant,
    pub size: u32,
    /// In seconds.
    pub record: f64,
}

#[doc(hidden)]
impl Store {
    /// `None` for a player who has never finished.
    pub async fn profile(&self, key: PlayerKey) -> Result<Option<Profile>> {
        let mut db = self.read().await?;
        let key = db.player_of(key).await?;
        let name = db.value(Sql::new("SELECT name FROM players WHERE player = $1").bind(key)).await?;
        let Some(player) = name else { return Ok(None) };
        let sql = Sql::new(
            "SELECT * FROM standings JOIN categories ON id = category WHERE player = $1 ORDER BY mode, style, bots, pro",
        );
        let mut standings = Vec::new();
        for row in db.rows(sql.bind(key)).await? {
            let (rank, players) = db.rank_at(row.try_get("category")?, row.try_get("points")?).await?;
            standings.push(Standing {
                mode: row.try_get("mode")?,
                style: row.try_get("style")?,
                bots: switch(&row, "bots")?,
                pro: switch(&row, "pro")?,
                rank,
                players,
                points: number(&row, "points")?,
                boards: number(&row, "boards")?,
                records: number(&row, "records")?,
            });
        }
        let steam_id = db.keys_of(key).await?.into_iter().find_map(SteamId::of_key);
        Ok(Some(Profile { player, key, steam_id, standings }))
    }

    /// A player's bests on the overall boards of every mode, style and stage, newest first.
    pub async fn times_of(&self, key: PlayerKey, page: Page) -> Result<Vec<Record>> {
        let mut db = self.read().await?;
        let bests = select_bests().with(" WHERE player = ", db.player_of(key).await?);
        let bests = bests.push(" AND (SELECT pro FROM categories WHERE id = category) = 0");
        db.records(bests, NEWEST_FIRST, page, &self.served).await
    }

    /// The maps whose main course the player has finished, on the boards that the filter picks.
    pub async fn maps_done(&self, filter: &Filter, key: PlayerKey) -> Result<BTreeSet<String>> {
        let mut db = self.read().await?;
        let sql = Sql::new("SELECT map FROM bests JOIN named_boards ON id = board");
        let sql =
            filter.boards(sql, &self.variant).with(" AND track = 0 AND player = ", db.player_of(key).await?);
        db.rows(sql).await?.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// By key, by Steam id or by whole name, with the name. Of several with one name, the last to finish is meant.
    pub async fn find_player(&self, text: &str) -> Result<Option<(PlayerKey, String)>> {
        let mut db = self.read().await?;
        let players = Sql::new("SELECT player, name FROM players AS p");
        let sql = match text.parse().ok().or_else(|| text.parse().ok().map(SteamId::key)) {
            Some(key) => players.with(" WHERE player = ", db.player_of(key).await?),
            // Both engines lower only ASCII.
            None => players.with(" WHERE lower(name) = ", &*text.to_ascii_lowercase()).push(
                " ORDER BY COALESCE((SELECT MAX(finished_at) FROM finishes WHERE player = p.player), -1) DESC LIMIT 1",
            ),
        };
        let Some(row) = db.row(sql).await? else { return Ok(None) };
        Ok(Some((db.player_of(key(&row)?).await?, row.try_get("name")?)))
    }

    /// Every map with a time or a tier, by name.
    pub async fn maps(&self) -> Result<Vec<MapSummary>> {
        let sql = Sql::new(
            "SELECT map, MAX(CASE WHEN track = 0 AND stage = 0 THEN size ELSE 0 END) AS players,
                 CAST(SUM(size) AS BIGINT) AS times, MAX(track) AS bonuses, MAX(stage) AS stages
             FROM named_boards WHERE bots = 0 AND pro = 0 AND size > 0 GROUP BY map",
        );
        let mut maps = BTreeMap::new();
        for row in self.rows(sql).await? {
            let summary = MapSummary {
                map: row.try_get("map")?,
                tier: None,
                players: number(&row, "players")?,
                times: number(&row, "times")?,
                bonuses: number(&row, "bonuses")?,
                stages: number(&row, "stages")?,
            };
            maps.insert(summary.map.clone(), summary);
        }
        for (map, tier) in self.tiers().await? {
            maps.entry(map.clone()).or_insert(MapSummary { map, ..MapSummary::default() }).tier = Some(tier);
        }
        Ok(maps.into_values().collect())
    }

    /// Those in which a person has a time.
    pub async fn modes_and_styles(&self) -> Result<Vec<(String, String)>> {
        let sql = Sql::new(
            "SELECT mode, style FROM categories WHERE bots = 0 AND pro = 0 AND stage = 0
                 AND EXISTS (SELECT 1 FROM bests WHERE category = categories.id)
             ORDER BY mode, style <> 'normal', style",
        );
        self.rows(sql).await?.iter().map(|row| Ok((row.try_get("mode")?, row.try_get("style")?))).collect()
    }

    /// Those with a time, of every kind.
    pub async fn boards_of_map(&self, map: &str) -> Result<Vec<BoardSummary>> {
        let sql = Sql::new(
            "SELECT * FROM named_boards WHERE map = $1 AND size > 0
             ORDER BY bots, mode, style <> 'normal', style, track, stage, pro",
        );
        let summary = |row: &_| {
            Ok(BoardSummary {
                board: Board::read(row, switch(row, "pro")?)?,
                variant: Variant::read(row)?,
                size: number(row, "size")?,
                record: row.try_get("record")?,
            })
        };
        self.rows(sql.bind(map)).await?.iter().map(summary).collect()
    }
}
