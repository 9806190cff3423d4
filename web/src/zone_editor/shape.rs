//! The box of a zone: what a line of sight picks, and how it is adjusted.

use glam::Vec3;
use surfd_movement::{Bounds, World};

/// In units. Two corners on a floor make a zone this tall.
const HEIGHT: f32 = 128.0;
const REACH: f32 = 16384.0;

#[derive(Clone, Copy)]
pub struct Sight {
    pub eyes: Vec3,
    /// Of length 1.
    pub way: Vec3,
}

/// Of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub axis: usize,
    pub is_high: bool,
}

impl Sight {
    /// The point on a surface, on the grid as far as that keeps it there.
    pub fn point(self, world: &World, grid: f32) -> Option<Vec3> {
        let hit = world.ray(self.eyes, self.way * REACH)?;
        let (point, axis) = (self.eyes + self.way * REACH * hit.fraction, hit.normal.abs().max_position());
        let mut snapped = (point / grid).round() * grid;
        snapped[axis] = (snapped[axis] - (snapped - point).dot(hit.normal) / hit.normal[axis]).round();
        Some(snapped + 0.0)
    }

    /// The nearest in sight, or else the smallest of those that hold the eyes.
    pub fn trigger(self, world: &World, triggers: &[Bounds]) -> Option<Bounds> {
        // A trigger often lies flush with a wall.
        let wall = world.ray(self.eyes, self.way * REACH).map_or(REACH, |hit| hit.fraction * REACH + 1.0);
        let seen = triggers.iter().filter_map(|&trigger| {
            let [(enter, _), _] = self.crossings(trigger).filter(|[(enter, _), _]| *enter <= wall)?;
            let size = (trigger.max - trigger.min).length();
            Some((if enter >= 0.0 { enter } else { REACH + size }, trigger))
        });
        seen.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, trigger)| trigger)
    }

    /// The face that is looked at, from outside or inside. It is the top for someone who looks past the box.
    pub fn face(self, bounds: Bounds) -> Face {
        let ahead = self.crossings(bounds).into_iter().flatten().find(|(distance, _)| *distance >= 0.0);
        ahead.map_or(Face { axis: 2, is_high: true }, |(_, face)| face)
    }

    /// Where the line enters a box and leaves it, unless that is all behind.
    fn crossings(self, bounds: Bounds) -> Option<[(f32, Face); 2]> {
        let way = Vec3::select(self.way.cmpeq(Vec3::ZERO), Vec3::splat(1e-9), self.way);
        let [low, high] = [bounds.min, bounds.max].map(|corner| (corner - self.eyes) / way);
        let (near, far) = (low.min(high), low.max(high));
        let (enter, leave) = (near.max_position(), far.min_position());
        (near[enter] <= far[leave] && far[leave] >= 0.0).then_some([
            (near[enter], Face { axis: enter, is_high: way[enter] < 0.0 }),
            (far[leave], Face { axis: leave, is_high: way[leave] > 0.0 }),
        ])
    }
}

/// Corners on one wall make a box that stands out of it, toward the eyes, by a step of the grid.
pub fn between(a: Vec3, b: Vec3, eyes: Vec3, grid: f32) -> Bounds {
    let mut bounds = Bounds::of([a, b]);
    bounds.max.z = bounds.max.z.max(bounds.min.z + HEIGHT);
    for axis in (0..2).filter(|&axis| a[axis] == b[axis]) {
        bounds = with_face_moved(bounds, Face { axis, is_high: eyes[axis] > a[axis] }, grid);
    }
    bounds
}

/// Outward by `by`, unless the box would vanish or leave the world.
pub fn with_face_moved(bounds: Bounds, Face { axis, is_high }: Face, by: f32) -> Bounds {
    let mut moved = bounds;
    if is_high {
        moved.max[axis] += by;
    } else {
        moved.min[axis] -= by;
    }
    let is_sound =
        moved.max[axis] - moved.min[axis] >= 1.0 && World::holds(moved.min) && World::holds(moved.max);
    if is_sound { moved } else { bounds }
}

#[cfg(test)]
mod tests {
    use surfd_movement::{Geometry, MeshData, Owner, Surface, WorldData};

    use super::*;

    fn cuboid(min: [f32; 3], max: [f32; 3]) -> Bounds {
        Bounds { min: min.into(), max: max.into() }
    }

    fn looking_at(point: [f32; 3]) -> Sight {
        let eyes = Vec3::new(0.0, 0.0, 200.0);
        Sight { eyes, way: (Vec3::from(point) - eyes).normalize() }
    }

    /// A floor that rises by a quarter along x, from z = 3.
    fn slope() -> World {
        let corners = [(-1e3, -1e3), (1e3, -1e3), (1e3, 1e3), (-1e3, 1e3)];
        let mut mesh = MeshData::default();
        mesh.push_polygon(
            corners.map(|(x, y)| Vec3::new(x, y, 3.0 + x / 4.0)),
            Owner::WORLD,
            Surface::empty(),
        );
        World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() })
    }

    #[test]
    fn a_point_snaps_along_its_surface() {
        let point = looking_at([100.0, 40.0, 28.0]).point(&slope(), 64.0);
        assert_eq!(point, Some(Vec3::new(128.0, 64.0, 35.0)));
        assert_eq!(looking_at([0.0, 0.0, 999.0]).point(&slope(), 64.0), None);
    }

    #[test]
    fn the_trigger_in_sight_goes_before_one_around_the_eyes_and_one_behind_the_floor() {
        let [around, ahead] =
            [cuboid([-300.0; 3], [300.0; 3]), cuboid([90.0, -9.0, 0.0], [99.0, 9.0, 300.0])];
        let buried = cuboid([-9.0, -9.0, -99.0], [9.0, 9.0, -50.0]);
        let pick = |point| looking_at(point).trigger(&slope(), &[buried, around, ahead]);
        assert_eq!((pick([95.0, 0.0, 150.0]), pick([0.0; 3])), (Some(ahead), Some(around)));
    }

    #[test]
    fn the_face_that_is_looked_at_moves_until_the_box_would_vanish() {
        let bounds = between(Vec3::new(64.0, -32.0, 100.0), Vec3::new(64.0, 32.0, 100.0), Vec3::ZERO, 16.0);
        assert_eq!(bounds, cuboid([48.0, -32.0, 100.0], [64.0, 32.0, 228.0]));
        let face = looking_at([64.0, 0.0, 200.0]).face(bounds);
        assert_eq!([16.0, -8.0, -16.0].map(|by| with_face_moved(bounds, face, by).min.x), [32.0, 56.0, 48.0]);
    }
}
