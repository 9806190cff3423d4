//! A map as a few batches of triangles, each triangle knowing what it is and which of its sides are edges.

pub mod clips;
mod edges;
mod palette;
mod solids;
mod volumes;

use glam::Vec3;
use surfd_maps::{Map, Visible};
use surfd_movement::{Geometry, MeshData, Owner};

pub use self::volumes::true_bounds;
use crate::request::float_bytes;

/// How a triangle is shaded. `app/scene/surface.frag` and `scenery.ts` have the same numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Wall,
    Floor,
    Ramp,
    Ladder,
    Glass,
    Water,
    Zone,
    Booster,
    Portal,
    /// Any other trigger that moves or stops a player.
    Pit,
}

#[derive(Clone, Copy)]
struct Paint {
    kind: Kind,
    /// As 0xRRGGBB.
    colour: u32,
    /// The normal, or the way that a booster pushes.
    direction: Vec3,
    owner: Owner,
    /// It moves with this one.
    brush: Option<u16>,
}

/// All that stays still, or one moving brush.
pub struct Body<'a> {
    brush: Option<u16>,
    pub mesh: &'a MeshData,
    visible: &'a [Visible],
}

pub fn bodies(map: &Map) -> impl Iterator<Item = Body<'_>> {
    let moving = map.extras.brushes.iter().zip(0..).map(|(moving, brush)| {
        let (Geometry::Mesh(mesh) | Geometry::Expanded { rays: mesh, .. }) = &moving.geometry;
        let visible = map.visible_on_brushes.get(usize::from(brush)).map_or(&[][..], Vec::as_slice);
        Body { brush: Some(brush), mesh, visible }
    });
    [Body { brush: None, mesh: map.surface_mesh(), visible: &map.visible }].into_iter().chain(moving)
}

#[derive(Default)]
pub struct Batch {
    positions: Vec<f32>,
    /// For each vertex: direction and the low byte of its pose, colour and opacity, then kind, edges under the
    /// high byte of its pose, and owner.
    looks: Vec<u8>,
}

impl Batch {
    /// `edges[n]` is for the side opposite corner n.
    fn push(&mut self, corners: [Vec3; 3], edges: [bool; 3], paint: Paint, opacity: impl Fn(Vec3) -> f32) {
        let direction = (paint.direction * 127.0 + 127.5).as_u8vec3();
        let [_, red, green, blue] = paint.colour.to_be_bytes();
        let edges = edges.iter().rev().fold(0, |bits, &is_edge| bits << 1 | u8::from(is_edge));
        let [pose, high] = paint.brush.map_or(0, |brush| brush + 1).to_le_bytes();
        let edges = edges | high << 3;
        for corner in corners {
            self.positions.extend(corner.to_array());
            self.looks.extend(direction.extend(pose).to_array());
            self.looks.extend([red, green, blue, (opacity(corner) * 255.0) as u8, paint.kind as u8, edges]);
            self.looks.extend(paint.owner.0.to_le_bytes());
        }
    }

    pub fn into_bytes(self) -> [Vec<u8>; 2] {
        [float_bytes(&self.positions), self.looks]
    }
}

/// What is opaque, what can be seen through, and the zones.
pub fn batches(map: &Map) -> [Batch; 3] {
    let [mut opaque, mut clear, mut zones] = <[Batch; 3]>::default();
    bodies(map).for_each(|body| solids::draw(map, body, &mut opaque, &mut clear));
    volumes::draw(map, &mut clear, &mut zones);
    [opaque, clear, zones]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_maps_show_each_kind_of_surface_that_they_have() {
        use Kind::*;
        for (name, expected) in [
            ("surf_intro", &[Wall, Floor, Ramp, Zone, Portal][..]),
            ("kz_intro", &[Wall, Floor, Ladder, Water, Zone]),
        ] {
            let batches = batches(&surfd_maps::built_in(name).unwrap());
            let kinds =
                Vec::from_iter(batches.iter().flat_map(|batch| batch.looks.chunks(12)).map(|look| look[8]));
            assert!(expected.iter().all(|&kind| kinds.contains(&(kind as u8))), "{name}");
        }
    }
}
