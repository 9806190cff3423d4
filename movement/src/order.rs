//! Changes to a player that come from the server rather than from input.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Checkpoint, Rules, State, Void, World};

/// A change that both ends apply before the same command, so that it causes no prediction error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("loadloc", "server_teleport"))]
pub enum Order {
    /// Moves the player and ends any run.
    Teleport { position: Vec3, velocity: Vec3 },
    /// Restores a saved location, view and timer included. The run becomes practice.
    Load(Box<State>),
    /// Makes this the checkpoint, and the next tick a teleport to it. A run that counts takes only its own.
    Checkpoint(Checkpoint),
}

bitflags::bitflags! {
    /// What orders leave for the next tick to do or to report.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Owed: u8 {
        const VOID = 1;
        const STOP = 1 << 1;
        const TELEPORT = 1 << 2;
        const REFUSAL = 1 << 3;
    }
}

impl Order {
    pub fn voids_run(&self) -> bool {
        !matches!(self, Self::Checkpoint(_))
    }

    /// Applies the order and counts it in [`State::orders_applied`]. One with a place outside the world's
    /// limit, or a number that is not finite, is counted and does nothing.
    pub fn apply(&self, world: &World, rules: &Rules, state: &mut State) {
        state.orders_applied = state.orders_applied.wrapping_add(1);
        let old = *state;
        let reason = match *self {
            Self::Teleport { position, velocity } if World::holds(position) && velocity.is_finite() => {
                state.place(world, rules, position);
                state.velocity =
                    velocity.clamp(Vec3::splat(-rules.max_velocity), Vec3::splat(rules.max_velocity));
                state.end_run();
                // Or this would be a way out of the start zone.
                state.touching.retain(|&trigger| world.zone_info(trigger).is_none());
                Void::Moved
            }
            Self::Load(ref saved) if World::holds(saved.position) && saved.is_finite() => {
                *state = saved.for_player(&old);
                state.teleports = old.teleports.wrapping_add(1);
                state.yaw_offset =
                    saved.yaw_offset.wrapping_add(saved.command_yaw).wrapping_sub(old.command_yaw);
                (state.timer.paused, state.timer.void) =
                    (false, state.timer.running.then_some(Void::Practice));
                Void::Practice
            }
            Self::Checkpoint(checkpoint) if checkpoint.is_valid() => {
                let suits = checkpoint.suits(state);
                state.checkpoint = if suits { Some(checkpoint) } else { old.checkpoint };
                state.owed |= if suits { Owed::TELEPORT } else { Owed::REFUSAL };
                return;
            }
            _ => return,
        };
        (state.taint, state.owed) = (Some(reason), old.owed - Owed::TELEPORT);
        state.owed.set(Owed::VOID, old.timer.counts() || old.owed.contains(Owed::VOID));
        state
            .owed
            .set(Owed::STOP, !state.timer.running && (old.timer.running || old.owed.contains(Owed::STOP)));
    }
}
