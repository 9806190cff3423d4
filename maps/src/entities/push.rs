//! Push volumes.

use surfd_movement::Effect;

use super::Scene;
use super::entity::{Entity, rotation};
use crate::Game;

const SOURCE_ONCE: u32 = 128;
const GOLDSRC_ONCE: u32 = 1;
/// What both engines use for a speed that is 0 or left out.
const DEFAULT_SPEED: f64 = 100.0;
/// Mappers type any number of nines to mean "as fast as players can go".
const MAX_SPEED: f64 = 1e6;

pub fn effect(scene: &Scene, entity: &Entity) -> Option<Effect> {
    let (angles, once) = match scene.game {
        Game::Source => (entity.vector("pushdir").unwrap_or_default(), entity.has_flag(SOURCE_ONCE)),
        Game::GoldSrc => (entity.angles(), entity.has_flag(GOLDSRC_ONCE)),
        Game::Quake3 => {
            scene.notes.count(&entity.class, "jump pads are not supported");
            return None;
        }
    };
    let speed = entity.number("speed").filter(|&speed| speed != 0.0).unwrap_or(DEFAULT_SPEED);
    let velocity = rotation(angles).x_axis * speed.clamp(-MAX_SPEED, MAX_SPEED);
    Some(Effect::Push { velocity: velocity.as_vec3() + 0.0, once })
}
