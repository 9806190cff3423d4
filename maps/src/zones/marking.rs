//! An area that a zone file or the side file marks out, and the triggers that it becomes.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use surfd_movement::{Convex, Effect, Filter, Polyhedron, Trigger, TriggerProperties, Zone, ZoneKind};

use crate::entities::{Hook, Hooks};
use crate::error::{Result, ensure, fault};
use crate::import::polygon;

const MAX_PIECES: usize = 65_536;
const MAX_CORNERS: usize = 256;
/// Given to a zone that was marked on the floor and has no height of its own.
const DEFAULT_HEIGHT: f64 = 128.0;
/// In units: a player stops short of a wall, and must still touch its zone.
const WALL_REACH: f64 = 0.25;

pub enum Area {
    /// Two opposite corners, in any order.
    Box(DVec3, DVec3),
    /// A box that blocks players, and acts on those who bump into it. The lowest corner comes first.
    Wall(DVec3, DVec3),
    Prism {
        outline: Vec<DVec2>,
        bottom: f64,
        height: f64,
    },
    /// The map's own entities, and the box to use if it has none such.
    Hook(Hook, Option<[DVec3; 2]>),
}

impl Area {
    pub fn named(name: &str) -> Self {
        Self::Hook(Hook::Name(name.into()), None)
    }
}

pub struct Marking {
    pub area: Area,
    pub effect: Effect,
    pub properties: TriggerProperties,
    /// For an area that is not an entity's.
    pub filter: Filter,
}

/// What the markings of one source add to a map.
#[derive(Default)]
pub struct Zones {
    pub triggers: Vec<(Trigger, TriggerProperties)>,
    pub walls: Vec<[DVec3; 2]>,
}

impl Marking {
    pub fn new(area: Area, effect: Effect) -> Self {
        Self { area, effect, properties: TriggerProperties::default(), filter: Filter::default() }
    }

    pub fn zone(area: Area, kind: ZoneKind, track: u8, number: u8) -> Self {
        Self::new(area, Effect::Zone(Zone { kind, track, number }))
    }

    pub fn as_zone(&self) -> Option<Zone> {
        if let Effect::Zone(zone) = self.effect { Some(zone) } else { None }
    }

    /// None, with a warning, if it hooks only entities that the map lacks or that never act.
    pub fn triggers(&self, hooks: &Hooks) -> Result<Vec<Trigger>> {
        let is_zone = self.as_zone().is_some();
        let volumes = match self.area {
            Area::Box(a, b) => vec![solid_box(a, b, is_zone)?.volume()],
            Area::Wall(min, max) => vec![solid_box(min - WALL_REACH, max + WALL_REACH, false)?.volume()],
            Area::Prism { ref outline, bottom, height } => prism(outline, bottom, height)?,
            Area::Hook(ref hook, fallback) => {
                let entities = hooks.find(hook);
                if !entities.is_empty() {
                    // The side file's teleports and pushes only borrow a shape.
                    let is_wired = is_zone || self.properties.track.is_some();
                    return Ok(hooks.triggers(&entities, self.effect, is_wired));
                }
                let fate = if fallback.is_some() { "its box is used" } else { "left out" };
                let fate = format!("the map has no brush entity of that name, so {fate}");
                hooks.scene.notes.count(&format!("zone on {hook}"), &fate);
                let Some([a, b]) = fallback else { return Ok(Vec::new()) };
                vec![solid_box(a, b, is_zone)?.volume()]
            }
        };
        let mut trigger = Trigger::new(volumes, self.effect);
        trigger.wiring.filter = self.filter.clone();
        Ok(vec![trigger])
    }
}

impl Zones {
    pub fn new(markings: &[Marking], hooks: &Hooks) -> Result<Self> {
        let tracks: BTreeSet<u8> = markings.iter().filter_map(|it| Some(it.as_zone()?.track)).collect();
        let (mut zones, mut pieces) = (Self::default(), 0);
        for marking in markings {
            let (triggers, mut properties) = (marking.triggers(hooks)?, marking.properties.clone());
            if let Area::Wall(min, max) = marking.area {
                zones.walls.push([min, max]);
            }
            let effects = match marking.effect {
                Effect::None => Vec::new(),
                // Each track counts its own stages and checkpoints, so each gets a copy.
                Effect::Zone(zone)
                    if properties.every_track && !matches!(zone.kind, ZoneKind::Stop | ZoneKind::Respawn) =>
                {
                    properties.every_track = false;
                    tracks.iter().map(|&track| Effect::Zone(Zone { track, ..zone })).collect()
                }
                effect => vec![effect],
            };
            for (trigger, &effect) in
                triggers.iter().flat_map(|it| effects.iter().map(move |effect| (it, effect)))
            {
                pieces += trigger.volumes.len();
                ensure!(
                    pieces <= MAX_PIECES,
                    "the zones are made of more than the limit of {MAX_PIECES} pieces"
                );
                zones.triggers.push((Trigger { effect, ..trigger.clone() }, properties.clone()));
            }
        }
        Ok(zones)
    }
}

/// The box between two corners, at least one unit thick.
pub fn solid_box(a: DVec3, b: DVec3, is_zone: bool) -> Result<Polyhedron> {
    let (min, max) = (a.min(b), a.max(b));
    let least = DVec3::new(1.0, 1.0, if is_zone && max.z - min.z < 1.0 { DEFAULT_HEIGHT } else { 1.0 });
    let shape = Polyhedron::cuboid(min, max.max(min + least)).filter(|_| a.is_finite() && b.is_finite());
    shape.ok_or_else(|| fault!("the box from {a} to {b} is beyond the world's edge"))
}

fn prism(outline: &[DVec2], bottom: f64, height: f64) -> Result<Vec<Convex>> {
    let count = outline.len();
    ensure!((3..=MAX_CORNERS).contains(&count), "a zone has {count} corners, not 3 to {MAX_CORNERS}");
    let floor: Vec<DVec3> = outline.iter().map(|corner| corner.extend(bottom)).collect();
    let rise = DVec3::Z * if height.abs() < 1.0 { DEFAULT_HEIGHT } else { height };
    let piece = |corners: [usize; 3]| {
        Polyhedron::from_points(corners.map(|at| [floor[at], floor[at] + rise]).as_flattened())
    };
    let volumes: Vec<Convex> =
        polygon::triangulate(&floor).into_iter().filter_map(piece).map(|shape| shape.volume()).collect();
    ensure!(!volumes.is_empty(), "the zone at {} has no area, or is beyond the world's edge", floor[0]);
    Ok(volumes)
}
