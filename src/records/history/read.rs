//! Gathers the times, names and tiers of one database.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::ensure;
use surfd_records::{HistoryTime, SteamId};

use super::report::LeftOut;
use super::rows::{Flaw, Holds, Row, Source, Table, map_name};

const MAX_TIMES: usize = 20_000_000;
const MAX_BOARDS: usize = 1_000_000;
const MAX_TIER: u8 = 10;
const GOKZ_MODES: [&str; 3] = ["vnl", "skz", "kzt"];

/// A board, as its timer names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Course {
    pub source: Source,
    pub map: String,
    /// Only gokz says.
    pub mode: Option<&'static str>,
    pub track: u8,
    pub style: u8,
    /// 0 is a full run.
    pub stage: u8,
}

#[derive(Default)]
pub struct History {
    pub times: BTreeMap<Course, Vec<HistoryTime>>,
    pub names: HashMap<SteamId, String>,
    pub tiers: BTreeMap<String, u8>,
    /// What the host should know of the file as a whole.
    pub warnings: Vec<String>,
}

/// What makes sense only once every table has been read.
#[derive(Default)]
struct Pending {
    /// gokz's, by course and mode.
    runs: BTreeMap<(u32, &'static str, u8), Vec<HistoryTime>>,
    /// By id: a course's map and number, and a map's name.
    courses: HashMap<u32, (u32, u8)>,
    maps: HashMap<u32, String>,
    cheaters: HashSet<SteamId>,
    /// bhoptimer's: the seconds from the start to each stage, by full course and player.
    splits: BTreeMap<Course, BTreeMap<SteamId, BTreeMap<u8, f64>>>,
    times: usize,
}

impl History {
    /// `any_mode` takes SharpTimer's times from every one of its modes.
    pub fn read(path: &Path, any_mode: bool, left_out: &mut LeftOut) -> anyhow::Result<Self> {
        let (mut history, mut pending, mut has_times) = (Self::default(), Pending::default(), false);
        let warnings =
            surfd_maps::read_tables(path, &mut |table: Table, (unit, number), columns, values| {
                let row = Row { columns, values };
                has_times |= !matches!(table.holds, Holds::Players | Holds::Maps | Holds::Courses);
                if let Err(flaw) = history.add(table, &row, any_mode, &mut pending) {
                    left_out.add(flaw, 1, || format!("{}, {unit} {number}", table.name));
                }
                let boards = history.times.len() + pending.runs.len() + pending.splits.len();
                match () {
                    _ if pending.times > MAX_TIMES => {
                        Err(format!("more than the limit of {MAX_TIMES} times"))
                    }
                    _ if boards > MAX_BOARDS => Err(format!("more than the limit of {MAX_BOARDS} boards")),
                    _ => Ok(()),
                }
            })?;
        ensure!(has_times, "it has no times or tiers of surfd, bhoptimer, SurfTimer, gokz or SharpTimer");
        history.warnings = warnings;
        history.add_gokz_runs(&mut pending, left_out);
        history.add_stages_from_splits(pending.splits, left_out);
        for (course, times) in &mut history.times {
            left_out.add("the player has a faster time on that board".into(), keep_bests(times), || {
                course.map.clone()
            });
        }
        Ok(history)
    }

    fn add(
        &mut self,
        Table { source, holds, .. }: Table,
        row: &Row,
        any_mode: bool,
        pending: &mut Pending,
    ) -> Result<(), Flaw> {
        match holds {
            // Other programs have tables of this name.
            Holds::Players if !["auth", "steamid", "steamid32"].iter().any(|column| row.has(column)) => {}
            Holds::Players => {
                let id = row.steam_id()?;
                self.names.extend(row.player_name().map(|name| (id, name)));
                pending.cheaters.extend(row.get(&["cheater"]).is_some_and(|flag| flag != "0").then_some(id));
            }
            Holds::Maps => drop(pending.maps.insert(row.id("mapid")?, row.map()?)),
            Holds::Courses => {
                pending.courses.insert(row.id("mapcourseid")?, (row.id("mapid")?, row.small("course")?));
            }
            Holds::Tiers => match row.small("tier")? {
                0 => {}
                tier @ ..=MAX_TIER => drop(self.tiers.insert(row.map()?, tier)),
                _ => return Err(format!("its tier is over {MAX_TIER}").into()),
            },
            Holds::Times | Holds::Bonuses | Holds::Stages => {
                let (steam_id, seconds) = (row.steam_id()?, row.seconds(source)?);
                let teleports = if row.has("teleports") {
                    row.id("teleports")?.try_into().unwrap_or(u16::MAX)
                } else {
                    0
                };
                let time = HistoryTime { steam_id, seconds, teleports, finished_at: row.date() };
                pending.times += 1;
                if source == Source::Gokz {
                    let mode = GOKZ_MODES
                        .get(usize::from(row.small("mode")?))
                        .ok_or("its mode is not one of gokz's three")?;
                    pending
                        .runs
                        .entry((row.id("mapcourseid")?, mode, row.small("style")?))
                        .or_default()
                        .push(time);
                    return Ok(());
                }
                let course = course_of(source, holds, row, any_mode)?;
                if !self.names.contains_key(&steam_id) {
                    self.names.extend(row.player_name().map(|name| (steam_id, name)));
                }
                if (source, holds) == (Source::Bhoptimer, Holds::Stages) {
                    let players = pending.splits.entry(Course { stage: 0, ..course.clone() }).or_default();
                    players.entry(steam_id).or_default().insert(course.stage, seconds);
                } else {
                    self.times.entry(course).or_default().push(time);
                }
            }
        }
        Ok(())
    }

    fn add_gokz_runs(&mut self, pending: &mut Pending, left_out: &mut LeftOut) {
        for ((id, mode, style), mut times) in std::mem::take(&mut pending.runs) {
            let named = pending
                .courses
                .get(&id)
                .and_then(|(map, track)| Some((pending.maps.get(map)?.clone(), *track)));
            let Some((map, track)) = named else {
                left_out.add("its course is not in MapCourses and Maps".into(), times.len(), || {
                    format!("MapCourseID {id}")
                });
                continue;
            };
            for time in times.extract_if(.., |time| pending.cheaters.contains(&time.steam_id)) {
                left_out.add("gokz has its player marked as a cheater".into(), 1, || {
                    format!("{} on {map}", time.steam_id)
                });
            }
            let course = Course { source: Source::Gokz, map, mode: Some(mode), track, style, stage: 0 };
            self.times.entry(course).or_default().append(&mut times);
        }
    }

    /// bhoptimer keeps when a player's best run reached each stage. A stage took from then until the next, or the end.
    fn add_stages_from_splits(
        &mut self,
        splits: BTreeMap<Course, BTreeMap<SteamId, BTreeMap<u8, f64>>>,
        left_out: &mut LeftOut,
    ) {
        for (course, players) in splits {
            let runs: HashMap<_, _> =
                self.times.get(&course).into_iter().flatten().map(|run| (run.steam_id, *run)).collect();
            let last = players.values().filter_map(|splits| splits.keys().last().copied()).max();
            for (steam_id, mut splits) in players {
                let run = runs.get(&steam_id);
                let is_given = splits.contains_key(&1);
                splits.entry(1).or_insert(0.0);
                for (&stage, &began) in &splits {
                    let ended = if Some(stage) == last {
                        run.map(|run| run.seconds)
                    } else {
                        splits.get(&(stage + 1)).copied()
                    };
                    match ended.map(|ended| ended - began).filter(|&seconds| seconds >= 0.001) {
                        Some(seconds) => {
                            let finished_at = run.map_or(0, |run| run.finished_at);
                            let time = HistoryTime { steam_id, seconds, teleports: 0, finished_at };
                            self.times.entry(Course { stage, ..course.clone() }).or_default().push(time);
                        }
                        None if stage == 1 && !is_given => {}
                        None => {
                            let flaw = "it is a split with no later one or finish, so the stage's own time is unknown";
                            left_out.add(flaw.into(), 1, || {
                                format!("{steam_id} on {}, stage {stage}", course.map)
                            });
                        }
                    }
                }
            }
        }
    }
}

fn course_of(source: Source, holds: Holds, row: &Row, any_mode: bool) -> Result<Course, Flaw> {
    let (mut map, mut track) =
        (row.map()?, row.small(if holds == Holds::Bonuses { "zonegroup" } else { "track" })?);
    if source == Source::SharpTimer {
        if let Some((name, Ok(bonus))) =
            map.rsplit_once("_bonus").map(|(name, bonus)| (map_name(name), bonus.parse()))
        {
            (map, track) = (name.ok_or("its map's name is not one")?, bonus);
        }
        let is_usual = |mode: &str| ["standard", "none"].iter().any(|usual| mode.eq_ignore_ascii_case(usual));
        if !any_mode && !row.get(&["mode"]).is_none_or(is_usual) {
            return Err(
                "its mode is not SharpTimer's Standard; --mode NAME takes all of them into one".into()
            );
        }
    }
    // A fork of bhoptimer has a stage in every table.
    let stage = if holds == Holds::Stages || source == Source::Bhoptimer { row.small("stage")? } else { 0 };
    match holds {
        Holds::Stages if stage == 0 => Err("it is of stage 0, which is no stage".into()),
        Holds::Bonuses if track == 0 => Err("it is of bonus 0, which is no bonus".into()),
        _ => Ok(Course { source, map, mode: None, track, style: row.small("style")?, stage }),
    }
}

/// Keeps each player's best, and their best without teleports, oldest first. Gives the number of the others.
fn keep_bests(times: &mut Vec<HistoryTime>) -> usize {
    times.sort_by(|a, b| {
        (a.steam_id.cmp(&b.steam_id))
            .then(a.seconds.total_cmp(&b.seconds))
            .then(a.finished_at.cmp(&b.finished_at))
    });
    let all = times.len();
    times.dedup_by(|slower, kept| {
        slower.steam_id == kept.steam_id && (kept.teleports == 0 || slower.teleports > 0)
    });
    times.sort_by_key(|time| time.finished_at);
    all - times.len()
}
