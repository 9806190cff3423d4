//! Contacts at the rim of a ramp, which ghosts pass over for keeping their distance.
//!
//! A lip stands out of a surface. So a contact with no other surface just under it is real, however slight.

use glam::DVec3;

use super::exact::{Obstacle, Side, Surfaces, first_contact};
use super::ghost;
use super::judge::DOWN;
use crate::rampbugs::rider::{Move, REST_GAP};

/// In units: a lip is lower than this, so the surface that it stands on is nearer.
const NEAR: f64 = 0.25;
/// In units: a box counts as touching anywhere from contact to this far off, which decides a graze.
const MARGINS: [f64; 2] = [0.0, 1.0 / 128.0];
/// The cosine of 0.8°.
const SAME_PLANE: f64 = 0.9999;

/// Where a box first touches something, with the normal there and all that is near.
struct Touch {
    centre: DVec3,
    half: DVec3,
    normal: DVec3,
    near: Vec<Obstacle>,
}

fn touches(surfaces: &Surfaces, from: DVec3, delta: DVec3, half: DVec3) -> impl Iterator<Item = Touch> {
    MARGINS.into_iter().filter_map(move |margin| {
        let half = half + margin;
        let mut near = surfaces.obstacles(from, from + delta, half, NEAR);
        let (fraction, normal) = first_contact(&near, from, delta)?;
        let centre = from + delta * fraction;
        near.retain(|obstacle| obstacle.gap(centre) < NEAR);
        Some(Touch { centre, half, normal, near })
    })
}

/// Whether the box comes down on ground that is behind every ramp beside it, as a crest is.
pub fn is_ground_clear_of_ramps(surfaces: &Surfaces, step: &Move) -> bool {
    touches(surfaces, step.to, DOWN, step.half).any(|Touch { centre, half, near, .. }| {
        let is_ramp_under = |Obstacle { triangle: face, .. }: &Obstacle| {
            face.is_ramp(Side::Top) && face.is_under(centre, half)
        };
        let mut contacts = near.iter().map(|obstacle| obstacle.separation(centre));
        contacts.any(|(gap, axis)| gap < REST_GAP && axis.z >= 0.7) && !near.iter().any(is_ramp_under)
    })
}

/// Whether the velocity is that of sliding along the first thing met, with nothing else there to slide along.
pub fn is_lone_contact(surfaces: &Surfaces, step: &Move, tolerance: f64) -> bool {
    touches(surfaces, step.from, step.free_velocity * step.seconds, step.half).any(|touch| {
        let is_same_surface = |obstacle: &Obstacle| {
            let normals = [obstacle.triangle.normal, obstacle.separation(touch.centre).1];
            normals.iter().any(|normal| normal.dot(touch.normal) > SAME_PLANE)
        };
        ghost::clip(step.free_velocity, touch.normal).distance(step.velocity) <= tolerance
            && touch.near.iter().all(is_same_surface)
    })
}
