//! A command as the rest of the tick wants it.

use glam::Vec3;

use crate::math::{level, max, sin_cos};
use crate::{Buttons, Command, State};

pub(crate) struct Input {
    pub held: Buttons,
    /// Held now, and not in the last tick.
    pub pressed: Buttons,
    /// Requested speeds: forward, right and up.
    pub speeds: Vec3,
    /// That `speeds` is held to.
    pub speed_limit: f32,
    /// Where the player faces, without pitch.
    pub heading: Vec3,
    /// Before the state's offset.
    pub command_yaw: u16,
    fine_yaw: i8,
    pitch: i16,
}

impl Input {
    #[inline]
    pub fn new(command: &Command, state: &State, speed_limit: f32) -> Self {
        let speeds = Vec3::new(command.forward.into(), command.side.into(), command.up.into());
        let length = speeds.length();
        let (sin, cos) = sin_cos(command.yaw.wrapping_add(state.yaw_offset), command.fine_yaw);
        Self {
            held: command.buttons,
            pressed: command.buttons - state.previous_buttons,
            speeds: if length > speed_limit { speeds * (speed_limit / length) } else { speeds },
            speed_limit,
            heading: Vec3::new(cos, sin, 0.0),
            command_yaw: command.yaw,
            fine_yaw: command.fine_yaw,
            pitch: command.pitch,
        }
    }

    /// Takes the keys as not held.
    pub fn bar(&mut self, keys: Buttons) {
        (self.held, self.pressed) = (self.held - keys, self.pressed - keys);
        for (axis, positive, negative) in
            [(0, Buttons::FORWARD, Buttons::BACK), (1, Buttons::RIGHT, Buttons::LEFT)]
        {
            if keys.contains(if self.speeds[axis] > 0.0 { positive } else { negative }) {
                self.speeds[axis] = 0.0;
            }
        }
    }

    pub fn limit_speed(&mut self, limit: f32) {
        (self.speeds, self.speed_limit) = (self.speeds.clamp_length_max(limit), limit);
    }

    /// Before the state's offset, so that a teleport is no turn.
    pub fn yaw_degrees(&self) -> f32 {
        Command { yaw: self.command_yaw, fine_yaw: self.fine_yaw, ..Command::default() }.yaw_degrees() as f32
    }

    #[inline]
    pub fn right(&self) -> Vec3 {
        Vec3::new(self.heading.y, -self.heading.x, 0.0)
    }

    /// Where the player looks.
    pub fn view(&self) -> Vec3 {
        const STRAIGHT_DOWN: i16 = 0x4000;
        let (sin, cos) = sin_cos(self.pitch.clamp(-STRAIGHT_DOWN, STRAIGHT_DOWN) as u16, 0);
        Vec3::new(self.heading.x * cos, self.heading.y * cos, -sin)
    }

    /// The level direction that the player asks for, and the speed. The direction is zero with no input.
    #[inline]
    pub fn wish(&self) -> (Vec3, f32) {
        // The length is taken before turning, so that it need not wait for the sine and cosine.
        let speed = self.speeds.truncate().length();
        let unit = self.speeds.truncate() / max(speed, f32::MIN_POSITIVE);
        (level(self.heading) * unit.x + self.right() * unit.y, speed)
    }

    /// 1, −1 or 0, by which of two opposite keys is held.
    pub fn axis(&self, positive: Buttons, negative: Buttons) -> f32 {
        f32::from(self.held.contains(positive)) - f32::from(self.held.contains(negative))
    }
}
