//! A small map with one of most things, and a player to try any map with.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Action, Buttons, Command, Mover, Rules, State, World};
use surfd_protocol::{decode_state, encode_state};

use super::saved;

pub const MAP_FILE: &[u8] = include_bytes!("../../tests/formats/1/kz_sample.map");
const SIDE_FILE: &[u8] = include_bytes!("../../tests/formats/1/kz_sample.toml");

pub static MAP: LazyLock<Map> = LazyLock::new(|| {
    saved("course/kz_sample.toml", SIDE_FILE);
    surfd_maps::open(saved("course/kz_sample.map", MAP_FILE)).unwrap()
});
pub static WORLD: LazyLock<Arc<World>> = LazyLock::new(|| Arc::new(MAP.to_world()));

pub const FORWARD: Buttons = Buttons::FORWARD;

pub fn holding(buttons: Buttons) -> Command {
    Command { buttons, forward: Command::KEY_SPEED, ..Command::default() }
}

/// Plays a few ticks from the spawn and inside the first triggers. Every state must be fit to send.
pub fn play(map: &Map) {
    let (world, mut rules) = (map.to_world(), Rules::preset(map.default_mode()).unwrap());
    if map.apply_cvars(&mut rules).is_err() {
        return;
    }
    let triggers = map.world.triggers.iter().take(4).map(|trigger| trigger.bounds().centre());
    let inside = triggers.filter(|&place| World::holds(place)).map(|place| State::new(place, Vec3::X, false));
    let mut mover = Mover::new();
    for mut state in [State::spawn(&world, &rules, 0)].into_iter().chain(inside) {
        for extra in [Buttons::empty(), Buttons::USE, Buttons::JUMP, Buttons::DUCK] {
            for _ in 0..3 {
                mover.step(&world, &rules, &mut state, &holding(FORWARD | extra));
            }
        }
        let mut sent = Vec::new();
        encode_state(&state, &mut sent);
        assert_eq!(decode_state(&sent), Ok(state));
        mover.step(&world, &rules, &mut state, &Command { action: Action::Restart, ..Command::default() });
    }
}
