//! Keys and view angles that change a player's velocity as wanted.

use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_client_sim::bots::pilot::{bearing, press, strafe};
use surfd_movement::{Buttons, Command, Rules, State};

/// A command in the making. Angles are in radians, in the world.
#[derive(Clone, Copy)]
pub struct Wish {
    pub keys: Buttons,
    pub yaw: f32,
    pub pitch: f32,
}

impl Wish {
    pub fn forward(toward: Vec2) -> Self {
        Self { keys: Buttons::FORWARD, yaw: bearing(toward), pitch: 0.0 }
    }

    pub fn looking_along(toward: Vec3) -> Self {
        Self { pitch: -bearing(Vec2::new(toward.xy().length(), toward.z)), ..Self::forward(toward.xy()) }
    }

    pub fn command(self, state: &State) -> Command {
        press(self.keys, self.yaw, self.pitch, state)
    }
}

/// Air acceleration adds `push = cap − velocity · wish` along the wish, up to a limit for each tick.
pub struct Air {
    /// Also the push that gains most speed.
    cap: f32,
    /// The largest push that loses none.
    pub free_push: f32,
}

impl Air {
    pub fn new(rules: &Rules) -> Self {
        let (cap, limit) =
            (rules.air_wish_speed, rules.air_accelerate * rules.speed_limit() * rules.tick_seconds());
        Self { cap, free_push: cap + 0.45 * limit.min(2.0 * cap) }
    }

    /// Positive `side` is to the left.
    pub fn strafe(&self, velocity: Vec2, side: f32, push: f32) -> Wish {
        let (keys, yaw) = strafe(velocity, side, self.cap - push);
        Wish { keys, yaw, pitch: 0.0 }
    }

    /// Turns toward a direction, gaining speed if `wanted_speed` is more and shedding it if that is less.
    pub fn turn(&self, velocity: Vec2, toward: Vec2, wanted_speed: f32) -> Wish {
        let speed = velocity.length();
        if speed < self.cap {
            return Wish {
                keys: if wanted_speed > speed { Buttons::FORWARD } else { Buttons::empty() },
                ..Wish::forward(toward)
            };
        }
        // The sideways speed that is missing.
        let error = speed * libm::atan2f(velocity.perp_dot(toward), velocity.dot(toward));
        let push = if wanted_speed < speed - 1.0 {
            // A push changes the square of the speed by push × (2 cap − push).
            let shed = (speed * speed - wanted_speed * wanted_speed).min(speed * speed / 2.0);
            self.cap + (self.cap * self.cap + shed).sqrt()
        } else {
            error.abs().clamp(self.cap, self.free_push)
        };
        self.strafe(velocity, error, push)
    }
}

/// How long until a free fall comes down to `height`, if it ever is that high.
pub fn seconds_to_fall(state: &State, rules: &Rules, height: f32) -> Option<f32> {
    let (rise, gravity) = (state.velocity.z, rules.gravity.max(1.0));
    let squared = rise * rise + 2.0 * gravity * (state.position.z - height);
    (squared >= 0.0).then(|| (rise + squared.sqrt()) / gravity).filter(|seconds| *seconds > 0.0)
}
