//! Follows a map's route, on a line of the bot's own.

use fastrand::Rng;
use glam::Vec3Swizzles;
use surfd_maps::Waypoint;

use super::Observation;
use super::steering::Intent;

/// Longer than any stretch between two waypoints takes, even at a walk.
const PATIENCE_SECONDS: f32 = 5.0;
/// How long a bot stays on the landing ground.
const LAP_OF_HONOUR_SECONDS: f32 = 0.5;
/// How soon a bot means to be back on its line.
const LEAD_SECONDS: f32 = 0.3;

#[derive(Default)]
pub struct Follower {
    leg: usize,
    /// The waypoint last passed.
    passed: usize,
    /// Since the last waypoint. It starts below zero, so that bots do not set off together.
    seconds: f32,
    /// The line lies between −1 and 1 leeways to the left, and drifts by `drift` a second.
    line: f32,
    drift: f32,
    jumps_off: bool,
    timed: bool,
    finished_seconds: f32,
}

impl Follower {
    /// `None` asks for a restart.
    pub fn intent(
        &mut self,
        legs: &[Vec<Waypoint>],
        observation: &Observation,
        rng: &mut Rng,
    ) -> Option<Intent> {
        let Observation { state, rules, .. } = observation;
        if observation.arrived {
            let distance = |&leg: &usize| legs[leg][0].position.distance_squared(state.position);
            *self = Self {
                leg: (0..legs.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?,
                seconds: if state.timer.running { 0.0 } else { -0.5 * rng.f32() },
                line: 2.0 * rng.f32() - 1.0,
                drift: 0.6 * rng.f32() - 0.3,
                jumps_off: rng.bool(),
                ..Self::default()
            };
        }
        let tick = rules.tick_seconds();
        self.seconds += tick;
        if self.seconds < 0.0 {
            return Some(Intent::Wait);
        }
        self.timed |= state.timer.running;
        if self.timed && !state.timer.running {
            self.finished_seconds += tick;
        }
        if self.seconds > PATIENCE_SECONDS || self.finished_seconds > LAP_OF_HONOUR_SECONDS {
            return None;
        }
        if self.line.abs() > 1.0 {
            self.drift = self.drift.copysign(-self.line);
        }
        self.line += self.drift * tick;

        let (leg, here) = (&legs[self.leg], state.position.xy());
        let stretch =
            |from: usize| (leg[from + 1].position - leg[from].position).xy().normalize_or(glam::Vec2::X);
        let left_to_go = |from: usize| (leg[from + 1].position.xy() - here).dot(stretch(from));
        while self.passed + 2 < leg.len() && left_to_go(self.passed) < 0.0 {
            (self.passed, self.seconds) = (self.passed + 1, 0.0);
        }
        let (from, along) = (leg[self.passed], stretch(self.passed));
        let on_line = from.position.xy() + along.perp() * self.line * from.leeway;
        let lead = 128.0 + LEAD_SECONDS * state.velocity.xy().length();
        let mut intent = Intent::join_line(here, on_line, along, lead);
        if let Intent::Go { jump, .. } = &mut intent {
            *jump = self.jumps_off && self.passed == 0 && left_to_go(0) < 64.0;
        }
        Some(intent)
    }
}
