//! What kz adds to CS2's ground movement, which allows no speed above the limit: turning raises the limit,
//! and a well-timed hop keeps most of the speed of the landing.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::gokz::{self, Gokz};
use crate::math::{level, max, min};
use crate::rules::GokzMode;
use crate::tick::Tick;

/// Seconds of sharp turning that earn the whole bonus.
const FULL_CHARGE: f32 = 0.5;
/// In degrees, between the velocity and the wish: where charging begins, and where it is fastest.
const LEAST_TURN: f32 = 2.0;
const SHARP_TURN: f32 = 15.5;
const TURN_AVERAGING_SECONDS: f32 = 0.02;
const DRAIN_PER_SECOND: f32 = 3.0;
/// After a landing the charge is safe for this long, so that a hop can use it.
const LANDING_GRACE_SECONDS: f32 = 0.25;
/// A perfect hop's gain grows with the logarithm of the landing speed, and shrinks with each moment's delay.
const HOP_GAIN: f32 = 51.5;
const HOP_GAIN_LOST_PER_SECOND: f32 = 75.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prestrafe {
    /// For turning left, and right. The larger counts.
    pub charge: [f32; 2],
    /// In degrees, averaged; positive is left.
    pub turn: f32,
    /// Level speed only.
    pub landing_speed: f32,
    pub seconds_on_ground: f32,
    #[serde(default)]
    pub gokz: Gokz,
    /// On ground, since the player was last put somewhere by a command. From revision 3.
    #[serde(default)]
    pub has_landed: bool,
}

impl Prestrafe {
    #[inline]
    pub fn speed_limit(&self, rules: &Rules) -> f32 {
        if rules.csgo_movement {
            // Until the tick has worked out its own.
            return rules.max_speed;
        }
        if rules.prestrafe_bonus == 0.0 {
            return rules.speed_limit();
        }
        let bonus = rules.prestrafe_bonus * (max(self.charge[0], self.charge[1]) / FULL_CHARGE).sqrt();
        min(rules.max_speed, rules.player_max_speed + bonus)
    }

    pub fn note_landing(&mut self, velocity: Vec3) {
        (self.landing_speed, self.seconds_on_ground) = (level(velocity).length(), 0.0);
    }

    /// Leaves a perfect hop no more than `speed` to bring back.
    pub fn limit_landing(&mut self, speed: f32) {
        self.landing_speed = min(self.landing_speed, speed);
        self.gokz.landing_velocity = self.gokz.landing_velocity.clamp_length_max(speed);
    }
}

impl Rules {
    /// What a walk stays under, even with prestrafe.
    pub(crate) fn fastest_walk(&self) -> f32 {
        let has_gokz_prestrafe = self.csgo_movement && self.gokz != GokzMode::Vanilla;
        self.speed_limit() + if has_gokz_prestrafe { gokz::MOST_BONUS } else { self.prestrafe_bonus } + 1.0
    }
}

impl Tick<'_> {
    /// Call once for each tick of walking.
    #[inline]
    pub fn charge_prestrafe(&mut self) {
        let (dt, velocity, prestrafe) = (self.dt, self.state.velocity, &mut self.state.prestrafe);
        prestrafe.seconds_on_ground = min(1.0, prestrafe.seconds_on_ground + dt);
        if self.rules.prestrafe_bonus == 0.0 {
            return;
        }
        let (wish, _) = self.input.wish();
        let (across, ahead) = (velocity.cross(wish).z, velocity.dot(wish));
        // Standing still, or braking, is no turn.
        let turn = if ahead > 0.0 { libm::atan2f(across, ahead).to_degrees() } else { 0.0 };
        prestrafe.turn += (turn - prestrafe.turn) * min(1.0, dt / TURN_AVERAGING_SECONDS);
        for (charge, turn) in prestrafe.charge.iter_mut().zip([prestrafe.turn, -prestrafe.turn]) {
            if turn > LEAST_TURN {
                *charge = min(FULL_CHARGE, *charge + min(1.0, turn / SHARP_TURN) * dt);
            } else if prestrafe.seconds_on_ground > LANDING_GRACE_SECONDS {
                *charge = max(0.0, *charge - DRAIN_PER_SECOND * dt);
            }
        }
    }

    #[inline]
    pub fn clamp_ground_speed(&mut self) {
        if self.rules.clamp_ground_speed {
            let limit = if self.rules.csgo_movement {
                self.input.speed_limit
            } else {
                self.state.prestrafe.speed_limit(self.rules)
            };
            self.state.velocity = self.state.velocity.clamp_length_max(limit);
        }
    }

    /// Sets the take-off speed of a jump that comes soon enough after a landing.
    pub fn apply_perfect_hop(&mut self) {
        let Prestrafe { landing_speed, seconds_on_ground: delay, .. } = self.state.prestrafe;
        let window = self.rules.perfect_hop_seconds;
        if window == 0.0 || delay > window || landing_speed == 0.0 {
            return;
        }
        let top = max(1.0, self.rules.speed_limit() + self.rules.prestrafe_bonus);
        let kept = top + (HOP_GAIN - HOP_GAIN_LOST_PER_SECOND * delay) * libm::logf(landing_speed)
            - HOP_GAIN * libm::logf(top);
        let speed = min(landing_speed, max(kept, self.state.prestrafe.speed_limit(self.rules)));
        let velocity = self.state.velocity;
        self.state.velocity = (level(velocity).normalize_or_zero() * speed).with_z(velocity.z);
    }
}
