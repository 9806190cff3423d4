//! The TOML file beside a map, which gives what the map lacks or overrides what it has.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use serde::Deserialize;
use surfd_movement::{
    Effect, Rules, Spawn, Teleport, TriggerProperties, World, Zone, ZoneKind, angle_from_degrees,
};

use crate::entities::Hooks;
use crate::entities::entity::Entity;
use crate::error::{Context, Result, bail, ensure, fault};
use crate::import::{Axes, Up};
use crate::notes::Notes;
use crate::text;
use crate::zones::{Area, Marking, Zones, solid_box};
use crate::{Draft, Setting};

pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_REMOVALS: usize = 1024;
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SideFile {
    #[serde(rename = "version")]
    _version: u32,
    scale: Option<f64>,
    up: Option<Up>,
    /// Names and classes of entities to leave out.
    remove: Vec<String>,
    cvars: BTreeMap<String, Setting>,
    spawn: Vec<SpawnEntry>,
    zone: Vec<ZoneEntry>,
    teleport: Vec<TeleportEntry>,
    push: Vec<PushEntry>,
    ladder: Vec<BoxEntry>,
    water: Vec<BoxEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnEntry {
    position: Vec3,
    #[serde(default)]
    yaw: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneEntry {
    kind: ZoneKind,
    #[serde(default)]
    track: u8,
    #[serde(default)]
    number: u8,
    corners: Option<[DVec3; 2]>,
    entity: Option<String>,
    start_speed: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TeleportEntry {
    corners: Option<[DVec3; 2]>,
    entity: Option<String>,
    destination: Vec3,
    yaw: Option<f64>,
    #[serde(default)]
    stop: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PushEntry {
    corners: Option<[DVec3; 2]>,
    entity: Option<String>,
    velocity: Vec3,
    #[serde(default)]
    once: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoxEntry {
    corners: [DVec3; 2],
}

fn area(corners: Option<[DVec3; 2]>, entity: &Option<String>) -> Result<Area> {
    match (corners, entity) {
        (Some([a, b]), None) => Ok(Area::Box(a, b)),
        (None, Some(name)) => Ok(Area::named(name)),
        _ => bail!("give either corners or entity"),
    }
}

/// Converts every entry of one table, and names the entry that fails.
fn each<T, U>(table: &str, entries: &[T], convert: impl Fn(&T) -> Result<U>) -> Result<Vec<U>> {
    entries
        .iter()
        .enumerate()
        .map(|(index, entry)| convert(entry).at(format_args!("[[{table}]] {}", index + 1)))
        .collect()
}

fn within_world(point: Vec3) -> Result<Vec3> {
    ensure!(World::holds(point), "{point} is beyond the world's edge");
    Ok(point)
}

impl SideFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // Neither keys nor the names of entities depend on letter case.
        let text = text::decode(bytes).to_ascii_lowercase();
        let explain = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let index = before.matches('\n').count();
            let hint = text::lookalike_hint(text.lines().nth(index).unwrap_or_default());
            fault!("line {}: {}{hint}", index + 1, error.message())
        };
        // First, since a newer file's keys would be unknown here.
        let version = toml::from_str::<Header>(&text).map_err(explain)?.version.unwrap_or(VERSION);
        ensure!(version == VERSION, "it has version {version}, and this surfd reads {VERSION}");
        let file: Self = toml::from_str(&text).map_err(explain)?;
        ensure!(file.scale.is_none_or(|scale| scale > 0.0 && scale.is_finite()), "scale must be above 0");
        ensure!(file.remove.len() <= MAX_REMOVALS, "remove lists more than {MAX_REMOVALS} names");
        Ok(file)
    }

    pub fn axes(&self) -> Axes {
        Axes { scale: self.scale, up: self.up }
    }

    pub fn remove_from(&self, entities: &mut Vec<Entity>, notes: &Notes) {
        for name in self.remove.iter().map(|name| name.to_ascii_lowercase()) {
            let before = entities.len();
            let is_named =
                |entity: &Entity| entity.get("targetname").is_some_and(|it| it.eq_ignore_ascii_case(&name));
            entities.retain(|entity| entity.class != name && !is_named(entity));
            if entities.len() == before {
                notes.count(&format!("remove {name}"), "no entity has that name or class");
            }
        }
    }

    pub fn zones(&self) -> Result<Vec<Marking>> {
        each("zone", &self.zone, |zone| {
            ensure!(zone.kind != ZoneKind::Stage || zone.number >= 2, "a stage needs a number, from 2");
            if let Some(speed) = zone.start_speed {
                let limit = TriggerProperties::MAX_START_SPEED;
                ensure!(zone.kind == ZoneKind::Start, "only a start has a start_speed");
                ensure!(
                    (0.0..=limit).contains(&speed),
                    "start_speed is {speed}, but must be from 0 to {limit}"
                );
                ensure!(
                    self.start_speed(zone.track) == Some(speed),
                    "another start of track {} has a different start_speed",
                    zone.track
                );
            }
            Ok(Marking::zone(area(zone.corners, &zone.entity)?, zone.kind, zone.track, zone.number))
        })
    }

    /// It holds for every start of the track.
    fn start_speed(&self, track: u8) -> Option<f32> {
        self.zone.iter().filter(|zone| zone.track == track).find_map(|zone| zone.start_speed)
    }

    /// Its limits also hold for the starts of a zone file that is given.
    pub fn limit_starts(&self, zones: &mut Zones) {
        for (trigger, properties) in &mut zones.triggers {
            if let Effect::Zone(Zone { kind: ZoneKind::Start, track, .. }) = trigger.effect
                && let Some(speed) = self.start_speed(track)
            {
                (properties.start_speed, properties.limits_entry) = (Some(speed), false);
            }
        }
    }

    /// Everything but the zones.
    pub fn apply(&self, hooks: &Hooks, draft: &mut Draft) -> Result<()> {
        let spawns = each("spawn", &self.spawn, |spawn| {
            Ok(Spawn { position: within_world(spawn.position)?, yaw: angle_from_degrees(spawn.yaw) })
        })?;
        let teleports = each("teleport", &self.teleport, |entry| {
            let (destination, yaw) = (within_world(entry.destination)?, entry.yaw.map(angle_from_degrees));
            let effect =
                Effect::Teleport(Teleport { destination, yaw, stop: entry.stop, ..Teleport::default() });
            Marking::new(area(entry.corners, &entry.entity)?, effect).triggers(hooks)
        })?;
        let pushes = each("push", &self.push, |entry| {
            ensure!(World::holds(entry.velocity), "the velocity is over {} units a second", World::LIMIT);
            let effect = Effect::Push { velocity: entry.velocity, once: entry.once };
            Marking::new(area(entry.corners, &entry.entity)?, effect).triggers(hooks)
        })?;
        if !spawns.is_empty() {
            draft.map.world.spawns = spawns;
        }
        teleports.into_iter().chain(pushes).flatten().for_each(|trigger| draft.add_trigger(trigger));
        let shape = |&BoxEntry { corners: [a, b] }: &BoxEntry| solid_box(a, b, false);
        each("ladder", &self.ladder, shape)?.iter().for_each(|ladder| draft.add_ladder(ladder));
        each("water", &self.water, shape)?.iter().for_each(|water| draft.add_water(water));
        let mut trial = Rules::preset("surf").ok_or_else(|| fault!("there is no surf mode"))?;
        for (name, setting) in &self.cvars {
            let value = setting.value();
            trial.set(name, value).at("[cvars]")?;
            draft.map.cvars.push((name.to_ascii_lowercase(), value));
        }
        Ok(())
    }
}
