//! Plays a map that has no route: walk to an edge, fly to a ramp, ride it, look for the next.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_movement::is_surf_ramp;

use super::landing_targets::{Landing, LandingTargets, level_tangent, ramp_near, uphill};
use super::paths::Paths;
use super::steering::Intent;
use super::{Observation, RIDING_GRACE_SECONDS};

/// How long a bot goes without a ramp before it restarts: when it knows the way to one, and when not.
const PATIENCE_SECONDS: f32 = 15.0;
const LOST_SECONDS: f32 = 2.5;
/// A bot that has not got this far in [`LOST_SECONDS`] is stuck.
const PROGRESS: f32 = 96.0;
/// Falling this fast with no ramp in reach, a bot has missed the course.
const PLUMMET_SPEED: f32 = 1800.0;
/// Looking costs sweeps, so it is done only every so many ticks.
const RIDE_LOOK_TICKS: u32 = 6;
const FLIGHT_LOOK_TICKS: u32 = 16;

#[derive(Default)]
pub struct Roamer {
    ticks: u32,
    ramp: Option<Vec3>,
    /// The share of the speed that is aimed down the ramp's face.
    descent: f32,
    landing: Option<Landing>,
    heading: Vec2,
    off_ramp_seconds: f32,
    lost_seconds: f32,
    has_ridden: bool,
    milestone: Vec3,
    milestone_seconds: f32,
}

impl Roamer {
    /// `None` asks for a restart.
    pub fn intent(
        &mut self,
        targets: &LandingTargets,
        paths: &Paths,
        observation: &Observation,
        rng: &mut Rng,
    ) -> Option<Intent> {
        let state = observation.state;
        if observation.arrived {
            // The clock runs on through teleports, or a loop of them would hold a bot for ever.
            let Self { off_ramp_seconds, has_ridden, .. } = *self;
            *self = Self { heading: any_direction(rng), off_ramp_seconds, has_ridden, ..Self::default() };
        }
        if self.gives_up(observation) {
            *self = Self::default();
            return None;
        }
        self.probe_ramp(observation);
        let intent = match self.ramp {
            Some(normal) => self.ride(normal, observation, rng),
            None if state.on_ground || state.water_level >= 2 => self.walk(paths, observation, rng),
            None => self.fly(targets, observation, rng),
        };
        self.ticks += 1;
        Some(intent)
    }

    fn gives_up(&mut self, observation: &Observation) -> bool {
        let tick = observation.rules.tick_seconds();
        self.off_ramp_seconds += tick;
        self.milestone_seconds += tick;
        if observation.state.position.distance(self.milestone) > PROGRESS {
            (self.milestone, self.milestone_seconds) = (observation.state.position, 0.0);
        }
        self.off_ramp_seconds > PATIENCE_SECONDS
            || self.milestone_seconds > LOST_SECONDS
            || (self.has_ridden && self.lost_seconds > LOST_SECONDS)
    }

    fn probe_ramp(&mut self, observation: &Observation) {
        let Observation { world, rules, state, sliding, .. } = *observation;
        let below = || world.sweep(rules, state.stance(), state.position, Vec3::NEG_Z * 4.0);
        if let Some(hit) = sliding.then(below).flatten().filter(|hit| is_surf_ramp(hit.normal)) {
            if self.ramp.is_none() {
                self.ticks = 0;
            }
            (self.ramp, self.off_ramp_seconds, self.lost_seconds) = (Some(hit.normal), 0.0, 0.0);
            self.has_ridden = true;
        } else if self.ramp.is_some() && (state.on_ground || self.off_ramp_seconds > RIDING_GRACE_SECONDS) {
            (self.ramp, self.landing, self.ticks) = (None, None, 0);
        }
    }

    fn ride(&mut self, normal: Vec3, observation: &Observation, rng: &mut Rng) -> Intent {
        let Observation { world, rules, state, .. } = *observation;
        let tangent = level_tangent(normal);
        let planned =
            self.landing.take().map(|landing| landing.along * 300.0).unwrap_or(self.heading * 100.0);
        self.heading = tangent * (state.velocity.xy() + planned).dot(tangent).signum();
        if self.ticks.is_multiple_of(RIDE_LOOK_TICKS) {
            let speed = state.velocity.length();
            let ahead = state.position + (self.heading * (64.0 + 0.2 * speed)).extend(0.0);
            let goes_on = |up: f32| ramp_near(world, rules, ahead + uphill(normal) * up, normal).is_some();
            self.descent = match (goes_on(96.0), goes_on(-160.0)) {
                (true, false) => -0.2,
                (false, true) if goes_on(24.0) => 0.0,
                (false, true) => 0.3,
                // A slow rider spends height on speed; a fast one keeps it for the next gap.
                (true, true) => 0.2 * rng.f32() * (1.0 - speed / 600.0).max(-0.5),
                (false, false) => -0.05,
            };
        }
        Intent::toward(self.heading + normal.xy().normalize() * self.descent)
    }

    fn fly(&mut self, targets: &LandingTargets, observation: &Observation, rng: &mut Rng) -> Intent {
        let Observation { world, rules, state, .. } = *observation;
        if self.ticks.is_multiple_of(FLIGHT_LOOK_TICKS) {
            let found = targets
                .landing(world, rules, (state.position, state.velocity), self.heading, || 0.2 * rng.f32());
            self.landing = found.or(self.landing.filter(|landing| landing.feet.z < state.position.z));
        }
        let Some(Landing { feet, along }) = self.landing else {
            if state.velocity.z < -PLUMMET_SPEED {
                self.lost_seconds = self.off_ramp_seconds;
            }
            return Intent::toward(self.heading);
        };
        let here = state.position.xy();
        Intent::join_line(here, feet.xy(), along, (0.6 * (feet.xy() - here).dot(along)).max(96.0))
    }

    fn walk(&mut self, paths: &Paths, observation: &Observation, rng: &mut Rng) -> Intent {
        let state = observation.state;
        let blocked = state.velocity.length() < 50.0 && self.milestone_seconds > 0.6;
        self.landing = None;
        // Starts the next flight with a look.
        self.ticks = FLIGHT_LOOK_TICKS - 1;
        if let Some((step, landing)) = paths.next_step(state.position) {
            self.landing = Some(landing);
            let aside = if blocked { any_direction(rng) } else { Vec2::ZERO };
            self.heading = (step.to - state.position.xy()).normalize_or(self.heading) + aside;
            return Intent::Go { toward: self.heading, jump: step.jump || blocked || state.water_level >= 2 };
        }
        // With no way known, hop about.
        self.lost_seconds = self.off_ramp_seconds;
        if state.velocity.xy().length() < 100.0 && rng.u8(..8) == 0 {
            self.heading = any_direction(rng);
        }
        Intent::Go { toward: self.heading, jump: state.velocity.length() > 200.0 || state.water_level >= 2 }
    }
}

fn any_direction(rng: &mut Rng) -> Vec2 {
    let (sin, cos) = libm::sincosf(rng.f32() * std::f32::consts::TAU);
    Vec2::new(cos, sin)
}
