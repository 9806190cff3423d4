//! The classes that need no warning of their own: they have no bearing on movement, are only pointed at,
//! or are reported through their bodies and outputs.

use super::entity::Entity;
use super::motion::doors::is_door;
use super::signals::is_relay;
use super::triggers;

const PREFIXES: &[&str] = &[
    "ambient_",
    "ammo_",
    "color_correction",
    "cycler",
    "env_",
    "filter_",
    "func_",
    "game_",
    "holdable_",
    "info_",
    "item_",
    "light",
    "logic_",
    "material_",
    "math_",
    "misc_",
    "monster_",
    "npc_",
    "path_",
    "phys_",
    "player_",
    "point_",
    "prop_",
    "spawn_",
    "target_",
    "team_",
    "tf_",
    "weapon_",
];

const CLASSES: &[&str] = &[
    "armoury_entity",
    "dispenser_touch_trigger",
    "i_t_g",
    "mapobj_cart_dispenser",
    "trigger_add_tf_player_condition",
    "trigger_capture_area",
    "trigger_stun",
    "button_target",
    "hostage_entity",
    "infodecal",
    "keyframe_rope",
    "move_rope",
    "multi_manager",
    "multisource",
    "parallax_obb",
    "postprocess_controller",
    "shadow_control",
    "sky_camera",
    "trigger_auto",
    "trigger_camera",
    "trigger_cdaudio",
    "trigger_changetarget",
    "trigger_relay",
    "trigger_soundscape",
    "trigger_vphysics_motion",
    "water_lod_control",
    "worldspawn",
];

/// These match a prefix above, yet change how a player moves.
const EXCEPTIONS: &[&str] = &[
    "func_instance",
    "func_useableladder",
    "item_flight",
    "item_haste",
    "logic_script",
    "point_push",
    "target_give",
    "target_init",
    "target_speed",
];

pub fn is_accounted_for(entity: &Entity) -> bool {
    let class = entity.class.as_str();
    let is_listed = CLASSES.contains(&class) || PREFIXES.iter().any(|prefix| class.starts_with(prefix));
    (is_listed && !EXCEPTIONS.contains(&class)) || triggers::is_known(entity)
}

/// Whether surfd fires an event whenever the game would do so for a lone player.
pub fn knows_event(entity: &Entity, event: &str) -> bool {
    const SENDERS: &[&str] = &[
        "filter_",
        "func_breakable",
        "point_template",
        "func_physbox",
        "game_counter",
        "logic_auto",
        "logic_branch",
        "logic_case",
        "logic_compare",
        "logic_timer",
        "math_counter",
        "multisource",
        "path_",
        "trigger_auto",
    ];
    const UNKNOWN: &[&str] = &[
        "onblockedclosing",
        "onblockedopening",
        "onhealthchanged",
        "onhurt",
        "onhurtplayer",
        "onlockeduse",
        "ontouching",
        "onnottouching",
    ];
    let class = entity.class.as_str();
    let is_run = SENDERS.iter().any(|start| class.starts_with(start))
        || is_relay(entity)
        || is_door(entity)
        || triggers::is_known(entity);
    // Only triggers have these, though editors keep them when a mapper changes the class.
    let is_left_over = event.ends_with("touch") && !class.starts_with("trigger_");
    // Counter-Strike does not have Team Fortress's objectives.
    let is_foreign =
        class == "trigger_capture_area" || class.starts_with("team_control") || class.starts_with("tf_");
    is_foreign || is_run && !UNKNOWN.contains(&event) || is_left_over || event.starts_with("onuser")
}
