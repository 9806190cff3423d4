//! The shape of a two-faced ramp, as a row of cross-sections along its ridge.

use glam::DVec3;
use surfd_movement::Polyhedron;

/// The classic proportions, 4 across to 5 down: 51 degrees, safely too steep to stand on.
pub const HALF_WIDTH: f64 = 384.0;
pub const HEIGHT: f64 = 480.0;

/// Which face of a ramp, looking along the course.
#[derive(Clone, Copy)]
pub enum Side {
    Left = 1,
    Right = -1,
}

impl Side {
    pub fn sign(self) -> f64 {
        f64::from(self as i8)
    }
}

#[derive(Clone, Copy)]
pub struct Ramp {
    /// The face that the course means players to ride.
    pub side: Side,
    pub length: f64,
    /// Degrees above level at the start and at the end.
    pub pitch: (f64, f64),
    /// Degrees to the left, over the whole length.
    pub turn: f64,
    pub segments: u32,
}

/// A point and the level direction that the course takes there.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: DVec3,
    /// In degrees.
    pub heading: f64,
}

impl Pose {
    /// The point at these distances forward, to the left and up.
    pub fn offset(self, forward: f64, left: f64, up: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(self.heading.to_radians());
        self.position + DVec3::new(forward * cos - left * sin, forward * sin + left * cos, up)
    }

    pub fn moved(self, forward: f64, left: f64, up: f64) -> Self {
        Self { position: self.offset(forward, left, up), ..self }
    }

    /// A box given by its ranges forward, to the left and up.
    pub fn block(self, forward: [f64; 2], left: [f64; 2], up: [f64; 2]) -> Polyhedron {
        let corner = |bits: usize| self.offset(forward[bits & 1], left[bits >> 1 & 1], up[bits >> 2]);
        hull(&std::array::from_fn::<_, 8, _>(corner))
    }

    /// The ridge and the two feet of a ramp whose ridge passes here.
    pub fn section(self) -> [DVec3; 3] {
        [self.position, self.offset(0.0, HALF_WIDTH, -HEIGHT), self.offset(0.0, -HALF_WIDTH, -HEIGHT)]
    }
}

impl Ramp {
    /// The ridge at both ends of every segment.
    pub fn ridge(&self, start: Pose) -> Vec<Pose> {
        let count = f64::from(self.segments);
        let (step, turn) = (self.length / count, self.turn / count);
        let mut poses = vec![start];
        for index in 0..self.segments {
            let share = (f64::from(index) + 0.5) / count;
            let pitch = self.pitch.0 + (self.pitch.1 - self.pitch.0) * share;
            let (rise, run) = libm::sincos(pitch.to_radians());
            let last = poses[index as usize];
            let chord = Pose { heading: last.heading + turn / 2.0, ..last };
            poses.push(Pose {
                position: chord.offset(run * step, 0.0, rise * step),
                heading: last.heading + turn,
            });
        }
        poses
    }
}

/// The piece of ramp between two points of its ridge.
pub fn wedge(from: Pose, to: Pose) -> Polyhedron {
    hull([from.section(), to.section()].as_flattened())
}

pub fn hull(points: &[DVec3]) -> Polyhedron {
    Polyhedron::from_points(points).expect("built-in shapes have volume")
}
