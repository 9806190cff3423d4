//! Tells a rampbug from a real obstacle where no ideal ramp is known, from positions and velocities alone.
//!
//! A change of velocity is real if ghosts, kept further from the ramp than any lip is tall, get it too.

use glam::DVec3;

use super::exact::{Obstacle, Surfaces, first_contact};
use super::{contacts, ghost, rim};
use crate::rampbugs::rider::{Move, REST_GAP, Symptom};

/// In units. Two of the three must agree: one can meet a lip by chance, but hardly two. So anything lower
/// than the middle one is a lip, and anything taller is real.
const GHOST_HEIGHTS: [f64; 3] = [0.125, 0.1875, 0.25];
/// In units, inside a triangle.
const SUNK: f64 = 0.01;
/// The ground test's reach, and what the highest ghost needs on top of it.
pub const DOWN: DVec3 = DVec3::new(0.0, 0.0, -2.5);

/// In units, and units a second: this near a surface and this slow toward it, a box is sliding along it.
const RESTING_GAP: f64 = 0.04;
const RESTING_SPEED: f64 = 16.0;

/// `ramp` is the normal of the face that the player is on, or was last on.
pub fn judge(surfaces: &Surfaces, ramp: DVec3, step: &Move) -> Option<Symptom> {
    let at_end = surfaces.obstacles(step.to, step.to, step.half, 1.0);
    if at_end.iter().any(|obstacle| obstacle.gap(step.to) < -SUNK) {
        return Some(Symptom::Sinking);
    }
    if step.landed {
        let is_real = rim::is_ground_clear_of_ramps(surfaces, step) || has_ground(surfaces, ramp, step);
        return (!is_real).then_some(Symptom::Landing);
    }
    let free = step.free_velocity;
    let tolerance = (0.02 * free.length()).max(16.0);
    if [free, ghost::clip(free, ramp)].iter().all(|plain| plain.distance(step.velocity) > tolerance) {
        let obstacles =
            surfaces.obstacles(step.from, step.from, step.half, free.length() * step.seconds + 24.0);
        let agree = |support| ghosts_agree(&obstacles, support, step, tolerance);
        if !agree(ramp)
            && !is_pressed_back(&obstacles, step, tolerance)
            && !supports(&obstacles, step).any(agree)
            && !is_crease_loss(&obstacles, step, tolerance)
            && !contacts::explain(&obstacles, step, tolerance)
        {
            return Some(step.velocity_symptom());
        }
    }
    step.is_stall().then_some(Symptom::Stall)
}

/// What the box was already sliding along. On the rim of a ramp that is an edge, with a normal of its own.
fn supports(obstacles: &[Obstacle], step: &Move) -> impl Iterator<Item = DVec3> {
    let contacts = obstacles.iter().map(|obstacle| obstacle.separation(step.from));
    let is_slid_along = |&(gap, axis): &(f64, DVec3)| {
        gap < RESTING_GAP && step.previous_velocity.dot(axis).abs() < RESTING_SPEED
    };
    contacts.filter(is_slid_along).map(|(_, axis)| axis)
}

/// Whether the box only lost this tick's push into a face that it was already moving along, just above its plane.
fn is_pressed_back(obstacles: &[Obstacle], step: &Move, tolerance: f64) -> bool {
    obstacles.iter().any(|Obstacle { triangle: face, .. }| {
        (0.0..contacts::NEAR).contains(&face.gap(step.from, step.half))
            && step.previous_velocity.dot(face.normal).abs() < RESTING_SPEED
            && ghost::clip(step.free_velocity, face.normal).distance(step.velocity) <= tolerance
    })
}

/// Under GoldSrc's rules a box that is already in a crease slows on every tick. Ghosts, which keep off
/// both sides, never feel that.
fn is_crease_loss(obstacles: &[Obstacle], step: &Move, tolerance: f64) -> bool {
    let pairs = supports(obstacles, step).flat_map(|a| supports(obstacles, step).map(move |b| (a, b)));
    let creases = pairs.filter(|(a, b)| a.dot(*b) < 0.98).map(|(a, b)| a.cross(b).normalize_or_zero());
    let mut slides = creases.map(|crease| crease * crease.dot(step.free_velocity));
    step.has_lossy_creases
        && slides.any(|slide| ghost::distance(&[slide, DVec3::ZERO], step.velocity) <= tolerance)
}

/// Whether any bundle of three ghosts has two that pass the test, given a start and a height. Bundles
/// start from several places, since a graze on a real corner is easily missed from just one.
fn any_bundle(
    obstacles: &[Obstacle],
    centre: DVec3,
    support: DVec3,
    velocity: DVec3,
    test: impl Fn(DVec3, f64) -> bool,
) -> bool {
    let ahead = ghost::clip(velocity, support).normalize_or_zero();
    let aside = ahead.cross(support);
    let shifts = [ahead * 0.5, aside * 0.5, aside * 8.0].into_iter().flat_map(|shift| [shift, -shift]);
    // A step's height counts from the support, which the box may be a little above.
    let drop =
        first_contact(obstacles, centre, support * -0.5).map(|(fraction, _)| REST_GAP - fraction / 2.0);
    [DVec3::ZERO, support * drop.unwrap_or(-0.5)].into_iter().chain(shifts).any(|shift| {
        let passes = |&height: &f64| {
            let starts = [
                centre + shift + support * height,
                ghost::step_off(obstacles, centre, support * height) + shift,
            ];
            let has_room = |start: &DVec3| obstacles.iter().all(|obstacle| obstacle.gap(*start) >= 0.0);
            starts.into_iter().find(has_room).is_some_and(|start| test(start, height))
        };
        GHOST_HEIGHTS.into_iter().filter(passes).nth(1).is_some()
    })
}

fn ghosts_agree(obstacles: &[Obstacle], support: DVec3, step: &Move, tolerance: f64) -> bool {
    let (free, along) = (step.free_velocity, ghost::clip(step.free_velocity, support));
    // A ghost that starts along the support never comes down to it, and so meets a wall in the same order.
    along.distance(step.velocity) <= tolerance
        || [free, along].into_iter().any(|velocity| {
            any_bundle(obstacles, step.from, support, free, |start, height| {
                let ghost = ghost::velocities(obstacles, start, velocity, height, step);
                ghost::distance(&ghost, step.velocity) <= tolerance
            })
        })
}

/// Whether the box, or one of the quarters that Source also tries, still has something to stand on a
/// ghost's height off the ramp.
fn has_ground(surfaces: &Surfaces, ramp: DVec3, step: &Move) -> bool {
    let quarter = step.half * DVec3::new(0.5, 0.5, 1.0);
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let quarters = corners.map(|(x, y)| (step.to + quarter * DVec3::new(x, y, 0.0), quarter));
    [(step.to, step.half)].into_iter().chain(quarters).any(|(centre, half)| {
        let obstacles = surfaces.obstacles(centre, centre, half, 16.0);
        any_bundle(&obstacles, centre, ramp, ramp.cross(DVec3::Z), |start, _| {
            first_contact(&obstacles, start, DOWN).is_some_and(|(_, normal)| normal.z >= 0.7)
        })
    })
}

/// Whether a player here might count as standing, and so would walk rather than surf.
pub fn is_near_ground(surfaces: &Surfaces, centre: DVec3, half: DVec3) -> bool {
    let obstacles = surfaces.obstacles(centre, centre + DOWN, half, 0.1);
    obstacles.iter().filter_map(|obstacle| obstacle.contact(centre, DOWN)).any(|(_, normal)| normal.z >= 0.7)
}
