//! Flat polygons in space.

use glam::DVec3;

use crate::entities::body::Plane;

/// Nearer than this to a plane counts as on it: about the precision of the planes that compilers store.
const ON_PLANE: f64 = 1e-3;

pub enum Split {
    Front,
    Back,
    /// The polygon lies on the plane.
    On,
    /// The part in front, then the part behind.
    Both(Vec<DVec3>, Vec<DVec3>),
}

pub fn edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub fn split(polygon: &[DVec3], (normal, distance): Plane) -> Split {
    let height = |point: DVec3| {
        Some(normal.dot(point) - distance).filter(|height| height.abs() > ON_PLANE).unwrap_or(0.0)
    };
    match (polygon.iter().any(|&point| height(point) > 0.0), polygon.iter().any(|&point| height(point) < 0.0))
    {
        (true, false) => return Split::Front,
        (false, true) => return Split::Back,
        (false, false) => return Split::On,
        (true, true) => {}
    }
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for (a, b) in edges(polygon) {
        let (height_a, height_b) = (height(a), height(b));
        front.extend((height_a >= 0.0).then_some(a));
        back.extend((height_a <= 0.0).then_some(a));
        if height_a * height_b < 0.0 {
            let crossing = a + (b - a) * (height_a / (height_a - height_b));
            front.push(crossing);
            back.push(crossing);
        }
    }
    Split::Both(front, back)
}

/// Perpendicular to the polygon, toward the side from which it runs counter-clockwise; twice its area long.
pub fn area_vector(polygon: &[DVec3]) -> DVec3 {
    edges(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum()
}

/// Cuts a polygon, which may be concave, into triangles that run the same way round.
pub fn triangulate(polygon: &[DVec3]) -> Vec<[usize; 3]> {
    if polygon.len() == 3 {
        return vec![[0, 1, 2]];
    }
    let Some(normal) = area_vector(polygon).try_normalize() else { return Vec::new() };
    let (u, v) = normal.any_orthonormal_pair();
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(polygon.iter().map(|point| [point.dot(u), point.dot(v)]), &[], &mut indices);
    let outward = |&[a, b, c]: &[usize; 3]| {
        if area_vector(&[polygon[a], polygon[b], polygon[c]]).dot(normal) < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    indices.as_chunks().0.iter().map(outward).collect()
}
