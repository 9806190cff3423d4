//! A ghost replays one tick a little further from every surface than a player can be, so it passes over
//! lips and meets only what is really there.

use glam::DVec3;

use super::exact::{Obstacle, first_contact};
use crate::rampbugs::rider::Move;

/// In units: how far past the tick a ghost goes on, since keeping its distance makes it meet things late.
const OVERRUN: f64 = 12.5;
const MAX_BUMPS: usize = 24;
/// In units: a ghost stops this short of what it touches, so that it never starts a sweep inside.
const SKIN: f64 = 1e-6;

pub fn clip(velocity: DVec3, normal: DVec3) -> DVec3 {
    velocity - normal * velocity.dot(normal).min(0.0)
}

/// In a crevice a ghost takes half of what room there is.
pub fn step_off(obstacles: &[Obstacle], centre: DVec3, delta: DVec3) -> DVec3 {
    centre + delta * first_contact(obstacles, centre, delta).map_or(1.0, |(fraction, _)| fraction / 2.0)
}

/// The velocities that a ghost goes through.
pub fn velocities(
    obstacles: &[Obstacle],
    start: DVec3,
    velocity: DVec3,
    height: f64,
    step: &Move,
) -> Vec<DVec3> {
    let (mut centre, mut velocity, seconds) = (start, velocity, step.seconds);
    let mut seconds_left = seconds + OVERRUN / velocity.length().max(OVERRUN / seconds / 4.0);
    let mut touched: Vec<(DVec3, DVec3)> = Vec::new();
    let mut velocities = vec![velocity];
    for _ in 0..MAX_BUMPS {
        let delta = velocity * seconds_left;
        let Some((fraction, normal)) = first_contact(obstacles, centre, delta) else { break };
        centre += delta * (fraction - SKIN / -delta.dot(normal)).max(0.0);
        seconds_left *= 1.0 - fraction;
        touched.retain(|(other, place)| {
            other.dot(centre - *place) < 2.0 * height && other.dot(normal) < 0.999_999
        });
        let (clipped, creased) = deflect(velocity, normal, &touched);
        velocities.push(clipped);
        velocities.extend(creased);
        velocity = creased.unwrap_or(clipped);
        if !touched.is_empty() && step.has_lossy_creases {
            velocities.extend([DVec3::ZERO, velocity]);
        }
        touched.push((normal, centre));
        centre = step_off(obstacles, centre, normal * height);
    }
    velocities
}

/// The velocity along the new plane and, if that runs into one already touched, along their crease.
pub fn deflect(velocity: DVec3, normal: DVec3, touched: &[(DVec3, DVec3)]) -> (DVec3, Option<DVec3>) {
    let is_clear = |velocity: DVec3| touched.iter().all(|(other, _)| velocity.dot(*other) > -1e-6);
    let clipped = clip(velocity, normal);
    let creases = touched.iter().map(|(other, _)| other.cross(normal).normalize_or_zero());
    let mut slides = creases.map(|crease| crease * crease.dot(velocity));
    (clipped, (!is_clear(clipped)).then(|| slides.find(|&slide| is_clear(slide)).unwrap_or_default()))
}

/// The distance from a velocity to the line through a ghost's velocities.
pub fn distance(velocities: &[DVec3], velocity: DVec3) -> f64 {
    let to_segment = |pair: &[DVec3]| {
        let along = pair[1] - pair[0];
        let share = ((velocity - pair[0]).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        velocity.distance(pair[0] + along * share)
    };
    velocities.windows(2).map(to_segment).fold(velocity.distance(velocities[0]), f64::min)
}
