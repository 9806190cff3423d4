//! Works out velocity, ground and ducking where a format has only positions and keys.

use std::ops::Range;

use glam::Vec3;
use surfd_movement::{Buttons, Rules};

use super::frame::MAX_SPEED;
use super::{Frame, Holds};

/// In units, beyond where the player's speed leads.
pub const TELEPORT_DISTANCE: f32 = 100.0;
/// In units a second. A strafe and gravity change a step by less than this in a tick, and a collision by more.
const SMOOTH: f32 = 40.0;
/// In units a second: the first step of a jump, from a tired one to one that Momentum has lifted.
const TAKE_OFF: Range<f32> = 270.0..460.0;

pub fn complete(frames: &mut [Frame], holds: Holds, rules: &Rules) {
    if !holds.ducked {
        frames.iter_mut().for_each(|frame| frame.ducked = frame.holds(Buttons::DUCK));
    }
    if !holds.velocity {
        derive_velocity(frames, holds, rules);
    }
}

/// The last step stands for the velocity. That is true only in smooth motion, so only there can a window start.
fn derive_velocity(frames: &mut [Frame], holds: Holds, rules: &Rules) {
    let (dt, mut last_step) = (rules.tick_seconds(), None::<Vec3>);
    let fall = rules.gravity * dt;
    for number in 1..frames.len() {
        let [.., before, frame] = &mut frames[..=number] else { continue };
        let Some((from, to)) = before.position.zip(frame.position) else { continue };
        let step = ((to - from) / dt).clamp(Vec3::splat(-MAX_SPEED), Vec3::splat(MAX_SPEED));
        let keeps_stance = frame.ducked == before.ducked;
        frame.teleported = from.distance(to) > TELEPORT_DISTANCE + dt * before.velocity.length();
        frame.jumped = frame.holds(Buttons::JUMP)
            && keeps_stance
            && TAKE_OFF.contains(&step.z)
            && step.z - before.velocity.z > TAKE_OFF.start / 2.0;
        if !holds.ground {
            frame.on_ground = step.z == 0.0;
            // A perfect hop's one tick on the ground shows only in the jump that follows.
            before.on_ground |= frame.jumped;
            before.anchor &= !frame.jumped;
        }
        frame.anchor = last_step.replace(step).is_some_and(|last| last.distance(step) < SMOOTH)
            && frame.on_ground == before.on_ground
            && frame.ducked == frame.holds(Buttons::DUCK);
        frame.velocity = match frame.on_ground {
            _ if frame.teleported => before.velocity - Vec3::Z * fall,
            true => step.with_z(0.0),
            // The move is made between the two halves of a tick's gravity.
            false if keeps_stance => step - Vec3::Z * fall / 2.0,
            // Ducking in the air moves the feet.
            false => step.with_z(before.velocity.z - fall),
        };
    }
}
