//! Where players enter a map.

use glam::{DVec3, Vec3};
use surfd_movement::{Spawn, angle_from_degrees};

use super::entity::Entity;
use crate::Game;

const CLASSES: &[&str] = &[
    "info_player_start",
    "info_player_terrorist",
    "info_player_counterterrorist",
    "info_player_deathmatch",
    "info_player_teamspawn",
    "info_player_combine",
    "info_player_rebel",
    "info_deathmatch_spawn",
    "spawn_player",
    "team_ctf_blueplayer",
    "team_ctf_redplayer",
];

pub fn of(game: Game, entity: &Entity) -> Option<Spawn> {
    CLASSES
        .contains(&entity.class.as_str())
        .then(|| Spawn { position: feet(game, entity.origin()), yaw: yaw(entity) })
}

/// The feet of a standing player whose origin, as that game counts it, is here.
pub fn feet(game: Game, origin: DVec3) -> Vec3 {
    let height = match game {
        Game::Source => 0.0,
        Game::GoldSrc => 36.0,
        Game::Quake3 => 24.0,
    };
    (origin - DVec3::Z * height).as_vec3()
}

pub fn yaw(entity: &Entity) -> u16 {
    angle_from_degrees(entity.angles().y)
}
