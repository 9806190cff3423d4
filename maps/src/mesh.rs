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

/// Gives vertices with the same bits the same index, in order of first use. Nothing moves.
#[derive(Default)]
pub(crate) struct Triangulator {
    pub vertices: Vec<Vec3>,
    indices: HashMap<[u32; 3], u32>,
}

impl Triangulator {
    /// A convex polygon as a fan, less the triangles that rounding to `f32` leaves without area.
    pub fn fan(&mut self, polygon: &[DVec3], mut emit: impl FnMut([u32; 3])) {
        for last in 2..polygon.len() {
            let corners = [0, last - 1, last].map(|at| polygon[at].as_vec3() + 0.0);
            let [a, b, c] = corners.map(Vec3::as_dvec3);
            if (b - a).cross(c - a) != DVec3::ZERO {
                emit(corners.map(|corner| self.index(corner)));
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
