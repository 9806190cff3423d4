//! Finds steps between ramp faces that are too tall for the rampbug fix and too low to be meant.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use surfd_maps::Map;
use surfd_movement::{Face, Geometry, Rules, Stance, World, WorldData, is_surf_ramp};

/// In units: the tallest lip that the fix clears, and the tallest that is taken for a mistake.
const CLEARED: f64 = 3.0 / 16.0;
const TALLEST: f64 = 2.0;
/// Compilers round corners by about this much.
const ROUNDING: f64 = 0.005;
/// The cosine of 20°.
const ALIKE: f64 = 0.9397;
/// How far past an edge the next face is looked for. The second crosses a crack.
const STRIDES: [f64; 2] = [0.25, 2.0];
/// Above any lip, at any angle that counts as alike.
const HEADROOM: f64 = 3.0;
/// Only the tallest lip in a cube of this side is reported, so that a seam is not listed by the triangle.
const CELL: f64 = 128.0;

pub struct Lip {
    pub position: Vec3,
    pub height: f64,
}

pub fn find(map: &Map, world: &World, rules: &Rules) -> Vec<Lip> {
    let mesh = map.collision_mesh();
    // A GoldSrc map's collision mesh is where the middle of the box can go.
    let is_expanded = matches!(map.world.geometry, Geometry::Expanded { .. });
    let hull = is_expanded
        .then(|| World::new(&WorldData { geometry: Geometry::Mesh(mesh.clone()), ..WorldData::default() }));
    let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, rules.standing_height / 2.0).as_dvec3();
    let ramp = |face: &Face| {
        let [a, b, c] = face.vertices.map(|at| mesh.vertices[at as usize].as_dvec3());
        let normal = (b - a).cross(c - a).normalize_or_zero();
        (is_surf_ramp(normal.as_vec3()) && face.owner.starts_on()).then_some(([a, b, c], normal))
    };
    let height_over_next = |point: DVec3, outward: DVec3, normal: DVec3| {
        let hit = STRIDES.iter().find_map(|&stride| {
            let (from, down) = (point + outward * stride + normal * HEADROOM, normal * -2.0 * HEADROOM);
            hull.as_ref().unwrap_or(world).ray(from.as_vec3(), down.as_vec3())
        })?;
        // A moving brush's triangles are not in the mesh.
        let (corners, next) = ramp(mesh.faces.get(hit.triangle as usize)?)?;
        let height = (point - corners[0]).dot(next);
        (next.dot(normal) > ALIKE && height > CLEARED + ROUNDING && height <= TALLEST + ROUNDING)
            .then_some(height)
    };
    let mut lips = BTreeMap::<[i32; 3], Lip>::new();
    for (corners, normal) in mesh.faces.iter().filter_map(ramp) {
        let to_middle = half * normal.map(|part| if part.abs() < 1e-6 { 0.0 } else { part.signum() });
        for (a, b) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (corners[a], corners[b])) {
            let outward = (b - a).cross(normal).normalize_or_zero();
            let lip_at = |share: f64| {
                let point = a.lerp(b, share);
                let height = height_over_next(point, outward, normal)?;
                let contact = if is_expanded { point - to_middle } else { point };
                let feet = contact + to_middle + normal * HEADROOM - DVec3::Z * half.z;
                let has_room = !world.is_solid(rules, Stance::Standing, feet.as_vec3());
                has_room.then_some(Lip { position: contact.as_vec3(), height })
            };
            let along = [0.5, 0.25, 0.75, 0.02, 0.98].into_iter().filter_map(lip_at);
            let taller = |a: Lip, b: Lip| if b.height > a.height + ROUNDING { b } else { a };
            let Some(lip) = along.reduce(taller) else { continue };
            let cell = (lip.position.as_dvec3() / CELL).floor().as_ivec3().to_array();
            let tallest = lips.remove(&cell).into_iter().chain([lip]).reduce(taller);
            lips.extend(tallest.map(|lip| (cell, lip)));
        }
    }
    lips.into_values().collect()
}
