//! CS:GO's movement, and gokz's three modes.

use glam::Vec3;
use surfd_movement::{Buttons, Effect, World};

use crate::scene::*;

/// Runs in a curve to the left, as a player does before a jump.
fn prestrafed<'a>(world: &'a World, mode: &str, ticks: u32) -> Player<'a> {
    let mut player = Player::new(world, mode, [0.0, 0.0, REST]);
    let diagonal = keys(Buttons::FORWARD | Buttons::LEFT);
    player.run(128, diagonal);
    for tick in 0..ticks {
        player.tick(looking(diagonal, 0.0, 0.9 * f64::from(tick)));
    }
    player
}

/// Lands at `speed`, and then presses jump on the last of these ticks, and on any other marked one.
fn hop(mode: &str, speed: f32, ticks: &[bool]) -> f32 {
    let world = Scene::floor().world();
    let mut player = Player::new(&world, mode, [0.0, 0.0, 20.0]).moving([speed, 0.0, 0.0]);
    player.until(idle(), |state| state.position.z < 3.2);
    assert!(!player.state.on_ground);
    for &is_pressed in ticks {
        player.tick(if is_pressed { keys(Buttons::JUMP) } else { idle() });
    }
    assert!(player.state.velocity.z > 200.0, "no jump");
    player.level_speed()
}

#[test]
fn prestrafe_reaches_each_modes_limit_and_ends_without_turning() {
    let world = Scene::floor().world();
    for (mode, ticks, least, most) in
        [("skz", 128, 276.5, 276.55), ("kzt", 70, 274.0, 276.5), ("vnl", 128, 245.0, 250.0)]
    {
        let mut player = prestrafed(&world, mode, ticks);
        assert!((least..=most).contains(&player.level_speed()), "{mode}: {}", player.level_speed());
        player.run(128, keys(Buttons::FORWARD));
        assert_near(player.level_speed(), 250.0, 0.01);
    }
    assert!(prestrafed(&world, "kzt", 100).level_speed() < prestrafed(&world, "kzt", 70).level_speed());
}

#[test]
fn a_perfect_hop_follows_each_modes_rule() {
    for (mode, landing, take_off) in [
        ("skz", 400.0, 280.0),
        ("skz", 240.0, 240.0),
        ("kzt", 370.0, 370.0),
        ("kzt", 400.0, 380.0),
        ("vnl", 400.0, 286.0),
    ] {
        assert_near(hop(mode, landing, &[false, true]), take_off, 0.02);
    }
}

#[test]
fn one_tick_of_walking_ends_a_fast_landing_unless_simple_kz_sees_scrolling() {
    for mode in ["skz", "kzt", "vnl"] {
        assert!(hop(mode, 400.0, &[false, false, true]) <= 250.01, "{mode}");
    }
    assert_near(hop("skz", 400.0, &[true, false, true]), 280.0, 0.01);
    assert!(hop("kzt", 400.0, &[true, false, true]) <= 250.01);
    assert!(hop("skz", 400.0, &[true, false, false, false, true]) <= 250.01);
}

#[test]
fn a_perfect_hop_keeps_a_push_that_has_just_ended() {
    let push = Effect::Push { velocity: Vec3::Y * 100.0, once: false };
    let (pushing, still) = (gate(Scene::floor(), -64.0, 1024.0, push).world(), Scene::floor().world());
    for mode in ["skz", "kzt", "vnl"] {
        let mut player = Player::new(&pushing, mode, [0.0, 0.0, 20.0]).moving([200.0, 0.0, 0.0]);
        let falling = player.until(idle(), |state| state.position.z < 3.2);
        let mut player = Player::new(&still, mode, [0.0; 3]);
        player.state = falling;
        assert!(player.tick(idle()).on_ground);
        let velocity = player.tick(keys(Buttons::JUMP)).velocity;
        assert!(velocity.x == 200.0 && velocity.y > 100.0, "{mode}: {velocity}");
    }
}

#[test]
fn a_jump_and_duck_on_one_key_is_a_standing_jump_except_in_vanilla() {
    let world = Scene::floor().world();
    let take_off = |mode, buttons| {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        player.run(2, idle());
        player.tick(keys(buttons)).velocity.z
    };
    for (mode, gain) in [("skz", 0.0), ("kzt", 0.0), ("vnl", 3.125)] {
        assert_near(
            take_off(mode, Buttons::JUMP | Buttons::DUCK) - take_off(mode, Buttons::JUMP),
            gain,
            0.001,
        );
    }
}

#[test]
fn ducking_slows_a_run_gradually_and_tires_only_in_vanilla() {
    let world = Scene::floor().world();
    let ticks_to_duck = |player: &mut Player| {
        (1..).find(|_| player.tick(keys(Buttons::DUCK | Buttons::FORWARD)).ducked).unwrap()
    };
    for (mode, tires) in [("skz", false), ("vnl", true)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        player.run(128, keys(Buttons::FORWARD));
        // At 0.8 of a rate that is 6 after the press, and recovers by 3 a second.
        assert_eq!(ticks_to_duck(&mut player), 26, "{mode}");
        assert_near(player.level_speed(), 85.0, 0.01);
        player.run(60, idle());
        assert_eq!(ticks_to_duck(&mut player) > 26, tires, "{mode}");
    }
}

#[test]
fn in_vanilla_a_hop_is_lower_than_a_first_jump_until_stamina_is_back() {
    let world = Scene::floor().world();
    let mut player = Player::new(&world, "vnl", [0.0, 0.0, REST]);
    player.run(2, idle());
    let first = player.tick(keys(Buttons::JUMP)).velocity.z;
    player.until(idle(), |state| state.on_ground);
    // The landing at nearly 300 u/s costs a twentieth of that, in percent.
    assert_near(player.tick(keys(Buttons::JUMP)).velocity.z / first, 0.855, 0.01);
    player.run(256, idle());
    assert_eq!(player.tick(keys(Buttons::JUMP)).velocity.z, first);
}
