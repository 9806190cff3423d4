//! Momentum Mod's old zone files: prisms in KeyValues.

use glam::DVec2;
use surfd_movement::ZoneKind;

use super::{Area, Marking, small, speed_limit};
use crate::error::{Context, Result, bail, fault};
use crate::notes::Notes;
use crate::text;
use crate::text::keyvalues::Block;

const EVERY_TRACK: f64 = -1.0;

pub fn read(text: &str, notes: &Notes) -> Result<Vec<Marking>> {
    let root = Block::parse(text)?;
    let mut markings = Vec::new();
    for track in root.all("tracks").flat_map(|tracks| &tracks.children) {
        for zone in &track.children {
            for trigger in zone.all("triggers").flat_map(|triggers| &triggers.children) {
                markings
                    .push(marking(track, zone, trigger, notes).at(format_args!("line {}", trigger.line))?);
            }
        }
    }
    Ok(markings)
}

fn marking(track: &Block, zone: &Block, trigger: &Block, notes: &Notes) -> Result<Marking> {
    let number = |key| trigger.get(key).and_then(text::number).ok_or_else(|| fault!("{key} is not a number"));
    // Zones are numbered with the start as 1.
    let place =
        small(zone.get("zoneNum").or(Some(zone.name)).and_then(text::number).unwrap_or(0.0), "zoneNum")?;
    let (kind, place) = match small(number("type")?, "type")? {
        0 => (ZoneKind::End, 0),
        1 => (ZoneKind::Start, 0),
        2 => (ZoneKind::Stage, place),
        3 => (ZoneKind::Checkpoint, place.saturating_sub(1)),
        other => bail!("type is {other}, not 0 to 3"),
    };
    let corners = trigger.all("points").flat_map(|points| &points.keys);
    let outline: Option<_> =
        corners.map(|(_, corner)| text::numbers(corner).map(DVec2::from_array)).collect();
    let outline = outline.ok_or_else(|| fault!("a point is not two numbers"))?;
    let area = Area::Prism { outline, bottom: number("pointsZPos")?, height: number("pointsHeight")? };
    let track = text::number(track.name).unwrap_or(0.0);
    let own_track = if track == EVERY_TRACK { 0 } else { small(track, "the track")? };
    let mut marking = Marking::zone(area, kind, own_track, place);
    marking.properties.every_track = track == EVERY_TRACK;
    if let Some(settings) = trigger.child("zoneProps").and_then(|props| props.child("properties")) {
        let is_start = kind == ZoneKind::Start;
        marking.properties.start_speed = is_start.then(|| start_speed(settings, notes)).flatten();
        for (key, value) in &settings.keys {
            let is_read =
                is_start && ["limiting_speed", "speed_limit"].iter().any(|it| it.eq_ignore_ascii_case(key));
            if !is_read && text::number(value) != Some(0.0) {
                notes.count(&format!("zone file key {key}"), "not supported");
            }
        }
    }
    Ok(marking)
}

fn start_speed(settings: &Block, notes: &Notes) -> Option<f32> {
    let number = |key| settings.get(key).and_then(text::number);
    if number("limiting_speed") == Some(0.0) { Some(0.0) } else { speed_limit(number("speed_limit")?, notes) }
}
