//! bhoptimer's zones, as JSON or as rows of its table: a list of typed boxes.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use serde_json::{Value, json};
use surfd_movement::{Effect, Teleport, TouchedBy, ZoneKind};

use super::tables::Row;
use super::{Area, Marking, arrival, json_number, json_point, note_unread, small};
use crate::entities::Hook;
use crate::error::{Context, Result, fault};
use crate::notes::Notes;
use crate::text;

const KEYS: &[&str] = &["id", "type", "track", "point_a", "point_b", "form", "target", "flags"];
const ALWAYS_DRAWN: u32 = 1;
const BY_HAMMER_ID: u32 = 2;
const SOLID: u32 = 4;
const BY_ORIGIN: u32 = 16;
/// Half a CS:S player. bhoptimer takes this off each side of a box that has room for it.
const HALF_PLAYER: DVec3 = DVec3::new(16.0, 16.0, 31.0);

pub fn read(zones: &[Value], notes: &Notes) -> Result<Vec<Marking>> {
    let (mut markings, mut spawns) = (Vec::new(), Vec::new());
    for (index, zone) in zones.iter().enumerate() {
        markings.extend(marking(zone, &mut spawns, notes).at(format_args!("zone {}", index + 1))?);
    }
    for (track, spawn) in spawns {
        let is_start = |it: &&mut Marking| {
            it.as_zone().is_some_and(|it| (it.kind, it.track) == (ZoneKind::Start, track))
        };
        match markings.iter_mut().find(is_start) {
            Some(start) => start.properties.arrival = Some(spawn),
            None => notes.count("customspawn zone", "its track has no start, so left out"),
        }
    }
    number_stages(&mut markings, notes);
    Ok(markings)
}

/// A row holds what a zone of the JSON does, but numbers its type.
pub fn read_rows<'a>(rows: impl Iterator<Item = &'a Row>, notes: &Notes) -> Result<Vec<Marking>> {
    const TYPES: &str = "start end respawn stop slay freestyle customspeedlimit teleport customspawn easybhop \
                         slide airaccelerate stage notimergravity gravity speedmod nojump autobhop";
    let zone = |row: &Row| -> Result<Value> {
        let number = super::small(row.number("type")?, "type")?;
        let name = TYPES.split(' ').nth(number.into()).map_or(format!("type {number}"), String::from);
        let point = |name| row.point(name).ok().map(|point| point.to_array());
        let mut zone = json!({
            "type": name, "point_a": point("corner1"), "point_b": point("corner2"), "dest": point("destination"),
        });
        if row.small("form")? == 0 && name != "customspawn" {
            row.point("corner1").and(row.point("corner2"))?;
        }
        for column in ["track", "flags", "data", "form", "target"] {
            zone[column] = row.get(column).into();
        }
        Ok(zone)
    };
    read(&rows.map(|row| zone(row).at(&row.place)).collect::<Result<Vec<_>>>()?, notes)
}

/// Hosts count stages from 1 or from 2. Here the start begins stage 1.
fn number_stages(markings: &mut Vec<Marking>, notes: &Notes) {
    let box_of = |marking: &Marking, kind| match (marking.as_zone(), &marking.area) {
        (Some(zone), &Area::Box(a, b)) if zone.kind == kind => Some((zone, a.min(b), a.max(b))),
        _ => None,
    };
    let starts: Vec<_> = markings.iter().filter_map(|it| box_of(it, ZoneKind::Start)).take(256).collect();
    markings.retain(|marking| {
        let Some((stage, min, max)) = box_of(marking, ZoneKind::Stage).filter(|it| it.0.number <= 1) else {
            return true;
        };
        let is_start = starts.iter().any(|(start, low, high)| {
            start.track == stage.track && min.cmplt(*high).all() && low.cmplt(max).all()
        });
        if is_start {
            notes.count("zone of stage 1", "it lies in the start, so left out");
        }
        !is_start
    });
    let stages = markings.iter().filter_map(Marking::as_zone).filter(|zone| zone.kind == ZoneKind::Stage);
    let numbers: BTreeSet<(u8, u8)> = stages.map(|zone| (zone.track, zone.number)).collect();
    for marking in markings {
        if let Effect::Zone(zone) = &mut marking.effect
            && zone.kind == ZoneKind::Stage
            && numbers.range((zone.track, 0)..(zone.track, 2)).next().is_some()
        {
            let earlier = numbers.range((zone.track, 0)..(zone.track, zone.number)).count();
            zone.number = (earlier as u8).saturating_add(2);
            notes.count("stage zone", "renumbered from 2, since the start begins stage 1");
        }
    }
}

fn number(zone: &Value, key: &str) -> Result<u8> {
    if zone[key].is_null() || zone[key] == "" {
        return Ok(0);
    }
    small(json_number(&zone[key]).ok_or_else(|| fault!("{key} is not a number"))?, key)
}

/// A spawn point is no area, so it goes to `spawns` with its track.
fn marking(zone: &Value, spawns: &mut Vec<(u8, Vec3)>, notes: &Notes) -> Result<Option<Marking>> {
    let name = zone["type"].as_str().ok_or_else(|| fault!("it has no type"))?.trim().to_ascii_lowercase();
    let flags = json_number(&zone["flags"]).unwrap_or(0.0) as u32;
    let place = || number(zone, if zone["index"].is_null() { "data" } else { "index" });
    let destination = || arrival(&zone["dest"], "dest", notes).filter(|&it| it != Vec3::ZERO);
    let of_kind = |kind, place| -> Result<Marking> {
        Ok(Marking::zone(area(zone, flags, notes)?, kind, number(zone, "track")?, place))
    };
    let (mut marking, keys): (_, &[&str]) = match name.as_str() {
        "start" => (of_kind(ZoneKind::Start, 0)?, &[]),
        "end" => (of_kind(ZoneKind::End, 0)?, &[]),
        "stage" => {
            let mut stage = of_kind(ZoneKind::Stage, place()?)?;
            stage.properties.arrival = destination();
            (stage, &["data", "index"])
        }
        "checkpoint" => (of_kind(ZoneKind::Checkpoint, place()?)?, &["data", "index"]),
        "stop" => (of_kind(ZoneKind::Stop, 0)?, &[]),
        "respawn" | "slay" => (of_kind(ZoneKind::Respawn, 0)?, &[]),
        "teleport" => {
            let to = Teleport { destination: json_point(zone, "dest")?.as_vec3(), ..Teleport::default() };
            let mut teleport = Marking::new(area(zone, flags, notes)?, Effect::Teleport(to));
            teleport.properties.track = Some(number(zone, "track")?);
            (teleport, &[])
        }
        "customspawn" => {
            spawns.extend(number(zone, "track").ok().zip(destination()));
            return Ok(None);
        }
        _ => {
            notes.count(&format!("{name} zone"), "not supported");
            let wall = (flags & SOLID != 0).then(|| area(zone, flags, notes).ok()).flatten();
            return Ok(wall
                .filter(|it| matches!(it, Area::Wall(..)))
                .map(|it| Marking::new(it, Effect::None)));
        }
    };
    // bhoptimer itself ignores `dest` on the other types.
    note_unread(zone, &[KEYS, keys, &["dest"]].concat(), notes);
    if flags & !(ALWAYS_DRAWN | BY_HAMMER_ID | SOLID | BY_ORIGIN) != 0 {
        notes.count(&format!("zone with flags {flags}"), "some are not supported");
    }
    if matches!(marking.area, Area::Box(..)) {
        marking.properties.touched_by = TouchedBy::Middle;
    }
    Ok(Some(marking))
}

fn area(zone: &Value, flags: u32, notes: &Notes) -> Result<Area> {
    let corners = || -> Result<[DVec3; 2]> {
        // bhoptimer does not write a corner that is 0 0 0.
        let corner = |key, other| match zone[key] {
            Value::Null if zone.get(other).is_some() => Ok(DVec3::ZERO),
            _ => json_point(zone, key),
        };
        Ok([corner("point_a", "point_b")?, corner("point_b", "point_a")?])
    };
    let target =
        zone["target"].as_str().map(String::from).or(zone["target"].as_u64().map(|id| id.to_string()));
    let form = number(zone, "form")?;
    if let (1..=3, Some(target)) = (form, target) {
        let class = ["_multiple", "_teleport", "_button"][usize::from(form) - 1];
        let hook = match origin(&target).filter(|_| flags & (BY_ORIGIN | BY_HAMMER_ID) == BY_ORIGIN) {
            Some(origin) => Hook::Origin(origin, class),
            None if form == 2 && flags & BY_HAMMER_ID == 0 => Hook::Destination(target),
            None => Hook::Name(target),
        };
        if flags & SOLID != 0 {
            notes.count("solid zone on an entity", "only a box can be solid");
        }
        return Ok(Area::Hook(hook, corners().ok().filter(|[a, b]| a != b)));
    }
    if form != 0 {
        notes.count(&format!("zone of form {form}"), "it hooks nothing, so its box is used");
    }
    let [a, b] = corners()?;
    if flags & SOLID == 0 {
        return Ok(Area::Box(a, b));
    }
    let inset = DVec3::select((a - b).abs().cmpgt(2.0 * HALF_PLAYER), HALF_PLAYER, DVec3::ZERO);
    let min = a.min(b) + inset;
    Ok(Area::Wall(min, (a.max(b) - inset).max(min + 1.0)))
}

/// Three decimals, or in older files the bits of three floats in hexadecimal.
fn origin(target: &str) -> Option<DVec3> {
    let from_bits = |word: &str| {
        let bits = u32::from_str_radix(word, 16).ok().filter(|&bits| bits == 0 || word.len() == 8)?;
        Some(f64::from(f32::from_bits(bits)))
    };
    let floats: Option<Vec<f64>> = target.split_whitespace().map(from_bits).collect();
    floats.and_then(|it| it.try_into().ok()).map(DVec3::from_array).or_else(|| text::vector(target))
}
