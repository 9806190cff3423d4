//! Jump statistics: a watcher that sees each step from outside, and so can never change one.

mod block;
mod flight;
mod kind;
mod strafes;
mod technique;
mod tier;

use glam::Vec3;
use serde::Serialize;

use self::flight::Flight;
use self::kind::History;
pub use self::kind::JumpKind;
pub use self::strafes::{Boarding, StrafeWatcher, Strafing};
pub use self::tier::JumpTier;
use crate::{Command, Event, Rules, State, World};

/// One flight, from take-off to landing. Speeds and distances are level ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JumpStats {
    #[serde(rename = "type")]
    pub kind: JumpKind,
    /// With the box's width of 32, except from a ladder.
    pub distance: f32,
    /// The speed at take-off.
    pub pre: f32,
    pub max: f32,
    /// The greatest rise of the feet.
    pub height: f32,
    /// The landing's height less the take-off's.
    pub offset: f32,
    /// In seconds.
    pub air_time: f32,
    pub strafes: u32,
    /// The percentage of ticks that gained speed.
    pub sync: f32,
    /// Seconds with opposite keys held.
    pub overlap: f32,
    /// Seconds with no key held.
    pub dead_air: f32,
    /// Degrees turned in the average strafe.
    pub width: f32,
    /// The path's length over the straight distance.
    pub air_path: f32,
    /// How far the jump strayed from the nearer axis.
    pub deviation: f32,
    /// The gap that was crossed.
    pub block: Option<u32>,
    /// How much further the player could have run before jumping.
    pub edge: Option<f32>,
    pub tier: Option<JumpTier>,
    /// Why the jump does not count.
    pub void: Option<JumpVoid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JumpVoid {
    /// Something other than strafing and gravity changed the velocity, or gave the speed for the take-off.
    Pushed,
    WallContact,
    AirTime,
}

/// One call of [`crate::Mover::step`], as seen from outside.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub before: &'a State,
    pub command: &'a Command,
    pub after: &'a State,
    pub events: &'a [Event],
}

/// Follows one player. It allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct JumpWatcher {
    flight: Option<Flight>,
    history: History,
    /// As the last step left them.
    yaw: Option<f64>,
    teleports: u8,
    /// The player has not slowed to a walk since something gave them speed.
    has_borrowed_speed: bool,
}

impl JumpWatcher {
    /// Call it after every step. It gives the statistics of a flight that landed in this one.
    pub fn watch(&mut self, step: &Step) -> Option<JumpStats> {
        let Step { before, after, rules, .. } = *step;
        let yaw = step.command.yaw_degrees();
        let turn = self.yaw.replace(yaw).map_or(0.0, |last| libm::remainder(yaw - last, 360.0) as f32);
        // The server's orders teleport a player between steps.
        let was_teleported = std::mem::replace(&mut self.teleports, after.teleports) != after.teleports;
        self.has_borrowed_speed = was_teleported && after.velocity != Vec3::ZERO
            || step.is_helped()
            || self.has_borrowed_speed && !step.has_settled();
        if was_teleported
            || after.noclip
            || after.on_ladder
            || after.water_level >= 2
            || after.is_climbing_ledge()
        {
            (self.flight, self.history) = Default::default();
            return None;
        }
        let jumped = step.events.contains(&Event::Jump);
        let mut stats = None;
        if let Some(flight) = &mut self.flight {
            // A jump out of a flight means that the tick found ground before it moved.
            if !jumped {
                flight.fly(step, turn);
            }
            if jumped || after.on_ground {
                let landed = flight.land(step, jumped);
                self.history = flight.history(&landed);
                stats = flight.is_worth_reporting(&landed, rules).then_some(landed);
                self.flight = None;
            }
        } else if !jumped && after.on_ground {
            self.history.seconds_on_ground += rules.tick_seconds();
        }
        if self.flight.is_none() && !after.on_ground && (jumped || before.on_ground || before.on_ladder) {
            self.flight = Some(Flight::take_off(step, self.history.classify(step, jumped), jumped, turn));
        }
        if let Some(flight) = self.flight.as_mut().filter(|_| self.has_borrowed_speed) {
            flight.void.get_or_insert(JumpVoid::Pushed);
        }
        stats
    }
}

impl Step<'_> {
    fn is_helped(&self) -> bool {
        let is_altered =
            |state: &State| state.noclip || state.gravity_scale != 1.0 || state.time_scale != 1.0;
        is_altered(self.before)
            || is_altered(self.after)
            || self.before.base_velocity != Vec3::ZERO
            || self.is_boosted()
    }

    /// At a walk, and for long enough that no hop can bring back the speed of the landing.
    fn has_settled(&self) -> bool {
        let Step { rules, after, .. } = *self;
        let speed = after.velocity.length();
        let has_stood = after.on_ground && after.prestrafe.seconds_on_ground > kind::HOP_SECONDS;
        speed == 0.0 && after.prestrafe.landing_speed == 0.0
            || (has_stood || after.on_ladder) && speed <= rules.fastest_walk()
    }
}
