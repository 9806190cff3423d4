//! Landings on the rim of a ramp, which ghosts pass over for keeping their distance.
//!
//! A lip stands out of a surface. So a contact with no other surface just under it is real, however slight.

use glam::DVec3;

use super::contacts::NEAR;
use super::exact::{Obstacle, Side, Surfaces, first_contact};
use super::judge::DOWN;
use crate::rampbugs::rider::{Move, REST_GAP};

/// In units: a box counts as touching anywhere from contact to this far off, which decides a graze.
const MARGINS: [f64; 2] = [0.0, 1.0 / 128.0];

/// Where a box first touches something, with all that is near.
struct Touch {
    centre: DVec3,
    half: DVec3,
    near: Vec<Obstacle>,
}

fn touches(surfaces: &Surfaces, from: DVec3, delta: DVec3, half: DVec3) -> impl Iterator<Item = Touch> {
    MARGINS.into_iter().filter_map(move |margin| {
        let half = half + margin;
        let mut near = surfaces.obstacles(from, from + delta, half, NEAR);
        let (fraction, _) = first_contact(&near, from, delta)?;
        let centre = from + delta * fraction;
        near.retain(|obstacle| obstacle.gap(centre) < NEAR);
        Some(Touch { centre, half, near })
    })
}

/// Whether the box comes down on ground that is behind every ramp beside it, as a crest is.
pub fn is_ground_clear_of_ramps(surfaces: &Surfaces, step: &Move) -> bool {
    touches(surfaces, step.to, DOWN, step.half).any(|Touch { centre, half, near }| {
        let is_ramp_under = |Obstacle { triangle: face, .. }: &Obstacle| {
            face.is_ramp(Side::Top) && face.is_under(centre, half)
        };
        let mut contacts = near.iter().map(|obstacle| obstacle.separation(centre));
        contacts.any(|(gap, axis)| gap < REST_GAP && axis.z >= 0.7) && !near.iter().any(is_ramp_under)
    })
}
