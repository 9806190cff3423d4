//! Where a restart leads on a map whose first spawn is not in its start zone.

use glam::Vec3;
use surfd_movement::{Activation, Effect, Rules, Spawn, Stance, Trigger, World, ZoneKind};

use super::floor::{FALL, fall_to_floor};
use crate::Map;

const MAX_PIECES: usize = 64;

/// The first of the map's spawns and teleport destinations that drops a player into the start zone, since
/// those face the course; failing that, the floor in the middle of the zone. `None` keeps the first spawn.
pub fn choose(map: &Map) -> Option<Spawn> {
    let is_start = |trigger: &&Trigger| {
        matches!(trigger.effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start && zone.track == 0)
            && trigger.wiring.activation == Activation::Touch
    };
    let (triggers, first) = (&map.world.triggers, *map.world.spawns.first()?);
    let pieces: Vec<_> =
        triggers.iter().filter(is_start).flat_map(|it| &it.volumes).take(MAX_PIECES).collect();
    pieces.first()?;
    let (world, rules) = (World::new(&map.world), Rules::preset("surf")?);
    let meets_zone = |feet, fall| {
        pieces.iter().any(|piece| piece.first_touch(&rules, Stance::Standing, feet, fall).is_some())
    };
    let landing = |from: Vec3| {
        let above = Some(from + Vec3::Z).filter(|&above| meets_zone(above, FALL))?;
        let fall = fall_to_floor(&world, &rules, above)?;
        meets_zone(above, fall).then(|| above + fall)
    };
    let destinations = triggers.iter().filter_map(|trigger| match trigger.effect {
        Effect::Teleport(to) if to.landmark.is_none() => {
            Some(Spawn { position: to.destination, yaw: to.yaw? })
        }
        _ => None,
    });
    let in_middle = |piece: &&surfd_movement::Convex| {
        let middle = piece.bounds.centre();
        let position = landing(middle).or_else(|| landing(middle.with_z(piece.bounds.min.z + 1.0)))?;
        Some(Spawn { position, ..first })
    };
    let mut entrances = map.world.spawns.iter().copied().chain(destinations);
    let start =
        entrances.find(|it| landing(it.position).is_some()).or_else(|| pieces.iter().find_map(in_middle));
    start.filter(|start| *start != first && World::holds(start.position))
}
