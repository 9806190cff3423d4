//! Keys and mouse counts, turned into one command a tick.

use std::collections::VecDeque;

use serde::Deserialize;
use surfd_movement::{Buttons, Command, Rules, angle_to_degrees};

/// Degrees for each mouse count at sensitivity 1, as in Counter-Strike.
const DEGREES_PER_COUNT: f64 = 0.022;
const MAX_PITCH: f64 = 89.0;
/// Degrees a second, for the turn keys.
const TURN_SPEED: f64 = 210.0;
/// These act on a press, so a new press must follow a tick without them.
const PRESSED: Buttons = Buttons::JUMP.union(Buttons::DUCK).union(Buttons::USE);

/// Something that is held.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Duck,
    Use,
    TurnLeft,
    TurnRight,
}

/// In the order of [`Control`].
const BUTTONS: [Buttons; 7] = [
    Buttons::FORWARD,
    Buttons::BACK,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::JUMP,
    Buttons::DUCK,
    Buttons::USE,
];

pub fn degrees_down(pitch: i16) -> f64 {
    f64::from(pitch) * 360.0 / 65536.0
}

#[derive(Default)]
pub struct Controls {
    /// How many keys hold each control.
    keys: [u8; 9],
    /// Pressed, and not yet in a command.
    latched: Buttons,
    /// The last command's.
    pub buttons: Buttons,
    /// In degrees.
    pub pitch: f64,
    pub yaw: f64,
    pub script: VecDeque<Command>,
}

impl Controls {
    pub fn hold(&mut self, control: Control, is_down: bool) {
        let keys = &mut self.keys[control as usize];
        if is_down && *keys == 0 {
            self.latched.extend(BUTTONS.get(control as usize).copied());
        }
        *keys = if is_down { keys.saturating_add(1) } else { keys.saturating_sub(1) };
    }

    pub fn held(&self) -> Buttons {
        BUTTONS.into_iter().zip(self.keys).filter(|&(_, keys)| keys > 0).map(|it| it.0).collect()
    }

    pub fn look(&mut self, right: f64, down: f64, sensitivity: f64) {
        let degrees = sensitivity * DEGREES_PER_COUNT;
        self.yaw = (self.yaw - right * degrees).rem_euclid(360.0);
        self.pitch = (self.pitch + down * degrees).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// A spawn's direction is in the state, and is added to the command's.
    pub fn face_forward(&mut self) {
        (self.pitch, self.yaw) = (0.0, 0.0);
    }

    /// Takes a command's angles.
    pub fn turn_to(&mut self, yaw: Option<u16>, pitch: Option<i16>) {
        self.yaw = yaw.map_or(self.yaw, angle_to_degrees);
        self.pitch = pitch.map_or(self.pitch, |pitch| degrees_down(pitch).clamp(-MAX_PITCH, MAX_PITCH));
    }

    /// In degrees, to the left: how far the turn keys turn in the coming tick.
    pub fn turn(&self, rules: &Rules) -> f64 {
        let held = |control: Control| f64::from(self.keys[control as usize].min(1));
        (held(Control::TurnLeft) - held(Control::TurnRight)) * TURN_SPEED * f64::from(rules.tick_seconds())
    }

    pub fn command(&mut self, rules: &Rules, is_idle: bool) -> Command {
        if let Some(command) = self.script.pop_front() {
            (self.yaw, self.buttons) = (command.yaw_degrees(), command.buttons);
            self.pitch = degrees_down(command.pitch);
            return command;
        }
        self.yaw += self.turn(rules);
        let waiting = self.latched & self.buttons & PRESSED;
        let buttons = if is_idle { Buttons::empty() } else { (self.held() | self.latched) - waiting };
        (self.buttons, self.latched) = (buttons, waiting);
        let axis = |to, from| {
            (i16::from(buttons.contains(to)) - i16::from(buttons.contains(from))) * Command::KEY_SPEED
        };
        let (forward, side) = (axis(Buttons::FORWARD, Buttons::BACK), axis(Buttons::RIGHT, Buttons::LEFT));
        Command { buttons, forward, side, ..Command::default() }.looking(self.pitch, self.yaw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jumps(controls: &mut Controls) -> bool {
        controls.command(&Rules::preset("kz").unwrap(), false).buttons.contains(Buttons::JUMP)
    }

    #[test]
    fn each_notch_of_the_wheel_is_a_press_of_its_own() {
        let mut controls = Controls::default();
        let ticks = [true, true, false, false].map(|is_scrolled| {
            if is_scrolled {
                controls.hold(Control::Jump, true);
                controls.hold(Control::Jump, false);
            }
            jumps(&mut controls)
        });
        assert_eq!(ticks, [true, false, true, false]);
    }

    #[test]
    fn a_control_is_held_until_its_last_key_is_up() {
        let mut controls = Controls::default();
        let ticks = [true, true, false, false].map(|is_down| {
            controls.hold(Control::Jump, is_down);
            jumps(&mut controls)
        });
        assert_eq!(ticks, [true, true, true, false]);
    }

    #[test]
    fn the_mouse_has_counter_strikes_scale() {
        let mut controls = Controls::default();
        controls.look(1000.0, 1e6, 2.5);
        assert!((controls.yaw - 305.0).abs() < 1e-9 && controls.pitch == MAX_PITCH);
    }
}
