//! Each consistency fix, over many phases of the tick: with it there is one outcome, and without it luck.

use surfd_movement::{Buttons, World};

use crate::scene::*;

/// For each of 64 start heights a quarter of a unit apart, whether `is_lucky` with the fix off, and on.
fn assert_removes_luck(world: &World, cvar: &str, start: [f32; 3], is_lucky: impl Fn(Player) -> bool) {
    let lucky = |on: f64| {
        let player =
            |phase: u8| Player::new(world, "surf", [start[0], start[1], start[2] + f32::from(phase) / 4.0]);
        (0..64).filter(|&phase| is_lucky(player(phase).with("consistency_fixes", 0.0).with(cvar, on))).count()
    };
    assert!(lucky(0.0) < 64, "{cvar} is not needed here");
    assert_eq!(lucky(1.0), 64, "{cvar}");
}

#[test]
fn landing_downhill_always_turns_fall_into_speed() {
    let world = Scene::default().solid(&prism(&[[-512.0, 256.0], [512.0, -256.0], [-512.0, -256.0]])).world();
    assert_removes_luck(&world, "rngfix_downhill", [0.0, 0.0, 100.0], |player| {
        player.moving([300.0, 0.0, -300.0]).until(idle(), |state| state.on_ground).velocity.x > 400.0
    });
}

#[test]
fn landing_uphill_never_costs_speed() {
    let world = Scene::default().solid(&prism(&[[-512.0, -128.0], [512.0, 128.0], [512.0, -128.0]])).world();
    assert_removes_luck(&world, "rngfix_uphill", [0.0, 0.0, 100.0], |player| {
        player.moving([300.0, 0.0, -300.0]).until(idle(), |state| state.on_ground).velocity.x == 300.0
    });
}

#[test]
fn touching_a_ledge_always_lands_on_it() {
    let world = Scene::default().block([-512.0, -64.0, -64.0], [0.0, 64.0, 0.0]).world();
    assert_removes_luck(&world, "rngfix_edge", [-20.0, 0.0, 2.5], |player| {
        let mut player = player.moving([1500.0, 0.0, -800.0]);
        (0..4).any(|_| player.tick(idle()).on_ground)
    });
}

#[test]
fn a_hop_never_misses_a_thin_trigger() {
    let world = Scene::floor()
        .trigger([-64.0, -64.0, 0.0], [64.0, 64.0, 0.5], teleport_to([500.0, 0.0, 100.0]))
        .world();
    assert_removes_luck(&world, "rngfix_triggerjump", [0.0, 0.0, 20.0], |mut player| {
        player.run(24, keys(Buttons::JUMP));
        player.teleports() == 1
    });
}

#[test]
fn a_floor_behind_a_teleport_costs_no_speed() {
    let world = Scene::floor()
        .trigger([-64.0, -64.0, 0.0], [64.0, 64.0, 8.0], teleport_to([500.0, 0.0, 900.0]))
        .world();
    assert_removes_luck(&world, "rngfix_telehop", [0.0, 0.0, 50.0], |player| {
        player.moving([0.0, 0.0, -1000.0]).until(idle(), |state| state.position.x > 0.0).velocity.z < -1000.0
    });
}

#[test]
fn a_surfer_hops_up_a_stair() {
    let world = Scene::floor().block([64.0, -64.0, 0.0], [2048.0, 64.0, 16.0]).world();
    assert_removes_luck(&world, "rngfix_stairs", [0.0, 0.0, 8.0], |player| {
        player.moving([1000.0, 0.0, 0.0]).run(8, keys(Buttons::JUMP)).velocity.x == 1000.0
    });
}

#[test]
fn the_stairs_fix_climbs_no_more_than_a_step() {
    let world = Scene::floor().block([64.0, -64.0, 0.0], [2048.0, 64.0, 19.0]).world();
    assert_eq!(
        Player::new(&world, "surf", [0.0, 0.0, 10.0]).moving([1000.0, 0.0, 0.0]).run(5, idle()).velocity.x,
        0.0
    );
}
