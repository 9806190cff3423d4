//! Ladders of both kinds, under both sets of rules.

use glam::Vec3;
use surfd_movement::{Buttons, Command, Surface, World};

use crate::scene::*;

const FORWARD: Buttons = Buttons::FORWARD;

/// A ladder that faces −x at x = 0, in each of its forms, with each mode.
fn each_ladder(test: impl Fn(&World, &str)) {
    let ladder = cuboid([0.0, -64.0, 0.0], [4.0, 64.0, 2048.0]);
    let wall = Scene::floor().block([4.0, -256.0, 0.0], [64.0, 256.0, 2048.0]);
    let (volume, surface) =
        (wall.clone().ladder(&ladder).world(), wall.solid_with(&ladder, Surface::LADDER).world());
    for mode in ["cs16", "kz", "surf-css"] {
        test(&volume, mode);
        test(&surface, mode);
    }
}

/// A player who has grabbed the ladder at about `height`, and hangs there.
fn hanging<'a>(player: Player<'a>, duck: Buttons) -> Player<'a> {
    let mut player = player.moving([100.0, 0.0, 0.0]);
    player.until(keys(FORWARD | duck), |state| state.on_ladder);
    player.tick(keys(duck));
    player
}

fn high<'a>(world: &'a World, mode: &str) -> Player<'a> {
    Player::new(world, mode, [-17.0, 0.0, 500.0])
}

fn climb_speed(player: &mut Player, command: Command) -> f32 {
    let state = player.tick(command);
    assert!(state.on_ladder);
    state.velocity.z
}

#[test]
fn speed_into_a_ladder_becomes_climb() {
    each_ladder(|world, mode| {
        let player = &mut hanging(high(world, mode), Buttons::empty());
        assert_near(climb_speed(player, keys(FORWARD)), 200.0, 0.01);
        assert_near(climb_speed(player, looking(keys(FORWARD), -45.0, 0.0)), 282.84, 0.01);
        assert_near(climb_speed(player, looking(keys(FORWARD), 45.0, 0.0)), 0.0, 0.01);
        assert_near(climb_speed(player, looking(keys(FORWARD | Buttons::RIGHT), -90.0, 90.0)), 400.0, 0.01);
        assert_near(climb_speed(player, keys(Buttons::BACK)), -200.0, 0.01);
        let height = player.state.position.z;
        assert_eq!(player.run(100, idle()).position.z, height);
    });
}

#[test]
fn a_ducked_player_climbs_at_a_third() {
    each_ladder(|world, mode| {
        let player = &mut hanging(high(world, mode).ducked(), Buttons::DUCK);
        assert_near(climb_speed(player, keys(FORWARD | Buttons::DUCK)), 66.6, 0.01);
        let two_keys = looking(keys(FORWARD | Buttons::RIGHT | Buttons::DUCK), -90.0, 90.0);
        assert_near(climb_speed(player, two_keys), 133.2, 0.01);
    });
}

#[test]
fn jumping_off_gives_270_along_the_normal() {
    each_ladder(|world, mode| {
        let state = hanging(high(world, mode), Buttons::empty()).tick(keys(Buttons::JUMP));
        assert!(!state.on_ladder && state.velocity.x == -270.0 && state.velocity.z < 0.0);
    });
}

#[test]
fn stepping_off_at_the_floor_gives_200() {
    each_ladder(|world, mode| {
        let mut player = hanging(high(world, mode), Buttons::empty());
        assert_eq!(player.until(keys(Buttons::BACK), |state| state.velocity.x < 0.0).velocity.x, -200.0);
        assert!(player.state.position.z < 1.1);
        let state = player.run(50, keys(Buttons::BACK));
        assert!(state.on_ground && !state.on_ladder);
    });
}

#[test]
fn a_standing_player_starts_from_the_floor_and_a_ducked_one_cannot() {
    each_ladder(|world, mode| {
        let on_floor = || Player::new(world, mode, [-24.0, 0.0, REST]);
        assert!(on_floor().run(200, keys(FORWARD)).position.z > 200.0);
        let ducked = on_floor().ducked().run(200, keys(FORWARD | Buttons::DUCK));
        assert!(ducked.on_ladder && ducked.position.z < 1.0);
        let allowed =
            on_floor().ducked().with("sv_ladder_ducked_start", 1.0).run(200, keys(FORWARD | Buttons::DUCK));
        assert_eq!(allowed.position.z > 50.0, mode != "cs16");
    });
}

#[test]
fn source_dampens_sideways_speed_while_heading_into_the_ladder() {
    each_ladder(|world, mode| {
        let sideways =
            hanging(high(world, mode), Buttons::empty()).tick(looking(keys(FORWARD), 0.0, 30.0)).velocity.y;
        assert_near(sideways, if mode == "cs16" { 100.0 } else { 20.0 }, 0.01);
    });
}

#[test]
fn a_tilted_ladder_is_climbed_along_its_slope() {
    // It rises 4 for every 3 forward, so looking along the normal's opposite gives 200 up the slope.
    let ladder = prism(&[[0.0, 0.0], [600.0, 800.0], [604.0, 797.0], [4.0, -3.0]]);
    for world in [
        Scene::default().ladder(&ladder).world(),
        Scene::default().solid_with(&ladder, Surface::LADDER).world(),
    ] {
        for mode in ["cs16", "kz"] {
            let mut player = hanging(Player::new(&world, mode, [282.0, 0.0, 400.0]), Buttons::empty());
            let velocity = player.tick(looking(keys(FORWARD), 36.8699, 0.0)).velocity;
            assert!(velocity.distance(Vec3::new(120.0, 0.0, 160.0)) < 0.05, "{mode}: {velocity}");
        }
    }
}

#[test]
fn a_level_ladder_overhead_carries_the_player_along() {
    let bars = cuboid([-64.0, -64.0, 100.0], [1024.0, 64.0, 104.0]);
    for world in
        [Scene::floor().ladder(&bars).world(), Scene::floor().solid_with(&bars, Surface::LADDER).world()]
    {
        for mode in ["cs16", "kz"] {
            let mut player = Player::new(&world, mode, [0.0, 0.0, REST]);
            player.tick(keys(Buttons::JUMP));
            let height = player.until(looking(keys(FORWARD), -60.0, 0.0), |state| state.on_ladder).position.z;
            let state = player.run(100, keys(FORWARD));
            assert!(
                state.on_ladder && state.velocity == Vec3::new(200.0, 0.0, 0.0) && state.position.z == height,
                "{mode}"
            );
        }
    }
}

#[test]
fn a_faster_player_gets_deeper_into_a_ladder_volume() {
    let world = Scene::default().ladder(&cuboid([0.0, -64.0, 0.0], [16.0, 64.0, 1024.0])).world();
    let depth = |speed: f32| {
        let mut player = Player::new(&world, "cs16", [-16.1, 0.0, 500.0]).moving([speed, 0.0, 0.0]);
        player.until(idle(), |state| state.on_ladder).position.x + 16.0
    };
    assert_near(depth(100.0), 0.9, 0.001);
    assert_near(depth(1000.0), 9.9, 0.001);
}

#[test]
fn there_is_no_ladder_boost_from_inside() {
    let world = Scene::default().ladder(&cuboid([0.0, -64.0, 0.0], [40.0, 64.0, 1024.0])).world();
    for mode in ["cs16", "kz"] {
        for position in [[5.0, 0.0, 100.0], [20.0, 0.0, 476.0], [20.0, 60.0, 900.0], [35.0, -60.0, -30.0]] {
            let velocity = Player::new(&world, mode, position).tick(keys(Buttons::JUMP)).velocity;
            assert_eq!((velocity.x.abs(), velocity.y), (270.0, 0.0), "from {position:?}");
            assert_eq!(velocity.x < 0.0, position[0] < 20.0);
            assert_eq!(
                Player::new(&world, mode, position).tick(keys(FORWARD)).velocity.abs(),
                Vec3::Z * 200.0
            );
        }
    }
}
