//! Edge friction, and the two ways that players have found round it.

use surfd_movement::{Buttons, World};

use crate::scene::*;

/// A block that ends at x = 0, with a floor `drop` below its top.
fn block(drop: f64) -> Scene {
    Scene::default()
        .block([-1024.0, -1024.0, -512.0], [0.0, 1024.0, 0.0])
        .block([0.0, -1024.0, -512.0], [1024.0, 1024.0, -drop])
}

/// The speed lost in one tick at 250 u/s with the centre just past the edge. Plain friction takes 10.
fn loss(player: Player, heading: [f32; 2], duck: Buttons) -> f32 {
    let mut player = player.moving([250.0 * heading[0], 250.0 * heading[1], 0.0]);
    player.tick(keys(duck));
    250.0 - player.level_speed()
}

fn at_edge(world: &World) -> Player<'_> {
    Player::new(world, "cs16", [1.0, 0.0, REST])
}

#[test]
fn a_drop_of_70_doubles_friction_and_one_of_69_does_not() {
    for (drop, lost) in [(69.0, 10.0), (69.96, 10.0), (69.98, 20.0), (70.0, 20.0)] {
        assert_near(loss(at_edge(&block(drop).world()), [1.0, 0.0], Buttons::empty()), lost, 0.001);
    }
    for (drop, lost) in [(51.0, 10.0), (52.0, 20.0)] {
        assert_near(loss(at_edge(&block(drop).world()).ducked(), [1.0, 0.0], Buttons::DUCK), lost, 0.001);
    }
}

#[test]
fn it_begins_only_once_the_centre_is_past_the_edge() {
    let world = block(200.0).world();
    assert_near(
        loss(Player::new(&world, "cs16", [-1.0, 0.0, REST]), [1.0, 0.0], Buttons::empty()),
        10.0,
        0.001,
    );
}

#[test]
fn edgefriction_1_makes_a_high_jump_a_long_jump() {
    let take_off_speed = |drop, edge_friction| {
        let world = block(drop).world();
        let mut player = Player::new(&world, "cs16", [-500.0, 0.0, REST]).with("edgefriction", edge_friction);
        player.until(keys(Buttons::FORWARD), |state| state.position.x > 12.0);
        player.tick(keys(Buttons::FORWARD | Buttons::JUMP)).velocity.x
    };
    assert!(take_off_speed(200.0, 2.0) < take_off_speed(32.0, 2.0) - 20.0);
    assert_eq!(take_off_speed(200.0, 1.0), take_off_speed(32.0, 2.0));
}

#[test]
fn edgefriction_0_slides_the_player_off() {
    let world = block(200.0).world();
    let coast = |edge_friction| {
        at_edge(&world).moving([40.0, 0.0, 0.0]).with("edgefriction", edge_friction).run(200, idle())
    };
    assert_eq!(coast(2.0).position.z, REST);
    assert_near(coast(0.0).position.z, REST - 200.0, 0.001);
}

#[test]
fn prestrafing_parallel_to_the_edge_avoids_it() {
    assert_near(loss(at_edge(&block(200.0).world()), [0.0, 1.0], Buttons::empty()), 10.0, 0.001);
}

#[test]
fn aiming_at_an_adjoining_wall_avoids_it() {
    let world = block(200.0).block([-1024.0, 17.0, -512.0], [1024.0, 64.0, 256.0]).world();
    assert_near(loss(at_edge(&world), [1.0, 0.0], Buttons::empty()), 20.0, 0.001);
    assert_near(loss(at_edge(&world), [0.96, 0.28], Buttons::empty()), 10.0, 0.001);
}
