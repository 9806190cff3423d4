//! The ideal form of a generated ramp, which runs are judged against.

use fastrand::Rng;
use glam::{DAffine3, DVec3};

use crate::rampbugs::between;

/// In units. Longer than a second at top speed.
const LENGTH: f64 = 4400.0;
/// In units, up the slope.
const WIDTH: f64 = 1536.0;

/// A flat piece of ramp between two lines that run up the slope.
#[derive(Clone, Copy)]
pub struct Facet {
    /// Foot and crest where the facet begins, then where it ends.
    pub corners: [[DVec3; 2]; 2],
    pub normal: DVec3,
    /// The way that surfers go.
    pub along: DVec3,
}

impl Facet {
    fn new(corners: [[DVec3; 2]; 2]) -> Self {
        let along = (corners[1][0] - corners[0][0]).normalize();
        let normal = along.cross(corners[0][1] - corners[0][0]).normalize();
        Self { corners, normal: normal * normal.z.signum(), along }
    }

    /// The point a share of the way along, and a share of the way up.
    pub fn point(&self, along: f64, up: f64) -> DVec3 {
        let [from, to] = self.corners.map(|[foot, crest]| foot.lerp(crest, up));
        from.lerp(to, along)
    }

    pub fn length(&self) -> f64 {
        self.point(0.0, 0.5).distance(self.point(1.0, 0.5))
    }

    /// The inverse of [`Facet::point`], for the point's shadow on the facet.
    pub fn shares(&self, point: DVec3) -> (f64, f64) {
        let (uphill, [foot, crest]) = (self.uphill(), self.corners[0]);
        let up = (point - foot).dot(uphill) / (crest - foot).dot(uphill);
        let (from, to) = (self.point(0.0, up), self.point(1.0, up));
        ((point - from).dot(self.along) / (to - from).dot(self.along), up)
    }

    pub fn uphill(&self) -> DVec3 {
        let across = self.normal.cross(self.along);
        across * across.z.signum()
    }

    /// How far a box's lowest corner is above the facet's plane, and that corner.
    pub fn clearance(&self, centre: DVec3, half: DVec3) -> (f64, DVec3) {
        let corner = centre - half * self.normal.signum();
        ((corner - self.corners[0][0]).dot(self.normal), corner)
    }
}

/// A ramp of 48° to 62°. Half follow a world axis, and the rest a random heading.
pub fn facets(rng: &mut Rng, is_curved: bool, is_far: bool) -> Vec<Facet> {
    let slope = between(rng, 48.0, 62.0).to_radians();
    let side = if rng.bool() { 1.0 } else { -1.0 };
    let half_line = DVec3::new(0.0, side * slope.cos(), slope.sin()) * WIDTH / 2.0;
    let heading = if rng.bool() { f64::from(rng.u8(0..4)) * 90.0 } else { between(rng, 0.0, 360.0) };
    let mut coordinate = || {
        let sign = if rng.bool() { 1.0 } else { -1.0 };
        sign * if is_far { between(rng, 15_000.0, 16_000.0) } else { between(rng, 0.0, 256.0) }
    };
    let mut frame = DAffine3::from_translation(DVec3::new(coordinate(), coordinate(), coordinate()))
        * DAffine3::from_rotation_z(heading.to_radians())
        * DAffine3::from_translation(DVec3::X * -LENGTH / 2.0);

    // A curve turns toward the surfer, away from them, or upward like a ski jump.
    let (axis, most_degrees) =
        [(DVec3::Z, 120.0), (DVec3::NEG_Z, 120.0), (DVec3::NEG_Y, 40.0)][rng.usize(0..3)];
    let degrees = if is_curved { between(rng, 0.5, 4.0) } else { 0.0 };
    let half_turn = DAffine3::from_axis_angle(axis, (degrees / 2.0).to_radians());
    let line = |frame: DAffine3| [-half_line, half_line].map(|point| frame.transform_point3(point));
    let (mut facets, mut length) = (Vec::new(), 0.0);
    while length < LENGTH && degrees * (facets.len() as f64) < most_degrees {
        let step = between(rng, if is_curved { 128.0 } else { 64.0 }, 256.0);
        let next = frame * half_turn * DAffine3::from_translation(DVec3::X * step) * half_turn;
        facets.push(Facet::new([line(frame), line(next)]));
        (frame, length) = (next, length + step);
    }
    facets
}
