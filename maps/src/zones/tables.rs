//! The tables in which SurfTimer and bhoptimer keep what they know of every map.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use glam::DVec3;

use super::{Marking, bhoptimer, small, sql, sqlite, surftimer};
use crate::error::{Context, MapError, Result, ensure, fault};
use crate::import::unpack;
use crate::notes::Notes;
use crate::text;

/// For a file named `.sql`, which may hold every player's times as well.
const MAX_DUMP_BYTES: u64 = 256 << 20;
/// For one whose times are wanted. It is held in memory.
const MAX_HISTORY_BYTES: u64 = 2 << 30;
const MAX_MAPS: usize = 100_000;
pub const MAX_COLUMNS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    SurfTimerZones,
    SurfTimerTiers,
    SurfTimerSpawns,
    BhoptimerZones,
    BhoptimerTiers,
}

const NAMES: [(&str, Table); 5] = [
    ("ck_zones", Table::SurfTimerZones),
    ("ck_maptier", Table::SurfTimerTiers),
    ("ck_spawnlocations", Table::SurfTimerSpawns),
    ("mapzones", Table::BhoptimerZones),
    ("maptiers", Table::BhoptimerTiers),
];

/// The tables that a reader wants.
pub trait TableKind: Copy + Ord {
    /// In one SQLite file.
    const MAX_ROWS: usize;

    fn named(name: &str) -> Option<Self>;

    /// For a dump that names them nowhere, with spaces between.
    fn usual_columns(self) -> &'static str {
        ""
    }

    /// Whether an `INSERT` without `VALUES` is an error, and not a warning.
    fn needs_values(self) -> bool {
        false
    }
}

impl TableKind for Table {
    const MAX_ROWS: usize = 1_000_000;

    /// A name may begin with that of its database, and bhoptimer's with any prefix.
    fn named(name: &str) -> Option<Self> {
        let name = name.rsplit('.').next()?.to_ascii_lowercase();
        let is_it =
            |known: &str| if known.starts_with("ck_") { name == known } else { name.ends_with(known) };
        NAMES.into_iter().find(|(known, _)| is_it(known)).map(|(_, table)| table)
    }

    fn usual_columns(self) -> &'static str {
        match self {
            Self::SurfTimerZones => {
                "mapname zoneid zonetype zonetypeid pointa_x pointa_y pointa_z pointb_x pointb_y pointb_z vis \
                 team zonegroup zonename hookname targetname onejumplimit prespeed"
            }
            Self::SurfTimerTiers => "mapname tier maxvelocity",
            Self::SurfTimerSpawns => {
                "mapname pos_x pos_y pos_z ang_x ang_y ang_z vel_x vel_y vel_z zonegroup stage teleside"
            }
            Self::BhoptimerZones => {
                "id map type corner1_x corner1_y corner1_z corner2_x corner2_y corner2_z destination_x \
                 destination_y destination_z track flags data form target"
            }
            Self::BhoptimerTiers => "map tier",
        }
    }

    fn needs_values(self) -> bool {
        self.has_zones()
    }
}

impl Table {
    pub fn has_zones(self) -> bool {
        matches!(self, Self::SurfTimerZones | Self::BhoptimerZones)
    }

    fn has_tiers(self) -> bool {
        matches!(self, Self::SurfTimerTiers | Self::BhoptimerTiers)
    }
}

/// Takes a row's table, its place in the file, the names of its columns in lower case, and its values.
pub type Visit<'a, T = Table, E = MapError> =
    dyn FnMut(T, (&str, usize), &[String], &[Cow<str>]) -> std::result::Result<(), E> + 'a;

pub struct Row {
    pub table: Table,
    /// In lower case, and without a workshop folder.
    pub map: String,
    /// Such as `line 3`.
    pub place: String,
    pub values: BTreeMap<String, String>,
}

impl Row {
    /// `None` for the ways in which the tables write that there is none.
    pub fn get(&self, column: &str) -> Option<&str> {
        let is_set = |value: &&str| !["", "none", "null"].iter().any(|it| value.eq_ignore_ascii_case(it));
        self.values.get(column).map(String::as_str).filter(is_set)
    }

    pub fn number(&self, column: &str) -> Result<f64> {
        self.get(column).and_then(text::number).ok_or_else(|| fault!("{column} is not a number"))
    }

    /// A number such as a track's, which is 0 if it is not given.
    pub fn small(&self, column: &str) -> Result<u8> {
        if self.get(column).is_some() { small(self.number(column)?, column) } else { Ok(0) }
    }

    /// The columns `NAME_x`, `NAME_y` and `NAME_z`.
    pub fn point(&self, name: &str) -> Result<DVec3> {
        let [x, y, z] = ["x", "y", "z"].map(|axis| self.number(&format!("{name}_{axis}")));
        Ok(DVec3::new(x?, y?, z?))
    }

    /// `None` for a row of another table.
    pub fn rating(&self) -> Option<Rating> {
        /// The column's default, which says nothing about the map.
        const USUAL_SPEED: f64 = 3500.0;
        self.table.has_tiers().then(|| Rating {
            tier: self.small("tier").ok().filter(|&tier| tier > 0),
            max_velocity: self
                .number("maxvelocity")
                .ok()
                .filter(|&speed| speed > 0.0 && speed != USUAL_SPEED),
        })
    }
}

/// What a timer's table of tiers says of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    pub tier: Option<u8>,
    pub max_velocity: Option<f64>,
}

/// Some of the rows of one SQL dump or SQLite file.
pub struct Database {
    pub path: PathBuf,
    pub rows: Vec<Row>,
    /// Every map for which it has zones, whether or not their rows were kept.
    pub zoned_maps: BTreeSet<String>,
    pub is_empty: bool,
    /// The first few statements that would change its tables, and were not followed.
    pub slips: Vec<String>,
}

impl Database {
    /// Keeps the rows of one map, or else the tiers of all. `None` for a file of some other kind.
    pub fn read(path: &Path, map: Option<&str>) -> Result<Option<Self>> {
        let mut database = Self {
            path: path.into(),
            rows: Vec::new(),
            zoned_maps: BTreeSet::new(),
            is_empty: true,
            slips: Vec::new(),
        };
        let mut visit = |table: Table,
                         (unit, number): (&str, usize),
                         columns: &[String],
                         values: &[Cow<str>]| {
            let named =
                columns.iter().zip(values).find(|(column, _)| matches!(column.as_str(), "map" | "mapname"));
            let name = named.and_then(|(_, name)| name.rsplit(['/', '\\']).next()).unwrap_or_default();
            let name = name.trim().to_lowercase();
            database.is_empty = false;
            if table.has_zones() && !database.zoned_maps.contains(&name) {
                database.zoned_maps.insert(name.clone());
            }
            if map.map_or(table.has_tiers(), |map| name == map) {
                let values = columns.iter().cloned().zip(values.iter().map(|it| it.to_string())).collect();
                database.rows.push(Row { table, map: name, place: format!("{unit} {number}"), values });
            }
            let (rows, max) = (database.rows.len(), super::MAX_ZONES);
            ensure!(map.is_none() || rows <= 2 * max, "more than the limit of {max} zones");
            ensure!(
                rows.max(database.zoned_maps.len()) <= MAX_MAPS,
                "more than the limit of {MAX_MAPS} maps"
            );
            Ok(())
        };
        Ok(visit_rows(path, &mut visit, &mut database.slips).at(path.display())?.then_some(database))
    }

    pub fn has_zones(&self) -> bool {
        self.rows.iter().any(|row| row.table.has_zones())
    }

    pub fn of(&self, table: Table) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.table == table)
    }

    /// SurfTimer's, if it has both timers' zones.
    pub fn markings(&self, notes: &Notes) -> Result<Vec<Marking>> {
        let markings = match self.of(Table::SurfTimerZones).next() {
            Some(_) => surftimer::read(self.of(Table::SurfTimerZones), notes),
            None => bhoptimer::read_rows(self.of(Table::BhoptimerZones), notes),
        };
        markings.and_then(super::within_limit).at(self.path.display())
    }
}

/// Shows `visit` the rows of an SQLite file or an SQL dump. Gives the first few statements that were not followed.
pub fn read_tables<T: TableKind>(path: &Path, visit: &mut Visit<T, String>) -> Result<Vec<String>> {
    let (head, mut slips) = (head_of(path)?, Vec::new());
    let visit: &mut Visit<T> =
        &mut |table, place, columns, values| visit(table, place, columns, values).map_err(MapError::new);
    if head.starts_with(sqlite::MAGIC) {
        sqlite::read(path, &head, visit)?;
    } else {
        ensure!(
            !head.starts_with(&[0x1f, 0x8b]) && !head.starts_with(b"PK\x03"),
            "it is compressed: unpack it first"
        );
        let text = text::decode(&unpack::file(path, MAX_HISTORY_BYTES)?);
        sql::read(&text, visit, &mut slips)?;
    }
    Ok(slips)
}

fn head_of(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path).map_err(MapError::new)?;
    ensure!(metadata.is_file(), "not a file");
    let mut head = Vec::new();
    let file = File::open(path).map_err(MapError::new)?;
    file.take(sqlite::HEADER_BYTES).read_to_end(&mut head).map_err(MapError::new)?;
    Ok(head)
}

fn visit_rows(path: &Path, visit: &mut Visit, slips: &mut Vec<String>) -> Result<bool> {
    let head = head_of(path)?;
    if head.starts_with(sqlite::MAGIC) {
        return sqlite::read(path, &head, visit);
    }
    let is_dump = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sql"));
    // Such as a folder's `Thumbs.db`.
    if !is_dump && std::fs::metadata(path).map_err(MapError::new)?.len() > super::MAX_FILE_BYTES {
        return Ok(false);
    }
    let text = text::decode(&unpack::file(path, MAX_DUMP_BYTES)?);
    let has =
        |name: &str| text.as_bytes().windows(name.len()).any(|it| it.eq_ignore_ascii_case(name.as_bytes()));
    if super::is_json(&text) || !NAMES.iter().any(|(name, _)| has(name)) {
        return Ok(false);
    }
    sql::read(&text, visit, slips).map(|()| true)
}
