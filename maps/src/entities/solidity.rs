//! What becomes of an entity's body. Nothing moves or breaks here, so whatever a player could open or
//! destroy is left out, lest it bar the course.

use surfd_movement::Surface;

use super::blocks;
use super::entity::Entity;
use crate::Game;
use crate::notes::Notes;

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

pub fn role(game: Game, entity: &Entity, can_be_on: bool, notes: &Notes) -> Role {
    let class = entity.class.as_str();
    let noted = |role, fate| {
        notes.count_at(entity, class, fate);
        role
    };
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
        | "func_rot_button"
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
        "func_brush" | "func_wall_toggle" if !can_be_on => {
            noted(Role::Absent, "starts disabled, and nothing enables it")
        }
        "func_brush" if entity.is_set("solidity") => Role::Scenery,
        "func_brush" | "func_wall_toggle" => SOLID,
        "func_conveyor" if entity.has_flag(2) => Role::Scenery,
        "func_conveyor" => Role::Solid(Surface::CONVEYOR),
        "func_door" | "func_door_rotating" if entity.has_flag(8) => Role::Scenery,
        "func_door" if can_be_on && blocks::is_block(game, entity) => Role::Solid(Surface::SINKING),
        "func_door" | "func_door_rotating" => noted(Role::Absent, "left out, as if open"),
        // Flag 1 keeps it whole under fire, and so does Source's health of 0.
        "func_breakable" if entity.has_flag(1) || (game == Game::Source && !entity.is_set("health")) => {
            if entity.get("targetname").is_some() {
                noted(Role::Absent, "left out, as if broken")
            } else {
                SOLID
            }
        }
        "func_breakable" | "func_breakable_surf" => noted(Role::Absent, "left out, as if broken"),
        "func_rotating" if game != Game::Quake3 && entity.has_flag(64) => Role::Scenery,
        "func_movelinear" if entity.has_flag(8) => Role::Scenery,
        "func_rotating"
        | "func_movelinear"
        | "func_plat"
        | "func_platrot"
        | "func_bobbing"
        | "func_pendulum"
        | "func_pushable"
        | "func_physbox"
        | "func_physbox_multiplayer" => noted(SOLID, "solid, but never moves"),
        "func_train" | "func_tracktrain" | "func_tanktrain" | "func_vehicle" => {
            noted(Role::Absent, "moves, so left out")
        }
        _ if class.starts_with("func_") && !is_only_a_region(class) => noted(Role::Absent, "not supported"),
        _ => Role::Absent,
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
