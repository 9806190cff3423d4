//! Puts zones into a baked map.

use glam::DVec3;
use surfd_movement::{
    Effect, Geometry, MeshData, Owner, Polyhedron, Surface, TouchedBy, Trigger, TriggerProperties,
};

use super::start;
use crate::Map;
use crate::error::{Result, bail};
use crate::zones::Zones;

pub fn is_zone(trigger: &Trigger) -> bool {
    matches!(trigger.effect, Effect::Zone(_))
}

/// Replaces a baked map's zones with these. Each must have an [`Effect::Zone`]. A zone that the map had keeps its
/// properties. A new one takes the rules of the one of its kind, track and number that the map had.
pub fn with_zone_triggers(mut map: Map, zones: Vec<Trigger>) -> Result<Map> {
    if let Some(index) = zones.iter().position(|trigger| !is_zone(trigger)) {
        bail!("trigger {index} is not a zone");
    }
    let old = take(&mut map, |trigger, _| is_zone(trigger));
    let with_properties = |zone: Trigger| {
        let same = old.iter().find(|(old, _)| *old == zone).map(|(_, properties)| properties.clone());
        let properties = same.or_else(|| {
            let mut alike = old.iter().find(|(old, _)| old.effect == zone.effect)?.1.clone();
            // These belong to the old place.
            (alike.touched_by, alike.arrival, alike.arrival_yaw) = (TouchedBy::Body, None, None);
            Some(alike)
        });
        (zone, properties.unwrap_or_default())
    };
    add(&mut map, Zones { triggers: zones.into_iter().map(with_properties).collect(), walls: Vec::new() })?;
    map.world.start = start::choose(&map, &map.to_world());
    Ok(map)
}

/// Removes the zones, with the teleports that came with them.
pub fn clear(map: &mut Map) {
    take(map, |trigger, properties| is_zone(trigger) || properties.track.is_some());
}

/// After the map's other triggers.
pub fn add(map: &mut Map, zones: Zones) -> Result<()> {
    let all = take(map, |_, _| true);
    set(map, all.into_iter().chain(zones.triggers));
    zones.walls.into_iter().for_each(|corners| add_wall(&mut map.world.geometry, corners));
    map.validate()
}

fn take(
    map: &mut Map,
    is_taken: fn(&Trigger, &TriggerProperties) -> bool,
) -> Vec<(Trigger, TriggerProperties)> {
    let old = std::mem::take(&mut map.world.triggers).into_iter().enumerate();
    let (taken, kept): (Vec<_>, Vec<_>) = old
        .map(|(index, trigger)| (trigger, map.extras.trigger(index).cloned().unwrap_or_default()))
        .partition(|(trigger, properties)| is_taken(trigger, properties));
    set(map, kept.into_iter());
    taken
}

fn set(map: &mut Map, triggers: impl Iterator<Item = (Trigger, TriggerProperties)>) {
    let properties: Vec<_>;
    (map.world.triggers, properties) = triggers.unzip();
    map.extras.set_triggers(properties);
}

fn add_wall(geometry: &mut Geometry, [min, max]: [DVec3; 2]) {
    let push = |mesh: &mut MeshData, padding: DVec3| {
        if let Some(shape) = Polyhedron::cuboid(min - padding, max + padding) {
            mesh.push_solid(&shape, Owner::WORLD, Surface::empty());
        }
    };
    match geometry {
        Geometry::Mesh(mesh) => push(mesh, DVec3::ZERO),
        // GoldSrc's hulls are pushed out by half of each box.
        Geometry::Expanded { standing, ducked, rays } => {
            push(standing, DVec3::new(16.0, 16.0, 36.0));
            push(ducked, DVec3::new(16.0, 16.0, 18.0));
            push(rays, DVec3::ZERO);
        }
    }
}
