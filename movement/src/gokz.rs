//! What gokz's SimpleKZ and KZTimer modes add to CS:GO: prestrafe, perfect hops and easier ducking. Their figures
//! are for each tick, at 128 ticks a second.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::Buttons;
use crate::csgo::DUCK_RATE;
use crate::ground::GROUND_REACH;
use crate::math::{level, max, min};
use crate::rules::GokzMode;
use crate::tick::Tick;

const RUN_SPEED: f32 = 250.0;
/// In units a second: the most that SimpleKZ's prestrafe adds. KZTimer's is about the same.
pub(crate) const MOST_BONUS: f32 = 26.543_21;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gokz {
    /// The share by which prestrafe has raised the speed limit.
    pub gain: f32,
    /// SimpleKZ's gain as a speed, and the rate of turning that supports it, in degrees a tick.
    pub bonus: f32,
    pub turn_rate: f32,
    pub turns_left: bool,
    /// In SimpleKZ, since the last turn. In KZTimer, of turning.
    pub ticks: u8,
    /// KZTimer's, since the gain last changed.
    pub idle_ticks: u8,
    /// Of the last two commands, newest first, in degrees.
    pub yaws: [f32; 2],
    /// One bit for each of the last commands that held jump, the newest lowest.
    pub jump_keys: u8,
    pub landing_velocity: Vec2,
    pub landing_gain: f32,
}

/// The shorter way round, positive to the left.
fn turn_between(from: f32, to: f32) -> f32 {
    libm::remainderf(to - from, 360.0)
}

fn is_one_held(keys: Buttons, opposites: Buttons) -> bool {
    keys.intersects(opposites) && !keys.contains(opposites)
}

impl Gokz {
    pub fn note_landing(&mut self, velocity: Vec3) {
        (self.landing_velocity, self.landing_gain) = (velocity.truncate(), self.gain);
    }

    /// `keys` and the direction of turning are the last command's.
    fn charge_simple_kz(&mut self, speed: f32, on_ground: bool, keys: Buttons, yaw: f32) {
        const FULL_RATE: f32 = 90.0 / 128.0;
        const RATE_DECAY: f32 = 1.0 / 64.0;
        const GAINED_PER_TICK: f32 = 0.35;
        const LOST_PER_AIR_TICK: f32 = 0.2824;
        /// Ticks without turning that are put down to a low frame rate.
        const GRACE_TICKS: u8 = 3;

        self.ticks = self.ticks.saturating_add(1);
        if speed == 0.0 {
            (self.bonus, self.turn_rate, self.gain) = (0.0, 0.0, 0.0);
            return;
        }
        let base = min(RUN_SPEED, speed / (1.0 + self.gain));
        let turn = turn_between(self.yaws[1], self.yaws[0]);
        let is_steering = is_one_held(keys, Buttons::FORWARD | Buttons::BACK)
            || is_one_held(keys, Buttons::LEFT | Buttons::RIGHT);
        if !on_ground {
            self.bonus -= LOST_PER_AIR_TICK;
        } else if turn != 0.0 && is_steering {
            if std::mem::replace(&mut self.turns_left, turn > 0.0) != (turn > 0.0) {
                (self.bonus, self.turn_rate) = (0.0, 0.0);
            }
            let ticks = if self.ticks <= GRACE_TICKS { f32::from(self.ticks) } else { 1.0 };
            let rate = min(FULL_RATE, turn_between(self.yaws[1], yaw).abs() / ticks);
            self.turn_rate = max(rate, self.turn_rate - RATE_DECAY * ticks);
            self.bonus += GAINED_PER_TICK * ticks * (self.turn_rate / FULL_RATE) * (base / RUN_SPEED);
            self.ticks = 0;
        } else if self.ticks > GRACE_TICKS {
            self.turn_rate = max(0.0, self.turn_rate - RATE_DECAY);
        }
        self.bonus =
            max(0.0, min(self.bonus, MOST_BONUS * (base / RUN_SPEED) * (self.turn_rate / FULL_RATE)));
        self.gain = self.bonus / base;
    }

    /// On the ground only. Gives the gain that this tick moves with, which is not always the one that is kept.
    fn charge_kz_timer(&mut self, speed: f32, is_going_forward: bool, keys: Buttons) -> f32 {
        const MOST_GAIN: f32 = 0.104;
        const OVERSHOOT: f32 = 0.007;
        const LEAST_SPEED: f32 = 248.9;
        /// A fifth of a second.
        const KEPT_TICKS: u8 = 25;
        const GAINING_TICKS: u8 = 75;

        let tamed = |gain: f32| if gain > MOST_GAIN + OVERSHOOT { MOST_GAIN - 0.001 } else { gain };
        let turn = turn_between(self.yaws[1], self.yaws[0]);
        if turn == 0.0 {
            if self.idle_ticks > KEPT_TICKS {
                (self.gain, self.idle_ticks) = (0.0, 0);
            }
            return tamed(self.gain);
        }
        if !keys.intersects(Buttons::LEFT | Buttons::RIGHT) || speed <= LEAST_SPEED {
            self.ticks = 0;
            return 0.0;
        }
        self.idle_ticks = 0;
        if is_going_forward && !keys.contains(if turn > 0.0 { Buttons::LEFT } else { Buttons::RIGHT }) {
            self.gain = max(0.0, self.gain - 0.04);
            return self.gain;
        }
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks < GAINING_TICKS {
            let step = if self.gain > 0.04 { 0.001 } else { 0.0009 };
            let gain = tamed(self.gain + step);
            self.gain = step + if gain > MOST_GAIN { gain - OVERSHOOT } else { gain };
        } else {
            (self.gain, self.ticks) = (self.gain - 0.0045, self.ticks - 2);
            if self.gain < 0.0 {
                (self.gain, self.ticks) = (0.0, 0);
            }
        }
        self.gain
    }
}

impl Tick<'_> {
    /// Call once at the start of a tick. Gives the factor on the speed limit.
    pub fn gokz_speed_factor(&mut self) -> f32 {
        if self.rules.gokz == GokzMode::Vanilla {
            return 1.0;
        }
        self.ease_ducking();
        let (state, yaw) = (&mut *self.state, self.input.yaw_degrees());
        let (gokz, keys, speed) =
            (&mut state.prestrafe.gokz, state.previous_buttons, level(state.velocity).length());
        gokz.idle_ticks = gokz.idle_ticks.saturating_add(1);
        let gain = match self.rules.gokz {
            GokzMode::SimpleKz => {
                gokz.charge_simple_kz(speed, state.on_ground, keys, yaw);
                gokz.gain
            }
            _ if state.on_ground => {
                gokz.charge_kz_timer(speed, state.velocity.dot(self.input.heading) > 0.0, keys)
            }
            _ => gokz.gain,
        };
        gokz.yaws = [yaw, gokz.yaws[0]];
        gokz.jump_keys = gokz.jump_keys << 1 | u8::from(self.input.held.contains(Buttons::JUMP));
        1.0 + gain
    }

    fn ease_ducking(&mut self) {
        /// SimpleKZ's slowest rate, which is that of one press.
        const LEAST_RATE: f32 = 6.023_437_5;

        let (input, state) = (&mut self.input, &mut *self.state);
        // So that a key bound to both does not give the higher jump of a ducked player.
        if state.on_ground && input.pressed.contains(Buttons::JUMP | Buttons::DUCK) {
            input.held -= Buttons::DUCK;
        }
        let is_midway = state.duck_amount > 0.0 && state.duck_amount < 1.0;
        let is_released = (state.previous_buttons - input.held).contains(Buttons::DUCK);
        match self.rules.gokz {
            GokzMode::SimpleKz if is_midway => {
                state.fatigue.duck = min(state.fatigue.duck, DUCK_RATE - LEAST_RATE)
            }
            GokzMode::SimpleKz => state.fatigue.duck = 0.0,
            _ if is_released => state.fatigue.duck = 0.0,
            _ => {}
        }
    }

    /// Sets the take-off of a jump that comes soon enough after a landing.
    pub fn apply_gokz_hop(&mut self) {
        const KZ_TIMER_CAP: f32 = 380.0;

        let ticks_walked = libm::roundf(self.state.prestrafe.seconds_on_ground / self.dt);
        let Gokz { landing_velocity, landing_gain, jump_keys, .. } = self.state.prestrafe.gokz;
        // Scrolling presses jump on every other tick, so a late hop may be no fault of the player's.
        let was_scrolling = jump_keys & 0b1110 != 0;
        let velocity = match self.rules.gokz {
            GokzMode::KzTimer if ticks_walked == 0.0 => {
                self.state.velocity.truncate().clamp_length_max(KZ_TIMER_CAP)
            }
            GokzMode::SimpleKz if ticks_walked == 0.0 || ticks_walked <= 2.0 && was_scrolling => {
                if ticks_walked == 0.0 {
                    let (end, floor) = self.slid(self.state.position, self.probe_down(GROUND_REACH));
                    self.state.position = if floor.is_some() { end } else { self.state.position };
                } else {
                    self.state.prestrafe.gokz.gain = landing_gain;
                }
                let most = (0.2 * landing_velocity.length() + 200.0) * (1.0 + landing_gain);
                landing_velocity.clamp_length_max(max(most, RUN_SPEED)) + self.handed_over.truncate()
            }
            _ => return,
        };
        self.state.velocity = velocity.extend(self.state.velocity.z);
    }
}
