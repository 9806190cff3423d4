//! Teleports, and what they do to the player's velocity and view.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::{level, min, sin_cos};
use crate::tick::Tick;
use crate::{Event, Teleport};

/// What a teleport does with velocity, besides keeping it or stopping it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeleportExit {
    Scaled(Vec3),
    /// Only a fall is kept.
    Falling,
    /// The level speed goes this way, in 65,536ths of a turn.
    Redirected(u16),
    /// Velocity, view and the offset from the landmark all turn by this much.
    Turned(u16),
}

fn turned(vector: Vec3, angle: u16) -> Vec3 {
    let (sin, cos) = sin_cos(angle, 0);
    Vec3::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z)
}

impl Tick<'_> {
    pub(super) fn teleport(&mut self, teleport: &Teleport, exit: Option<TeleportExit>) {
        let (from, velocity) = (self.state.position, self.state.velocity);
        let mut offset = teleport.landmark.map_or(Vec3::ZERO, |landmark| from - landmark);
        self.state.velocity = match exit {
            None => velocity,
            Some(TeleportExit::Scaled(factors)) => velocity * factors,
            Some(TeleportExit::Falling) => Vec3::Z * min(0.0, velocity.z),
            Some(TeleportExit::Redirected(yaw)) => {
                turned(Vec3::new(level(velocity).length(), 0.0, velocity.z), yaw)
            }
            Some(TeleportExit::Turned(angle)) => {
                offset = turned(offset, angle);
                self.state.yaw_offset = self.state.yaw_offset.wrapping_add(angle);
                turned(velocity, angle)
            }
        };
        self.state.place(self.world, self.rules, teleport.destination + offset);
        if teleport.stop {
            (self.state.velocity, self.state.base_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.boost = Vec3::ZERO;
        }
        if let Some(yaw) = teleport.yaw {
            self.face(yaw);
            if teleport.throw != 0.0 {
                let (sin, cos) = sin_cos(yaw, 0);
                self.state.velocity += Vec3::new(cos, sin, 0.0) * teleport.throw;
            }
        }
        self.scratch.events.push(Event::Teleport { from, to: self.state.position });
    }

    /// Turns the view, which the client owns, by changing what is added to it.
    pub(super) fn face(&mut self, yaw: u16) {
        self.state.yaw_offset = yaw.wrapping_sub(self.input.command_yaw);
    }
}
