//! What becomes of an entity's body.

use surfd_movement::Surface;

use super::entity::Entity;
use super::motion;
use crate::Game;

#[derive(Clone, Copy)]
pub enum Role {
    /// Each brush acts by its contents.
    Solid(Surface),
    Water,
    LadderVolume,
    /// Shown, but passed through.
    Scenery,
    Absent,
}

const SOLID: Role = Role::Solid(Surface::empty());

pub fn is_solid(game: Game, entity: &Entity) -> bool {
    matches!(role(game, entity), Role::Solid(_)) && !entity.body.is_empty()
}

/// How a body falls short of what it is in its game.
pub fn shortcoming(entity: &Entity, role: Role, is_carried: bool) -> Option<&'static str> {
    let class = entity.class.as_str();
    match role {
        Role::LadderVolume if is_carried => Some("has a parent that moves, but stays where it is"),
        Role::Solid(_) if class == "func_pushable" || class.starts_with("func_physbox") => {
            Some("solid, but cannot be pushed")
        }
        Role::Absent
            if class.starts_with("func_") && !is_only_a_region(class) && !motion::is_train(entity) =>
        {
            Some("not supported")
        }
        _ => None,
    }
}

pub fn role(game: Game, entity: &Entity) -> Role {
    let class = entity.class.as_str();
    if game == Game::GoldSrc {
        // `skin` holds the contents of a brush entity, unless its class is always solid.
        let is_always_solid = matches!(class, "func_wall" | "func_button" | "func_breakable");
        match entity.number("skin").filter(|_| !is_always_solid).map(|skin| skin as i32) {
            Some(-5..=-3) => return Role::Water,
            Some(-16) => return Role::LadderVolume,
            Some(-1) => return Role::Scenery,
            _ if entity.is_set("zhlt_noclip") => return Role::Scenery,
            _ => {}
        }
    }
    match class {
        "worldspawn"
        | "func_detail"
        | "func_group"
        | "func_static"
        | "func_wall"
        | "func_lod"
        | "func_button"
        | "func_monitor"
        | "func_reflective_glass"
        | "func_healthcharger"
        | "func_recharge"
        | "momentary_rot_button"
        | "prop_static"
        | "prop_dynamic"
        | "prop_dynamic_override" => SOLID,
        "func_illusionary" | "func_detail_illusionary" => Role::Scenery,
        "func_water" | "func_water_analog" => Role::Water,
        "func_ladder" if game == Game::GoldSrc => Role::LadderVolume,
        "func_ladder" => Role::Solid(Surface::LADDER),
        "func_brush" if entity.number("solidity") == Some(2.0) => SOLID,
        "func_brush" if entity.is_set("solidity") => Role::Scenery,
        "func_brush" | "func_wall_toggle" => SOLID,
        "func_conveyor" if entity.has_flag(2) => Role::Scenery,
        "func_conveyor" => Role::Solid(Surface::CONVEYOR),
        "func_door" | "func_door_rotating"
            if entity.has_flag(if game == Game::Source { 8 | 4 } else { 8 }) =>
        {
            Role::Scenery
        }
        "func_rotating" | "func_pendulum" | "func_movelinear" | "func_rot_button"
            if game != Game::Quake3 && entity.has_flag(passable_flag(class)) =>
        {
            Role::Scenery
        }
        // Such a train is mostly a digit of a clock, built far from where it is shown.
        _ if motion::is_train(entity) && game != Game::Quake3 && entity.has_flag(8) => Role::Absent,
        "button_target"
        | "func_breakable"
        | "func_breakable_surf"
        | "func_pushable"
        | "func_physbox"
        | "func_physbox_multiplayer"
        | "func_tank"
        | "func_trackchange"
        | "func_trackautochange"
        | "momentary_door" => SOLID,
        _ if motion::is_motor(entity) || motion::doors::is_door(entity) => SOLID,
        _ => Role::Absent,
    }
}

fn passable_flag(class: &str) -> u32 {
    match class {
        "func_rotating" => 64,
        "func_rot_button" => 1,
        _ => 8,
    }
}

fn is_only_a_region(class: &str) -> bool {
    [
        "areaportal",
        "bomb_target",
        "buyzone",
        "clip_vphysics",
        "dustcloud",
        "dustmotes",
        "escapezone",
        "friction",
        "hostage_rescue",
        "monsterclip",
        "mortar_field",
        "nobuild",
        "occluder",
        "precipitation",
        "regenerate",
        "respawnroom",
        "smokevolume",
        "vip_safetyzone",
        "viscluster",
    ]
    .iter()
    .any(|region| class["func_".len()..].starts_with(region))
}

/// Render mode 10 draws nothing, and neither does a translucent mode at amount 0.
pub fn is_invisible(game: Game, entity: &Entity) -> bool {
    (game == Game::GoldSrc && entity.class == "func_ladder")
        || entity.number("rendermode") == Some(10.0)
        || (entity.is_set("rendermode") && entity.number("renderamt") == Some(0.0))
}
