//! Ledges, found on any geometry by rays, and the climb onto them.
//!
//! `detect` casts the rays, `grip` judges a row of them, `room` finds where the box can go, `climb` is the
//! path there, and `up` runs that path inside a tick.

mod clearance;
mod climb;
mod detect;
mod grip;
mod up;

use glam::Vec3;
use serde::Serialize;

pub(crate) use self::climb::Climb;
pub use self::detect::LedgeScan;
use crate::collision::obstacles::Obstacles;
use crate::collision::sweep::Motion;
use crate::{Hit, Rules, Stance, State, World};

/// Something that a player can climb onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Left, then right.
    pub hands: [Vec3; 2],
    /// Where the feet end.
    pub destination: Vec3,
    /// The climb is made, and ends, in the short box.
    pub ducked: bool,
    climb: Climb,
}

/// What a ledge must pass, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LedgeCheck {
    /// Something is close ahead.
    Reach,
    /// The player looks at it, not along it.
    Facing,
    /// It has a top within the height range that no wall hides.
    Height,
    /// That top is not too steep to stand on.
    Walkable,
    /// Enough of it is even to hold with both hands.
    Grip,
    /// The box can get there, and fits.
    Room,
}

/// One of the rays cast down ahead of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LedgeRay {
    pub from: Vec3,
    /// The surface that it hit, or its far end.
    pub to: Vec3,
    /// A surface hidden behind a wall is no hit.
    pub hit: bool,
}

/// The world as one player finds it.
#[derive(Clone, Copy)]
struct Probe<'a> {
    world: &'a World,
    rules: &'a Rules,
    state: &'a State,
}

impl Probe<'_> {
    /// Where the box stops on its way from `feet` by `delta`, and what it met.
    fn slid(&self, stance: Stance, feet: Vec3, delta: Vec3) -> (Vec3, Option<Hit>) {
        let hull = self.world.hull(self.rules, stance);
        let hit = Obstacles::of(self.world, self.state, Some(stance)).sweep(&hull.motion(feet, delta));
        (hit.map_or(feet + delta, |hit| feet + delta * hit.fraction), hit)
    }

    fn is_solid(&self, stance: Stance, feet: Vec3) -> bool {
        let hull = self.world.hull(self.rules, stance);
        Obstacles::of(self.world, self.state, Some(stance)).is_solid(feet + hull.offset, hull.half)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        Obstacles::of(self.world, self.state, None).sweep(&Motion::ray(from, to - from))
    }
}

/// How far the box extends from its axis in a level direction.
fn extent(direction: Vec3) -> f32 {
    Rules::HALF_WIDTH * (direction.x.abs() + direction.y.abs())
}
