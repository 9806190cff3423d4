//! Loose triangles, and the sharing of equal vertices between triangles.

use std::collections::HashMap;

use glam::{DVec3, Vec3};

/// Triangles that need not enclose anything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The corners of each triangle, or `None` for one that names a missing vertex.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Option<[DVec3; 3]>> {
        let vertex = |index: u32| self.vertices.get(index as usize).copied();
        self.triangles.iter().map(move |&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?]))
    }
}

/// Whether a triangle is still one after rounding to `f32`.
pub(crate) fn has_area(corners: [DVec3; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_vec3().as_dvec3());
    (b - a).cross(c - a) != DVec3::ZERO
}

/// Gives vertices with the same bits the same index, in order of first use. Nothing moves.
#[derive(Default)]
pub(crate) struct Triangulator {
    pub vertices: Vec<Vec3>,
    indices: HashMap<[u32; 3], u32>,
}

impl Triangulator {
    /// A convex polygon as a fan, less the triangles that have no area.
    pub fn fan(&mut self, polygon: &[DVec3], mut emit: impl FnMut([u32; 3])) {
        for last in 2..polygon.len() {
            let corners = [0, last - 1, last].map(|at| polygon[at]);
            if has_area(corners) {
                emit(corners.map(|corner| self.index(corner.as_vec3() + 0.0)));
            }
        }
    }

    fn index(&mut self, vertex: Vec3) -> u32 {
        *self.indices.entry(vertex.to_array().map(f32::to_bits)).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }
}
