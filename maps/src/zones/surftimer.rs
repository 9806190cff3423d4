//! SurfTimer's `ck_zones` table, as a dump of one map or of many.

use std::collections::BTreeSet;

use glam::DVec3;
use surfd_movement::ZoneKind;

use super::sql::{self, Row};
use super::{Area, Marking, small, speed_limit};
use crate::entities::Hook;
use crate::error::{Context, Result, ensure, fault};
use crate::notes::Notes;
use crate::text;

/// The table's own order, for statements that name no columns.
const COLUMNS: &[&str] = &[
    "mapname",
    "zoneid",
    "zonetype",
    "zonetypeid",
    "pointa_x",
    "pointa_y",
    "pointa_z",
    "pointb_x",
    "pointb_y",
    "pointb_z",
    "vis",
    "team",
    "zonegroup",
    "zonename",
    "hookname",
    "targetname",
    "onejumplimit",
    "prespeed",
];

pub fn read(text: &str, map_name: &str, notes: &Notes) -> Result<Vec<Marking>> {
    let mut rows = sql::inserted_rows(text, "ck_zones", COLUMNS)?;
    ensure!(!rows.is_empty(), "it inserts no rows into ck_zones");
    let map_of = |row: &Row| row.values.get("mapname").map(|name| name.to_ascii_lowercase());
    let maps = rows.iter().map(map_of).collect::<BTreeSet<_>>().len();
    // A file for one map is taken as meant, since builds of a map go by many names.
    if maps > 1 {
        rows.retain(|row| map_of(row) == Some(map_name.to_ascii_lowercase()));
        ensure!(!rows.is_empty(), "it has zones for {maps} maps, but none for {map_name}");
    }
    let lower_case = text.to_ascii_lowercase();
    for table in ["ck_spawnlocations", "ck_maptier"].into_iter().filter(|table| lower_case.contains(table)) {
        notes.say(format!("the zone file's table {table} is not read"));
    }
    rows.iter()
        .filter_map(|row| marking(row, notes).at(format_args!("line {}", row.line)).transpose())
        .collect()
}

fn marking(row: &Row, notes: &Notes) -> Result<Option<Marking>> {
    let number = |column: &str| {
        row.values
            .get(column)
            .and_then(|value| text::number(value))
            .ok_or_else(|| fault!("{column} is not a number"))
    };
    let point = |name: &str| -> Result<DVec3> {
        let [x, y, z] = ["x", "y", "z"].map(|axis| number(&format!("{name}_{axis}")));
        Ok(DVec3::new(x?, y?, z?))
    };
    let counted_from = |first: f64| small(number("zonetypeid")? + first, "the zone's number");
    let (kind, stage) = match small(number("zonetype")?, "zonetype")? {
        0 => (ZoneKind::Stop, 0),
        // 5 is a start for runs that begin at speed.
        1 | 5 => (ZoneKind::Start, 0),
        2 => (ZoneKind::End, 0),
        3 => (ZoneKind::Stage, counted_from(2.0)?),
        4 => (ZoneKind::Checkpoint, counted_from(1.0)?),
        6 => (ZoneKind::Respawn, 0),
        other => {
            notes.count(&format!("zone of type {other}"), "not supported");
            return Ok(None);
        }
    };
    let is_set = |value: &&String| !["", "none", "null"].contains(&value.to_ascii_lowercase().as_str());
    let given = |column: &str| row.values.get(column).filter(is_set);
    let track = if given("zonegroup").is_some() { small(number("zonegroup")?, "zonegroup")? } else { 0 };
    let area = match given("hookname") {
        Some(name) => {
            let corners = point("pointa").ok().zip(point("pointb").ok()).filter(|(a, b)| a != b);
            Area::Hook(Hook::Name(name.clone()), corners.map(<[_; 2]>::from))
        }
        None => Area::Box(point("pointa")?, point("pointb")?),
    };
    if number("team").is_ok_and(|team| team > 1.0) {
        notes.count("zone for one team", "acts on every player");
    }
    if given("targetname").is_some_and(|name| !name.eq_ignore_ascii_case("player")) {
        notes.count("zone with a targetname", "does not rename the player");
    }
    let mut marking = Marking::zone(area, kind, track, stage);
    let properties = &mut marking.properties;
    properties.every_track = matches!(kind, ZoneKind::Stop | ZoneKind::Respawn);
    if matches!(kind, ZoneKind::Start | ZoneKind::Stage) {
        properties.start_speed = number("prespeed").ok().and_then(|limit| speed_limit(limit, notes));
        properties.limits_entry = properties.start_speed.is_some();
    }
    Ok(Some(marking))
}
