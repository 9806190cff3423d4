//! Where the feet went during a tick, for sweeping triggers along.

use glam::Vec3;
use tinyvec::ArrayVec;

use crate::collision::region::Region;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waypoint {
    pub feet: Vec3,
    /// From 0 to 1 through the tick.
    pub time: f32,
    /// The player's own, on the way to this point.
    pub velocity: Vec3,
}

pub(crate) struct Path(ArrayVec<[Waypoint; Path::CAPACITY]>);

impl Path {
    /// Above two slides, which a step needs, and a landing at either end.
    const CAPACITY: usize = 24;

    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Begins a path, from the `floor` if the player has just landed above it.
    #[inline]
    pub fn restart(&mut self, floor: Option<Vec3>, feet: Vec3, velocity: Vec3) {
        self.0.clear();
        if let Some(feet) = floor {
            self.0.push(Waypoint { feet, time: 0.0, velocity });
        }
        self.0.push(Waypoint { feet, time: 0.0, velocity });
    }

    #[inline]
    pub fn extend(&mut self, point: Waypoint) {
        self.0.truncate(Self::CAPACITY - 1);
        self.0.push(point);
    }

    /// Ends the path at `feet`, by way of the `floor` if the player has just landed above it.
    #[inline(always)]
    pub fn finish(&mut self, floor: Option<Vec3>, feet: Vec3) {
        let last = Waypoint { time: 1.0, ..self.0[self.0.len() - 1] };
        if let Some(feet) = floor {
            self.extend(Waypoint { feet, ..last });
        }
        if self.0.len() < 2 || floor.is_some() || last.feet != feet {
            self.extend(Waypoint { feet, ..last });
        }
    }

    pub fn truncate(&mut self, points: usize) {
        self.0.truncate(points);
    }

    pub fn points(&self) -> &[Waypoint] {
        &self.0
    }

    /// Takes back the points from `start` up to `end`.
    pub fn remove(&mut self, start: usize, end: usize) {
        self.0.drain(start..end);
    }

    /// Puts the points from `start` on onto a steady climb between two heights.
    pub fn flatten(&mut self, start: usize, from_z: f32, to_z: f32) {
        for point in &mut self.0[start..] {
            point.feet.z = from_z + (to_z - from_z) * point.time;
        }
    }

    #[inline]
    pub fn bounds(&self) -> Region {
        match self.points() {
            [from, to] => Region::at(from.feet).including(to.feet),
            points => points.iter().fold(Region::EMPTY, |bounds, point| bounds.including(point.feet)),
        }
    }
}
