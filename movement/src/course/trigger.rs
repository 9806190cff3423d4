//! Volumes that act on the players who touch them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Convex, Wiring, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    /// Touching any piece touches the trigger.
    pub volumes: Vec<Convex>,
    pub effect: Effect,
    pub wiring: Wiring,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    Teleport(Teleport),
    /// Base velocity while touched or, if `once`, a change of velocity on entering.
    Push {
        velocity: Vec3,
        once: bool,
    },
    Zone(Zone),
    /// Base velocity for a player who stands on [`crate::Surface::CONVEYOR`] ground.
    Conveyor {
        velocity: Vec3,
    },
    /// Replaces the velocity by that of the arc whose top is this far away.
    JumpPad {
        to_apex: Vec3,
    },
    /// Replaces the velocity.
    Launch {
        velocity: Vec3,
    },
    /// The trigger acts only through its wiring.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Teleport {
    /// The feet.
    pub destination: Vec3,
    /// When set, the player arrives as far from the destination as they were from this point.
    pub landmark: Option<Vec3>,
    /// When set, the player arrives facing this way, in 65,536ths of a turn.
    pub yaw: Option<u16>,
    /// The player arrives at rest.
    pub stop: bool,
    /// Speed that is then added along `yaw`.
    pub throw: f32,
}

/// A place that the timer knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    pub kind: ZoneKind,
    /// 0 is the main course; bonuses count from 1.
    pub track: u8,
    /// Stages count from 2, since the start zone begins the first. Checkpoints count from 1.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneKind {
    Start,
    End,
    Stage,
    Checkpoint,
    /// Ends a run without a finish.
    Stop,
    /// Sends the player back to the start.
    Respawn,
}

pub(super) fn is_valid_velocity(velocity: Vec3) -> bool {
    velocity.abs().cmple(Vec3::splat(1e7)).all()
}

impl Teleport {
    pub(super) fn is_valid(&self) -> bool {
        World::holds(self.destination)
            && self.landmark.is_none_or(World::holds)
            && self.throw.abs() <= World::LIMIT
    }
}

impl Trigger {
    /// The most that a player can touch in one tick.
    pub const MAX_TOUCHED: usize = crate::state::MAX_TOUCHING;

    /// One that acts on whoever touches it.
    pub fn new(volumes: Vec<Convex>, effect: Effect) -> Self {
        Self { volumes, effect, wiring: Wiring::default() }
    }

    pub fn bounds(&self) -> Bounds {
        self.volumes.iter().fold(Bounds::EMPTY, |bounds, volume| bounds.union(volume.bounds))
    }

    pub(crate) fn is_valid(&self) -> bool {
        let effect_is_valid = match self.effect {
            Effect::Teleport(teleport) => teleport.is_valid(),
            Effect::Push { velocity, .. } | Effect::Conveyor { velocity } | Effect::Launch { velocity } => {
                is_valid_velocity(velocity)
            }
            Effect::JumpPad { to_apex } => World::holds(to_apex / 2.0) && to_apex.z >= 1.0,
            Effect::Zone(_) | Effect::None => true,
        };
        effect_is_valid
            && self.wiring.is_valid()
            && !self.volumes.is_empty()
            && self.volumes.iter().all(Convex::is_valid)
    }
}
