//! A model's `.phy` file: convex pieces, in metres and the physics engine's own axes.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::entities::body::Plane;
use crate::error::{Result, ensure};
use crate::import::UNITS_PER_METRE;
use crate::import::binary::{Record, span};
use crate::import::budget::Budget;

const NODE_BYTES: i64 = 28;

/// The planes of each piece of the first solid, which is the only one that a rigid prop has.
pub fn pieces(file: &[u8], budget: &Budget) -> Result<Vec<Vec<Plane>>> {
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
    let mut pieces = Vec::new();
    let mut pending = vec![Record::at(solid, 0, 48, "the surface")?.i32(32)];
    let mut seen = BTreeSet::new();
    while let Some(at) = pending.pop() {
        ensure!(seen.insert(at), "damaged: the tree of pieces is cyclic");
        budget.steps(8)?;
        let node = Record::at(solid, at, NODE_BYTES as usize, "a node")?;
        match node.i32(0) {
            // Inner nodes hold a hull around their children, which is not solid.
            0 => pieces.push(planes(solid, at + node.i32(4), budget)?),
            right => pending.extend([at + right, at + NODE_BYTES]),
        }
    }
    Ok(pieces)
}

fn planes(solid: &[u8], at: i64, budget: &Budget) -> Result<Vec<Plane>> {
    let piece = Record::at(solid, at, 16, "a piece")?;
    let count = piece.u16(12) as usize;
    budget.steps(count * count + 1)?;
    let corner = |index| -> Result<DVec3> {
        let point = Record::at(solid, at + piece.i32(0) + 16 * index, 12, "a point")?.vector(0);
        Ok(DVec3::new(point.x, point.z, -point.y) * UNITS_PER_METRE)
    };
    let mut triangles = Vec::with_capacity(count);
    for index in 0..count as i64 {
        let triangle = Record::at(solid, at + 16 + 16 * index, 16, "a triangle")?;
        triangles.push([corner(triangle.u16(4))?, corner(triangle.u16(8))?, corner(triangle.u16(12))?]);
    }
    let corners = triangles.as_flattened();
    let centre = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let mut planes: Vec<Plane> = Vec::new();
    for &[a, b, c] in &triangles {
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        let normal = normal * normal.dot(a - centre).signum();
        // The triangles of one flat face differ by rounding, and must not become a seam.
        if planes.iter().all(|(known, _)| !known.abs_diff_eq(normal, 1e-5)) {
            // Through the outermost corner, so that a sliver's poor normal cuts nothing off.
            planes.push((normal, corners.iter().map(|&corner| normal.dot(corner)).fold(f64::MIN, f64::max)));
        }
    }
    Ok(planes)
}
