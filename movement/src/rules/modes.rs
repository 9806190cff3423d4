//! The built-in modes.

use super::{ConsistencyFixes, Engine, Fix, Rules};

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
    duck_seconds: 0.125,
    stand_seconds: 0.125,
    ducked_speed_scale: 0.34,
    consistency: ConsistencyFixes::all(true),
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

impl Rules {
    /// The names that [`Rules::preset`] knows.
    pub const MODES: &[&str] = &["surf", "surf-css"];

    pub fn preset(mode: &str) -> Option<Self> {
        match mode.to_ascii_lowercase().as_str() {
            "surf" => Some(SURF),
            "surf-css" => Some(SURF_CSS),
            _ => None,
        }
    }
}
