//! Which ledges are found, and which are refused.

use super::*;

#[test]
fn a_ledge_from_18_to_72_above_the_feet_is_climbed_and_no_other() {
    for height in [18.0, 19.0, 40.0, 71.0, 72.0] {
        let top = climb(ledge_at(height)).unwrap();
        assert_near(top.z, height as f32 + REST, 0.01);
        assert_near(top.x, FACE as f32 + 16.0, 0.1);
    }
    for height in [5.0, 17.5, 72.5, 73.0, 300.0] {
        assert_eq!(climb(ledge_at(height)), Err(LedgeCheck::Height), "{height}");
    }
}

#[test]
fn the_reach_is_16_ahead_of_the_box() {
    let world = ledge_at(40.0).world();
    let from = |gap: f32| Player::new(&world, "parkour", [8.0 - gap, 0.0, 0.0]);
    assert!([REST, 8.0, 16.0].iter().all(|&gap| press(&mut from(gap), 0.0).is_ok()));
    assert_eq!(press(&mut from(16.5), 0.0), Err(LedgeCheck::Reach));
    assert!(press(&mut from(30.0).with("ledge_reach", 32.0), 0.0).is_ok());
}

#[test]
fn the_scan_gives_both_hands_and_each_ray() {
    let scan = scan(row_of([(-512.0, 6.0, 40.0)]));
    // Ten rays from y = 15 to −15, of which the first three pass beside the block.
    assert_eq!(
        Vec::from_iter(scan.rays().iter().map(|ray| u8::from(ray.hit))),
        [0, 0, 0, 1, 1, 1, 1, 1, 1, 1]
    );
    let [left, right] = scan.result.unwrap().hands;
    assert!(left.abs_diff_eq(Vec3::new(40.0, 5.0, 40.0), 0.05), "{left}");
    assert!(right.abs_diff_eq(Vec3::new(40.0, -15.0, 40.0), 0.05), "{right}");
}

#[test]
fn the_row_follows_its_settings() {
    let world = ledge_at(100.0).world();
    let player = parkour(&world).with("ledge_rays", 32.0).with("ledge_width", 60.0);
    let player = player.with("ledge_depth", 40.0).with("ledge_max_height", 110.0);
    let scan = LedgeScan::new(&world, &player.rules, &player.state, 0);
    assert_eq!(scan.rays().len(), 32);
    assert!(scan.result.unwrap().hands[0].abs_diff_eq(Vec3::new(64.0, 30.0, 100.0), 0.05));
}

#[test]
fn a_jagged_top_is_refused_by_its_standard_deviation() {
    // A tooth under each ray, 40 and 52 high by turns: a deviation of 6, a little less about the best line.
    let tooth =
        |at: i32| (f64::from(at) * 10.0 / 3.0, f64::from(at + 1) * 10.0 / 3.0, f64::from(40 + 12 * (at & 1)));
    let world = row_of((-8..8).map(tooth)).world();
    assert_eq!(press(&mut parkour(&world).with("ledge_max_deviation", 5.0), 0.0), Err(LedgeCheck::Grip));
    assert!(press(&mut parkour(&world).with("ledge_max_deviation", 6.0), 0.0).is_ok());
}

#[test]
fn a_small_gap_is_bridged_and_a_wide_one_is_not() {
    let split = |gap: f64| row_of([(-512.0, -gap / 2.0, 60.0), (gap / 2.0, 512.0, 60.0)]);
    for scene in [split(4.0), split(12.0), split(12.0).block([FACE, -6.0, -256.0], [512.0, 6.0, 20.0])] {
        let [left, right] = scan(scene.clone()).result.unwrap().hands;
        assert_near(left.y - right.y, 30.0, 0.01);
        assert_near(climb(scene).unwrap().z, 60.0 + REST, 0.01);
    }
    assert_eq!(climb(split(24.0)), Err(LedgeCheck::Grip));
}

#[test]
fn a_post_is_too_narrow_to_hold() {
    assert_eq!(climb(row_of([(-3.0, 3.0, 40.0)])), Err(LedgeCheck::Grip));
    assert!(climb(row_of([(-8.0, 8.0, 40.0)])).is_ok());
}

#[test]
fn an_angled_approach_works_but_not_looking_along_the_wall_or_away() {
    let world = ledge_at(50.0).world();
    let close = || Player::new(&world, "parkour", [6.0, 0.0, 0.0]);
    for yaw in [-60.0, -45.0, 20.0, 45.0, 60.0] {
        assert_near(press(&mut close(), yaw).unwrap().position.x, 40.0, 0.1);
    }
    assert_eq!(press(&mut close(), 75.0), Err(LedgeCheck::Facing));
    assert_eq!(press(&mut close(), 180.0), Err(LedgeCheck::Reach));
}

#[test]
fn a_wall_at_any_bearing_is_climbed_far_from_the_origin() {
    for origin in [DVec3::ZERO, DVec3::new(15_500.0, -15_500.0, 15_000.0)] {
        for degrees in (0..360).step_by(7).map(f64::from) {
            let turn = glam::DQuat::from_rotation_z(degrees.to_radians());
            let corners = cuboid([28.0, -200.0, -100.0], [200.0, 200.0, 50.0]).faces().to_vec();
            let corners = corners.iter().flat_map(|face| &face.vertices).map(|&at| origin + turn * at);
            let world = Scene::default().solid(&hull(corners)).world();
            let top = press(&mut Player::new(&world, "parkour", origin.as_vec3()), degrees + 15.0);
            assert_near(top.unwrap().position.z - origin.z as f32, 50.0 + REST, 0.01);
        }
    }
}

#[test]
fn an_outside_corner_is_climbed_point_first() {
    let corner = |top| Scene::default().block([FACE, FACE, -99.0], [200.0, 200.0, top]).world();
    let top = press(&mut parkour(&corner(50.0)), 45.0).unwrap().position;
    assert!(top.x > FACE as f32 && top.y > FACE as f32, "{top}");
    assert_eq!(press(&mut parkour(&corner(80.0)), 45.0), Err(LedgeCheck::Height));
}

#[test]
fn a_side_wall_does_not_hide_the_ledge_at_the_end_of_a_corridor() {
    let world = ledge_at(50.0).block([-512.0, 16.1, -256.0], [512.0, 64.0, 512.0]).world();
    assert_near(press(&mut parkour(&world), 10.0).unwrap().position.x, 40.0, 0.1);
}

#[test]
fn a_gentle_slope_is_climbed_and_a_steep_roof_is_not() {
    for degrees in [-20.0, 10.0, 30.0, 44.0] {
        assert!(climb(roof(degrees)).unwrap().x > FACE as f32, "{degrees}");
    }
    for degrees in [47.0, 60.0, 75.0] {
        assert_eq!(climb(roof(degrees)), Err(LedgeCheck::Walkable), "{degrees}");
    }
    let peak = prism(&[[FACE, 30.0], [FACE + 16.0, 60.0], [FACE + 32.0, 30.0]]);
    assert_eq!(climb(Scene::default().solid(&peak)), Err(LedgeCheck::Walkable));
}

#[test]
fn a_top_that_slopes_sideways_is_even() {
    let corners = [(-60.0, 10.0), (60.0, 80.0), (-60.0, -99.0), (60.0, -99.0)];
    let wedge = hull(corners.iter().flat_map(|&(y, z)| [FACE, 200.0].map(|x| DVec3::new(x, y, z))));
    let [left, right] = scan(Scene::default().solid(&wedge)).result.unwrap().hands;
    assert_near(left.z - right.z, 30.0 * 70.0 / 120.0, 0.05);
    assert!(climb(Scene::default().solid(&wedge)).is_ok());
}

#[test]
fn stairs_are_climbed_from_their_foot_and_from_their_side() {
    for (run, rise) in [(12.0, 8.0), (16.0, 16.0), (10.0, 6.0)] {
        let step = |scene: Scene, at: f64| {
            scene.block([FACE + run * at, -99.0, -99.0], [512.0, 99.0, 30.0 + rise * at])
        };
        assert!(climb((0..8).map(f64::from).fold(Scene::default(), step)).unwrap().z > 30.0);
        let sideways = (-4..4).map(f64::from).map(|at| (run * at, run * (at + 1.0), 45.0 + rise * at));
        assert!(climb(row_of(sideways)).unwrap().z > 28.0);
    }
}

#[test]
fn a_pipe_of_any_size_is_climbed() {
    for radius in [1.5, 3.0, 5.0, 8.0, 16.0, 24.0] {
        let corner = |at: u8| (f64::from(at) * 22.5).to_radians().sin_cos();
        let ring =
            (0..16).map(corner).map(|(sin, cos)| [FACE + radius * (1.0 + cos), 60.0 + radius * (sin - 1.0)]);
        let top = climb(Scene::default().solid(&prism(&Vec::from_iter(ring))));
        assert_near(top.unwrap().z, 60.0 + REST, 0.01);
    }
}

#[test]
fn scraping_finds_a_thin_wall_and_a_sill() {
    for depth in [1.0, 3.0, 10.0] {
        let fence = Scene::default().block([FACE, -99.0, -99.0], [FACE + depth, 99.0, 50.0]);
        let rays = scan(fence.clone());
        assert!(!rays.rays()[0].hit && rays.rays().last().unwrap().hit);
        let sill = fence.clone().block([FACE + depth, -99.0, -99.0], [512.0, 99.0, 512.0]);
        assert_near(climb(fence).unwrap().z, 50.0 + REST, 0.01);
        assert!(
            climb(sill).unwrap().abs_diff_eq(Vec3::new(8.0 + depth as f32 - REST, 0.0, 50.0 + REST), 0.01)
        );
    }
}

#[test]
fn a_ledge_behind_a_wall_is_refused() {
    let behind = Scene::default().block([FACE + 4.0, -99.0, -99.0], [512.0, 99.0, 40.0]);
    let mut sheet = behind.clone();
    sheet.polygon(
        [(-99.0, -99.0), (99.0, -99.0), (99.0, 200.0), (-99.0, 200.0)].map(|(y, z)| DVec3::new(FACE, y, z)),
    );
    for scene in [behind.clone().block([FACE, -99.0, -99.0], [FACE + 2.0, 99.0, 200.0]), sheet] {
        assert!(scan(scene.clone()).rays().iter().all(|ray| !ray.hit));
        assert_eq!(climb(scene), Err(LedgeCheck::Height));
    }
    assert!(climb(behind).is_ok());
}

#[test]
fn a_low_ceiling_makes_the_player_duck_and_a_lower_one_refuses() {
    for (mode, ducked_height) in [("parkour", 54.0), ("cs16", 36.0)] {
        for from_x in [FACE, -512.0] {
            let attempt = |headroom: f64| {
                let world = ledge_at(if from_x < 0.0 { 60.0 } else { 20.0 });
                let ceiling = headroom + if from_x < 0.0 { 60.0 } else { 20.0 };
                let world = world.block([from_x, -512.0, ceiling], [512.0, 512.0, 512.0]).world();
                press(&mut Player::new(&world, mode, Vec3::ZERO).with("ledge_up", 1.0), 0.0)
                    .map(|state| state.ducked)
            };
            assert_eq!(attempt(72.5), Ok(false));
            assert_eq!(attempt(71.0), Ok(true));
            assert_eq!(attempt(ducked_height + 0.5), Ok(true));
            assert_eq!(attempt(ducked_height - 1.0), Err(LedgeCheck::Room));
        }
    }
}

#[test]
fn a_destination_that_fits_but_cannot_be_reached_is_refused() {
    assert_eq!(climb(ledge_at(60.0).block([-99.0, -99.0, 80.0], [10.0, 99.0, 90.0])), Err(LedgeCheck::Room));
    let bar = |scene: Scene, y: f64| scene.block([FACE, y, 40.0], [FACE + 2.0, y + 1.0, 300.0]);
    assert!(climb([-30.0, -10.0, 10.0, 30.0].into_iter().fold(ledge_at(40.0), bar)).is_err());
}

#[test]
fn a_ducked_player_reaches_a_shelf_above_the_head() {
    let world = Scene::default().block([FACE, -99.0, 62.0], [99.0, 99.0, 70.0]).world();
    assert_near(press(&mut parkour(&world).ducked(), 0.0).unwrap().position.z, 70.0 + REST, 0.01);
}

#[test]
fn goldsrc_hulls_are_climbed() {
    let hull = |half: f64| {
        Scene::default().block([FACE - 16.0, -528.0, -256.0 - half], [528.0, 528.0, 50.0 + half]).mesh
    };
    let geometry = Geometry::Expanded { standing: hull(36.0), ducked: hull(18.0), rays: ledge_at(50.0).mesh };
    let world = World::new(&WorldData { geometry, ..WorldData::default() });
    for mode in ["cs16", "parkour"] {
        let top = press(&mut Player::new(&world, mode, Vec3::ZERO).with("ledge_up", 1.0), 30.0).unwrap();
        assert_near(top.position.z, 50.0 + REST, 0.01);
    }
}
