//! Where the feet went during a tick, for sweeping triggers along.

use glam::Vec3;

use crate::Bounds;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waypoint {
    pub feet: Vec3,
    /// From 0 to 1 through the tick.
    pub time: f32,
}

pub(crate) struct Path(Vec<Waypoint>);

impl Path {
    /// Above the start, the end and two points for every bump of a slide.
    const CAPACITY: usize = 24;

    pub fn new() -> Self {
        Self(Vec::with_capacity(Self::CAPACITY))
    }

    #[inline]
    pub fn restart(&mut self, feet: Vec3) {
        self.0.clear();
        self.0.push(Waypoint { feet, time: 0.0 });
    }

    #[inline]
    pub fn extend(&mut self, feet: Vec3, time: f32) {
        self.0.truncate(Self::CAPACITY - 1);
        self.0.push(Waypoint { feet, time });
    }

    /// Ends the path at `feet`, unless it already does.
    #[inline]
    pub fn finish(&mut self, feet: Vec3) {
        if self.0.len() < 2 || self.0[self.0.len() - 1].feet != feet {
            self.extend(feet, 1.0);
        }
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
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.0.iter().map(|point| point.feet))
    }
}
