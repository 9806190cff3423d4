//! Prestrafe and perfect hops.

use surfd_movement::{Buttons, World};

use crate::scene::*;

/// Runs in a curve for a second, always asking for a direction 30° left of the velocity.
fn prestrafed<'a>(world: &'a World, mode: &str) -> Player<'a> {
    let mut player = Player::new(world, mode, [0.0, 0.0, REST]);
    player.run(128, keys(Buttons::FORWARD));
    for _ in 0..128 {
        let heading = f64::from(player.state.velocity.truncate().to_angle().to_degrees());
        player.tick(looking(keys(Buttons::FORWARD), 0.0, heading + 30.0));
    }
    player
}

#[test]
fn turning_raises_the_speed_to_276_and_running_straight_loses_it() {
    let world = Scene::floor().world();
    let mut player = prestrafed(&world, "kz");
    assert_near(player.level_speed(), 276.0, 0.01);
    let heading = f64::from(player.state.velocity.truncate().to_angle().to_degrees());
    player.run(40, looking(keys(Buttons::FORWARD), 0.0, heading));
    assert_near(player.level_speed(), 250.0, 0.01);
}

/// The take-off speed after landing at `speed` and waiting some ticks.
fn hop(speed: f32, wait: u32) -> f32 {
    let world = Scene::floor().world();
    let mut player = Player::new(&world, "kz", [0.0, 0.0, 20.0]).moving([speed, 0.0, 0.0]);
    player.until(idle(), |state| state.on_ground);
    player.run(wait, idle());
    player.tick(keys(Buttons::JUMP)).velocity.x
}

#[test]
fn a_perfect_hop_keeps_speed_by_the_logarithmic_rule() {
    // 276 + (51.5 − 75 t) ln 400 − 51.5 ln 276, at t of 0, 1/128 and 2/128.
    for (wait, speed) in [(0, 295.11), (1, 291.60), (2, 288.09)] {
        assert_near(hop(400.0, wait), speed, 0.01);
    }
    assert_near(hop(240.0, 2), 240.0, 0.001);
}

#[test]
fn a_late_hop_is_held_to_the_ground_limit() {
    assert!(hop(400.0, 3) < 250.0);
}
