//! Changes to a player that come from the server rather than from input.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Rules, State, Timer, World};

/// A change that both ends apply before the same command, so that it causes no prediction error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Moves the player and ends any run.
    Teleport { position: Vec3, velocity: Vec3 },
}

impl Order {
    /// Applies the order and counts it in [`State::orders_applied`]. One with a place outside the world's
    /// limit, or a number that is not finite, is counted and does nothing.
    pub fn apply(&self, world: &World, rules: &Rules, state: &mut State) {
        state.orders_applied = state.orders_applied.wrapping_add(1);
        let Self::Teleport { position, velocity } = *self;
        if World::holds(position) && velocity.is_finite() {
            state.place(world, rules, position);
            state.velocity =
                velocity.clamp(Vec3::splat(-rules.max_velocity), Vec3::splat(rules.max_velocity));
            state.timer = Timer::default();
        }
    }
}
