//! The climb itself, from the press to the arrival.

use super::*;

#[test]
fn it_takes_a_new_press_in_the_air() {
    let world = Scene::floor().block([FACE, -99.0, 0.0], [99.0, 99.0, 70.0]).world();
    let is_ledge_up = |event: &Event| matches!(event, Event::LedgeUp { .. });
    let standing = |mode| Player::new(&world, mode, [0.0, 0.0, REST]);
    let mut held = standing("parkour");
    held.run(200, keys(Buttons::JUMP | Buttons::FORWARD));
    assert_eq!((held.count(is_ledge_up), held.count(|event| *event == Event::Jump)), (0, 1));
    for (mode, wait, climbs) in [("parkour", 5, 1), ("parkour", 85, 1), ("kz", 5, 0)] {
        let mut player = standing(mode);
        player.tick(jump(0.0));
        assert_eq!(player.run(wait, idle()).velocity.z > 0.0, wait == 5);
        player.run(60, jump(0.0));
        assert_eq!(
            (player.count(is_ledge_up), usize::from(player.state.position.z > 70.0)),
            (climbs, climbs)
        );
    }
}

#[test]
fn the_climb_dips_then_rises_for_a_quarter_second_whatever_is_pressed() {
    let (world, mut rng) = (ledge_at(60.0).world(), Rng::with_seed(1));
    for (mode, tick_ms) in Rules::MODES.iter().flat_map(|mode| [15.625, 10.0, 1.0].map(|tick| (mode, tick))) {
        let new = || Player::new(&world, mode, Vec3::ZERO).with("ledge_up", 1.0).with("tick_ms", tick_ms);
        let (mut calm, mut frantic) = (new(), new().moving([200.0, 100.0, -600.0]));
        let mut path = vec![calm.tick(jump(0.0)).position];
        frantic.tick(jump(0.0));
        while calm.state.is_climbing_ledge() {
            path.push(calm.tick(idle()).position);
            assert_eq!(frantic.tick(random_command(&mut rng)).position, calm.state.position);
        }
        assert_eq!(path.len() as f64 * tick_ms, 250.0);
        assert!(calm.state.on_ground && calm.state.velocity == Vec3::ZERO);
        let lowest = (0..path.len()).min_by(|&a, &b| path[a].z.total_cmp(&path[b].z)).unwrap();
        assert_near(path[lowest].z, -4.0, 0.9);
        assert!(path[lowest..].is_sorted_by(|a, b| a.z <= b.z + 1e-3) && path.is_sorted_by_key(|at| at.x));
    }
}

#[test]
fn the_curve_follows_its_settings() {
    let world = ledge_at(60.0).world();
    let player = parkour(&world).with("ledge_up_time", 1.0).with("ledge_up_dip", 10.0);
    let mut player = player.with("ledge_up_rise_share", 0.5).with("ledge_up_dip_share", 0.5);
    assert_near(player.run(32, jump(0.0)).position.z, -10.0, 0.01);
    assert_near(player.run(32, idle()).position.z, 60.0 + REST, 0.01);
    assert!(player.run(63, idle()).is_climbing_ledge() && !player.tick(idle()).is_climbing_ledge());
}

#[test]
fn a_teleport_on_the_way_up_ends_the_climb() {
    let world =
        ledge_at(60.0).trigger([-99.0, -99.0, 110.0], [99.0, 99.0, 111.0], teleport_to([-300.0, 0.0, 0.0]));
    let world = world.world();
    let mut player = parkour(&world);
    assert_eq!((player.run(40, jump(0.0)).position.x, player.teleports()), (-300.0, 1));
}

#[test]
fn a_climb_allocates_nothing() {
    let world = ledge_at(60.0).world();
    let Player { rules, mut state, mut mover, .. } = parkour(&world);
    let climb = || (0..40).for_each(|_| _ = mover.step(&world, &rules, &mut state, &jump(0.0)));
    assert_eq!(allocation_counter::measure(climb).count_total, 0);
    assert!(state.position.z > 60.0);
}

#[test]
fn every_climb_in_random_clutter_arrives_without_touching_anything() {
    let (mut rng, mut climbs) = (Rng::with_seed(3), 0);
    for round in 0..60 {
        let origin = DVec3::splat(if round % 2 == 0 { 0.0 } else { 15_000.0 });
        let mut scene = Scene::default();
        for _ in 0..25 {
            let mut near = |size: f64| DVec3::from([(); 3].map(|()| between(&mut rng, -size, size)));
            let centre = origin + near(160.0);
            let block = cuboid(centre.into(), (centre + near(70.0).abs() + 2.0).into());
            scene = scene.solid(&block).solid(&hull([(); 8].map(|()| centre * 2.0 - origin + near(60.0))));
        }
        let world = scene.world();
        for _ in 0..300 {
            let feet = origin + DVec3::from([(); 3].map(|()| between(&mut rng, -180.0, 180.0)));
            let mode = Rules::MODES[rng.usize(..Rules::MODES.len())];
            let mut player =
                Player::new(&world, mode, feet.as_vec3()).with("ledge_up", 1.0).moving([0.0, 0.0, 200.0]);
            if player.is_in_solid() {
                continue;
            }
            player.tick(jump(between(&mut rng, 0.0, 360.0)));
            let Some(&Event::LedgeUp { destination, .. }) = player.events.first() else { continue };
            while player.state.is_climbing_ledge() {
                player.tick(idle());
                assert!(!player.is_in_solid());
            }
            assert!(player.state.on_ground && player.state.position.distance(destination) < 0.05, "{feet}");
            climbs += 1;
        }
    }
    assert!(climbs > 200, "{climbs}");
}
