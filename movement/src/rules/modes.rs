//! The built-in modes.

use super::ledge::LedgeRules;
use super::timer::TimerRules;
use super::{ConsistencyFixes, Engine, Fix, GokzMode, Rules};
use crate::Revision;

const SURF: Rules = Rules {
    engine: Engine::Source,
    fix: Fix::On,
    tick_ns: 15_625_000,
    standing_height: 72.0,
    ducked_height: 54.0,
    standing_eyes: 64.0,
    ducked_eyes: 46.0,
    gravity: 800.0,
    accelerate: 6.5,
    air_accelerate: 150.0,
    air_wish_speed: 30.0,
    friction: 5.2,
    stop_speed: 80.0,
    edge_friction: 1.0,
    step_size: 18.0,
    max_velocity: 3500.0,
    max_speed: 320.0,
    player_max_speed: 250.0,
    bounce: 0.0,
    jump_impulse: 301.993_38,
    auto_hop: true,
    uncapped_hops: true,
    stamina: false,
    clamp_ground_speed: false,
    prestrafe_bonus: 0.0,
    perfect_hop_seconds: 0.0,
    duck_seconds: 0.125,
    stand_seconds: 0.125,
    ducked_speed_scale: 0.34,
    ladder_speed_scale: 1.0,
    ladder_dampen: 0.2,
    ladder_angle: -0.707,
    ladder_ducked_start: false,
    consistency: ConsistencyFixes::all(true),
    ledge: LedgeRules::OFF,
    timer: TimerRules::SURF,
    revision: Revision::NEWEST,
    csgo_movement: false,
    seconds_between_ducks: 0.0,
    gokz: GokzMode::Vanilla,
    style: crate::Style::NORMAL,
};

const SURF_CSS: Rules = Rules {
    tick_ns: 15_000_000,
    standing_height: 62.0,
    ducked_height: 45.0,
    ducked_eyes: 47.0,
    accelerate: 5.0,
    friction: 4.0,
    stop_speed: 75.0,
    player_max_speed: 260.0,
    duck_seconds: 0.4,
    stand_seconds: 0.2,
    ..SURF
};

/// Stairs are for surf alone: elsewhere, clearing a riser is part of the game.
const NO_STAIRS: ConsistencyFixes = ConsistencyFixes { stairs: false, ..ConsistencyFixes::all(true) };

const BHOP: Rules = Rules {
    tick_ns: 10_000_000,
    air_accelerate: 1000.0,
    max_velocity: 100_000.0,
    consistency: NO_STAIRS,
    timer: TimerRules::BHOP,
    ..SURF_CSS
};

const KZ: Rules = Rules {
    tick_ns: 7_812_500,
    air_accelerate: 100.0,
    jump_impulse: 302.0,
    auto_hop: false,
    clamp_ground_speed: true,
    prestrafe_bonus: 26.0,
    perfect_hop_seconds: 0.02,
    timer: TimerRules::KZ,
    consistency: NO_STAIRS,
    ..SURF
};

const PARKOUR: Rules = Rules { ledge: LedgeRules { enabled: true, ..LedgeRules::OFF }, ..KZ };

const VNL: Rules = Rules {
    tick_ns: 7_812_500,
    accelerate: 5.5,
    air_accelerate: 12.0,
    auto_hop: false,
    uncapped_hops: false,
    stamina: true,
    clamp_ground_speed: true,
    ladder_speed_scale: 0.78,
    csgo_movement: true,
    seconds_between_ducks: 0.4,
    consistency: ConsistencyFixes { trigger_jump: true, ..ConsistencyFixes::all(false) },
    timer: TimerRules::KZ,
    ..SURF
};

const SKZ: Rules = Rules {
    accelerate: 6.5,
    air_accelerate: 100.0,
    uncapped_hops: true,
    stamina: false,
    ladder_speed_scale: 1.0,
    seconds_between_ducks: 0.0,
    gokz: GokzMode::SimpleKz,
    // gokz's slope fix.
    consistency: ConsistencyFixes { downhill: true, ..VNL.consistency },
    ..VNL
};

const KZT: Rules = Rules { friction: 5.0, max_velocity: 2000.0, gokz: GokzMode::KzTimer, ..SKZ };

const CS16: Rules = Rules {
    engine: Engine::GoldSrc,
    tick_ns: 10_000_000,
    ducked_height: 36.0,
    standing_eyes: 53.0,
    ducked_eyes: 30.0,
    accelerate: 5.0,
    air_accelerate: 10.0,
    friction: 4.0,
    stop_speed: 75.0,
    edge_friction: 2.0,
    max_velocity: 2000.0,
    bounce: 1.0,
    jump_impulse: 268.328_16,
    auto_hop: false,
    uncapped_hops: false,
    stamina: true,
    duck_seconds: 0.4,
    stand_seconds: 0.0,
    ducked_speed_scale: 0.333,
    ladder_dampen: 1.0,
    consistency: ConsistencyFixes::all(false),
    timer: TimerRules::KZ,
    ..SURF
};

const CS16_SURF: Rules = Rules { air_accelerate: 100.0, timer: TimerRules::SURF, ..CS16 };

impl Rules {
    /// The names that [`Rules::preset`] knows.
    pub const MODES: &[&str] =
        &["surf", "surf-css", "bhop", "kz", "parkour", "cs16", "cs16-surf", "kzt", "skz", "vnl"];

    pub fn preset(mode: &str) -> Option<Self> {
        match mode.to_ascii_lowercase().as_str() {
            "surf" => Some(SURF),
            "surf-css" => Some(SURF_CSS),
            "bhop" => Some(BHOP),
            "kz" => Some(KZ),
            "parkour" => Some(PARKOUR),
            "cs16" => Some(CS16),
            "cs16-surf" => Some(CS16_SURF),
            "kzt" => Some(KZT),
            "skz" => Some(SKZ),
            "vnl" => Some(VNL),
            _ => None,
        }
    }
}
