//! SharpTimer's map data: a start and an end, each two corners or the name of a trigger.

use serde_json::Value;
use surfd_movement::{TouchedBy, ZoneKind};

use super::{Area, Marking, arrival, is_given, json_point, note_unread};
use crate::error::Result;
use crate::notes::Notes;

/// In units: how far a box reaches above its second corner.
const HEIGHT: f64 = 50.0;
const ZONES: [(ZoneKind, [&str; 3]); 2] = [
    (ZoneKind::Start, ["mapstartc1", "mapstartc2", "mapstarttrigger"]),
    (ZoneKind::End, ["mapendc1", "mapendc2", "mapendtrigger"]),
];

/// Empty for JSON of some other kind.
pub fn read(file: &Value, notes: &Notes) -> Result<Vec<Marking>> {
    let mut markings = Vec::new();
    for (kind, [first, second, trigger]) in ZONES {
        let mut marking = if is_given(&file[first]) || is_given(&file[second]) {
            let (a, b) = (json_point(file, first)?, json_point(file, second)?);
            let area = Area::Box(a.min(b), a.max(b.with_z(b.z + HEIGHT)));
            let mut marking = Marking::zone(area, kind, 0, 0);
            marking.properties.touched_by = TouchedBy::Feet;
            marking
        } else if let Some(name) = file[trigger].as_str().filter(|name| !name.is_empty()) {
            Marking::zone(Area::named(name), kind, 0, 0)
        } else {
            continue;
        };
        if kind == ZoneKind::Start {
            marking.properties.arrival = arrival(&file["respawnpos"], "RespawnPos", notes);
        }
        markings.push(marking);
    }
    if let Some(first) = markings.first() {
        let has_start = first.as_zone().is_some_and(|zone| zone.kind == ZoneKind::Start);
        let respawn: &[&str] = if has_start { &["respawnpos"] } else { &[] };
        note_unread(file, &[&ZONES[0].1, &ZONES[1].1, respawn].concat(), notes);
    }
    Ok(markings)
}
