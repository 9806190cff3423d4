//! Tells a rampbug from a real obstacle where no ideal ramp is known, from positions and velocities alone.
//!
//! A change of velocity is real if ghosts, kept further from the ramp than any lip is tall, get it too.

use glam::DVec3;

use super::exact::{Obstacle, Surfaces, first_contact};
use super::ghost;
use crate::rampbugs::rider::{Move, Symptom};

/// In units. Two of the three must agree: one can meet a lip by chance, but hardly two. So anything lower
/// than the middle one is a lip, and anything taller is real.
const GHOST_HEIGHTS: [f64; 3] = [0.125, 0.1875, 0.25];
/// In units, inside a triangle.
const SUNK: f64 = 0.01;
/// In units: the ground test's reach, and the highest ghost's.
const GROUND_REACH: f64 = 2.5;

/// `ramp` is the normal of the face that the player is on, or was last on.
pub fn judge(surfaces: &Surfaces, ramp: DVec3, step: &Move) -> Option<Symptom> {
    let at_end = surfaces.obstacles(step.to, step.to, step.half, GROUND_REACH + 1.0);
    if at_end.iter().any(|obstacle| obstacle.gap(step.to) < -SUNK) {
        return Some(Symptom::Sinking);
    }
    if step.landed {
        return (!has_ground(&at_end, ramp, step.to)).then_some(Symptom::Landing);
    }
    let free = step.free_velocity;
    let along_ramp = free - ramp * free.dot(ramp).min(0.0);
    let tolerance = (0.02 * free.length()).max(16.0);
    let is_plain = [free, along_ramp].iter().any(|plain| plain.distance(step.velocity) <= tolerance);
    if !is_plain && !ghosts_agree(surfaces, ramp, step, [free, along_ramp], tolerance) {
        return Some(step.velocity_symptom());
    }
    step.is_stall().then_some(Symptom::Stall)
}

fn two_agree(agrees: impl Fn(f64) -> bool) -> bool {
    GHOST_HEIGHTS.into_iter().filter(|&height| agrees(height)).nth(1).is_some()
}

/// Bundles start from several places, since a graze on a real corner is easily missed from just one.
fn ghosts_agree(
    surfaces: &Surfaces,
    ramp: DVec3,
    step: &Move,
    velocities: [DVec3; 2],
    tolerance: f64,
) -> bool {
    let reach = step.free_velocity.length() * step.seconds + 24.0;
    let obstacles = surfaces.obstacles(step.from, step.from, step.half, reach);
    let ahead = velocities[1].normalize_or_zero();
    let aside = ahead.cross(ramp);
    let shifts = [
        DVec3::ZERO,
        ahead * 0.5,
        ahead * -0.5,
        aside * 0.5,
        aside * -0.5,
        aside * 8.0,
        aside * -8.0,
        ramp * -0.5,
    ];
    shifts.into_iter().any(|shift| {
        velocities.into_iter().any(|velocity| {
            two_agree(|height| {
                ghost::velocities(
                    &obstacles,
                    step.from + shift + ramp * height,
                    velocity,
                    height,
                    step.seconds,
                )
                .is_some_and(|ghost| ghost::distance(&ghost, step.velocity) <= tolerance)
            })
        })
    })
}

/// Whether there is still something to stand on a ghost's height off the ramp.
fn has_ground(obstacles: &[Obstacle], ramp: DVec3, centre: DVec3) -> bool {
    let down = DVec3::NEG_Z * GROUND_REACH;
    let is_standable = |contact: Option<(f64, DVec3)>| contact.is_some_and(|(_, normal)| normal.z >= 0.7);
    two_agree(|height| {
        let start = centre + ramp * height;
        // At a ramp's foot the ramp is met first, and the player stands on the floor just below it.
        let mut floors = obstacles.iter().filter(|obstacle| obstacle.triangle.normal.z >= 0.7);
        is_standable(first_contact(obstacles, start, down))
            || floors.any(|floor| is_standable(floor.contact(start, down)))
    })
}
