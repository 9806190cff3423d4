//! Where CS:GO moves otherwise than the Source SDK: ducking, stamina and acceleration on the ground.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::{max, min};
use crate::tick::Tick;
use crate::{Buttons, Stance};

/// In whole ducks a second, when rested. Each press or release of the key slows it.
pub(crate) const DUCK_RATE: f32 = 8.0;
const DUCK_KEY_COST: f32 = 2.0;
/// Slower than this, the key does nothing.
const LEAST_DUCK_RATE: f32 = 1.5;
const DUCK_RECOVERY_PER_SECOND: f32 = 3.0;
/// Recovery is three times as fast this many units from where the player was last rested.
const TRAVELLED: f32 = 128.0;
/// Going down is slower than getting up.
const DOWNWARD_SHARE: f32 = 0.8;
/// A player who is getting up counts as standing from this duck amount.
const STANDING_FROM: f32 = 0.75;

/// In percent, for each unit a second of a jump and of a fall.
const JUMP_COST: f32 = 0.08;
const LANDING_COST: f32 = 0.05;
const MOST_FATIGUE: f32 = 80.0;
const RECOVERY_PER_SECOND: f32 = 60.0;
/// Acceleration on the ground is as if the wish were at least this fast.
const ACCELERATION_SPEED: f32 = 250.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fatigue {
    /// The percentage that stamina takes from a jump.
    pub stamina: f32,
    /// How far ducking is below [`DUCK_RATE`].
    pub duck: f32,
    /// Until the player may duck again.
    pub duck_wait_seconds: f32,
    /// Where `duck` last rose from zero.
    pub rested_at: Vec2,
}

impl Tick<'_> {
    /// Works out the tick's speed limit, and tires the player by what they pressed.
    pub fn begin_csgo_tick(&mut self) {
        let factor = self.gokz_speed_factor();
        let (dt, state) = (self.dt, &mut *self.state);
        let fatigue = &mut state.fatigue;
        let rested = 1.0 - fatigue.stamina / 100.0;
        self.input
            .limit_speed(min(self.rules.max_speed, self.rules.player_max_speed * factor) * rested * rested);
        fatigue.stamina = max(0.0, fatigue.stamina - RECOVERY_PER_SECOND * dt);
        fatigue.duck_wait_seconds = max(0.0, fatigue.duck_wait_seconds - dt);
        if (self.input.held ^ state.previous_buttons).contains(Buttons::DUCK) {
            if fatigue.duck == 0.0 {
                fatigue.rested_at = state.position.truncate();
            }
            fatigue.duck = min(DUCK_RATE, fatigue.duck + DUCK_KEY_COST);
        }
    }

    pub fn csgo_duck(&mut self) {
        let (dt, state) = (self.dt, &mut *self.state);
        let fatigue = &mut state.fatigue;
        let may_duck =
            DUCK_RATE - fatigue.duck >= LEAST_DUCK_RATE && (state.ducked || fatigue.duck_wait_seconds == 0.0);
        let has_travelled = state.position.truncate().distance(fatigue.rested_at) > TRAVELLED;
        let recovery = DUCK_RECOVERY_PER_SECOND * if has_travelled { 3.0 } else { 1.0 };
        fatigue.duck = max(0.0, fatigue.duck - recovery * dt);
        let rate = DUCK_RATE - fatigue.duck;
        if self.input.held.contains(Buttons::DUCK) && may_duck {
            self.go_down(DOWNWARD_SHARE * rate * dt);
        } else if self.state.duck_amount > 0.0 || self.state.ducked {
            self.get_up(max(rate, LEAST_DUCK_RATE) * dt);
        }
        let scale = 1.0 - (1.0 - self.rules.ducked_speed_scale) * self.state.duck_amount;
        self.input.speeds *= scale;
        self.input.speed_limit *= scale;
    }

    fn go_down(&mut self, by: f32) {
        self.state.duck_amount = min(1.0, self.state.duck_amount + by);
        if !self.state.ducked && (self.state.duck_amount == 1.0 || !self.state.on_ground) {
            self.shrink();
            self.state.fatigue.duck_wait_seconds = self.rules.seconds_between_ducks;
        }
    }

    /// A player with no room is fully ducked again, however far up they were.
    fn get_up(&mut self, by: f32) {
        let drop = if self.state.on_ground { 0.0 } else { self.centre_drop() };
        let feet = self.state.position - Vec3::Z * drop;
        if self.is_solid(Stance::Standing, feet) {
            (self.state.ducked, self.state.duck_amount) = (true, 1.0);
            return;
        }
        self.state.duck_amount = max(0.0, self.state.duck_amount - by);
        if self.state.duck_amount == 0.0 || !self.state.on_ground {
            self.grow(feet);
        }
        self.state.ducked &= self.state.duck_amount > STANDING_FROM;
    }

    pub fn csgo_accelerate(&mut self) {
        let (direction, speed) = self.input.wish();
        let shortfall = speed - self.state.velocity.dot(direction);
        if shortfall > 0.0 {
            let scale = if self.state.duck_amount > 0.0 { self.rules.ducked_speed_scale } else { 1.0 };
            let rate = self.rules.accelerate * max(speed, ACCELERATION_SPEED) * scale;
            self.state.velocity += direction * min(shortfall, rate * self.dt * self.state.surface_friction);
        }
    }

    pub fn tire_from_jump(&mut self) {
        self.state.velocity.z *= 1.0 - self.state.fatigue.stamina / 100.0;
        self.tire(JUMP_COST * self.state.velocity.z);
    }

    pub fn tire_from_landing(&mut self) {
        self.tire(LANDING_COST * -self.state.velocity.z);
    }

    fn tire(&mut self, by: f32) {
        if self.rules.stamina {
            self.state.fatigue.stamina = min(MOST_FATIGUE, self.state.fatigue.stamina + max(0.0, by));
        }
    }
}
