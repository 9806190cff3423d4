//! Rampbugs that only GoldSrc's slide, or its point in a hull, can have.

use glam::{DVec3, Vec3};
use surfd_movement::{Fix, Geometry, World, WorldData};

use crate::scene::*;

/// A hull from profiles of (x, z) corners, each drawn out along y and facing to the left of its way.
fn hull_of(profiles: &[[[f64; 2]; 2]]) -> Scene {
    let mut scene = Scene::default();
    for &[from, to] in profiles {
        let corners = [(from, -512.0), (to, -512.0), (to, 512.0), (from, 512.0)];
        scene.polygon(corners.map(|([x, z], y)| DVec3::new(x, y, z)));
    }
    scene
}

fn expanded(Scene { mesh, data }: Scene) -> World {
    let geometry = Geometry::Expanded { standing: mesh.clone(), ducked: mesh.clone(), rays: mesh };
    World::new(&WorldData { geometry, ..data })
}

fn weightless(world: &World, centre: Vec3, velocity: Vec3) -> Player<'_> {
    Player::new(world, "cs16-surf", centre - Vec3::Z * 36.0).moving(velocity).with("sv_gravity", 0.0)
}

const RAMP: [[f64; 2]; 2] = [[0.0, 0.0], [300.0, -400.0]];
const NORMAL: Vec3 = Vec3::new(0.8, 0.0, 0.6);

#[test]
fn the_underside_of_a_flat_top_is_not_met_through_the_ramp_before_it() {
    let world = expanded(hull_of(&[[[-64.0, 0.0], [0.0, 0.0]], RAMP]));
    let mut player = weightless(&world, Vec3::new(0.058, 0.0, -0.026), Vec3::new(-23.0, 1800.0, 8.0));
    assert_near(player.tick(idle()).velocity.y, 1800.0, 0.01);
}

#[test]
fn a_lift_does_not_pull_a_player_back_to_the_ramp() {
    let mut scene = hull_of(&[RAMP]);
    let (foot, out) = (DVec3::new(300.0, 0.0, -400.0), NORMAL.as_dvec3() * 0.15);
    scene.polygon([DVec3::ZERO, foot, foot + out, out]);
    let (world, velocity) = (expanded(scene), Vec3::Y * 1000.0 + NORMAL * 100.0);
    let mut player = weightless(&world, Vec3::new(150.0, -0.5, -200.0) + NORMAL * 0.04, velocity);
    assert_near(player.tick(idle()).velocity.distance(velocity), 0.0, 0.01);
    assert_eq!(player.nudges(), 1);
}

#[test]
fn entering_a_crease_costs_the_engines_speed_but_no_time() {
    let world = expanded(hull_of(&[[[0.0, 0.0], [0.0, -400.0]], [[300.0, -400.0], [0.0, 0.0]]]));
    let mut stock_stalls = 0;
    for depth in (0..40).map(|step| 0.3 + step as f32 / 100.0) {
        let [on, off] = [Fix::On, Fix::Off].map(|fix| {
            let centre = Vec3::new(0.75 * depth - 0.045, 0.0, -depth);
            let mut player = weightless(&world, centre, Vec3::new(-190.0, 1300.0, 280.0)).with_fix(fix);
            player.rules.tick_ns = 10_000_000;
            player.tick(idle())
        });
        assert_eq!(on.velocity, off.velocity, "{depth} below the crease");
        assert!(on.position.y >= on.velocity.y * 0.0099, "{depth} below the crease: {on:?}");
        stock_stalls += u32::from(off.position.y < off.velocity.y * 0.005);
    }
    assert!(stock_stalls > 0);
}
