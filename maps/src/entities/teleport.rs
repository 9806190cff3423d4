//! Teleports, by each game's rules for speed, view and height.

use glam::Vec3;
use surfd_movement::{Effect, Teleport, TeleportExit};

use super::entity::Entity;
use super::inputs::within_world;
use super::{Scene, spawn};
use crate::{Game, Remark};

const SOURCE_KEEPS_VIEW: u32 = 32;
/// ReGameDLL's.
const GOLDSRC_KEEPS_VIEW: u32 = 256;
const GOLDSRC_KEEPS_VELOCITY: u32 = 512;
const GOLDSRC_REDIRECTS: u32 = 1024;
const QUAKE3_THROW: f32 = 400.0;

/// Mappers also give a trigger the name of its destination.
pub fn place<'a>(scene: &Scene<'a>, name: &str) -> Option<&'a Entity> {
    let named = scene.named(name);
    named.iter().find(|it| it.body.is_empty() && it.model_index().is_none()).or(named.first()).copied()
}

/// Where a teleport leads while it has this target. `is_final` says that it can have no other.
pub fn to(
    scene: &Scene,
    entity: &Entity,
    target: &str,
    is_final: bool,
) -> Option<(Teleport, Option<TeleportExit>)> {
    let Some(target) = place(scene, target) else {
        if is_final {
            scene.notes.count_at(entity, &entity.class, Remark::NO_TARGET);
        }
        return None;
    };
    let (destination, yaw) = (target.origin().as_vec3(), spawn::yaw(target));
    let landmark_name = entity.name_in("landmark").unwrap_or_default();
    let landmark = place(scene, &landmark_name);
    let mut teleport = Teleport {
        destination,
        landmark: landmark.map(|it| it.origin().as_vec3()),
        yaw: Some(yaw),
        stop: false,
        throw: 0.0,
    };
    let turned = landmark.map(|landmark| TeleportExit::Turned(yaw.wrapping_sub(spawn::yaw(landmark))));
    let (keeps_view, exit) = match scene.game {
        Game::Source => {
            // Momentum's modes, in order: keep, stop, keep a fall, redirect, and turn as from the landmark.
            let mode = entity.number("mode").unwrap_or(0.0) as u8;
            let scale = entity.vector("velocityscale").and_then(within_world).filter(|&it| it != Vec3::ONE);
            teleport.stop = mode == 1 || entity.class != "trigger_teleport" && entity.is_set("stop");
            let exit = match mode {
                2 => Some(TeleportExit::Falling),
                3 => Some(TeleportExit::Redirected(yaw)),
                _ => turned
                    .filter(|_| mode == 4 || entity.is_set("uselandmarkangles"))
                    .or(scale.map(TeleportExit::Scaled)),
            };
            let has_landmark = landmark.is_some() || landmark_name == "!activator";
            (
                has_landmark || entity.has_flag(SOURCE_KEEPS_VIEW) || entity.number("resetang") == Some(0.0),
                exit,
            )
        }
        Game::GoldSrc => {
            // The offset from a landmark is that of the player's middle, and so is the place that it leads to.
            teleport.destination += if landmark.is_some() { Vec3::ZERO } else { Vec3::Z };
            teleport.stop = !entity.has_flag(GOLDSRC_KEEPS_VELOCITY);
            (
                entity.has_flag(GOLDSRC_KEEPS_VIEW),
                entity.has_flag(GOLDSRC_REDIRECTS).then_some(TeleportExit::Redirected(yaw)),
            )
        }
        Game::Quake3 => {
            teleport.destination = spawn::feet(Game::Quake3, target.origin()) + Vec3::Z;
            (teleport.stop, teleport.throw) = (true, QUAKE3_THROW);
            (false, None)
        }
    };
    teleport.yaw = teleport.yaw.filter(|_| !keeps_view);
    Some((teleport, exit.filter(|&exit| exit != TeleportExit::Turned(0))))
}

/// A Quake 3 trigger teleports by firing a `target_teleporter`.
pub fn through_target(scene: &Scene, entity: &Entity) -> Option<Effect> {
    let teleporter = scene.fired_by(entity).find(|target| target.class == "target_teleporter")?;
    let (teleport, _) = to(scene, teleporter, &teleporter.name_in("target").unwrap_or_default(), true)?;
    Some(Effect::Teleport(teleport))
}
