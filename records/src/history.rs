//! Times that other timers measured. They rank like any other, but have no replay to prove them.

use std::collections::{BTreeMap, HashMap, HashSet};

use sqlx::Row as _;
use surfd_maps::MapHash;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Path;

use crate::board::{key, number};
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, RecordId, Result, SteamId, Store, StoreError, Variant};

/// Times in one statement.
const BATCH: usize = 1000;
/// Statements in one transaction. Servers' own finishes wait meanwhile.
const BATCHES: usize = 5;
/// Stands for the fingerprint, so that nothing looks for a replay to take one from.
const NO_RULES: &str = "imported";

/// Where another timer's times go. The board is an overall one of people.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HistoryBoard {
    pub timer: String,
    pub board: Board,
    pub variant: Variant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HistoryTime {
    pub steam_id: SteamId,
    pub seconds: f64,
    pub teleports: u16,
    /// 0 if it is not known.
    pub finished_at: i64,
}

impl HistoryBoard {
    /// Gives a time's `run`, by which it is known again. One board's are alike, and so lie together in an index.
    fn runs(&self) -> impl Fn(&HistoryTime) -> String + use<> {
        let (Board { map, mode, track, .. }, Variant { style, stage }) = (&self.board, &self.variant);
        let board = MapHash::of(
            format!("{}\n{map}\n{mode}\n{track}\n{style}\n{}", self.timer, stage.unwrap_or(0)).as_bytes(),
        );
        // A dump has only six digits of a time that the database itself has in full.
        move |time| format!("{board:.16} {} {:.5e} {}", time.steam_id, time.seconds, time.teleports)
    }
}

fn list(texts: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    texts.map(|text| format!("('{text}')"))
}

#[doc(hidden)]
impl Store {
    /// Those of `times` that have not been imported before.
    pub async fn count_new_history(&self, to: &HistoryBoard, times: &[HistoryTime]) -> Result<u64> {
        let (run_of, mut count) = (to.runs(), times.len() as u64);
        for times in times.chunks(BATCH) {
            let sql =
                Sql::new("SELECT item FROM imported WHERE item IN (").values(list(times.iter().map(&run_of)));
            count -= self.rows(sql.push(")")).await?.len() as u64;
        }
        Ok(count)
    }

    /// Adds those of `times` that have not been imported before, in order, and gives their number. It takes from
    /// `names` those that it has stored, so every player must be there at first.
    pub async fn import_history(
        &self,
        to: &HistoryBoard,
        times: &[HistoryTime],
        names: &mut HashMap<SteamId, String>,
    ) -> Result<u64> {
        if times.iter().any(|time| !time.seconds.is_finite() || time.seconds <= 0.0) {
            return Err(StoreError::Invalid("a time must be above zero"));
        }
        let mut added = 0;
        for times in times.chunks(BATCH * BATCHES) {
            let mut db = self.connections.write(Lock::Everything).await?;
            let last = db.value(Sql::new("SELECT COALESCE(MAX(id), 0) FROM finishes")).await?.unwrap_or(0);
            let before = added;
            for times in times.chunks(BATCH) {
                added += db.add_history(to, times, names).await?;
            }
            if added > before {
                db.add_bests_after(to, last).await?;
                db.count_edit().await?;
            }
            db.commit().await?;
        }
        self.settle().await.map(|_| added)
    }

    /// Call it after many imports, so that PostgreSQL plans by the tables' new sizes at once.
    pub async fn analyze(&self) -> Result<()> {
        match self.connections.engine.is_remote {
            true => self
                .rows(Sql::new("ANALYZE finishes, players, boards, bests, standings").slow())
                .await
                .map(drop),
            false => Ok(()),
        }
    }

    /// The imported times on a map.
    pub async fn history_on(&self, map: &str) -> Result<Vec<(HistoryBoard, HistoryTime)>> {
        let sql = Sql::new(
            "SELECT COALESCE(set_by, player) AS player, source, map, mode, track, bots, style, stage, seconds, teleports,
                 finished_at FROM finishes WHERE map = $1 AND kept = 1 AND source IS NOT NULL ORDER BY id",
        );
        let mut times = Vec::new();
        for row in &self.rows(sql.bind(map).slow()).await? {
            let Some(steam_id) = SteamId::of_key(key(row)?) else { continue };
            let (board, variant) = (Board::read(row, false)?, Variant::read(row)?);
            let (seconds, teleports) = (row.try_get("seconds")?, number(row, "teleports")?);
            let time = HistoryTime { steam_id, seconds, teleports, finished_at: row.try_get("finished_at")? };
            times.push((HistoryBoard { timer: row.try_get("source")?, board, variant }, time));
        }
        Ok(times)
    }

    /// Whether an imported time is there, and has no path yet.
    pub async fn lacks_path(&self, on: &HistoryBoard, time: &HistoryTime) -> Result<bool> {
        let sql = Sql::new(
            "SELECT id FROM finishes WHERE run = $1 AND NOT EXISTS (SELECT 1 FROM paths WHERE finish = id)",
        );
        Ok(!self.rows(sql.bind(&*on.runs()(time))).await?.is_empty())
    }

    /// Makes an imported time one that can be watched. False if it has a path already, or is not there.
    pub async fn add_path(&self, on: &HistoryBoard, time: &HistoryTime, path: &Path) -> Result<bool> {
        let sql = Sql::new(
            "INSERT INTO paths (finish, path) SELECT id, $2 FROM finishes WHERE run = $1 ON CONFLICT DO NOTHING
             RETURNING finish",
        );
        let mut db = self.connections.write(Lock::Board(&on.board)).await?;
        let added = db.row(sql.bind(&*on.runs()(time)).bind(&*path.to_bytes())).await?;
        db.commit().await.map(|()| added.is_some())
    }
}

impl Session<'_> {
    async fn add_history(
        &mut self,
        to: &HistoryBoard,
        times: &[HistoryTime],
        names: &mut HashMap<SteamId, String>,
    ) -> Result<u64> {
        let (run_of, mut unseen) = (to.runs(), HashSet::<String>::new());
        let note = Sql::new("INSERT INTO imported (item)").values(list(times.iter().map(&run_of)));
        self.each(note.push(" ON CONFLICT DO NOTHING RETURNING item"), |row| {
            unseen.insert(row.try_get(0)?);
            Ok(())
        })
        .await?;
        let new =
            times.iter().filter_map(|time| Some((unseen.take(&run_of(time))?, time.steam_id.key(), time)));
        let new: Vec<_> = new.collect();
        if new.is_empty() {
            return Ok(0);
        }
        let mut linked = HashMap::<String, PlayerKey>::new();
        if self.row(Sql::new("SELECT player FROM links LIMIT 1")).await?.is_some() {
            let keys = list(new.iter().map(|(_, key, _)| key.to_string()));
            for row in
                self.rows(Sql::new("SELECT * FROM links WHERE linked IN (").values(keys).push(")")).await?
            {
                linked.insert(row.try_get("linked")?, key(&row)?);
            }
        }
        let player_of = |key: &PlayerKey| linked.get(&key.to_string()).copied().unwrap_or(*key);
        let named =
            new.iter().filter_map(|(_, key, time)| Some((player_of(key), names.remove(&time.steam_id)?)));
        self.add_players(named.collect()).await?;

        let rows = new.iter().enumerate().map(|(order, (run, key, time))| {
            let HistoryTime { seconds, teleports, finished_at, .. } = time;
            let player = player_of(key);
            let set_by = if player == *key { String::new() } else { key.to_string() };
            format!("({order}, '{run}', '{player}', '{set_by}', {seconds:e}, {teleports}, {finished_at})")
        });
        let insert = Sql::new("WITH new (place, run, player, set_by, seconds, teleports, finished_at) AS (")
            .values(rows);
        let insert = insert.push(format_args!(
            ") INSERT INTO finishes (run, player, set_by, seconds, teleports, finished_at, kept, physics, rules, bots,
                 source, map, mode, track, style, stage)
             SELECT run, player, NULLIF(set_by, ''), seconds, teleports, finished_at, 1, 0, '{NO_RULES}', 0,
                 $1, $2, $3, $4, $5, $6 FROM new ORDER BY place"
        ));
        let insert = insert
            .bind(&*to.timer)
            .bind(&*to.board.map)
            .bind(&*to.board.mode)
            .bind(i64::from(to.board.track));
        self.execute(insert.bind(&*to.variant.style).bind(to.variant.stage_column()).slow()).await?;
        Ok(new.len() as u64)
    }

    /// One who is there already keeps their name.
    async fn add_players(&mut self, names: BTreeMap<PlayerKey, String>) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let rows = names.keys().zip(1..).map(|(key, number): (_, u32)| format!("('{key}', ${number})"));
        let sql = Sql::new("INSERT INTO players (player, name)").values(rows).push(" ON CONFLICT DO NOTHING");
        self.execute(names.values().fold(sql, |sql, name| sql.bind(&**name))).await
    }

    /// All the finishes after `last` must be of this board. The partition is an expression so that no planner reads
    /// the whole index of players for its order.
    async fn add_bests_after(&mut self, to: &HistoryBoard, last: RecordId) -> Result<()> {
        for pro in [false, true] {
            let (board, category) = self.touch_board(&Board { pro, ..to.board.clone() }, &to.variant).await?;
            let sql = Sql::new(format_args!(
                "INSERT INTO bests AS b (player, board, category, seconds, finish, finished_at, place, micropoints)
                 SELECT player, $1, $2, seconds, id, finished_at, 0, 0 FROM (
                     SELECT player, seconds, id, finished_at,
                         ROW_NUMBER() OVER (PARTITION BY player || '' ORDER BY seconds, id) AS own_place
                     FROM finishes WHERE id > $3{}) AS new
                 WHERE own_place = 1 ON CONFLICT (player, board) DO UPDATE
                 SET seconds = excluded.seconds, finish = excluded.finish, finished_at = excluded.finished_at
                 WHERE excluded.seconds < b.seconds",
                if pro { " AND teleports = 0" } else { "" }
            ));
            self.execute(sql.bind(board).bind(category).bind(last).slow()).await?;
        }
        Ok(())
    }
}
