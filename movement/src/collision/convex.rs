//! Convex volumes given by planes: triggers, water, ladders and the insides of solids.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::{max, min};
use crate::{Bounds, BrushPose, Rules, Stance, World};

/// The points `p` with `normal · p = distance`. The normal has unit length and points out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

/// Build one with [`crate::Polyhedron::volume`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Convex {
    pub planes: Vec<Plane>,
    /// Planes that touch only edges and corners. Without them a box would touch from too far away.
    pub bevels: Vec<Plane>,
    pub bounds: Bounds,
    /// Set when the planes were already pushed out by that stance's box, as in GoldSrc hulls. The volume
    /// then exists only for that stance, and is tested against the player's centre.
    pub expanded_for: Option<Stance>,
}

/// A player's box as volumes see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub centre: Vec3,
    pub half: Vec3,
    pub stance: Stance,
}

impl Convex {
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.bounds.contains(Bounds { min: point, max: point })
            && self.planes.iter().all(|plane| plane.normal.dot(point) <= plane.distance)
    }

    /// The fractions of `delta` between which a moving body overlaps the volume.
    pub(crate) fn overlap(&self, body: Body, delta: Vec3) -> Option<(f32, f32)> {
        self.overlap_turned(body, delta, None)
    }

    /// The same for a volume that a brush has taken along.
    pub(crate) fn overlap_posed(&self, pose: &BrushPose, body: Body, delta: Vec3) -> Option<(f32, f32)> {
        let back = pose.inverse();
        self.overlap_turned(Body { centre: back.place(body.centre), ..body }, back.turn(delta), pose.rotation)
    }

    /// The body's centre and `delta` are in the volume's frame, from which `rotation` leads to that of its box.
    #[inline(always)]
    fn overlap_turned(&self, body: Body, delta: Vec3, rotation: Option<Mat3>) -> Option<(f32, f32)> {
        let half = match self.expanded_for {
            None => body.half,
            Some(stance) if stance == body.stance => Vec3::ZERO,
            Some(_) => return None,
        };
        let extent = rotation.map_or(half, |rotation| rotation.transpose().abs() * half);
        if !self.bounds.overlaps(Bounds::swept(body.centre, extent, delta)) {
            return None;
        }
        let (mut enter, mut leave) = (0.0, 1.0);
        for plane in self.planes.iter().chain(&self.bevels) {
            let radius = rotation.map_or(plane.normal, |rotation| rotation * plane.normal).abs().dot(half);
            let start = plane.normal.dot(body.centre) - plane.distance - radius;
            let end = start + plane.normal.dot(delta);
            match (start > 0.0, end > 0.0) {
                (true, true) => return None,
                (true, false) => enter = max(enter, start / (start - end)),
                (false, true) => leave = min(leave, start / (start - end)),
                (false, false) => {}
            }
        }
        (enter <= leave).then_some((enter, leave))
    }

    /// How far into `delta` a player's box, starting at `feet`, first touches the volume.
    pub fn first_touch(&self, rules: &Rules, stance: Stance, feet: Vec3, delta: Vec3) -> Option<f32> {
        let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, 0.5 * rules.height(stance));
        self.overlap(Body { centre: feet + Vec3::Z * half.z, half, stance }, delta).map(|(enter, _)| enter)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid = |plane: &Plane| plane.normal.is_normalized() && plane.distance.is_finite();
        World::holds(self.bounds.min)
            && World::holds(self.bounds.max)
            && self.bounds.min.cmple(self.bounds.max).all()
            && self.planes.iter().chain(&self.bevels).all(is_valid)
    }
}
