//! One tick of a player's input.

use serde::{Deserialize, Serialize};

use crate::{Action, angle_from_degrees, angle_to_degrees};

const FINE_YAW_DEGREES: f64 = 360.0 / 65536.0 / 256.0;

bitflags::bitflags! {
    /// The keys held during a tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Buttons: u8 {
        const FORWARD = 1;
        const BACK = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const JUMP = 1 << 4;
        const DUCK = 1 << 5;
        const USE = 1 << 6;
    }
}

/// One tick of input. Every value of every field is valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub buttons: Buttons,
    /// Requested speed before any limit. A held key asks for [`Command::KEY_SPEED`].
    pub forward: i16,
    /// Positive is to the right.
    pub side: i16,
    pub up: i16,
    /// In 65,536ths of a turn; positive looks down.
    pub pitch: i16,
    /// In 65,536ths of a turn from +X toward +Y. The step adds [`crate::State::yaw_offset`].
    pub yaw: u16,
    /// Added to `yaw`, in 256ths of its step. At 3,500 u/s, half a step changes a strafe by 0.17 u/s.
    pub fine_yaw: i8,
    pub action: Action,
}

impl Command {
    pub const KEY_SPEED: i16 = 400;

    /// The same command with the nearest view that it can hold. Positive pitch looks down.
    pub fn looking(self, pitch_degrees: f64, yaw_degrees: f64) -> Self {
        let yaw = angle_from_degrees(yaw_degrees);
        let left_over = libm::remainder(yaw_degrees - angle_to_degrees(yaw), 360.0);
        let fine_yaw = libm::round(left_over / FINE_YAW_DEGREES) as i8;
        Self { pitch: angle_from_degrees(pitch_degrees) as i16, yaw, fine_yaw, ..self }
    }

    pub fn yaw_degrees(&self) -> f64 {
        angle_to_degrees(self.yaw) + f64::from(self.fine_yaw) * FINE_YAW_DEGREES
    }

    /// What runs in place of the next command when that one never comes.
    pub fn fill(self) -> Self {
        Self { action: Action::None, ..self }
    }
}
