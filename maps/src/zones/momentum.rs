//! Momentum Mod's JSON: tracks of segments, each a list of checkpoints that are made of prisms.

use glam::DVec2;
use serde_json::Value;
use surfd_movement::{Filter, TriggerProperties, World, ZoneKind, angle_from_degrees};

use super::{Area, Marking, arrival, json_number, json_numbers, note_unread, small};
use crate::entities::Hooks;
use crate::error::{Context, Result, bail};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn name(value: &Value) -> Option<&str> {
    value.as_str().filter(|name| !name.is_empty())
}

pub fn read(file: &Value, hooks: &Hooks) -> Result<Vec<Marking>> {
    let notes = hooks.scene.notes;
    note_unread(file, &["formatversion", "datatimestamp", "tracks"], notes);
    note_unread(&file["tracks"], &["main", "bonuses"], notes);
    let mut markings = Vec::new();
    let tracks = [&file["tracks"]["main"]].into_iter().chain(items(&file["tracks"]["bonuses"]));
    for (number, track) in tracks.enumerate() {
        // A stage is timed only as a split here, so it does not matter where one ends.
        note_unread(track, &["zones", "name", "stagesendatstagestarts"], notes);
        read_track(&track["zones"], number, hooks, &mut markings).at(format_args!("track {number}"))?;
    }
    Ok(markings)
}

fn read_track(zones: &Value, track: usize, hooks: &Hooks, markings: &mut Vec<Marking>) -> Result<()> {
    let (notes, plain) = (hooks.scene.notes, TriggerProperties::default());
    let mut add = |zone: &Value, kind, number: usize, properties: &TriggerProperties| -> Result<()> {
        note_unread(zone, &["regions", "filtername"], notes);
        let filter = filter(zone, hooks);
        for region in items(&zone["regions"]) {
            let (track, number) =
                (small(track as f64, "the track")?, small(number as f64, "a zone's number")?);
            let mut marking = Marking::zone(prism(region)?, kind, track, number);
            (marking.properties, marking.filter) = (properties.clone(), filter.clone());
            set_arrival(&mut marking.properties, region, hooks);
            markings.push(marking);
        }
        Ok(())
    };
    note_unread(zones, &["segments", "end"], notes);
    let mut checkpoints = 0;
    for (index, segment) in items(&zones["segments"]).enumerate() {
        note_unread(
            segment,
            &["name", "checkpoints", "cancel", "checkpointsrequired", "checkpointsordered"],
            notes,
        );
        let mut checkpoint = plain.clone();
        checkpoint.required = segment["checkpointsrequired"].as_bool();
        let is_in_order = checkpoint.required == Some(true) && segment["checkpointsordered"] == true;
        for (place, zone) in items(&segment["checkpoints"]).enumerate() {
            match (index, place) {
                (0, 0) => add(zone, ZoneKind::Start, 0, &plain)?,
                (_, 0) => add(zone, ZoneKind::Stage, index + 1, &plain)?,
                _ => {
                    checkpoints += 1;
                    add(zone, ZoneKind::Checkpoint, checkpoints, &checkpoint)?;
                    checkpoint.follows = u8::try_from(checkpoints).ok().filter(|_| is_in_order);
                }
            }
        }
        items(&segment["cancel"]).try_for_each(|zone| add(zone, ZoneKind::Stop, 0, &plain))?;
    }
    add(&zones["end"], ZoneKind::End, 0, &plain)
}

fn filter(zone: &Value, hooks: &Hooks) -> Filter {
    let Some(name) = name(&zone["filtername"]) else { return Filter::default() };
    hooks.filter(name).unwrap_or_else(|| {
        let fate = "the map has no such filter, or it is not supported; always on";
        hooks.scene.notes.count(&format!("zone with the filter {name}"), fate);
        Filter::default()
    })
}

fn set_arrival(properties: &mut TriggerProperties, region: &Value, hooks: &Hooks) {
    let notes = hooks.scene.notes;
    note_unread(
        region,
        &["points", "bottom", "height", "teledestpos", "teledestyaw", "teledesttargetname"],
        notes,
    );
    properties.arrival = arrival(&region["teledestpos"], "teleDestPos", notes);
    properties.arrival_yaw = json_number(&region["teledestyaw"]).map(angle_from_degrees);
    let Some(name) = name(&region["teledesttargetname"]) else { return };
    match hooks.place(name).filter(|place| World::holds(place.position)) {
        Some(place) => (properties.arrival, properties.arrival_yaw) = (Some(place.position), Some(place.yaw)),
        None => notes.count(&format!("zone that leads to {name}"), "the map has no entity of that name"),
    }
}

fn prism(region: &Value) -> Result<Area> {
    let outline: Option<_> =
        items(&region["points"]).map(|point| json_numbers(point).map(DVec2::from_array)).collect();
    match (outline, json_number(&region["bottom"]), json_number(&region["height"])) {
        (Some(outline), Some(bottom), Some(height)) => Ok(Area::Prism { outline, bottom, height }),
        _ => bail!("a region needs points of two numbers, a bottom and a height"),
    }
}
