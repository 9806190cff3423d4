//! Running, jumping, ducking and stepping.

use surfd_movement::{Buttons, Surface};

use crate::scene::*;

const FORWARD: Buttons = Buttons::FORWARD;
const JUMP: Buttons = Buttons::JUMP;
const DUCK: Buttons = Buttons::DUCK;

#[test]
fn each_mode_runs_and_creeps_at_its_own_speed() {
    let world = Scene::floor().world();
    for (mode, run, creep) in
        [("surf", 250.0, 85.0), ("surf-css", 260.0, 88.4), ("kz", 250.0, 85.0), ("cs16", 250.0, 83.25)]
    {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        assert_near(player.run(300, keys(FORWARD)).velocity.x, run, 0.01);
        assert_near(player.run(300, keys(FORWARD | DUCK)).velocity.x, creep, 0.01);
    }
}

#[test]
fn a_ducked_player_can_set_off_at_1000_ticks_a_second() {
    let world = Scene::floor().world();
    for (mode, creep) in [("surf", 85.0), ("cs16", 83.25)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]).ducked().with("tick_ms", 1.0);
        assert_near(player.run(3000, keys(FORWARD | DUCK)).velocity.x, creep, 0.01);
    }
}

#[test]
fn jumps_reach_the_heights_that_players_know() {
    let world = Scene::floor().world();
    let standing = |mode| Player::new(&world, mode, [0.0, 0.0, REST]);
    assert_near(standing("cs16").jump_height(keys(JUMP)), 44.99, 0.01);
    assert_near(standing("surf-css").jump_height(keys(JUMP)), 54.75, 0.01);
    assert_near(standing("bhop").jump_height(keys(JUMP)), 55.5, 0.01);
    assert_near(standing("kz").jump_height(keys(JUMP)), 55.8, 0.05);
    assert_near(standing("surf").ducked().jump_height(keys(JUMP | DUCK)), 57.0, 0.02);
    for (mode, height) in [("cs16", 62.99), ("surf-css", 54.75 + 8.5), ("surf", 54.65 + 9.0)] {
        let mut player = standing(mode);
        let risen = player.tick(keys(JUMP)).position.z - REST;
        assert_near(risen + player.jump_height(keys(DUCK)), height, 0.01);
    }
}

#[test]
fn stamina_lowers_the_next_two_hops() {
    let world = Scene::floor().world();
    let mut player = Player::new(&world, "cs16", [0.0, 0.0, REST]);
    for height in [44.99, 34.6, 33.4] {
        let risen = player.tick(keys(JUMP)).position.z - REST;
        assert_near(risen + player.jump_height(idle()), height, 0.06);
    }
}

#[test]
fn a_held_jump_hops_only_where_the_mode_says_so() {
    let world = Scene::floor().world();
    for (mode, hops) in [("surf", true), ("bhop", true), ("kz", false), ("cs16", false)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        player.run(400, keys(JUMP));
        assert_eq!(player.count(|event| *event == surfd_movement::Event::Jump) > 1, hops, "{mode}");
    }
}

#[test]
fn the_hop_cap_punishes_in_goldsrc_and_trims_in_source() {
    let world = Scene::floor().world();
    for (mode, speed) in [("cs16", 240.0), ("surf", 275.0)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST])
            .moving([400.0, 0.0, 0.0])
            .with("sv_enablebunnyhopping", 0.0);
        assert_near(player.tick(keys(JUMP)).velocity.x, speed, 0.1);
    }
}

#[test]
fn ducking_on_the_ground_takes_its_time() {
    let world = Scene::floor().world();
    for (mode, down, up) in [("cs16", 41, 1), ("bhop", 40, 20), ("surf", 8, 8)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        assert!(!player.run(down - 1, keys(DUCK)).ducked && player.tick(keys(DUCK)).ducked, "{mode}");
        assert!(player.run(up - 1, idle()).ducked && !player.tick(idle()).ducked, "{mode}");
        assert_eq!(player.state.position.z, REST);
    }
}

#[test]
fn only_goldsrc_has_the_double_duck() {
    let world = Scene::floor().world();
    for (mode, height) in [("cs16", 18.0), ("surf-css", 0.0), ("kz", 0.0)] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
        player.tick(keys(DUCK));
        assert_near(player.tick(idle()).position.z, REST + height, 0.05);
    }
}

#[test]
fn a_low_ceiling_keeps_the_player_ducked_until_they_leave_it() {
    let world = Scene::floor().block([-64.0, -64.0, 58.0], [64.0, 64.0, 80.0]).world();
    for mode in ["surf", "surf-css", "cs16"] {
        let mut player = Player::new(&world, mode, [0.0, 0.0, REST]).ducked();
        assert!(player.run(100, idle()).ducked);
        assert!(player.until(keys(FORWARD), |state| !state.ducked).position.x >= 80.0);
    }
}

#[test]
fn a_step_of_18_is_climbed_and_one_of_19_is_not() {
    for mode in ["surf", "kz", "cs16"] {
        for (height, end) in [(18.0, 18.0), (19.0, 0.0)] {
            let world = Scene::floor().block([64.0, -64.0, 0.0], [4096.0, 64.0, height]).world();
            assert_near(
                Player::new(&world, mode, [0.0, 0.0, REST]).run(200, keys(FORWARD)).position.z,
                end + REST,
                0.001,
            );
        }
    }
}

#[test]
fn a_slick_floor_has_no_friction() {
    let world = Scene::default()
        .solid_with(&cuboid([-64.0, -64.0, -8.0], [4096.0, 64.0, 0.0]), Surface::SLICK)
        .world();
    let state = Player::new(&world, "surf", [0.0, 0.0, REST]).moving([200.0, 0.0, 0.0]).run(64, idle());
    assert!(state.on_ground && state.velocity.x == 200.0);
}
