//! Keeps places, points and each player's totals up to date, so that reading them counts nothing.
//!
//! Whatever changes a row of `bests` marks its board stale. Settling the board then adds the differences to the
//! standings.

use std::collections::{BTreeMap, HashMap};

use sqlx::Row as _;
use surfd_protocol::PlayerKey;

use crate::board::{BoardId, key, switch};
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Result, Store};

/// Points are summed in whole millionths, so that adding and taking away leaves no error.
pub(crate) const MICROPOINTS: i64 = 1_000_000;
/// Rows that one statement writes.
const BATCH: usize = 1000;

/// What a best adds to its player's totals.
#[derive(Clone, Copy, Default, PartialEq)]
struct Score {
    /// 0 for none.
    place: i64,
    micropoints: i64,
}

struct Change {
    key: PlayerKey,
    old: Score,
    new: Score,
}

impl Change {
    /// In micropoints, boards and records.
    fn gain(&self) -> [i64; 3] {
        let count = |it: Score| [it.micropoints, i64::from(it.place > 0), i64::from(it.place == 1)];
        std::array::from_fn(|at| count(self.new)[at] - count(self.old)[at])
    }
}

/// The least points of the bucket that holds `points`, and its width. The fifth migration has the same steps.
pub(crate) fn bucket_of(points: i64) -> (i64, i64) {
    let width = [1, 4, 16, 64, 256].into_iter().find(|width| points < 128 * width).unwrap_or(1024);
    (points - points % width, width)
}

impl Store {
    /// Settles the stale boards, each by itself, so that other writers get their turns. Gives whether there were
    /// any. A program that was stopped may have left some.
    #[doc(hidden)]
    pub async fn settle(&self) -> Result<bool> {
        let stale = self.rows(Sql::new("SELECT id FROM boards WHERE is_stale = 1")).await?;
        for row in &stale {
            let mut db = self.connections.write(Lock::Standings).await?;
            db.settle(row.try_get(0)?).await?;
            db.commit().await?;
        }
        Ok(!stale.is_empty())
    }
}

impl Session<'_> {
    /// A best earns 100 × record ÷ time for its pace, and 100 ÷ rank for its place. A bonus weighs a quarter, a
    /// stage nothing, and a main course 1 or its tier.
    pub async fn settle(&mut self, id: BoardId) -> Result<()> {
        let about = Sql::new(
            "SELECT category, track, stage, by_tier, tier FROM named_boards AS b CROSS JOIN scoring
             LEFT JOIN tiers ON tiers.map = b.map WHERE id = $1",
        );
        let Some(about) = self.row(about.bind(id)).await? else { return Ok(()) };
        let (category, is_stage): (i64, _) = (about.try_get("category")?, switch(&about, "stage")?);
        let weight = match about.try_get::<Option<i64>, _>("tier")? {
            _ if is_stage => 0.0,
            _ if switch(&about, "track")? => 0.25,
            Some(tier) if switch(&about, "by_tier")? => tier as f64,
            _ => 1.0,
        };
        let (mut changes, mut size, mut first) = (Vec::new(), 0, None);
        let bests = Sql::new(
            "SELECT seconds, finish, place, micropoints, player FROM bests WHERE board = $1
             ORDER BY seconds, finish",
        );
        self.each(bests.bind(id), |row| {
            let (seconds, finish): (f64, i64) = (row.try_get(0)?, row.try_get(1)?);
            let (old, mut new) =
                (Score { place: row.try_get(2)?, micropoints: row.try_get(3)? }, Score::default());
            if finish != 0 {
                size += 1;
                let (record, _) = *first.get_or_insert((seconds, finish));
                let points = 100.0 * weight * (record / seconds + 1.0 / size as f64);
                new = Score { place: size, micropoints: (points * MICROPOINTS as f64).round() as i64 };
            }
            if new != old {
                changes.push(Change { key: key(row)?, old, new });
            }
            Ok(())
        })
        .await?;
        // In the order of the indexes that they go to.
        changes.sort_unstable_by_key(|change| change.key);
        for changes in changes.chunks(BATCH) {
            self.write_places(id, changes).await?;
            if !is_stage {
                self.add_to_standings(category, changes).await?;
            }
        }
        let gone = Sql::new("DELETE FROM bests WHERE board = $1 AND seconds = $2 AND finish = 0");
        self.execute(gone.bind(id).bind(crate::board::GONE)).await?;
        let (record, leader) = first.unwrap_or_default();
        let board =
            Sql::new("UPDATE boards SET size = $2, record = $3, leader = $4, is_stale = 0 WHERE id = $1");
        self.execute(board.bind(id).bind(size).bind(record).bind(leader)).await
    }

    /// Every row is there already. An upsert is the one update of many rows that leaves a planner no choice.
    async fn write_places(&mut self, board: BoardId, changes: &[Change]) -> Result<()> {
        let rows = changes.iter().map(|Change { key, new, .. }| {
            format!("('{key}', {board}, 0, 0, 0, 0, {}, {})", new.place, new.micropoints)
        });
        let update = Sql::new(
            "INSERT INTO bests (player, board, category, seconds, finish, finished_at, place, micropoints)",
        );
        self.execute(update.values(rows).push(
            " ON CONFLICT (player, board) DO UPDATE SET place = excluded.place, micropoints = excluded.micropoints",
        ))
        .await
    }

    async fn add_to_standings(&mut self, category: i64, changes: &[Change]) -> Result<()> {
        let rounded = |micropoints: i64| (micropoints + MICROPOINTS / 2) / MICROPOINTS;
        let gains: HashMap<PlayerKey, _> = changes.iter().map(|it| (it.key, it.gain())).collect();
        let rows = changes.iter().map(|change| {
            let [micropoints, boards, records] = change.gain();
            format!(
                "('{}', {category}, {micropoints}, {}, {boards}, {records})",
                change.key,
                rounded(micropoints)
            )
        });
        let add =
            Sql::new("INSERT INTO standings AS s (player, category, micropoints, points, boards, records)");
        let add = add.values(rows).push(format_args!(
            " ON CONFLICT (player, category) DO UPDATE SET micropoints = s.micropoints + excluded.micropoints,
                 points = (s.micropoints + excluded.micropoints + {MICROPOINTS} / 2) / {MICROPOINTS},
                 boards = s.boards + excluded.boards, records = s.records + excluded.records
             RETURNING micropoints, boards, player"
        ));
        let (mut buckets, mut emptied) = (BTreeMap::<i64, i64>::new(), Vec::new());
        self.each(add, |row| {
            let (key, micropoints, boards): (_, i64, i64) = (key(row)?, row.try_get(0)?, row.try_get(1)?);
            let gain = gains[&key];
            for (micropoints, boards, players) in
                [(micropoints - gain[0], boards - gain[1], -1), (micropoints, boards, 1)]
            {
                if boards > 0 {
                    *buckets.entry(bucket_of(rounded(micropoints)).0).or_default() += players;
                }
            }
            emptied.extend((boards == 0).then_some(key));
            Ok(())
        })
        .await?;
        for key in emptied {
            let delete = Sql::new("DELETE FROM standings WHERE player = $1 AND category = $2");
            self.execute(delete.bind(key).bind(category)).await?;
        }
        buckets.retain(|_, players| *players != 0);
        if buckets.is_empty() {
            return Ok(());
        }
        let rows = buckets.iter().map(|(least, players)| format!("({category}, {least}, {players})"));
        let add = Sql::new("INSERT INTO point_buckets AS b (category, least_points, players)").values(rows);
        self.execute(add.push(
            " ON CONFLICT (category, least_points) DO UPDATE SET players = b.players + excluded.players",
        ))
        .await
    }
}
