//! kz checkpoints, teleports and undo.

use surfd_movement::{Buttons, Change, Event, Order, Refusal, Surface, Void, ZoneKind};

use crate::scene::*;

#[test]
fn a_checkpoint_on_a_ladder_holds_the_player_again_after_another_ladder() {
    let ladders =
        [cuboid([256.0, -64.0, 0.0], [260.0, 64.0, 512.0]), cuboid([-4.0, -64.0, 0.0], [0.0, 64.0, 512.0])];
    let course = gate(Scene::floor(), 100.0, 140.0, zone(ZoneKind::Start, 0));
    let course = course
        .block([260.0, -256.0, 0.0], [300.0, 256.0, 600.0])
        .block([-44.0, -256.0, 0.0], [-4.0, 256.0, 600.0]);
    let volumes = ladders.iter().fold(course.clone(), Scene::ladder);
    let surfaces = ladders.iter().fold(course, |scene, ladder| scene.solid_with(ladder, Surface::LADDER));
    for (scene, mode) in [(&volumes, "cs16"), (&volumes, "kz"), (&surfaces, "cs16"), (&surfaces, "kz")] {
        // Above the start zone, so that crossing to the other ladder does not end the run.
        let world = scene.clone().world();
        let mut player = Player::new(&world, mode, [120.0, 0.0, REST]);
        player.until(keys(Buttons::FORWARD), |state| state.position.z >= 200.0);
        let place = player.tick(idle()).position;
        assert_eq!(player.ask("checkpoint"), None);
        player.until(keys(Buttons::FORWARD), |state| state.position.z >= 450.0);
        player.run(10, keys(Buttons::JUMP));
        player.until(looking(keys(Buttons::FORWARD), 0.0, 180.0), |state| {
            state.on_ladder && state.position.x < 64.0
        });
        assert_eq!(player.ask("teleport"), None);
        let hanging = player.run(64, idle());
        assert!(hanging.on_ladder && hanging.position.distance(place) < 0.1, "{mode}: {hanging:?}");
        assert_near(player.tick(keys(Buttons::FORWARD)).velocity.z, 200.0, 0.01);
        assert!(player.state.timer.counts() && player.state.timer.teleports == 1, "{mode}");
    }
}

#[test]
fn teleports_and_undo_are_counted_and_rank_only_where_the_mode_allows() {
    let world = straight().world();
    for (mode, reason) in [("kz", None), ("parkour", None), ("cs16", None), ("surf", Some(Void::Teleported))]
    {
        let mut player = Player::spawned(&world, mode);
        let first = player.run_to(100.0).position;
        assert_eq!(
            ["tp", "undo", "cp"].map(|name| player.ask(name)),
            [Some(Refusal::NoCheckpoint), Some(Refusal::NoUndo), None]
        );
        let far = player.run_to(800.0).position;
        assert!(player.ask("tp").is_none() && player.state.position.distance(first) < 10.0);
        assert!(player.ask("undo").is_none() && player.state.position.distance(far) < 0.1);
        let (_, teleports, why) = player.finish();
        assert_eq!((teleports, why), (2, reason), "{mode}");
    }
}

#[test]
fn an_earlier_checkpoint_serves_its_own_run_and_no_later_one() {
    let world = straight().world();
    let mut player = Player::spawned(&world, "kz");
    player.run_to(900.0);
    player.ask("cp");
    let earlier = player.state.checkpoint().unwrap();
    player.run_to(950.0);
    player.ask("cp");
    player.order(Order::Checkpoint(earlier));
    let state = player.tick(idle());
    assert!(
        state.position.distance(earlier.position()) < 0.1
            && state.timer.teleports == 1
            && state.timer.counts()
    );
    player.ask("r");
    player.run_to(100.0);
    assert_eq!(
        ["tp", "undo"].map(|name| player.ask(name)),
        [Some(Refusal::NoCheckpoint), Some(Refusal::NoUndo)]
    );
    player.order(Order::Checkpoint(earlier));
    assert!(player.tick(idle()).position.x < 120.0);
    assert_eq!(player.events.last(), Some(&Event::Refused { reason: Refusal::OtherRun }));
    let (_, teleports, reason) = player.finish();
    assert_eq!((teleports, reason), (0, None));
}

#[test]
fn no_checkpoint_is_set_in_the_air_or_on_a_bhop_block_of_either_kind() {
    let block = Scene::floor().solid_with(&cuboid([100.0, -64.0, 0.0], [200.0, 64.0, 8.0]), Surface::SINKING);
    let world =
        wired_gate(block, 400.0, 500.0, &[(90, Change::Label(surfd_movement::Label::Name, 1))]).world();
    let mut player = Player::new(&world, "kz", [0.0, 0.0, 30.0]);
    player.tick(idle());
    assert_eq!(player.ask("cp"), Some(Refusal::InAir));
    for x in [150.0, 390.0] {
        player.run_to(x);
        assert_eq!(player.ask("cp"), Some(Refusal::Unsteady), "{x}");
    }
}

#[test]
fn a_teleport_brings_back_neither_low_gravity_nor_a_delayed_boost() {
    let outputs = [(0, Change::Gravity(0.1)), (200, Change::Boost(glam::Vec3::Z * 900.0))];
    let world = wired_gate(straight(), 500.0, 510.0, &outputs).world();
    let mut player = Player::spawned(&world, "kz");
    player.run_to(100.0);
    player.ask("cp");
    player.run_to(490.0);
    player.ask("tp");
    player.run(2, idle());
    assert_near(player.jump_height(keys(Buttons::JUMP)), 55.8, 0.1);
}
