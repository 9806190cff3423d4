//! Faults that other servers have had on ramps, walls and floors, and what each fix does about seams.

use fastrand::Rng;
use glam::{DMat3, DVec3, Vec3};
use surfd_movement::{Buttons, Fix, Stance, World};

use crate::moving::{looping, shuttle, with_brushes};
use crate::scene::*;

/// Of the ramp z = 4y/3.
const NORMAL: DVec3 = DVec3::new(0.0, -0.8, 0.6);

/// The point of that ramp at `x`, a distance up its slope.
fn on_ramp(x: f64, up: f64) -> DVec3 {
    DVec3::new(x, 0.6 * up, 0.8 * up)
}

/// The feet of a box that rests against the ramp with its uphill side at `y`.
fn resting(x: f64, y: f64) -> Vec3 {
    (DVec3::new(x, y - 16.0, y * 4.0 / 3.0) + NORMAL / 32.0).as_vec3()
}

fn with_one_piece_ramp(mut scene: Scene) -> Scene {
    scene.polygon([on_ramp(0.0, 0.0), on_ramp(8192.0, 0.0), on_ramp(8192.0, 2560.0), on_ramp(0.0, 2560.0)]);
    scene
}

/// Squares of 64 units, each with corners of its own that lie up to `roughness` off the plane.
fn tiled_ramp(roughness: f64) -> Scene {
    let (mut scene, mut rng) = (Scene::default(), Rng::with_seed(1));
    for (i, j) in (0..128).flat_map(|i| (0..40).map(move |j| (i, j))) {
        scene.polygon([(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| {
            on_ramp(f64::from(i) * 64.0, f64::from(j) * 64.0)
                + NORMAL * between(&mut rng, -roughness, roughness)
        }));
    }
    scene
}

fn starts(count: u32) -> impl Iterator<Item = (f64, f32)> {
    (0..count).flat_map(move |offset| {
        [500.0, 1500.0, 3400.0].map(|speed| (100.0 + f64::from(offset) * 64.0 / f64::from(count), speed))
    })
}

#[test]
fn a_tiled_ramp_rides_like_one_piece() {
    let (tiled, whole) = (tiled_ramp(0.0).world(), with_one_piece_ramp(Scene::default()).world());
    for (x, speed) in starts(1000) {
        let [mut a, mut b] = [&tiled, &whole]
            .map(|world| Player::new(world, "surf", resting(x, 1400.0)).moving([speed, 0.0, 0.0]));
        for _ in 0..128 {
            assert!(a.tick(idle()).position.distance(b.tick(idle()).position) < 0.1, "from {x} at {speed}");
            assert_near(a.state.velocity.x, speed, speed / 1000.0);
        }
    }
}

/// How many runs had a tick that lost over 2% of the speed, and how many nudges there were.
fn ride_rough_ramp(world: &World, fix: Fix, offsets: u32) -> (usize, usize) {
    let (mut failures, mut nudges) = (0, 0);
    for (x, speed) in starts(offsets) {
        let start = resting(x, 1400.0) + NORMAL.as_vec3() * 0.03;
        let mut player = Player::new(world, "surf", start).moving([speed, 0.0, 0.0]).with_fix(fix);
        let mut loses_speed =
            |_| player.state.velocity.length() * 0.98 > player.tick(idle()).velocity.length();
        failures += usize::from((0..128).any(&mut loses_speed));
        nudges += player.nudges();
    }
    (failures, nudges)
}

#[test]
fn a_rough_ramp_that_moves_costs_no_speed_with_the_fix_either() {
    let turning = |mesh| looping(mesh, Vec3::ZERO, &[(100.0, Vec3::ZERO, Vec3::Y * -50.0)]);
    let ways = [Vec3::X * 300.0, Vec3::X * -300.0, Vec3::Y * -40.0, Vec3::Z * 100.0, Vec3::Z * -30.0];
    let mesh = tiled_ramp(0.03).mesh;
    for brush in ways.map(|way| shuttle(mesh.clone(), way * 10.0, 10.0)).into_iter().chain([turning(mesh)]) {
        let key = brush.keys[1];
        let world = Scene::default().world_with(&with_brushes(vec![brush]));
        let ((failures, nudges), (off, _)) =
            (ride_rough_ramp(&world, Fix::On, 50), ride_rough_ramp(&world, Fix::Off, 50));
        assert!(
            failures == 0 && nudges > 0 && off > 0,
            "{key:?}: {failures} failures, {nudges} nudges, {off} without"
        );
    }
}

#[test]
fn a_rough_ramp_costs_no_speed_with_the_fix_and_stops_the_player_without_it() {
    let world = tiled_ramp(0.03).world();
    let (failures, nudges) = ride_rough_ramp(&world, Fix::On, 1000);
    assert!(failures == 0 && nudges > 3000, "{failures} failures, {nudges} nudges");
    let ((classic, classic_nudges), (off, off_nudges)) =
        (ride_rough_ramp(&world, Fix::Classic, 50), ride_rough_ramp(&world, Fix::Off, 50));
    assert!(off > 100 && off_nudges == 0, "{off} of 150 failed");
    assert!(classic * 4 < off && classic_nudges > 0, "{classic} of 150 failed");
}

#[test]
fn a_real_rib_blocks_with_every_fix() {
    let rib = hull([800.0, 808.0].into_iter().flat_map(|x| {
        [0.0, 2560.0].into_iter().flat_map(move |up| [on_ramp(x, up), on_ramp(x, up) + NORMAL * 8.0])
    }));
    // On the rough ramp the other fixes are thrown off before they get to the rib.
    for (fix, roughness) in [(Fix::On, 0.03), (Fix::Classic, 0.0), (Fix::Off, 0.0)] {
        let world = tiled_ramp(roughness).solid(&rib).world();
        for (x, speed) in starts(20) {
            let start = resting(x, 1400.0) + NORMAL.as_vec3() * 0.03;
            let mut player = Player::new(&world, "surf", start).moving([speed, 0.0, 0.0]).with_fix(fix);
            let end = player.run(100, idle());
            assert_near(end.position.x, 784.0 - REST, 0.1);
            assert!(end.velocity.x.abs() < 1.0, "{fix:?} from {x} at {speed}");
        }
    }
}

#[test]
fn a_lip_is_no_place_to_land() {
    let mut scene = Scene::default();
    let (foot, out) = (on_ramp(0.0, 1000.0), DVec3::NEG_Y * 0.07);
    scene.polygon([foot, foot + out, foot + out + DVec3::X * 8192.0, foot + DVec3::X * 8192.0]);
    // After the lip, so that the lip wins when the ground test meets both at once.
    let world = with_one_piece_ramp(scene).world();
    let landings = |fix| {
        let lands = |start: &u32| {
            let mut player =
                Player::new(&world, "surf", resting(100.0, 600.05 + f64::from(*start) / 200.0)).with_fix(fix);
            (0..64).any(|_| player.tick(idle()).on_ground)
        };
        (0..50).filter(lands).count()
    };
    assert_eq!(landings(Fix::On), 0);
    let (classic, off) = (landings(Fix::Classic), landings(Fix::Off));
    assert!(classic < off, "{classic} and {off}");
}

#[test]
fn coming_down_on_a_sliver_is_landing_on_the_ramp_under_it() {
    let mut scene = with_one_piece_ramp(Scene::default());
    let (foot, top) = (on_ramp(0.0, 1000.0), on_ramp(0.0, 999.9) + NORMAL * 0.06);
    scene.polygon([foot, top, top + DVec3::X * 8192.0, foot + DVec3::X * 8192.0]);
    let world = scene.world();
    let uphill_speed = |fix| {
        // The box's corner falls square to the ramp, onto the middle of the sliver.
        let start = resting(100.0, 599.97) + NORMAL.as_vec3() * 2.0;
        let velocity = Vec3::X * 900.0 - NORMAL.as_vec3() * 500.0;
        let mut player =
            Player::new(&world, "surf", start).moving(velocity).with("sv_gravity", 0.0).with_fix(fix);
        player.tick(idle()).velocity.dot(on_ramp(0.0, 1.0).as_vec3())
    };
    assert_near(uphill_speed(Fix::On), 0.0, 0.01);
    assert!(uphill_speed(Fix::Off) > 100.0);
}

#[test]
fn the_fix_does_not_lower_a_ledge() {
    let clears = |fix, height: f64| {
        let world = Scene::floor().block([40.0, -64.0, 0.0], [200.0, 64.0, height]).world();
        let mut player = Player::new(&world, "kz", [0.0, 0.0, REST]).with_fix(fix);
        player.run(64, keys(Buttons::FORWARD));
        player.run(128, keys(Buttons::FORWARD | Buttons::JUMP)).position.z > 50.0
    };
    let highest = |fix| {
        (0..200).map(|step| 55.0 + f64::from(step) / 128.0).take_while(|&height| clears(fix, height)).count()
    };
    assert!((1..200).contains(&highest(Fix::Off)));
    assert_eq!(highest(Fix::On), highest(Fix::Off));
}

/// The ramp with a wall at y = 256. After its first 512 units it bends upward by `degrees` every 128.
fn crease(degrees: f64) -> World {
    let mut scene = Scene::default().block([-512.0, 192.0, -512.0], [8192.0, 256.0, 8192.0]);
    let (mut origin, mut turn) = (DVec3::ZERO, DMat3::IDENTITY);
    for segment in 0..18 {
        let length = [512.0, 128.0, 4096.0][usize::from(segment > 0) + usize::from(segment == 17)];
        let next_turn = DMat3::from_rotation_y(-(degrees * f64::from(segment.min(15) + 1)).to_radians());
        let next = origin + turn * DVec3::X * length;
        let (from, to) = (turn * on_ramp(0.0, 1000.0), next_turn * on_ramp(0.0, 1000.0));
        scene.polygon([origin, next, next + to]);
        scene.polygon([origin, next + to, origin + from]);
        (origin, turn) = (next, next_turn);
    }
    scene.world()
}

#[test]
fn a_crease_neither_gives_nor_takes_speed() {
    let energy = |player: &Player| player.state.velocity.length_squared() + 1600.0 * player.state.position.z;
    for mode in ["surf", "surf-css", "kz", "bhop"] {
        for degrees in [0.0, 2.0] {
            let world = crease(degrees);
            for command in [idle(), keys(Buttons::RIGHT)] {
                let mut player = Player::new(&world, mode, resting(64.0, 288.06)).moving([1000.0, 0.0, 0.0]);
                // Half of gravity is still to be clipped when a tick ends, so start from a tick's end.
                player.tick(command);
                let start = energy(&player);
                for _ in 0..(3.0 / player.rules.tick_seconds()) as u32 {
                    let before = energy(&player);
                    player.tick(command);
                    let most = if command == idle() { start * 1.001 } else { before + 900.0 };
                    assert!(
                        energy(&player) <= most,
                        "{mode}, {degrees}°: {} after {before}",
                        energy(&player)
                    );
                }
                if degrees == 0.0 {
                    assert_near(player.state.velocity.x, 1000.0, 0.1);
                    assert_near(player.state.position.x, 3064.0, 20.0);
                } else {
                    assert!(player.state.position.x > 1000.0, "{mode} stopped at {}", player.state.position);
                }
            }
        }
    }
}

#[test]
fn a_grazed_wall_gives_its_own_normal_and_is_never_entered() {
    for turn in [0.0_f64, 37.0].map(|degrees| DMat3::from_rotation_z(degrees.to_radians())) {
        let world = Scene::default()
            .solid(&hull(cuboid([0.0; 3], [4096.0, 4.0, 256.0]).vertices().map(|corner| turn * corner)))
            .world();
        let (along, normal) = ((turn * DVec3::X).as_vec3(), (turn * DVec3::NEG_Y).as_vec3());
        for (speed, degrees) in [250.0, 3000.0]
            .into_iter()
            .flat_map(|speed| [0.1_f32, 0.5, 2.0, 5.0].map(|degrees| (speed, degrees)))
        {
            let start = along * 64.0 + normal * (0.5 + 16.0 * normal.abs().element_sum()) + Vec3::Z * 64.0;
            let (kept, closing) = (speed * degrees.to_radians().cos(), speed * degrees.to_radians().sin());
            let mut player = Player::new(&world, "surf", start)
                .moving(along * kept - normal * closing)
                .with("sv_gravity", 0.0);
            let mut hits = 0;
            while player.state.position.dot(along) < 4000.0 {
                let step = player.state.velocity * player.rules.tick_seconds();
                if let Some(hit) = world.sweep(&player.rules, Stance::Standing, player.state.position, step) {
                    assert!(hit.normal.distance(normal) < 1e-4, "{} at {degrees}°", hit.normal);
                    hits += 1;
                }
                assert_near(player.tick(idle()).velocity.dot(along), kept, 0.01);
                assert!(!player.is_in_solid());
            }
            assert!(hits > 0);
        }
    }
}

#[test]
fn the_size_and_place_of_a_floor_change_nothing() {
    let mut rng = Rng::with_seed(4);
    for (centre, half) in [(0.0, 256.0), (0.0, 4096.0), (0.0, 16384.0), (15000.0, 256.0)] {
        let world = Scene::default()
            .block([centre - half, centre - half, -64.0], [centre + half, centre + half, 0.0])
            .world();
        for _ in 0..1000 {
            let [x, y] = [(); 2].map(|()| (centre + between(&mut rng, -half, half - 300.0)) as f32);
            let mut player = Player::new(&world, "surf", [x, y, 10.0]);
            player.until(idle(), |state| state.on_ground);
            while player.state.position.x < x + 100.0 {
                assert!(player.tick(keys(Buttons::FORWARD)).on_ground);
            }
            assert_near(player.state.position.z, REST, 0.005);
            // The top of the parabola of 301.99 − 6.25 u/s, sampled at 64 Hz.
            assert_near(player.jump_height(keys(Buttons::JUMP)), 54.654, 0.005);
        }
    }
}
