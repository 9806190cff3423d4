//! When a move meets a surface, where revision 3 follows the retail games and revision 2 did not.

use glam::{DVec3, Vec3};
use surfd_movement::{Revision, State, World};

use crate::scene::*;

/// Of a ramp through the origin that runs along x.
const RAMP: Vec3 = Vec3::new(0.0, -0.8, 0.6);

fn ramp(from_x: f64, to_x: f64) -> Scene {
    let profile = [(-144.0, -192.0), (96.0, -192.0), (96.0, 128.0)];
    Scene::default()
        .solid(&hull([from_x, to_x].into_iter().flat_map(|x| profile.map(|(y, z)| DVec3::new(x, y, z)))))
}

/// One tick under each revision, with no gravity.
fn tick(world: &World, mode: &str, position: Vec3, velocity: Vec3) -> [State; 2] {
    [Revision::R2, Revision::R3].map(|revision| {
        let mut player = Player::new(world, mode, position).moving(velocity).with("sv_gravity", 0.0);
        player.rules.revision = revision;
        player.tick(idle())
    })
}

#[test]
fn a_surfer_who_starts_over_a_ramps_end_is_clipped_once_more() {
    let (world, velocity) = (ramp(-512.0, 0.0).world(), Vec3::X * 3000.0 - RAMP * 20.0);
    let leaving = |x: f32| {
        tick(&world, "surf", Vec3::new(x, -16.0, 0.0) + RAMP * REST, velocity)
            .map(|it| it.velocity.dot(RAMP).round())
    };
    assert_eq!([leaving(15.0), leaving(16.5)], [[-20.0, 0.0], [-20.0, -20.0]]);
}

#[test]
fn a_move_may_end_just_short_of_a_wall() {
    let world = Scene::default().block([17.0, -99.0, -99.0], [99.0, 99.0, 99.0]).world();
    let speeds =
        |travel: f32| tick(&world, "surf", Vec3::ZERO, Vec3::X * travel * 64.0).map(|it| it.velocity.x > 1.0);
    assert_eq!([speeds(0.995), speeds(1.001)], [[false, true], [false, false]]);
}

#[test]
fn goldsrc_finds_the_floor_at_the_foot_of_a_steep_face_if_the_box_could_rest_on_it() {
    let world = ramp(-512.0, 512.0).block([-512.0, -256.0, -16.0], [512.0, 256.0, 0.0]).world();
    // The face is 0.05 below the box.
    let lands = |height: f32| {
        let position = Vec3::new(0.0, -16.0 + 0.75 * (height - 0.05), height);
        tick(&world, "cs16", position, Vec3::X * 100.0).map(|it| it.on_ground)
    };
    assert_eq!([lands(0.07), lands(0.5)], [[false, true], [false, false]]);
}
