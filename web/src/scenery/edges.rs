//! Which sides of triangles are edges of a shape, and not cuts across a face.

use std::collections::HashMap;

use glam::Vec3;
use surfd_movement::{Geometry, MeshData, Owner, Surface, World, WorldData};

/// The cosine of 20°. A gentler bend is part of a curve.
const SMOOTH: f32 = 0.94;
/// In units: how far past a side the surface is felt for, and from how far above and below.
const BEYOND: f32 = 0.5;
const DEPTH: f32 = 0.4;

pub fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or(Vec3::Z)
}

/// For each triangle, whether the side opposite each corner is an edge.
pub fn find(triangles: &[[Vec3; 3]]) -> Vec<[bool; 3]> {
    let side =
        |corners: &[Vec3; 3], opposite: usize| (corners[(opposite + 1) % 3], corners[(opposite + 2) % 3]);
    let key = |from: Vec3, to: Vec3| [from, to].map(|end| end.to_array().map(f32::to_bits));
    let (mut sides, mut mesh) = (HashMap::new(), MeshData::default());
    for corners in triangles {
        sides.extend((0..3).map(|at| side(corners, at)).map(|(from, to)| (key(from, to), normal(*corners))));
        mesh.push_polygon(*corners, Owner::WORLD, Surface::empty());
    }
    // Compiled maps cut faces so that neighbours share no corners, and only a ray finds those.
    let world = World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() });
    let is_edge = |corners: &[Vec3; 3], at| {
        let ((from, to), own) = (side(corners, at), normal(*corners));
        if sides.get(&key(to, from)).is_some_and(|other| other.dot(own) > SMOOTH) {
            return false;
        }
        let past = from.midpoint(to) + (to - from).cross(own).normalize_or_zero() * BEYOND;
        let hit = world.ray(past + own * DEPTH, own * -2.0 * DEPTH);
        hit.is_none_or(|hit| hit.normal.dot(own) < SMOOTH)
    };
    triangles.iter().map(|corners| [0, 1, 2].map(|at| is_edge(corners, at))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outline_of_a_face_is_an_edge_however_it_is_cut() {
        let [a, b, c, d, middle] =
            [(0, 0), (64, 0), (64, 64), (0, 64), (32, 32)].map(|(x, y)| Vec3::new(x as f32, y as f32, 0.0));
        let edges = find(&[[a, b, c], [a, middle, d], [middle, c, d]]);
        assert_eq!(edges, [[true, false, true], [false, true, false], [true, false, false]]);
    }
}
