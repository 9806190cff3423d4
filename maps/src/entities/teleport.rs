//! Teleports, by each game's rules for speed, view and height.

use glam::Vec3;
use surfd_movement::{Effect, Teleport};

use super::entity::Entity;
use super::{Scene, spawn};
use crate::{Game, Remark};

const SOURCE_KEEPS_VIEW: u32 = 32;
const QUAKE3_THROW: f32 = 400.0;

pub fn effect(scene: &Scene, entity: &Entity) -> Option<Effect> {
    let Some(&target) = scene.named_by(entity, "target").first() else {
        scene.notes.count_at(entity, &entity.class, Remark::NO_TARGET);
        return None;
    };
    let (origin, yaw) = (target.origin(), Some(spawn::yaw(target)));
    Some(Effect::Teleport(match scene.game {
        Game::Source => {
            let landmark = scene.named_by(entity, "landmark").first().map(|mark| mark.origin().as_vec3());
            let turns = if landmark.is_some() {
                entity.is_set("uselandmarkangles")
            } else {
                !entity.has_flag(SOURCE_KEEPS_VIEW)
            };
            let stop = entity.class == "trigger_momentum_teleport" && entity.is_set("stop");
            Teleport { destination: origin.as_vec3(), landmark, yaw: yaw.filter(|_| turns), stop, throw: 0.0 }
        }
        Game::GoldSrc => {
            Teleport { destination: origin.as_vec3() + Vec3::Z, landmark: None, yaw, stop: true, throw: 0.0 }
        }
        Game::Quake3 => Teleport {
            destination: spawn::feet(Game::Quake3, origin) + Vec3::Z,
            landmark: None,
            yaw,
            stop: true,
            throw: QUAKE3_THROW,
        },
    }))
}

/// A Quake 3 trigger teleports by firing a `target_teleporter`.
pub fn through_target(scene: &Scene, entity: &Entity) -> Option<Effect> {
    effect(scene, scene.fired_by(entity).find(|target| target.class == "target_teleporter")?)
}
