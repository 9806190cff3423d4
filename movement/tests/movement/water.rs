//! Swimming, and getting out again.

use surfd_movement::{Buttons, World};

use crate::scene::*;

/// A deep pool with its surface at z = 0, and a bank at x = 0 that is 8 higher.
fn pool() -> World {
    Scene::default()
        .block([0.0, -512.0, -2048.0], [512.0, 512.0, 8.0])
        .water([-4096.0, -512.0, -2048.0], [0.0, 512.0, 0.0])
        .world()
}

#[test]
fn the_water_level_counts_feet_waist_and_eyes() {
    let world = pool();
    for (depth, level) in [(0.5, 0), (2.0, 1), (37.0, 2), (52.0, 2), (54.0, 3)] {
        let mut player = Player::new(&world, "cs16", [-100.0, 0.0, -depth]).with("sv_gravity", 0.0);
        assert_eq!(player.tick(idle()).water_level, level, "at {depth}");
    }
}

#[test]
fn a_swimmer_moves_at_four_fifths_and_sinks_at_48() {
    let world = pool();
    for (mode, speed) in [("cs16", 200.0), ("surf-css", 208.0), ("kz", 200.0)] {
        let mut player = Player::new(&world, mode, [-3000.0, 0.0, -500.0]);
        assert_near(player.run(300, keys(Buttons::FORWARD)).velocity.x, speed, 0.01);
        assert_near(player.run(300, idle()).velocity.z, -48.0, 0.01);
    }
}

#[test]
fn a_water_jump_gets_the_player_onto_the_bank() {
    let world = pool();
    for mode in ["cs16", "surf-css", "kz"] {
        let mut player = Player::new(&world, mode, [-100.0, 0.0, -60.0]);
        let state = player.until(keys(Buttons::FORWARD | Buttons::JUMP), |state| state.on_ground);
        assert!(state.position.x > -16.0 && state.position.z > 8.0, "{mode}: {}", state.position);
    }
}
