//! Editing zones.

use glam::Vec3;
use surfd_movement::{Bounds, Zone, ZoneKind};

use super::Admin;
use crate::commands::Reply;
use crate::services::RoomServices;
use crate::services::zone_edits::ZoneEdits;

/// How far a zone marked by its corners on the floor reaches above the higher one.
const MARKED_HEIGHT: f32 = 128.0;
const KINDS: [(&str, ZoneKind); 6] = [
    ("start", ZoneKind::Start),
    ("end", ZoneKind::End),
    ("stage", ZoneKind::Stage),
    ("checkpoint", ZoneKind::Checkpoint),
    ("stop", ZoneKind::Stop),
    ("respawn", ZoneKind::Respawn),
];

/// A zone as `addzone` takes it, and the words that follow.
fn parse_zone(text: &str) -> Result<(Zone, Vec<String>), String> {
    let text = text.to_lowercase().replace(',', " ");
    let mut words = text.split_whitespace().peekable();
    let name = words.next().unwrap_or_default();
    let kinds = || KINDS.map(|(name, _)| name).join(", ");
    let (_, kind) = KINDS
        .into_iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| format!("The kinds are {}.", kinds()))?;
    let number_from = |least: u8, what: &str, word: Option<&str>| {
        let number = word.and_then(|word| word.parse().ok()).filter(|&number| number >= least);
        number.ok_or_else(|| format!("A {what} takes a number from {least}."))
    };
    let number = match kind {
        ZoneKind::Stage => number_from(2, name, words.next())?,
        ZoneKind::Checkpoint => number_from(1, name, words.next())?,
        _ => 0,
    };
    let track = words.next_if_eq(&"bonus").map_or(Ok(0), |bonus| number_from(1, bonus, words.next()))?;
    Ok((Zone { kind, track, number }, words.map(String::from).collect()))
}

fn name_of(Zone { kind, track, number }: Zone) -> String {
    let kind = KINDS.iter().find(|(_, known)| *known == kind).map_or("zone", |(name, _)| name);
    let number = if number > 0 { format!(" {number}") } else { String::new() };
    if track > 0 { format!("{kind}{number} bonus {track}") } else { format!("{kind}{number}") }
}

fn parse_corners(words: &[String]) -> Result<[Vec3; 2], String> {
    match words.iter().map(|word| word.parse()).collect::<Result<Vec<f32>, _>>() {
        Ok(numbers) if numbers.len() == 6 => {
            Ok([Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])])
        }
        _ => Err("Give two opposite corners, as six numbers.".into()),
    }
}

impl RoomServices {
    pub(super) async fn list_zones(&self) -> Reply {
        let map = self.present_map().await?;
        let lines = map.world.zones().map(|(zone, trigger)| {
            let Bounds { min: a, max: b } = trigger.bounds();
            format!("{}  {} {} {}  {} {} {}", name_of(zone), a.x, a.y, a.z, b.x, b.y, b.z)
        });
        Ok(lines.reduce(|all, line| all + "\n" + &line).unwrap_or(format!("{} has no zones.", map.name)))
    }

    pub(super) async fn add_zone(&self, admin: &Admin, arguments: &str) -> Reply {
        let (zone, rest) = parse_zone(arguments)?;
        let corners = match admin {
            Admin::Player(requester) if rest.is_empty() => {
                let here = requester.position.ok_or("Wait for the map to load.")?;
                let mut corners = self.corners.lock().await;
                let Some(first) = corners.remove(&requester.key) else {
                    corners.insert(requester.key, here);
                    return Ok("One corner is marked. Go to the opposite one, and type that again.".into());
                };
                [first.min(here).floor(), first.max(here).ceil() + Vec3::Z * MARKED_HEIGHT]
            }
            _ => parse_corners(&rest)?,
        };
        self.edit_zones(|edits| edits.add(zone, corners)).await
    }

    pub(super) async fn remove_zone(&self, arguments: &str) -> Reply {
        let (zone, rest) = parse_zone(arguments)?;
        if !rest.is_empty() {
            return Err(format!(
                "\"{}\" is not understood. A bonus's zone is named as in end bonus 2.",
                rest.join(" ")
            ));
        }
        let map = self.present_map().await?;
        let named =
            map.world.zones().map(|(known, _)| known).filter(|&known| name_of(known) == name_of(zone));
        let zone = { named }.next().ok_or_else(|| format!("{} has no {}.", map.name, name_of(zone)))?;
        self.edit_zones(|edits| {
            edits.remove(zone);
            Ok(())
        })
        .await
    }

    pub(super) async fn reset_zones(&self) -> Reply {
        self.shared.repair_folder().await?;
        ZoneEdits::default().write(&self.shared.folder.path, &self.present_map().await?.name)?;
        self.reload_map().await
    }

    /// An edit that leaves the map unable to load is taken back.
    async fn edit_zones(&self, edit: impl FnOnce(&mut ZoneEdits) -> Result<(), String>) -> Reply {
        let (map, data) = (self.present_map().await?, &self.shared.folder.path);
        // Or the edits in a folder that has just been lost would be forgotten.
        self.shared.repair_folder().await?;
        let (old, mut new) = (ZoneEdits::read(data, &map.name)?, ZoneEdits::read(data, &map.name)?);
        edit(&mut new)?;
        new.write(data, &map.name)?;
        self.reload_map().await.or_else(|error| old.write(data, &map.name).and(Err(error)))
    }
}
