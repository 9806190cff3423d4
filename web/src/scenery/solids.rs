//! The map's surfaces.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Bounds, Face, Owner, Surface};

use super::palette::{self, Material};
use super::{Batch, Body, Kind, Paint, edges};

const GLASS_OPACITY: f32 = 0.22;

pub fn draw(map: &Map, Body { brush, mesh, visible }: Body, opaque: &mut Batch, clear: &mut Batch) {
    let corners_of = |face: &Face| face.vertices.map(|at| mesh.vertices[at as usize]);
    let (mut triangles, mut paints) = (Vec::new(), Vec::new());
    let doors = Vec::from_iter(mesh.solids.iter().filter(|solid| solid.owner != Owner::WORLD));
    let mut add = |corners: [Vec3; 3], material: &Material| {
        let (direction, bounds) = (edges::normal(corners), Bounds::of(corners));
        let (kind, colour) = material.paint(direction);
        // Water is drawn from its volumes.
        if kind == Kind::Water
            && map.world.water.iter().any(|water| water.bounds.padded(2.0).overlaps(bounds))
        {
            return;
        }
        // What is drawn does not say whose it is, so it belongs to the switchable solid that holds it.
        let door = doors.iter().find(|door| door.interior.bounds.padded(1.0).contains(bounds));
        triangles.push(corners);
        paints.push(Paint {
            kind,
            colour,
            direction,
            owner: door.map_or(Owner::WORLD, |door| door.owner),
            brush,
        });
    };
    for part in visible {
        let Some(material) = Material::named(&part.material) else { continue };
        part.triangles
            .iter()
            .for_each(|triangle| add(triangle.map(|at| part.vertices[at as usize]), &material));
    }
    if let Some(plain) = Material::named("").filter(|_| map.visible.is_empty()) {
        mesh.faces.iter().for_each(|face| add(corners_of(face), &plain));
    }
    for ((&corners, edges), paint) in triangles.iter().zip(edges::find(&triangles)).zip(paints) {
        match paint.kind {
            Kind::Glass => clear.push(corners, edges, paint, |_| GLASS_OPACITY),
            _ => opaque.push(corners, edges, paint, |_| 1.0),
        }
    }

    let ladders = Vec::from_iter(
        mesh.faces.iter().filter(|face| face.surface.contains(Surface::LADDER)).map(corners_of),
    );
    for (&corners, edges) in ladders.iter().zip(edges::find(&ladders)) {
        let direction = edges::normal(corners);
        let paint =
            Paint { kind: Kind::Ladder, colour: palette::LADDER, direction, owner: Owner::WORLD, brush };
        clear.push(corners, edges, paint, |_| 1.0);
    }
}
