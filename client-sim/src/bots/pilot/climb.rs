//! Follows a kz route, whose every waypoint says how to reach it.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_maps::{Way, Waypoint};
use surfd_movement::{Buttons, LedgeScan, Rules, State, angle_from_degrees};

use super::Observation;
use super::steering::{Intent, bearing};

/// Longer than any stretch between two waypoints takes.
const PATIENCE_SECONDS: f32 = 8.0;
/// In units: how near counts as there.
const NEAR: f32 = 24.0;
/// In degrees. Looking up climbs faster, and keeps a hold on bars overhead.
const LADDER_PITCH: f32 = -20.0;
/// In units: how far from a wall to jump, so as to meet it near the top of the jump.
const LEDGE_RUN_UP: f32 = 48.0;

#[derive(Default)]
pub struct Climber {
    leg: usize,
    /// The waypoint being made for.
    next: usize,
    /// Since the last waypoint. It starts below zero, so that bots do not set off together.
    seconds: f32,
    /// The bot's own line, from −1 to 1 leeways to the left.
    line: f32,
}

impl Climber {
    /// `None` asks for a restart.
    pub fn intent(
        &mut self,
        legs: &[Vec<Waypoint>],
        observation: &Observation,
        rng: &mut Rng,
    ) -> Option<Intent> {
        let Observation { state, rules, .. } = observation;
        if observation.arrived {
            let seconds = if state.timer.running { 0.0 } else { -0.5 * rng.f32() };
            let leg = nearest_leg(legs, 0, state.position, rules)?;
            *self = Self { leg, next: 0, seconds, line: 2.0 * rng.f32() - 1.0 };
        }
        self.seconds += rules.tick_seconds();
        if self.seconds < 0.0 || state.is_climbing_ledge() {
            return Some(Intent::Wait);
        }
        if self.seconds > PATIENCE_SECONDS {
            return None;
        }
        while self.has_reached(legs, state) {
            (self.next, self.seconds) = (self.next + 1, 0.0);
            if self.next == legs[self.leg].len() {
                (self.leg, self.next) = (nearest_leg(legs, self.leg + 1, state.position, rules)?, 1);
            }
        }
        let (target, _) = self.target(legs);
        let toward = (target - state.position).xy();
        Some(match legs[self.leg][self.next].way {
            Way::Jump => jump(target, observation),
            Way::Climb => Intent::Press { keys: Buttons::FORWARD, toward, pitch: LADDER_PITCH },
            Way::Swim => {
                let pitch = libm::atan2f(state.position.z - target.z, toward.length()).to_degrees();
                Intent::Press { keys: Buttons::FORWARD, toward, pitch }
            }
            Way::Ledge => ledge_up(toward, observation),
            _ => run(toward, state, Buttons::empty()),
        })
    }

    /// The next waypoint, moved onto the bot's line, and the direction of the route there.
    fn target(&self, legs: &[Vec<Waypoint>]) -> (Vec3, Vec2) {
        let (leg, from) = (&legs[self.leg], self.next.max(1) - 1);
        let along = (leg[from + 1].position - leg[from].position).xy().normalize_or(Vec2::X);
        let Waypoint { position, leeway, .. } = leg[self.next];
        (position + (along.perp() * self.line * leeway).extend(0.0), along)
    }

    fn has_reached(&self, legs: &[Vec<Waypoint>], state: &State) -> bool {
        let (target, along) = self.target(legs);
        let (left, way) = (target - state.position, legs[self.leg][self.next].way);
        // Any landing on the block will do.
        let near = if way == Way::Jump { 3.0 * NEAR } else { NEAR };
        let has_footing = state.on_ground || (way == Way::Swim && state.water_level == 3);
        has_footing && left.z.abs() < NEAR && left.xy().dot(along) < near
    }
}

/// Of the legs from `first` on that these rules allow. Of two that begin together, the earlier.
fn nearest_leg(legs: &[Vec<Waypoint>], first: usize, place: Vec3, rules: &Rules) -> Option<usize> {
    let is_open = |&leg: &usize| rules.ledge.enabled || legs[leg].iter().all(|point| point.way != Way::Ledge);
    let distance = |&leg: &usize| legs[leg][0].position.distance_squared(place);
    (first..legs.len()).filter(is_open).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Leans against any sideways drift.
fn run(toward: Vec2, state: &State, more: Buttons) -> Intent {
    let along = toward.normalize_or(Vec2::X);
    let drift = state.velocity.xy().reject_from_normalized(along);
    Intent::Press { keys: Buttons::FORWARD | more, toward: along * 250.0 - drift, pitch: 0.0 }
}

fn jump(target: Vec3, &Observation { world, rules, state, .. }: &Observation) -> Intent {
    let (toward, velocity) = ((target - state.position).xy(), state.velocity.xy());
    let rise = if state.on_ground { rules.jump_impulse } else { state.velocity.z };
    let under_root = rise * rise + 2.0 * rules.gravity * (state.position.z - target.z);
    let coast = velocity * (rise + under_root.max(0.0).sqrt()) / rules.gravity.max(1.0);
    if state.on_ground {
        let ahead = state.position + state.velocity * (1.5 * rules.tick_seconds());
        let is_at_edge = world.sweep(rules, state.stance(), ahead, Vec3::NEG_Z * 4.0).is_none();
        // Stamina cuts a hop short, so with it every inch of the block is needed.
        let can_coast = !rules.stamina && coast.length() > 0.9 * toward.length();
        return run(toward, state, if is_at_edge || can_coast { Buttons::JUMP } else { Buttons::empty() });
    }
    let is_short =
        coast.length() < toward.length() || coast.perp_dot(toward.normalize_or_zero()).abs() > NEAR;
    // Ducking weakens strafing, so the legs are tucked in only at the last moment, and only over the gap.
    let is_over_gap = || world.sweep(rules, state.stance(), state.position, Vec3::NEG_Z * NEAR).is_none();
    let duck = rise < 0.0 && (state.ducked || (state.position.z - target.z < 8.0 && is_over_gap()));
    if is_short && toward.length() > NEAR {
        Intent::Fly { toward, duck }
    } else {
        Intent::Press {
            keys: if duck { Buttons::DUCK } else { Buttons::empty() },
            toward: velocity,
            pitch: 0.0,
        }
    }
}

fn ledge_up(toward: Vec2, &Observation { world, rules, state, .. }: &Observation) -> Intent {
    let presses = if state.on_ground {
        toward.length() < LEDGE_RUN_UP + 2.0 * NEAR
    } else {
        let yaw = angle_from_degrees(bearing(toward).to_degrees().into()).wrapping_sub(state.yaw_offset);
        LedgeScan::new(world, rules, state, yaw).result.is_ok()
    };
    let jump = if presses { Buttons::JUMP } else { Buttons::empty() };
    Intent::Press { keys: Buttons::FORWARD | jump, toward, pitch: LADDER_PITCH }
}
