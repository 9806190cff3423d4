//! A place to start on a map that names none.

use glam::{Vec3, Vec3Swizzles};
use surfd_movement::{Effect, Rules, Spawn, World, ZoneKind, angle_from_degrees, is_standable};

use crate::Map;

/// Bounds the search on a map where most floors are buried.
const MAX_TRIES: usize = 2000;
/// A floor triangle smaller than this is a last resort.
const ROOMY_AREA: f32 = 48.0 * 48.0;

/// In the start zone if there is one; otherwise on the highest roomy floor, since courses run downhill.
/// A floor under a roof goes first, or the highest would be the top of a closed map.
pub fn choose(map: &Map) -> Spawn {
    let (world, mesh) = (map.to_world(), map.surface_mesh());
    let (Some(bounds), Some(rules)) = (map.bounds(), Rules::preset("surf")) else { return Spawn::default() };
    let starts = map.world.triggers.iter().filter(|trigger| {
        matches!(trigger.effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start && zone.track == 0)
    });
    let mut floors: Vec<(bool, Vec3)> = mesh
        .faces
        .iter()
        .filter_map(|face| {
            let [a, b, c] = face.vertices.map(|index| mesh.vertices[index as usize]);
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            is_standable(normal)
                .then_some((twice_area >= 2.0 * ROOMY_AREA, (a + b + c) / 3.0 + Vec3::Z * 24.0))
        })
        .collect();
    floors.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.z.total_cmp(&a.1.z)));
    let settle = |above: Vec3| Some(world.floor_under(&rules, above)? + Vec3::Z);
    let on_floors = || floors.iter().take(MAX_TRIES).filter_map(|floor| settle(floor.1));
    let is_indoors = |feet: &Vec3| {
        [Vec3::Z, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
            .iter()
            .all(|&way| world.ray(*feet + Vec3::Z * 32.0, way * World::LIMIT).is_some())
    };
    let position = starts
        .filter_map(|start| settle(start.bounds().centre()))
        .chain(on_floors().filter(is_indoors))
        .chain(on_floors())
        .next()
        .unwrap_or(bounds.centre().with_z((bounds.max.z + 1.0).min(World::LIMIT)));
    let inward = (bounds.centre() - position).xy().as_dvec2();
    Spawn { position, yaw: angle_from_degrees(libm::atan2(inward.y, inward.x).to_degrees()) }
}
