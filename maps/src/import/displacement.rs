//! Source's displacements: a grid stretched over a four-sided face, each point moved.

use glam::DVec3;

use crate::error::{Result, ensure};
use crate::mesh::Mesh;

/// Set in a displacement's flags when players pass through it.
pub const NO_PLAYER_COLLISION: u32 = 4;

/// Points along one side of the grid.
pub fn side_points(power: i64) -> Result<usize> {
    ensure!((1..=4).contains(&power), "a displacement has power {power}, not 1 to 4");
    Ok((1 << power) + 1)
}

/// `face` runs counter-clockwise seen from outside; `offsets` holds `side` rows of `side` moves.
pub fn mesh(face: &[DVec3], start: DVec3, side: usize, offsets: &[DVec3]) -> Result<Mesh> {
    ensure!(face.len() == 4, "a displacement's face has {} corners, not 4", face.len());
    let distance = |&corner: &usize| face[corner].distance_squared(start);
    let first = (0..4).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    // The format counts corners clockwise.
    let [a, b, c, d] = [0, 3, 2, 1].map(|turn| face[(first + turn) % 4]);
    let share = |index: usize| index as f64 / (side - 1) as f64;
    let point = |(index, offset): (usize, &DVec3)| {
        let (row, column) = (share(index / side), share(index % side));
        a.lerp(b, row).lerp(d.lerp(c, row), column) + *offset
    };
    let mut triangles = Vec::new();
    let side = side as u32;
    for here in (0..side * (side - 1)).filter(|index| index % side != side - 1) {
        let (next, above, across) = (here + 1, here + side, here + side + 1);
        triangles.extend(if here % 2 == 1 {
            [[here, next, above], [next, across, above]]
        } else {
            [[here, across, above], [here, next, across]]
        });
    }
    Ok(Mesh { vertices: offsets.iter().enumerate().map(point).collect(), triangles })
}
