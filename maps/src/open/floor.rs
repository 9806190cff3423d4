//! Finds the floor under a place.

use glam::Vec3;
use surfd_movement::{Rules, Stance, World, is_standable};

/// How far a player is followed down.
pub const FALL: Vec3 = Vec3::new(0.0, 0.0, -4096.0);

/// The way down from `feet` for a standing player, if there is room there and the fall ends on a floor.
pub fn fall_to_floor(world: &World, rules: &Rules, feet: Vec3) -> Option<Vec3> {
    let floor = world.sweep(rules, Stance::Standing, feet, FALL).filter(|hit| is_standable(hit.normal))?;
    (!world.is_solid(rules, Stance::Standing, feet)).then(|| FALL * floor.fraction)
}
