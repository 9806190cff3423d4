//! A model's `.phy` file: convex pieces, in metres and the physics engine's own axes.

use std::collections::BTreeSet;

use glam::DVec3;
use surfd_movement::Polyhedron;

use crate::entities::body::Plane;
use crate::error::{Result, ensure};
use crate::import::UNITS_PER_METRE;
use crate::import::binary::{Record, span};
use crate::import::budget::Budget;

const NODE_BYTES: i64 = 28;

/// Of one model. Propper's most detailed ramps have a few thousand.
const MAX_TRIANGLES: usize = 100_000;

pub struct Piece {
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[DVec3; 3]>,
    /// `None` if there are more than a solid can be built from.
    pub planes: Option<Vec<Plane>>,
}

/// The pieces of the first solid, which is the only one that a rigid prop has.
pub fn pieces(file: &[u8], budget: &Budget) -> Result<Vec<Piece>> {
    let header = Record::at(file, 0, 16, "the header")?;
    if header.i32(8) == 0 {
        return Ok(Vec::new());
    }
    let size = Record::at(file, header.i32(0), 4, "the solid's size")?.i32(0);
    let mut solid = span(file, header.i32(0) + 4, size, "the solid")?;
    if solid.starts_with(b"VPHY") {
        ensure!(Record::at(solid, 0, 28, "the solid")?.i16(6) == 0, "the solid is not made of convex pieces");
        solid = &solid[28..];
    }
    let (mut pieces, mut room) = (Vec::new(), MAX_TRIANGLES);
    let mut pending = vec![Record::at(solid, 0, 48, "the surface")?.i32(32)];
    let mut seen = BTreeSet::new();
    while let Some(at) = pending.pop() {
        ensure!(seen.insert(at), "damaged: the tree of pieces is cyclic");
        ensure!(seen.len() <= MAX_TRIANGLES, "damaged: the tree of pieces is too large");
        budget.steps(8)?;
        let node = Record::at(solid, at, NODE_BYTES as usize, "a node")?;
        match node.i32(0) {
            // Inner nodes hold a hull around their children, which is not solid.
            0 => pieces.push(piece(solid, at + node.i32(4), &mut room, budget)?),
            right => pending.extend([at + right, at + NODE_BYTES]),
        }
    }
    Ok(pieces)
}

/// `room` is the number of triangles that the model may still have.
fn piece(solid: &[u8], at: i64, room: &mut usize, budget: &Budget) -> Result<Piece> {
    let piece = Record::at(solid, at, 16, "a piece")?;
    let count = piece.u16(12) as usize;
    ensure!(count <= *room, "more than the limit of {MAX_TRIANGLES} triangles");
    *room -= count;
    budget.steps(count * count.min(Polyhedron::MAX_PARTS) + 1)?;
    let corner = |index| -> Result<DVec3> {
        let point = Record::at(solid, at + piece.i32(0) + 16 * index, 12, "a point")?.vector(0);
        ensure!(point.is_finite(), "damaged: a point is not a number");
        Ok(DVec3::new(point.x, point.z, -point.y) * UNITS_PER_METRE)
    };
    let mut triangles = Vec::with_capacity(count);
    for index in 0..count as i64 {
        let triangle = Record::at(solid, at + 16 + 16 * index, 16, "a triangle")?;
        triangles.push([corner(triangle.u16(4))?, corner(triangle.u16(8))?, corner(triangle.u16(12))?]);
    }
    let corners = triangles.as_flattened();
    let centre = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let outward = |&[a, b, c]: &[DVec3; 3]| {
        if (b - a).cross(c - a).dot(a - centre) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    Ok(Piece { planes: planes(&triangles, centre), triangles: triangles.iter().map(outward).collect() })
}

fn planes(triangles: &[[DVec3; 3]], centre: DVec3) -> Option<Vec<Plane>> {
    let (corners, mut planes) = (triangles.as_flattened(), Vec::<Plane>::new());
    for &[a, b, c] in triangles {
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        let normal = normal * normal.dot(a - centre).signum();
        // The triangles of one flat face differ by rounding, and must not become a seam.
        if planes.iter().all(|(known, _)| !known.abs_diff_eq(normal, 1e-5)) {
            // Through the outermost corner, so that a sliver's poor normal cuts nothing off.
            planes.push((normal, corners.iter().map(|&corner| normal.dot(corner)).fold(f64::MIN, f64::max)));
        }
        if planes.len() > Polyhedron::MAX_PARTS {
            return None;
        }
    }
    Some(planes)
}
