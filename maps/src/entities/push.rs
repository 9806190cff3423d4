//! Push volumes, jump pads and conveyors.

use glam::{DVec3, Vec3};
use surfd_movement::{CatapultArc, Change, Effect, World};

use super::Scene;
use super::entity::{Entity, rotation};
use super::inputs::set_velocity;
use crate::Game;

const SOURCE_ONCE: u32 = 128;
const GOLDSRC_ONCE: u32 = 1;
/// What both engines use for a speed that is 0 or left out.
const DEFAULT_SPEED: f64 = 100.0;
/// Mappers type any number of nines to mean "as fast as players can go".
const MAX_SPEED: f64 = 1e6;
/// What Quake 3 uses for a `target_push` with no speed.
const QUAKE3_SPEED: f64 = 1000.0;

fn velocity(entity: &Entity, angles: DVec3, default_speed: f64) -> Vec3 {
    let speed = entity.number("speed").filter(|&speed| speed != 0.0).unwrap_or(default_speed);
    (rotation(angles).x_axis * speed.clamp(-MAX_SPEED, MAX_SPEED)).as_vec3() + 0.0
}

pub fn effect(scene: &Scene, entity: &Entity) -> Option<Effect> {
    let (angles, once) = match scene.game {
        Game::Source => (entity.vector("pushdir").unwrap_or_default(), entity.has_flag(SOURCE_ONCE)),
        Game::GoldSrc => (entity.angles(), entity.has_flag(GOLDSRC_ONCE)),
        Game::Quake3 => return jump_pad(scene, entity),
    };
    Some(Effect::Push { velocity: velocity(entity, angles, DEFAULT_SPEED), once })
}

/// The arc is reckoned from the pad's middle, wherever the player touches it.
fn jump_pad(scene: &Scene, pad: &Entity) -> Option<Effect> {
    let to_apex = scene.fired_by(pad).next().map(|apex| apex.origin().as_vec3() - pad.position());
    let to_apex = to_apex.filter(|&way| way.z >= 1.0 && World::holds(way));
    if to_apex.is_none() {
        scene.notes.count_at(pad, &pad.class, "has no target above it, so it does nothing");
    }
    Some(Effect::JumpPad { to_apex: to_apex? })
}

/// A Quake 3 trigger also pushes by firing a `target_push`.
pub fn through_target(scene: &Scene, entity: &Entity) -> Option<Effect> {
    let push = scene.fired_by(entity).find(|target| target.class == "target_push")?;
    if push.get("target").is_some() {
        return jump_pad(scene, push);
    }
    Some(Effect::Launch { velocity: velocity(push, push.angles(), QUAKE3_SPEED) })
}

/// Team Fortress 2's.
pub fn catapult(scene: &Scene, entity: &Entity) -> Option<Change> {
    /// In units: it aims the player's middle, not the feet.
    const AIM_HEIGHT: f64 = 32.0;
    let speed = entity.number("playerspeed").unwrap_or(450.0).clamp(1.0, 1e5);
    let Some(target) = scene.named_by(entity, "launchtarget").first() else {
        let way = rotation(entity.vector("launchdirection").unwrap_or_default()).x_axis;
        return Some(set_velocity((way * speed * if way == DVec3::Z { 1.5 } else { 1.0 }).as_vec3()));
    };
    let arc = match entity.number("exactvelocitychoicetype").unwrap_or(0.0) as u8 {
        _ if !entity.is_set("useexactvelocity") => CatapultArc::Timed,
        1 => CatapultArc::High,
        2 => CatapultArc::Low,
        _ => CatapultArc::Nearest,
    };
    Some(Change::Catapult {
        target: (target.origin() - DVec3::Z * AIM_HEIGHT).as_vec3(),
        speed: speed as f32,
        arc,
    })
}

pub fn conveyor(game: Game, entity: &Entity) -> Option<Effect> {
    const ONLY_FOR_SHOW_OR_NOT_SOLID: u32 = 1 | 2;
    if entity.class != "func_conveyor" || entity.has_flag(ONLY_FOR_SHOW_OR_NOT_SOLID) {
        return None;
    }
    let angles =
        if game == Game::Source { entity.vector("movedir").unwrap_or_default() } else { entity.angles() };
    Some(Effect::Conveyor { velocity: velocity(entity, angles, DEFAULT_SPEED) })
}
