//! Momentum Mod's prisms, in its old KeyValues `.zon` and its current JSON.

use glam::DVec2;
use serde_json::Value;
use surfd_movement::ZoneKind;

use super::{Area, Marking, json_number, json_numbers, note_speed_limit, small};
use crate::error::{Context, Result, bail, fault};
use crate::notes::Notes;
use crate::text;
use crate::text::keyvalues::Block;

pub fn read_zon(text: &str, notes: &Notes) -> Result<Vec<Marking>> {
    let root = Block::parse(text)?;
    let mut markings = Vec::new();
    for track in root.all("tracks").flat_map(|tracks| &tracks.children) {
        for zone in &track.children {
            for trigger in zone.all("triggers").flat_map(|triggers| &triggers.children) {
                markings.push(
                    zon_marking(track, zone, trigger, notes).at(format_args!("line {}", trigger.line))?,
                );
            }
        }
    }
    Ok(markings)
}

fn zon_marking(track: &Block, zone: &Block, trigger: &Block, notes: &Notes) -> Result<Marking> {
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
    let properties = trigger.child("zoneProps").and_then(|props| props.child("properties"));
    if kind == ZoneKind::Start && properties.is_some_and(|block| block.get("limiting_speed") == Some("1")) {
        note_speed_limit(notes);
    }
    let corners = trigger.all("points").flat_map(|points| &points.keys);
    let outline: Option<_> =
        corners.map(|(_, corner)| text::numbers(corner).map(DVec2::from_array)).collect();
    let outline = outline.ok_or_else(|| fault!("a point is not two numbers"))?;
    let area = Area::Prism { outline, bottom: number("pointsZPos")?, height: number("pointsHeight")? };
    Ok(Marking::zone(area, kind, small(text::number(track.name).unwrap_or(0.0), "the track")?, place))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn read_json(file: &Value) -> Result<Vec<Marking>> {
    let tracks = [&file["tracks"]["main"]].into_iter().chain(items(&file["tracks"]["bonuses"]));
    let mut markings = Vec::new();
    for (track, zones) in tracks.map(|track| &track["zones"]).enumerate() {
        let mut add = |zone: &Value, kind, number: usize| -> Result<()> {
            let (track, number) =
                (small(track as f64, "the track")?, small(number as f64, "a zone's number")?);
            for region in items(&zone["regions"]) {
                markings.push(Marking::zone(
                    json_prism(region).at(format_args!("track {track}"))?,
                    kind,
                    track,
                    number,
                ));
            }
            Ok(())
        };
        let mut checkpoints = 0;
        for (index, segment) in items(&zones["segments"]).enumerate() {
            for (place, zone) in items(&segment["checkpoints"]).enumerate() {
                checkpoints += usize::from(place > 0);
                match (index, place) {
                    (0, 0) => add(zone, ZoneKind::Start, 0)?,
                    (_, 0) => add(zone, ZoneKind::Stage, index + 1)?,
                    _ => add(zone, ZoneKind::Checkpoint, checkpoints)?,
                }
            }
            items(&segment["cancel"]).try_for_each(|zone| add(zone, ZoneKind::Stop, 0))?;
        }
        add(&zones["end"], ZoneKind::End, 0)?;
    }
    Ok(markings)
}

fn json_prism(region: &Value) -> Result<Area> {
    let outline: Option<_> =
        items(&region["points"]).map(|point| json_numbers(point).map(DVec2::from_array)).collect();
    match (outline, json_number(&region["bottom"]), json_number(&region["height"])) {
        (Some(outline), Some(bottom), Some(height)) => Ok(Area::Prism { outline, bottom, height }),
        _ => bail!("a region needs points of two numbers, a bottom and a height"),
    }
}
