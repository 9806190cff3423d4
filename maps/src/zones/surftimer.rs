//! SurfTimer's tables of zones and of spawns.

use glam::{DVec3, Vec3};
use surfd_movement::{Effect, Trigger, World, ZoneKind, angle_from_degrees};

use super::tables::Row;
use super::{Area, Marking, Zones, small, speed_limit};
use crate::entities::Hook;
use crate::error::{Context, Result};
use crate::notes::Notes;

pub fn read<'a>(rows: impl Iterator<Item = &'a Row>, notes: &Notes) -> Result<Vec<Marking>> {
    rows.filter_map(|row| marking(row, notes).at(&row.place).transpose()).collect()
}

/// Gives zones the places to which `ck_spawnlocations` sends players.
pub fn add_spawns<'a>(rows: impl Iterator<Item = &'a Row>, zones: &mut Zones, notes: &Notes) -> Result<()> {
    let mut rows: Vec<_> = rows.collect();
    // Of the two sides of a map, players have the first unless they choose.
    rows.sort_by_key(|row| row.small("teleside").unwrap_or(0));
    rows.into_iter().try_for_each(|row| add_spawn(row, zones, notes).at(&row.place))
}

fn add_spawn(row: &Row, zones: &mut Zones, notes: &Notes) -> Result<()> {
    const SUBJECT: &str = "row of ck_spawnlocations";
    let (place, track, stage) = (row.point("pos")?.as_vec3(), row.small("zonegroup")?, row.small("stage")?);
    let is_meant = |trigger: &Trigger| match trigger.effect {
        Effect::Zone(zone) if zone.track == track => match zone.kind {
            ZoneKind::Start => stage <= 1,
            // 0 is the end, but is also the default of some schemas.
            ZoneKind::End => stage == 0,
            ZoneKind::Stage => zone.number == stage,
            _ => false,
        },
        _ => false,
    };
    let distance = |trigger: &Trigger| {
        let bounds = trigger.bounds();
        (bounds.min - place).max(place - bounds.max).max(Vec3::ZERO).length()
    };
    let meant = zones.triggers.iter().map(|(trigger, _)| trigger).filter(|it| is_meant(it));
    let nearest = meant.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|trigger| trigger.effect);
    let Some(effect) = nearest.filter(|_| World::holds(place)) else {
        notes.count(SUBJECT, "it is for no zone of the map, so left out");
        return Ok(());
    };
    for (_, properties) in zones.triggers.iter_mut().filter(|(trigger, _)| trigger.effect == effect) {
        if properties.arrival.is_some() {
            notes.count(SUBJECT, "a zone has one place to arrive at, so the other side is not used");
            return Ok(());
        }
        properties.arrival = Some(place);
        properties.arrival_yaw = row.number("ang_y").ok().map(angle_from_degrees);
    }
    if row.point("vel").is_ok_and(|velocity| velocity != DVec3::ZERO) {
        notes.count(SUBJECT, "its velocity is not used, so players arrive at rest");
    }
    Ok(())
}

fn marking(row: &Row, notes: &Notes) -> Result<Option<Marking>> {
    let (number, point) = (|column| row.number(column), |name| row.point(name));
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
    let track = row.small("zonegroup")?;
    let area = match row.get("hookname") {
        Some(name) => {
            let corners = point("pointa").ok().zip(point("pointb").ok()).filter(|(a, b)| a != b);
            Area::Hook(Hook::Name(name.into()), corners.map(<[_; 2]>::from))
        }
        None => Area::Box(point("pointa")?, point("pointb")?),
    };
    if number("team").is_ok_and(|team| team > 1.0) {
        notes.count("zone for one team", "acts on every player");
    }
    if row.get("targetname").is_some_and(|name| !name.eq_ignore_ascii_case("player")) {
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
