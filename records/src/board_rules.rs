//! The rules that each time was set under, and those that its board has now.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Serialize, Serializer};
use sqlx::{AnyConnection, Executor, Row as _};
use surfd_maps::MapHash;
use surfd_movement::{Revision, Rules};
use surfd_protocol::replay::Replay;

use crate::board::number;
use crate::engine::Lock;
use crate::sql::{Row, Sql};
use crate::{Board, RecordId, Result, Store, Variant};

/// For a query over `finishes AS f`: the columns that [`Served::of_board`] reads, and the join that gives them.
pub(crate) const COLUMNS: &str = "r.physics AS board_physics, r.rules AS board_rules";
pub(crate) const JOIN: &str =
    "LEFT JOIN board_rules AS r ON r.map = f.map AND r.mode = f.mode AND r.style = f.style";
/// Replays read at a time while filling in fingerprints.
const BATCH: i64 = 512;

/// How a time differs from those set on its board now. It prints, and serialises, as words for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    OtherRules,
    /// The same settings, under this other revision.
    Physics(u32),
    /// Another timer measured it.
    Imported,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherRules => f.write_str("other rules"),
            Self::Physics(revision) => write!(f, "physics {revision}"),
            Self::Imported => f.write_str("imported"),
        }
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ruleset {
    pub physics: u32,
    /// Of all the rules but their revision, so that the same settings keep it from one release to the next.
    pub fingerprint: String,
}

impl Ruleset {
    pub fn of(rules: &Rules) -> Self {
        let (mut settings, mut bytes) = (rules.clone(), Vec::new());
        settings.revision = Revision::OLDEST;
        surfd_protocol::encode_rules(&settings, &mut bytes);
        Self { physics: rules.revision.number(), fingerprint: format!("{:.16}", MapHash::of(&bytes)) }
    }

    /// For a time on a board that has these rules.
    pub fn mark(&self, physics: u32, fingerprint: Option<&str>) -> Option<Mark> {
        if fingerprint.is_some_and(|it| it != self.fingerprint) {
            return Some(Mark::OtherRules);
        }
        (physics != self.physics).then_some(Mark::Physics(physics))
    }

    /// `on_conflict` says what becomes of the rules that the board has already.
    fn insert(&self, map: &str, mode: &str, style: &str, on_conflict: &str) -> Sql {
        Sql::new("INSERT INTO board_rules (map, mode, physics, rules, style) VALUES ($1, $2, $3, $4, $5)")
            .push(format_args!(" ON CONFLICT (map, mode, style) DO {on_conflict}"))
            .bind(map)
            .bind(mode)
            .bind(i64::from(self.physics))
            .bind(&*self.fingerprint)
            .bind(style)
    }

    /// Makes these the board's rules if it has none.
    pub fn offer_to(&self, board: &Board, style: &str) -> Sql {
        self.insert(&board.map, &board.mode, style, "NOTHING")
    }
}

/// The rules that this program serves, by map, mode and style. Servers that share a database may differ, and each marks
/// times by its own.
#[derive(Default)]
pub(crate) struct Served(Mutex<HashMap<[String; 3], Ruleset>>);

impl Served {
    fn lock(&self) -> MutexGuard<'_, HashMap<[String; 3], Ruleset>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn of_board(&self, board: &Board, style: &str, row: &Row) -> Result<Option<Ruleset>> {
        if let Some(own) = self.lock().get(&[&*board.map, &board.mode, style].map(String::from)) {
            return Ok(Some(own.clone()));
        }
        let Some(fingerprint) = row.try_get("board_rules")? else { return Ok(None) };
        Ok(Some(Ruleset { physics: number(row, "board_physics")?, fingerprint }))
    }
}

/// The times on a map's boards that were not set under its present rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marked {
    pub other_rules: u64,
    /// With the same settings.
    pub other_physics: u64,
    /// How the newest time under other rules differs, such as `sv_gravity 1100 (now 800)`.
    pub differences: Vec<String>,
}

impl Store {
    /// Makes `rules` the present ones of a map's boards in a mode. They hold for this store even if the write fails.
    #[doc(hidden)]
    pub async fn set_board_rules(&self, map: &str, mode: &str, rules: &Rules) -> Result<Marked> {
        let ruleset = Ruleset::of(rules);
        let style = &*self.variant.style;
        self.served.lock().insert([map, mode, style].map(String::from), ruleset.clone());
        let board = Board { map: map.into(), mode: mode.into(), ..Board::default() };
        let mut db = self.connections.write(Lock::Board(&board)).await?;
        db.execute(ruleset.insert(map, mode, style, "UPDATE SET physics = $3, rules = $4")).await?;
        db.commit().await?;

        let listed = Sql::new(
            "SELECT physics, rules, COUNT(*) AS times, MAX(id) AS newest FROM finishes
             WHERE source IS NULL AND id IN (SELECT finish FROM bests
                 WHERE board IN (SELECT id FROM named_boards WHERE map = $1 AND mode = $2 AND style = $3))
             GROUP BY physics, rules",
        );
        let (mut marked, mut newest) = (Marked::default(), None::<RecordId>);
        for row in self.rows(listed.bind(map).bind(mode).bind(style).slow()).await? {
            let times: u64 = number(&row, "times")?;
            match ruleset
                .mark(number(&row, "physics")?, row.try_get::<Option<String>, _>("rules")?.as_deref())
            {
                Some(Mark::OtherRules) => {
                    marked.other_rules += times;
                    newest = newest.max(Some(row.try_get("newest")?));
                }
                Some(Mark::Physics(_)) => marked.other_physics += times,
                Some(Mark::Imported) | None => {}
            }
        }
        if let Some(id) = newest {
            let head = self.blob(replay_heads().with(" WHERE id = ", id)).await?;
            let then = head.as_deref().and_then(Replay::rules_in);
            marked.differences = then.map(|then| differences(&then, rules)).unwrap_or_default();
        }
        Ok(marked)
    }
}

fn replay_heads() -> Sql {
    Sql::new(format_args!(
        "SELECT substr(replay, 1, {}) AS head, id, map, mode FROM finishes JOIN replays ON finish = id",
        Replay::HEAD_BYTES
    ))
}

fn differences(then: &Rules, now: &Rules) -> Vec<String> {
    let cvars = Rules::CVARS
        .iter()
        .map(|cvar| (cvar.name, [then, now].map(|it| (cvar.value(it) as f32).to_string())));
    let fix = ("the rampbug fix", [then, now].map(|it| it.fix.name().to_owned()));
    let differing = cvars.chain([fix]).filter(|(_, [then, now])| then != now);
    differing.map(|(name, [then, now])| format!("{name} {then} (now {now})")).collect()
}

/// Gives a fingerprint to each best that an older surfd stored. One whose replay cannot be read is left to `verify`.
pub(crate) async fn fill_in(connection: &mut AnyConnection) -> Result<()> {
    let mut last: RecordId = 0;
    loop {
        let batch = replay_heads().with(" WHERE kept = 1 AND rules IS NULL AND id > ", last);
        let rows = connection.fetch_all(batch.with(" ORDER BY id LIMIT ", BATCH).into_query()).await?;
        if rows.is_empty() {
            return Ok(());
        }
        let (mut ids, mut boards) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for row in &rows {
            last = row.try_get("id")?;
            let Some(rules) = Replay::rules_in(&row.try_get::<Vec<u8>, _>("head")?) else { continue };
            let ruleset = Ruleset::of(&rules);
            ids.entry(ruleset.fingerprint.clone()).or_default().push(last.to_string());
            let board = Board { map: row.try_get("map")?, mode: row.try_get("mode")?, ..Board::default() };
            boards.entry(board).or_insert(ruleset);
        }
        // The boards first, so that a break between the two loses nothing.
        for (board, ruleset) in boards {
            connection.execute(ruleset.offer_to(&board, Variant::NORMAL).into_query()).await?;
        }
        for (fingerprint, ids) in ids {
            let update = Sql::new("UPDATE finishes").with(" SET rules = ", &*fingerprint);
            let update = update.push(format_args!(" WHERE id IN ({})", ids.join(", ")));
            connection.execute(update.into_query()).await?;
        }
    }
}
