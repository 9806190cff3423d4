//! Pictures that are laid over other surfaces, such as signs and arrows.

use glam::{Mat2, Vec2, Vec3};

use super::{Surface, Vertex, doubled_area};

pub struct Decal {
    pub material: usize,
    pub origin: Vec3,
    /// Two along it, and its normal.
    pub axes: [Vec3; 3],
    /// In order around it: each one's place on the first two axes, and in the picture.
    pub corners: [(Vec2, Vec2); 4],
}

impl Decal {
    /// The part of `surface` that it covers, under that surface's light.
    pub fn on(&self, surface: &Surface) -> Surface {
        let flat = |vertex: &Vertex| {
            Vec2::from([0, 1].map(|axis| (vertex.position - self.origin).dot(self.axes[axis])))
        };
        let [(first, first_uv), (next, next_uv), _, (last, last_uv)] = self.corners;
        let sides = Mat2::from_cols(next - first, last - first);
        let to_uv = Mat2::from_cols(next_uv - first_uv, last_uv - first_uv) * sides.inverse();
        let mut covered =
            Surface { patch: surface.patch, ..Surface::new(self.material, Vec::new(), Vec::new()) };
        covered.is_backdrop = surface.is_backdrop;
        for triangle in surface.corners().filter(|&corners| doubled_area(corners).dot(self.axes[2]) > 0.0) {
            let polygon = (0..4).fold(triangle.to_vec(), |polygon, side| {
                let (from, to) = (self.corners[side].0, self.corners[(side + 1) % 4].0);
                clip(&polygon, |vertex| {
                    (to - from).perp_dot(flat(vertex) - from) * sides.determinant().signum()
                })
            });
            let start = covered.vertices.len() as u32;
            covered
                .triangles
                .extend((2..polygon.len() as u32).map(|at| [0, at - 1, at].map(|it| start + it)));
            covered.vertices.extend(polygon.iter().map(|vertex| Vertex {
                uv: first_uv + to_uv * (flat(vertex) - first),
                colour: vertex.colour.with_w(1.0),
                ..*vertex
            }));
        }
        covered
    }
}

/// Keeps the part of a convex polygon where `depth` is not negative.
fn clip(polygon: &[Vertex], depth: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (depth(from), depth(to));
        kept.extend((here >= 0.0).then_some(*from));
        kept.extend((here * there < 0.0).then(|| from.lerp(*to, here / (here - there))));
    }
    kept
}
