//! What blocks a player without being drawn. The page draws it just behind the map, which hides all the rest.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Face, Geometry, MeshData, World};

use super::{Batch, Kind, Paint, edges};

const COLOUR: u32 = 0xe040c0;
const OPACITY: f32 = 0.2;
/// Of a standing player in GoldSrc.
const HALF_BOX: Vec3 = Vec3::new(16.0, 16.0, 36.0);

pub fn batch(map: &Map, world: &World) -> Batch {
    let moving = map.extras.brushes.iter().zip(0..).map(|(it, brush)| (&it.geometry, Some(brush)));
    let mut batch = Batch::default();
    for (geometry, brush) in moving.chain([(&map.world.geometry, None)]) {
        let (mesh, triangles) = match geometry {
            Geometry::Mesh(mesh) => (mesh, corners(mesh).map(Some).collect()),
            // Rays see only where a brush starts.
            Geometry::Expanded { .. } if brush.is_some() => continue,
            Geometry::Expanded { standing, .. } => {
                (standing, Vec::from_iter(corners(standing).map(|it| unexplained(it, world))))
            }
        };
        let (triangles, faces): (Vec<_>, Vec<&Face>) = triangles
            .into_iter()
            .zip(&mesh.faces)
            .filter_map(|(corners, face)| Some((corners?, face)))
            .unzip();
        for ((&corners, edges), face) in triangles.iter().zip(edges::find(&triangles)).zip(faces) {
            let direction = edges::normal(corners);
            let paint = Paint { kind: Kind::Glass, colour: COLOUR, direction, owner: face.owner, brush };
            batch.push(corners, edges, paint, |_| OPACITY);
        }
    }
    batch
}

fn corners(mesh: &MeshData) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.faces.iter().map(|face| face.vertices.map(|at| mesh.vertices[at as usize]))
}

/// GoldSrc keeps clips only in a hull that is pushed out by the player's box. Gives a triangle of that hull moved
/// back in, unless a true surface is within reach of a box that touches it.
fn unexplained(corners: [Vec3; 3], world: &World) -> Option<[Vec3; 3]> {
    let (normal, middle) = (edges::normal(corners), corners.iter().sum::<Vec3>() / 3.0);
    let depth = normal.abs().dot(HALF_BOX);
    let points = (0..27).map(|at| Vec3::new((at % 3) as f32, (at / 3 % 3) as f32, (at / 9) as f32) - 1.0);
    let mut leading =
        points.map(|point| point * (HALF_BOX - 0.5)).filter(|point| point.dot(normal) < 2.0 - depth);
    let is_true = leading.any(|point| world.ray(middle + point + normal, normal * -6.0).is_some());
    (!is_true).then(|| corners.map(|corner| corner - normal * depth))
}
