//! Convex solids in double precision, the form in which maps are built before they become triangles.

use glam::DVec3;

use super::convex::{Convex, Plane};
use crate::{Bounds, World};

/// Nearer than this to a plane counts as on it. Far below the precision of the final mesh.
const ON_PLANE: f64 = 1e-6;
/// Vertices are rounded to this many steps a unit, which removes the noise that clipping leaves.
const VERTEX_STEPS: f64 = 1_048_576.0;

/// One face of a [`Polyhedron`].
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Unit length, pointing out.
    pub normal: DVec3,
    pub distance: f64,
    /// Counter-clockwise seen from outside.
    pub vertices: Vec<DVec3>,
    /// Which of the planes given to [`Polyhedron::from_planes`] this face lies on.
    pub plane_index: usize,
}

/// A closed convex solid.
#[derive(Clone, Debug, PartialEq)]
pub struct Polyhedron {
    faces: Vec<Polygon>,
}

impl Polyhedron {
    /// The most planes, or points, that one solid may be built from.
    pub const MAX_PARTS: usize = 512;

    /// The space behind every plane, each a unit normal and its distance from the origin. `None` if that
    /// is empty, flat, open or outside the world's limit, or if there are too many planes.
    pub fn from_planes(planes: &[(DVec3, f64)]) -> Option<Self> {
        let is_finite = |(normal, distance): &(DVec3, f64)| normal.is_normalized() && distance.is_finite();
        if planes.len() > Self::MAX_PARTS || !planes.iter().all(is_finite) {
            return None;
        }
        let faces: Vec<Polygon> = (0..planes.len()).filter_map(|index| face_on(planes, index)).collect();
        let solid = Self { faces };
        let is_closed =
            solid.faces.len() >= 4 && solid.vertices().all(|vertex| World::holds(vertex.as_vec3()));
        is_closed.then_some(solid)
    }

    /// The convex hull. `None` if the points lie in one plane, or as for [`Polyhedron::from_planes`].
    pub fn from_points(points: &[DVec3]) -> Option<Self> {
        if points.len() > Self::MAX_PARTS {
            return None;
        }
        let mut planes: Vec<(DVec3, f64)> = Vec::new();
        for (i, &a) in points.iter().enumerate() {
            for (j, &b) in points.iter().enumerate().skip(i + 1) {
                for &c in &points[j + 1..] {
                    let Some(normal) = unit((b - a).cross(c - a)) else { continue };
                    for normal in [normal, -normal] {
                        let plane = (normal, normal.dot(a));
                        if !planes.iter().any(|&known| same_plane(known, plane))
                            && points.iter().all(|&point| normal.dot(point - a) <= ON_PLANE)
                        {
                            planes.push(plane);
                        }
                    }
                }
                if planes.len() > Self::MAX_PARTS {
                    return None;
                }
            }
        }
        Self::from_planes(&planes)
    }

    /// The axis-aligned box between two opposite corners. `None` if it is flat.
    pub fn cuboid(a: DVec3, b: DVec3) -> Option<Self> {
        let (min, max) = (a.min(b), a.max(b));
        let sides = DVec3::AXES.map(|axis| [(axis, axis.dot(max)), (-axis, -axis.dot(min))]);
        Self::from_planes(sides.as_flattened())
    }

    pub fn faces(&self) -> &[Polygon] {
        &self.faces
    }

    /// Each vertex comes once for every face that has it.
    #[doc(hidden)]
    pub fn vertices(&self) -> impl Iterator<Item = DVec3> + '_ {
        self.faces.iter().flat_map(|face| face.vertices.iter().copied())
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.vertices().map(|vertex| vertex.as_vec3()))
    }

    /// The faces' planes alone: exact for points, too generous at the edges for a box.
    pub fn interior(&self) -> Convex {
        let planes = self.faces.iter().map(|face| plane(face.normal, face.distance)).collect();
        Convex { planes, bevels: Vec::new(), bounds: self.bounds(), expanded_for: None }
    }

    /// The solid with the bevel planes that make a test against a box exact.
    pub fn volume(&self) -> Convex {
        let mut known: Vec<DVec3> = self.faces.iter().map(|face| face.normal).collect();
        let mut bevels = Vec::new();
        let mut add_if_outermost = |normal: DVec3, point: DVec3| {
            if !known.iter().any(|other| other.dot(normal) > 1.0 - 1e-10)
                && self.vertices().all(|vertex| normal.dot(vertex - point) < 1e-4)
            {
                known.push(normal);
                bevels.push(plane(normal, normal.dot(point)));
            }
        };
        for face in &self.faces {
            for (&a, &b) in face.vertices.iter().zip(face.vertices.iter().cycle().skip(1)) {
                for axis in DVec3::AXES {
                    add_if_outermost(axis, a);
                    add_if_outermost(-axis, a);
                    // The neighbouring face has this edge reversed, and so tries the opposite normal.
                    if let Some(normal) = unit((b - a).cross(axis)) {
                        add_if_outermost(normal, a);
                    }
                }
            }
        }
        Convex { bevels, ..self.interior() }
    }
}

fn plane(normal: DVec3, distance: f64) -> Plane {
    Plane { normal: normal.as_vec3() + 0.0, distance: distance as f32 }
}

fn unit(vector: DVec3) -> Option<DVec3> {
    let length = vector.length();
    (length > 1e-5).then(|| vector / length)
}

fn same_plane(a: (DVec3, f64), b: (DVec3, f64)) -> bool {
    a.0.abs_diff_eq(b.0, 1e-9) && (a.1 - b.1).abs() < 1e-4
}

/// What the other planes leave of one plane, if it has any area.
fn face_on(planes: &[(DVec3, f64)], plane_index: usize) -> Option<Polygon> {
    let (normal, distance) = planes[plane_index];
    let (u, v) = normal.any_orthonormal_pair();
    let v = if u.cross(v).dot(normal) < 0.0 { -v } else { v };
    let reach = 4.0 * f64::from(World::LIMIT);
    let mut vertices =
        [u + v, v - u, -u - v, u - v].map(|corner| normal * distance + corner * reach).to_vec();
    for (index, &other) in planes.iter().enumerate() {
        if !same_plane(other, (normal, distance)) {
            vertices = clip(vertices, other);
        } else if index < plane_index {
            return None;
        }
    }
    for vertex in &mut vertices {
        *vertex = (*vertex * VERTEX_STEPS).round() / VERTEX_STEPS + 0.0;
    }
    vertices.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-4));
    while vertices.len() > 1 && vertices[0].abs_diff_eq(vertices[vertices.len() - 1], 1e-4) {
        vertices.pop();
    }
    (vertices.len() >= 3).then_some(Polygon { normal, distance, vertices, plane_index })
}

/// The part of a polygon behind a plane.
fn clip(polygon: Vec<DVec3>, (normal, distance): (DVec3, f64)) -> Vec<DVec3> {
    let height = |point: DVec3| normal.dot(point) - distance;
    if polygon.iter().all(|&point| height(point) <= ON_PLANE) {
        return polygon;
    }
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (height_a, height_b) = (height(a), height(b));
        if height_a <= ON_PLANE {
            kept.push(a);
        }
        if (height_a > ON_PLANE && height_b < -ON_PLANE) || (height_a < -ON_PLANE && height_b > ON_PLANE) {
            kept.push(a + (b - a) * (height_a / (height_a - height_b)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_keeps_its_corners_and_winds_outward() {
        let corners = [[0, -256, 0], [0, 0, 320], [0, 256, 0], [512, -256, 0], [512, 0, 320], [512, 256, 0]];
        let mut points = corners.map(|corner| glam::IVec3::from(corner).as_dvec3()).to_vec();
        points.push(DVec3::new(100.0, 0.0, 10.0));
        let wedge = Polyhedron::from_points(&points).unwrap();
        assert_eq!(wedge.faces().len(), 5);
        assert!(wedge.vertices().all(|vertex| points[..6].contains(&vertex)));
        for Polygon { normal, vertices, .. } in wedge.faces() {
            assert!((vertices[1] - vertices[0]).cross(vertices[2] - vertices[0]).dot(*normal) > 0.0);
        }
    }

    #[test]
    fn flat_open_and_distant_shapes_are_refused() {
        assert_eq!(Polyhedron::cuboid(DVec3::ZERO, DVec3::new(8.0, 8.0, 0.0)), None);
        assert_eq!(Polyhedron::cuboid(DVec3::ZERO, DVec3::splat(1e7)), None);
        assert_eq!(Polyhedron::from_points(&[DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::X + DVec3::Y]), None);
        let tube = [DVec3::X, -DVec3::X, DVec3::Y, -DVec3::Y].map(|normal| (normal, 8.0));
        assert_eq!(Polyhedron::from_planes(&tube), None);
    }
}
