//! The rules of movement.

use super::player::Buttons;
use super::wrapper;
use crate::Revision;

wrapper!(StyleName(String) for crate::StyleName, |name| name.as_str().into(), |text: String| {
    crate::StyleName::new(&text).unwrap_or(crate::StyleName::INVALID)
});

crate::frozen! {
    pub struct Rules for crate::Rules {
        engine: Engine,
        fix: Fix,
        tick_ns: u32,
        standing_height: f32,
        ducked_height: f32,
        standing_eyes: f32,
        ducked_eyes: f32,
        gravity: f32,
        accelerate: f32,
        air_accelerate: f32,
        air_wish_speed: f32,
        friction: f32,
        stop_speed: f32,
        edge_friction: f32,
        step_size: f32,
        max_velocity: f32,
        max_speed: f32,
        player_max_speed: f32,
        bounce: f32,
        jump_impulse: f32,
        auto_hop: bool,
        uncapped_hops: bool,
        stamina: bool,
        clamp_ground_speed: bool,
        prestrafe_bonus: f32,
        perfect_hop_seconds: f32,
        duck_seconds: f32,
        stand_seconds: f32,
        ducked_speed_scale: f32,
        ladder_speed_scale: f32,
        ladder_dampen: f32,
        ladder_angle: f32,
        ladder_ducked_start: bool,
        consistency: ConsistencyFixes,
        ledge: LedgeRules,
        timer: TimerRules,
    } later {
        1 => revision: Revision = Revision::R2,
        2 => csgo_movement: bool = false,
        3 => seconds_between_ducks: f32 = 0.0,
        4 => gokz: GokzMode = crate::rules::GokzMode::Vanilla,
        5 => style: Style = crate::Style::NORMAL,
    }

    struct Style for crate::Style {
        name: StyleName,
        blocked: Buttons,
        keys: KeyRule,
    }

    enum KeyRule for crate::KeyRule { Any, HalfSideways, OneSide, Backwards }

    enum GokzMode for crate::rules::GokzMode { Vanilla, SimpleKz, KzTimer }

    enum Engine for crate::Engine { Source, GoldSrc }

    enum Fix for crate::Fix { On, Classic, Off }

    struct ConsistencyFixes for crate::ConsistencyFixes {
        downhill: bool,
        uphill: bool,
        edge: bool,
        trigger_jump: bool,
        telehop: bool,
        stairs: bool,
    }

    struct LedgeRules for crate::LedgeRules {
        enabled: bool,
        reach: f32,
        max_angle: f32,
        min_height: f32,
        max_height: f32,
        rays: u8,
        width: f32,
        depth: f32,
        max_deviation: f32,
        max_gap: f32,
        min_width: f32,
        seconds: f32,
        dip: f32,
        dip_share: f32,
        rise_share: f32,
    }

    struct TimerRules for crate::TimerRules {
        start_speed: f32,
        start_fall: f32,
        ranks_teleports: bool,
        requires_checkpoints: bool,
    }
}
