//! Where players enter a map.

use glam::{DVec3, Vec3};
use surfd_movement::{Spawn, angle_from_degrees};

use super::Scene;
use super::entity::Entity;
use super::filter::team_of;
use crate::Game;

const TERRORIST: &str = "info_player_terrorist";
const COUNTER_TERRORIST: &str = "info_player_counterterrorist";
const CLASSES: &[&str] = &[
    COUNTER_TERRORIST,
    "info_player_deathmatch",
    "info_player_teamspawn",
    "info_player_combine",
    "info_player_rebel",
    "info_deathmatch_spawn",
    "spawn_player",
    "team_ctf_blueplayer",
    "team_ctf_redplayer",
];

/// The one team that all players are on, as filters number it: the counter-terrorists, if the map has them.
pub fn team(scene: &Scene) -> f64 {
    let has = |class| !scene.of_class(class).is_empty();
    if has(TERRORIST) && !has(COUNTER_TERRORIST) { 2.0 } else { 3.0 }
}

pub fn all(scene: &Scene) -> Vec<Spawn> {
    let has = |class| scene.game == Game::Source && !scene.of_class(class).is_empty();
    let tells_teams_apart = has(COUNTER_TERRORIST) && scene.entities.iter().any(|it| team_of(it).is_some());
    let is_used = |entity: &&Entity| match entity.class.as_str() {
        // Counter-Strike: Source never uses it in a map that has its own kinds.
        "info_player_start" => !has(TERRORIST) && !has(COUNTER_TERRORIST),
        TERRORIST => !tells_teams_apart,
        class => CLASSES.contains(&class),
    };
    let spawn = |entity: &Entity| Spawn { position: feet(scene.game, entity.origin()), yaw: yaw(entity) };
    scene.entities.iter().filter(is_used).map(spawn).collect()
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
