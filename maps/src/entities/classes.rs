//! The classes that need no warning of their own: they have no bearing on movement, are only pointed at,
//! or are reported through their bodies and outputs.

use super::entity::Entity;

const PREFIXES: &[&str] = &[
    "ambient_",
    "ammo_",
    "cycler",
    "env_",
    "filter_",
    "func_",
    "holdable_",
    "info_",
    "item_",
    "light",
    "misc_",
    "path_",
    "prop_",
    "team_",
    "weapon_",
];

const CLASSES: &[&str] = &[
    "armoury_entity",
    "color_correction",
    "game_player_equip",
    "game_text",
    "infodecal",
    "keyframe_rope",
    "logic_auto",
    "logic_relay",
    "move_rope",
    "multi_manager",
    "parallax_obb",
    "player_speedmod",
    "point_camera",
    "point_devshot_camera",
    "point_servercommand",
    "point_spotlight",
    "point_viewcontrol",
    "postprocess_controller",
    "shadow_control",
    "sky_camera",
    "target_checkpoint",
    "target_kill",
    "target_location",
    "target_position",
    "target_print",
    "target_push",
    "target_speaker",
    "target_starttimer",
    "target_stoptimer",
    "target_teleporter",
    "trigger_camera",
    "trigger_relay",
    "trigger_soundscape",
    "water_lod_control",
    "worldspawn",
];

/// These match a prefix above, yet change how a player moves.
const EXCEPTIONS: &[&str] = &[
    "env_entity_maker",
    "func_friction",
    "func_instance",
    "func_useableladder",
    "item_flight",
    "item_haste",
];

pub fn is_accounted_for(entity: &Entity) -> bool {
    let class = entity.class.as_str();
    let is_listed = CLASSES.contains(&class) || PREFIXES.iter().any(|prefix| class.starts_with(prefix));
    (is_listed && !EXCEPTIONS.contains(&class)) || super::triggers::is_known(entity)
}
