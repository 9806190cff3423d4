//! `surf_seams`: a course built as badly as real ones are. Its faults are too small to see, and each can
//! stop or deflect a player who has no rampbug fix.

use glam::DVec3;

use super::course::{Course, banked, straight};
use super::ramp::Side::{Left, Right};
use super::ramp::{HALF_WIDTH, HEIGHT, Pose, wedge};
use crate::{Map, Mesh};

/// The tallest fault along a face's normal, in map units. Both fixes step 0.0625.
const MAX_LIP: f64 = 0.06;

pub fn build() -> Map {
    let mut faults = Faults::default();
    Course::new("surf_seams", Pose { position: DVec3::new(-6144.0, 0.0, 2048.0), heading: 0.0 })
        .gap(0.0, 128.0)
        .ramp(straight(Left, 896.0, (-36.0, 0.0), 9))
        // On a level ramp a lip is a wall, and stops a player dead.
        .ramp_of(straight(Left, 3072.0, (0.0, 0.0), 48), |course, a, b| faults.lip(course, a, b))
        .gap(128.0, 192.0)
        .ramp_of(straight(Right, 3072.0, (0.0, 0.0), 32), |course, a, b| faults.sliver(course, a, b))
        // On one that slopes or bends it throws them off line instead.
        .ramp_of(banked(Right, 3072.0, (0.0, -8.0), 45.0, 24), |course, a, b| faults.lip(course, a, b))
        .gap(192.0, 256.0)
        .ramp_of(straight(Left, 3072.0, (-5.0, -5.0), 24), |course, a, b| faults.loose(course, a, b))
        .gap(256.0, 512.0)
        .finish()
}

#[derive(Default)]
struct Faults {
    made: u32,
}

impl Faults {
    /// How far to raise the next piece. Multiples of the golden ratio spread evenly and never repeat.
    fn rise(&mut self) -> f64 {
        self.made += 1;
        let slope = (HALF_WIDTH * HALF_WIDTH + HEIGHT * HEIGHT).sqrt();
        (f64::from(self.made) * 0.618_033_988_749_895).fract() * MAX_LIP * slope / HALF_WIDTH
    }

    /// A wedge that does not quite line up with its neighbours.
    fn lip(&mut self, course: &mut Course, from: Pose, to: Pose) {
        let rise = self.rise();
        course.solid("surfd/ramp_lips", wedge(from.moved(0.0, 0.0, rise), to.moved(0.0, 0.0, rise)));
    }

    /// A true wedge, with a thin one standing proud of its far end.
    fn sliver(&mut self, course: &mut Course, from: Pose, to: Pose) {
        let end = to.moved(0.0, 0.0, self.rise());
        let back = (from.position - to.position).normalize() * 0.5;
        course.solid("surfd/ramp_slivers", wedge(from, to));
        course.solid("surfd/ramp_slivers", wedge(Pose { position: end.position + back, ..end }, end));
    }

    /// Bare triangles that share no vertices, as a careless export leaves them.
    fn loose(&mut self, course: &mut Course, from: Pose, to: Pose) {
        let ([top, left, right], [next_top, next_left, next_right]) = (from.section(), to.section());
        for triangle in [
            [top, next_top, next_left],
            [top, next_left, left],
            [top, next_right, next_top],
            [top, right, next_right],
        ] {
            let vertices = triangle.map(|corner| corner + DVec3::Z * self.rise()).to_vec();
            course.draft.show("surfd/ramp_loose", &vertices);
            course.draft.add_mesh(Mesh { vertices, triangles: vec![[0, 1, 2]] });
        }
    }
}
