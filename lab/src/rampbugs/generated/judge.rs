//! Says whether a tick on a generated ramp was a rampbug, from the ideal ramp and the player's state alone.

use glam::DVec3;

use super::shape::Facet;
use crate::rampbugs::rider::{Move, Symptom};

/// The share of the speed by which velocity may change, beyond what meeting the ideal ramp explains.
const TOLERANCE: f64 = 0.02;
/// In units, below the ideal surface.
const SUNK: f64 = 0.25;

/// `nearby` are the facets that the box could have touched.
pub fn judge(nearby: &[Facet], step: &Move) -> Option<Symptom> {
    let explained = nearby.iter().map(|facet| -step.free_velocity.dot(facet.normal)).fold(0.0, f64::max);
    if step.landed {
        Some(Symptom::Landing)
    } else if step.change().length() > explained + TOLERANCE * step.free_velocity.length() {
        Some(step.velocity_symptom())
    } else if step.is_stall() {
        Some(Symptom::Stall)
    } else {
        nearby.iter().any(|facet| has_sunk(facet, step.to, step.half)).then_some(Symptom::Sinking)
    }
}

fn has_sunk(facet: &Facet, centre: DVec3, half: DVec3) -> bool {
    let (height, corner) = facet.clearance(centre, half);
    let is_over = |(along, up)| (0.0..=1.0).contains(&along) && (0.0..=1.0).contains(&up);
    height < -SUNK && is_over(facet.shares(corner))
}
