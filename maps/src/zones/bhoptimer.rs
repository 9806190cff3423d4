//! bhoptimer's JSON: a list of typed boxes.

use std::collections::BTreeSet;

use serde_json::Value;
use surfd_movement::{Effect, Teleport, Zone, ZoneKind};

use super::{Area, Marking, json_number, json_point, small};
use crate::error::{Context, Result, fault};
use crate::notes::Notes;

pub fn read(zones: &[Value], notes: &Notes) -> Result<Vec<Marking>> {
    let mut markings = Vec::new();
    for (index, zone) in zones.iter().enumerate() {
        markings.extend(marking(zone, notes).at(format_args!("zone {}", index + 1))?);
    }
    // Its hosts number stages from 1 or from 2, and skip numbers.
    let mut stages: Vec<&mut Zone> = markings
        .iter_mut()
        .filter_map(|marking| match &mut marking.effect {
            Effect::Zone(zone) if zone.kind == ZoneKind::Stage => Some(zone),
            _ => None,
        })
        .collect();
    let numbers: BTreeSet<(u8, u8)> = stages.iter().map(|zone| (zone.track, zone.number)).collect();
    for zone in &mut stages {
        let earlier = numbers.range((zone.track, 0)..(zone.track, zone.number)).count();
        zone.number = (earlier as u8).saturating_add(2);
    }
    Ok(markings)
}

fn marking(zone: &Value, notes: &Notes) -> Result<Option<Marking>> {
    let name = zone["type"].as_str().ok_or_else(|| fault!("it has no type"))?.trim().to_ascii_lowercase();
    let number = |key: &str| {
        if zone[key].is_null() || zone[key] == "" {
            return Ok(0);
        }
        small(json_number(&zone[key]).ok_or_else(|| fault!("{key} is not a number"))?, key)
    };
    let area = || -> Result<Area> {
        // Forms 1 to 3 hook a trigger, a teleport or a button.
        Ok(match (number("form")?, zone["target"].as_str()) {
            (1..=3, Some(target)) => Area::Hook(target.into()),
            _ => Area::Box(json_point(zone, "point_a")?, json_point(zone, "point_b")?),
        })
    };
    let (kind, stage) = match name.as_str() {
        "start" => (ZoneKind::Start, 0),
        "end" => (ZoneKind::End, 0),
        "stage" => (ZoneKind::Stage, number("data")?),
        "checkpoint" => (ZoneKind::Checkpoint, number("data")?),
        "stop" => (ZoneKind::Stop, 0),
        "respawn" | "slay" => (ZoneKind::Respawn, 0),
        "teleport" => {
            let teleport =
                Teleport { destination: json_point(zone, "dest")?.as_vec3(), ..Teleport::default() };
            return Ok(Some(Marking { area: area()?, effect: Effect::Teleport(teleport) }));
        }
        _ => {
            notes.count(&format!("{name} zone"), "not supported");
            return Ok(None);
        }
    };
    Ok(Some(Marking::zone(area()?, kind, number("track")?, stage)))
}
