//! Where players enter a map.

use glam::{DVec3, Vec3};
use surfd_movement::{Spawn, angle_from_degrees};

use super::Scene;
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

/// Counter-Strike: Source never uses an `info_player_start` in a map that has its own kinds.
pub fn all(scene: &Scene) -> Vec<Spawn> {
    let has_teams =
        scene.game == Game::Source && CLASSES[1..3].iter().any(|class| !scene.of_class(class).is_empty());
    let used = &CLASSES[usize::from(has_teams)..];
    let spawns = scene.entities.iter().filter(|entity| used.contains(&entity.class.as_str()));
    spawns.map(|entity| Spawn { position: feet(scene.game, entity.origin()), yaw: yaw(entity) }).collect()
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
