//! The ways in which a bot can try a moment of a person's run.

use fastrand::Rng;
use glam::{Vec2, Vec3Swizzles};
use surfd_movement::{Buttons, Command, Rules, State};

use super::HumanFrame;
use super::line::Line;
use crate::bots::pilot::{bearing, press, strafe};

/// In radians: the most by which the person's view is turned to get back to the line.
const MAX_TURN: f32 = 0.25;
/// In units a second.
const MAX_SCATTER: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Imitation {
    /// The bot's own keys replace the person's.
    pub steers: bool,
    /// In frames: how much sooner than the person the bot acts.
    lead: f32,
    /// The share of the distance to the line that is made up each second.
    gain: f32,
    /// Added to the velocity that is aimed for.
    scatter: Vec2,
}

impl Imitation {
    /// The person's command as it was.
    pub const EXACT: Self = Self { steers: false, lead: 0.0, gain: 0.0, scatter: Vec2::ZERO };

    pub fn random(rng: &mut Rng) -> Self {
        // Most tries stay near the person's.
        let size = rng.f32() * rng.f32();
        let mut spread = || size * (2.0 * rng.f32() - 1.0);
        let (lead, scatter) = (6.0 * spread(), MAX_SCATTER * Vec2::new(spread(), spread()));
        Self { steers: rng.bool(), lead, gain: 4.0 * rng.f32(), scatter }
    }

    pub fn command(&self, line: &Line, at: f32, rules: &Rules, state: &State) -> Command {
        let next = at + line.pace + self.lead;
        let (now, frame) = (line.sample(at), line.sample(next));
        let correction = (now.position - state.position).xy() * self.gain + self.scatter;
        let is_climbing_or_swimming = state.on_ladder || state.water_level >= 2;
        let mut command = if self.steers && !is_climbing_or_swimming {
            let (keys, yaw) = match state.on_ground && !line.jumps(next) {
                true => walk(frame.velocity.xy() + correction, state),
                false => fly(&now, &frame.command, correction, line.pace, rules, state),
            };
            let keys = keys | frame.command.buttons & (Buttons::DUCK | Buttons::USE);
            Command { pitch: frame.command.pitch, ..press(keys, yaw, 0.0, state) }
        } else {
            // A strafing player's velocity follows the view.
            let velocity = now.velocity.xy();
            let turn = velocity.perp_dot(correction)
                / velocity.length_squared().max(rules.speed_limit().powi(2) + 1.0);
            let yaw = frame.command.yaw_degrees() + f64::from(turn.clamp(-MAX_TURN, MAX_TURN).to_degrees());
            let turned = frame.command.looking(0.0, yaw);
            Command { pitch: frame.command.pitch, yaw: turned.yaw.wrapping_sub(state.yaw_offset), ..turned }
        };
        // The person's server may have hopped for them, and this one may want a new press for each jump.
        if !is_climbing_or_swimming && (state.on_ground || !rules.auto_hop) {
            command.buttons.set(Buttons::JUMP, state.on_ground && line.jumps(next));
        }
        command
    }
}

fn walk(wanted: Vec2, state: &State) -> (Buttons, f32) {
    let velocity = state.velocity.xy();
    let keys =
        if wanted.length() > 0.9 * velocity.length() + 1.0 { Buttons::FORWARD } else { Buttons::empty() };
    (keys, bearing(wanted + (wanted - velocity).reject_from_normalized(wanted.normalize_or(Vec2::X))))
}

/// Pushes as the person did, plus what is needed to fly as they flew. A push of the cap gains most speed, and one
/// of over twice that loses some.
fn fly(
    now: &HumanFrame,
    theirs: &Command,
    correction: Vec2,
    pace: f32,
    rules: &Rules,
    state: &State,
) -> (Buttons, f32) {
    let (cap, velocity, wanted) = (rules.air_wish_speed, state.velocity.xy(), now.velocity.xy() + correction);
    if velocity.length() < cap {
        return walk(wanted, state);
    }
    let (sin, cos) = libm::sincosf(theirs.yaw_degrees().to_radians() as f32);
    let wish = Vec2::new(cos, sin)
        .rotate(Vec2::new(theirs.forward.into(), -f32::from(theirs.side)))
        .normalize_or_zero();
    let their_push = wish * (cap - now.velocity.xy().dot(wish)).clamp(0.0, 2.0 * cap) * pace;
    let across = velocity.normalize_or_zero().perp_dot(their_push + (wanted - velocity) / 2.0);
    let push = match wanted.length() - velocity.length() {
        0.0.. => across.abs().clamp(cap, 1.9 * cap),
        lacking if lacking < -cap => 3.0 * cap,
        _ => across.abs().min(2.0 * cap),
    };
    strafe(velocity, across.signum(), cap - push)
}
