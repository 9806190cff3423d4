//! Keys and view angles that change a player's velocity as wanted.

use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_client_sim::bots::pilot::{bearing, press, strafe};
use surfd_movement::{Buttons, Command, Engine, Rules, State};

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

    /// Friction alone would let a player slide off a small floor.
    pub fn halt(velocity: Vec2) -> Self {
        let keys = if velocity.length() > 40.0 { Buttons::BACK } else { Buttons::empty() };
        Self { keys, ..Self::forward(velocity) }
    }

    pub fn looking_along(toward: Vec3) -> Self {
        Self { pitch: -bearing(Vec2::new(toward.xy().length(), toward.z)), ..Self::forward(toward.xy()) }
    }

    pub fn command(self, state: &State) -> Command {
        press(self.keys, self.yaw, self.pitch, state)
    }
}

fn cvar(rules: &Rules, name: &str) -> f32 {
    Rules::CVARS.iter().find(|cvar| cvar.name == name).map_or(0.0, |cvar| cvar.value(rules) as f32)
}

/// GoldSrc takes a fifth of the speed of a player who jumps at more than this.
pub fn fastest_hop(rules: &Rules) -> f32 {
    let is_punished = rules.engine == Engine::GoldSrc && cvar(rules, "sv_enablebunnyhopping") == 0.0;
    if is_punished { 1.2 * rules.speed_limit() - 0.5 } else { f32::MAX }
}

/// On the ground only the speed along the wish is limited, so a wish to one side gains more.
pub struct Ground {
    /// The most speed along the wish that still gets a whole tick's acceleration.
    along: f32,
    /// The share of speed that a tick's friction leaves.
    kept: f32,
}

impl Ground {
    pub fn new(rules: &Rules) -> Self {
        let [gain, loss] =
            ["sv_accelerate", "sv_friction"].map(|name| cvar(rules, name) * rules.tick_seconds());
        Self { along: rules.speed_limit() * (1.0 - gain).max(0.0), kept: 1.0 - loss }
    }

    pub fn prestrafe(&self, velocity: Vec2, toward: Vec2) -> Wish {
        let (speed, error) = (velocity.length() * self.kept, angle_between(velocity, toward));
        let best = libm::acosf((self.along / speed.max(1.0)).min(1.0));
        Wish::forward(if error.abs() < best { turned(velocity, best.copysign(error)) } else { toward })
    }
}

pub fn turned(direction: Vec2, angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    direction.rotate(Vec2::new(cos, sin))
}

pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

/// Air acceleration adds `push = cap − velocity · wish` along the wish, up to a limit for each tick.
pub struct Air {
    /// Also the push that gains most speed.
    cap: f32,
    /// The largest push that loses none.
    pub free_push: f32,
    /// The most speed that a second's braking sheds.
    pub braking: f32,
}

impl Air {
    pub fn new(rules: &Rules) -> Self {
        let (cap, limit) =
            (rules.air_wish_speed, rules.air_accelerate * rules.speed_limit() * rules.tick_seconds());
        Self { cap, free_push: cap + 0.45 * limit.min(2.0 * cap), braking: limit / rules.tick_seconds() }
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
        let error = speed * angle_between(velocity, toward);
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
