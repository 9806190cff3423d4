//! The flags and keys by which each game and mod varies a trigger.

use surfd_movement::State;

use super::*;

/// The state just after a teleport that is entered at 1,000 units a second along x, 30 to the side, and falling.
fn through(keys: &str) -> State {
    let destination = point("classname=info_target|targetname=there|origin=0 2000 200|angles=0 90 0");
    let mark = point("classname=info_landmark|targetname=mark|origin=100 0 50");
    let mut player =
        player(&[destination, mark, band(&format!("target=there|classname=trigger_{keys}"), 100, 200)]);
    player.put([0.0, 30.0, 100.0]).state.velocity.x = 1000.0;
    player.until(IDLE, |state| state.teleports == 1).unwrap();
    player.state
}

#[test]
fn source_and_momentum_teleports_treat_velocity_and_view_as_their_keys_say() {
    for (keys, velocity, yaw) in [
        ("teleport", [1000.0, 0.0], 0x4000),
        ("teleport|spawnflags=512", [1000.0, 0.0], 0x4000),
        ("teleport|landmark=!activator", [1000.0, 0.0], 0),
        ("teleport|landmark=mark", [1000.0, 0.0], 0),
        ("teleport|landmark=mark|UseLandmarkAngles=1", [0.0, 1000.0], 0x4000),
        ("teleport|mode=1", [0.0, 0.0], 0x4000),
        ("teleport|mode=2", [0.0, 0.0], 0x4000),
        ("teleport|mode=3", [0.0, 1000.0], 0x4000),
        ("teleport|velocityscale=0.5 1 1", [500.0, 0.0], 0x4000),
        ("momentum_teleport|resetang=0", [1000.0, 0.0], 0),
    ] {
        let state = through(keys);
        assert_eq!((state.velocity.truncate().to_array(), state.yaw_offset), (velocity, yaw), "{keys}");
        assert_eq!(state.velocity.z == 0.0, keys.ends_with("mode=1"), "{keys}");
    }
    assert_eq!(through("teleport|landmark=mark|UseLandmarkAngles=1").position.x, -30.0);
}

#[test]
fn regamedll_teleports_can_keep_the_view_the_velocity_and_the_offset() {
    let entities = [
        entity("classname=info_target|targetname=there|origin=0 200 100|angles=0 90 0", ""),
        entity("classname=info_landmark|targetname=mark|origin=100 0 50", ""),
        entity(
            "classname=trigger_teleport|target=there|spawnflags=768|landmark=mark",
            &brush([[100, -64, 0], [200, 64, 128]], "floor"),
        ),
    ];
    let mut player = Player::new(&open("a.map", map_text("floor", &entities)), [0.0, 30.0, 100.0]);
    player.state.velocity.x = 1000.0;
    player.until(IDLE, |state| state.teleports == 1).unwrap();
    assert_eq!(
        (player.state.position.y, player.state.velocity.x, player.state.yaw_offset),
        (230.0, 1000.0, 0)
    );
}

#[test]
fn a_teleport_prefers_a_point_to_a_trigger_of_the_same_name_and_team_spawns_come_first() {
    let namesake = band("classname=trigger_teleport|targetname=there|target=there|origin=100 0 0", 100, 108);
    let destination = point("classname=info_teleport_destination|targetname=there|origin=0 700 8");
    assert_eq!(player(&[namesake, destination]).run(64, FORWARD).position.y, 700.0);
    let spawns = map(&[point("classname=info_player_terrorist|origin=5 6 7")]).world.spawns;
    assert_eq!(Vec::from_iter(spawns.iter().map(|spawn| spawn.position)), [Vec3::new(5.0, 6.0, 7.0)]);
}

#[test]
fn gravity_has_no_flags_and_no_filter_and_a_push_for_vehicles_lets_players_by() {
    let filter = point("classname=filter_activator_name|targetname=f|filtername=x");
    for keys in ["spawnflags=0", "filtername=f"] {
        let mut player = player(&[
            filter.clone(),
            band(&format!("classname=trigger_gravity|gravity=0.5|{keys}"), -64, 64),
        ]);
        assert_near(jump_height(&mut player), 114.0, 3.0);
    }
    let push = map(&[band("classname=trigger_push|pushdir=0 90 0|speed=500|spawnflags=33", -64, 64)]);
    assert_eq!(Player::new(&push, ORIGIN).run(32, IDLE).position.y, 0.0);
}

#[test]
fn a_speedmod_or_a_momentum_trigger_can_bar_keys() {
    let speedmod = point("classname=player_speedmod|targetname=s|spawnflags=12");
    let slows = multiple("OnStartTouch=s,ModifySpeed,0.9,0,-1|OnEndTouch=s,ModifySpeed,1,0,-1", -64, 64);
    for entities in [
        [speedmod, slows],
        [band("classname=trigger_momentum_limitmovement|spawnflags=393217", -64, 64), String::new()],
    ] {
        let mut player = player(&entities);
        player.run(2, IDLE);
        let state = player.run(20, Buttons::JUMP | Buttons::DUCK);
        assert!(state.position.z < 1.0 && !state.ducked);
        player.run(64, FORWARD);
        assert_near(jump_height(&mut player), 57.0, 3.0);
    }
}

#[test]
fn momentum_sends_a_player_back_to_their_progress() {
    let marks = [
        band("classname=trigger_momentum_progress", -16, 16),
        band("classname=trigger_momentum_progress", 184, 216),
    ];
    let run = |keys: &str, visits: &[(f32, usize)]| {
        let mut player =
            player(&[marks.concat(), band(&format!("classname=trigger_momentum_{keys}|stop=1"), 400, 464)]);
        visits.iter().for_each(|&(x, ticks)| _ = player.put([x, 0.0, 0.1]).run(ticks, IDLE));
        player.state.position.x
    };
    assert_eq!(run("teleport_checkpoint", &[(200.0, 1), (430.0, 1)]), 200.0);
    assert_eq!(run("teleport_checkpoint", &[(200.0, 1), (0.0, 1), (430.0, 1)]), 0.0);
    let twice = [(200.0, 1), (430.0, 20), (600.0, 20), (430.0, 20)];
    assert_eq!(run("multihop|hold=0.5", &twice), 430.0);
    assert_eq!(run("multihop|hold=0.5", &[(200.0, 1), (430.0, 40)]), 200.0);
    assert_eq!(run("onehop|hold=0.5", &twice[..2]), 430.0);
    assert_eq!(run("onehop|hold=0.5", &twice), 200.0);
}

#[test]
fn momentum_pushes_sets_speed_and_hears_keys() {
    let trigger = |keys: &str| band(&format!("classname=trigger_momentum_{keys}"), -64, 64);
    for (keys, velocity) in [
        ("push|pushdir=0 0 90|force=300|increase=1|spawnflags=1025", [100.0, 0.0, 287.5]),
        ("push|pushdir=0 50 0|increase=0|spawnflags=1281", [0.0, 50.0, 0.0]),
        ("setspeed|Direction=0 90 0|HorizontalSpeedAmount=700|KeepVerticalSpeed=1", [0.0, 700.0, -12.5]),
    ] {
        let mut player = player(&[trigger(keys)]);
        player.put([0.0, 0.0, 50.0]).state.velocity.x = 100.0;
        assert_eq!(player.run(1, IDLE).velocity, Vec3::from(velocity), "{keys}");
    }
    let mut player =
        player(&[trigger("userinput|lookedkey=5|OnKeyPressed=!activator,AddOutput,origin 0 900 8,0,-1")]);
    assert!(player.run(4, IDLE).position.y == 0.0 && player.run(1, Buttons::DUCK).position.y == 900.0);
}

#[test]
fn a_momentum_slide_costs_no_speed_and_may_allow_a_jump() {
    for can_jump in [0, 1] {
        let mut player =
            player(&[band(&format!("classname=trigger_momentum_slide|AllowingJump={can_jump}"), -64, 1000)]);
        player.put([0.0, 0.0, 8.0]).state.velocity.x = 500.0;
        assert_eq!(player.run(32, IDLE).velocity.x, 500.0);
        player.run(1, Buttons::JUMP);
        assert_eq!(player.run(16, IDLE).position.z > 30.0, can_jump == 1);
        assert_eq!(player.run(256, IDLE).velocity.x, 0.0);
    }
}
