//! Turns a wish to go somewhere into keys and view angles, as a player would.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3Swizzles};
use surfd_movement::{Buttons, Command, State, angle_from_degrees};

use super::{Observation, RIDING_GRACE_SECONDS};

/// Looking a little down, as surfers do.
const PITCH: f32 = 0.1726;

#[derive(Clone, Copy)]
pub enum Intent {
    Wait,
    /// The direction need not have unit length.
    Go {
        toward: Vec2,
        jump: bool,
    },
    /// Strafes through the air.
    Fly {
        toward: Vec2,
        duck: bool,
    },
    /// These keys, with jump tapped rather than held. `pitch` is in degrees.
    Press {
        keys: Buttons,
        toward: Vec2,
        pitch: f32,
    },
}

impl Intent {
    pub fn toward(toward: Vec2) -> Self {
        Self::Go { toward, jump: false }
    }

    /// Along the line through `point` with the unit direction `along`, closing on it within about `lead`.
    pub fn join_line(from: Vec2, point: Vec2, along: Vec2, lead: f32) -> Self {
        Self::toward(along * lead + (point - from).reject_from_normalized(along))
    }
}

#[derive(Default)]
pub struct Steering {
    strafing_left: bool,
    /// Since the last touch of a ramp.
    free_seconds: f32,
    last: Command,
}

impl Steering {
    pub fn command(&mut self, intent: Intent, observation: &Observation) -> Command {
        let Observation { state, rules, .. } = observation;
        let was_jumping = self.last.buttons.contains(Buttons::JUMP);
        let (buttons, yaw, pitch) = match intent {
            Intent::Wait => {
                self.last = Command { yaw: 0, ..press(Buttons::empty(), 0.0, PITCH, state) };
                return self.last;
            }
            Intent::Go { toward, jump } => {
                let has_footing = state.on_ground || state.on_ladder || state.water_level >= 2;
                let (mut keys, yaw) = if has_footing || state.velocity.xy().length() < rules.air_wish_speed {
                    (Buttons::FORWARD, bearing(toward))
                } else {
                    self.strafe(toward, observation)
                };
                // Without held-jump hopping the key has to come up between jumps.
                keys.set(Buttons::JUMP, jump && has_footing && (rules.auto_hop || !was_jumping));
                (keys, yaw, PITCH)
            }
            Intent::Fly { toward, duck } => {
                let (mut keys, yaw) = self.strafe(toward, observation);
                keys.set(Buttons::DUCK, duck);
                (keys, yaw, PITCH)
            }
            Intent::Press { keys, toward, pitch } => {
                let keys = if was_jumping { keys - Buttons::JUMP } else { keys };
                (keys, bearing(toward), pitch.to_radians())
            }
        };
        self.last = press(buttons, yaw, pitch, state);
        self.last
    }

    /// Air acceleration adds `push = cap − velocity · wish` along the wish, and so `push × (2 cap − push)` to
    /// the square of the speed. A push of `cap` gains most, and one of up to twice that turns without loss.
    fn strafe(&mut self, toward: Vec2, observation: &Observation) -> (Buttons, f32) {
        let (velocity, cap) = (observation.state.velocity.xy(), observation.rules.air_wish_speed);
        let speed = velocity.length();
        // The sideways speed that is missing; positive is to the left.
        let error = speed * libm::atan2f(velocity.perp_dot(toward), velocity.dot(toward));
        self.free_seconds =
            if observation.sliding { 0.0 } else { self.free_seconds + observation.rules.tick_seconds() };
        // On a ramp one key stays down and gravity does the other's work. In open air each key stays down
        // past the mark, which weaves and gains speed all the way.
        let is_riding = self.free_seconds < RIDING_GRACE_SECONDS;
        let (slack, least_push) = if is_riding { (3.0 * cap, 0.0) } else { (cap + 0.02 * speed, cap) };
        if error.abs() > slack {
            self.strafing_left = error > 0.0;
        }
        let side = if self.strafing_left { 1.0 } else { -1.0 };
        strafe(velocity, side, cap - (side * error).max(least_push).min(1.9 * cap))
    }
}

/// The key and the yaw whose wish points to one `side`, positive for the left, with `velocity · wish = along`.
pub fn strafe(velocity: Vec2, side: f32, along: f32) -> (Buttons, f32) {
    let wish_angle = libm::acosf((along / velocity.length().max(1.0)).clamp(-1.0, 1.0));
    let key = if side > 0.0 { Buttons::LEFT } else { Buttons::RIGHT };
    (key, bearing(velocity) + side.signum() * (wish_angle - FRAC_PI_2))
}

/// The command that holds `keys` and looks this way in the world. Angles are in radians.
pub fn press(keys: Buttons, yaw: f32, pitch: f32, state: &State) -> Command {
    let speed = |key| i16::from(keys.contains(key)) * Command::KEY_SPEED;
    let [yaw, pitch] = [yaw, pitch].map(|angle| angle_from_degrees(angle.to_degrees().into()));
    Command {
        buttons: keys,
        forward: speed(Buttons::FORWARD),
        side: speed(Buttons::RIGHT) - speed(Buttons::LEFT),
        pitch: pitch.cast_signed(),
        yaw: yaw.wrapping_sub(state.yaw_offset),
        ..Command::default()
    }
}

/// In radians, from +X toward +Y.
pub fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}
