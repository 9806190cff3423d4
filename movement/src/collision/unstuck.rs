//! Finds room for a player whom the game has put somewhere.

use glam::Vec3;

use super::obstacles::Obstacles;
use super::sweep::REST_GAP;
use crate::{Rules, Stance, State, World};

/// In units, nearest first. Mappers sink destinations into floors and walls by up to about half a box.
const DISTANCES: [f32; 8] = [0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

#[rustfmt::skip]
const DIRECTIONS: [[i8; 3]; 14] = [
    [0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0],
    [1, 0, 1], [-1, 0, 1], [0, 1, 1], [0, -1, 1], [0, 0, -1],
];

impl World {
    /// The nearest free place to `feet`, ducking the player before moving them. Where there is none, `feet`.
    pub(crate) fn unstuck(&self, rules: &Rules, state: &State, feet: Vec3) -> (Vec3, Stance) {
        for distance in DISTANCES {
            let directions = if distance == 0.0 { &DIRECTIONS[..1] } else { &DIRECTIONS };
            for stance in [state.stance(), Stance::Ducked] {
                let hull = self.hull(rules, stance);
                let obstacles = Obstacles::of(self, state, Some(stance));
                let is_free = |place: Vec3| !obstacles.is_solid(place + hull.offset, hull.half);
                for direction in directions.iter().map(|steps| Vec3::from(steps.map(f32::from))) {
                    let place = feet + direction * distance;
                    // A place level with the floor is free, but too near it to move cleanly.
                    let has_clearance = is_free(place - Vec3::Z * (REST_GAP / 2.0));
                    if has_clearance && is_free(place) {
                        return (place, stance);
                    }
                    if is_free(place + direction * REST_GAP) {
                        return (place + direction * REST_GAP, stance);
                    }
                }
            }
        }
        (feet, state.stance())
    }
}
