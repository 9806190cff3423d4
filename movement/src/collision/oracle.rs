//! A plain double-precision sweep, and property tests of the tuned one against it.

use fastrand::Rng;
use glam::{DVec3, Vec3};

use super::mesh::Triangle;
use super::nearby::{Nearby, View};
use super::obstacles::Obstacles;
use super::region::{from_lanes, to_lanes};
use super::sweep::{Hit, Motion, Prepared, REST_GAP, STANDABLE, block_gap};
use crate::Revision;
use crate::{Bounds, Geometry, MeshData, Owner, Stance, State, Surface, World, WorldData};

const HALF: Vec3 = Vec3::new(16.0, 16.0, 36.0);

fn world_of(mesh: MeshData) -> World {
    World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() })
}
/// In units: what single precision may be off by, on triangles of up to 4,096 near coordinate 16,000.
const ROUNDING: f64 = 0.003;

fn axes([a, b, c]: [DVec3; 3]) -> Vec<DVec3> {
    let crosses = [b - a, c - b, a - c].into_iter().flat_map(|edge| DVec3::AXES.map(|axis| edge.cross(axis)));
    let all = crosses.chain(DVec3::AXES).chain([(b - a).cross(c - a)]).filter_map(DVec3::try_normalize);
    all.flat_map(|axis| [axis, -axis]).collect()
}

/// How far the box is beyond the triangle along an axis.
fn gap(corners: [DVec3; 3], centre: DVec3, axis: DVec3) -> f64 {
    let furthest = corners.iter().map(|&corner| axis.dot(corner - centre)).fold(f64::MIN, f64::max);
    -furthest - axis.abs().dot(HALF.as_dvec3())
}

/// The first fraction of the move at which no axis shows a gap over `margin`.
fn first_within(corners: [DVec3; 3], motion: &Motion, margin: f64) -> Option<f64> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in axes(corners) {
        let start = gap(corners, from_lanes(motion.centre).as_dvec3(), axis) - margin;
        let rate = axis.dot(from_lanes(motion.delta).as_dvec3());
        if rate < 0.0 {
            enter = enter.max(-start / rate);
        } else if rate > 0.0 {
            leave = leave.min(-start / rate);
        } else if start > 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Often along or square to a box axis, where cross products vanish.
fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| if rng.u8(0..5) == 0 { 0.0 } else { between(rng, -size, size) }))
}

fn place(rng: &mut Rng) -> Vec3 {
    if rng.bool() { Vec3::ZERO } else { Vec3::new(16_000.0, -16_000.0, 15_000.0) }
}

fn hit_on(triangle: &Prepared, motion: &Motion) -> Option<Hit> {
    let mut hit = None;
    triangle.sweep(motion, &mut hit);
    hit
}

/// Checks the cached queries against a sweep of each triangle by itself. Gives the first hit, and whether the ground
/// test was spared a sweep that would have met something.
fn check_cache(nearby: &mut Nearby, view: View, all: &[Prepared], motion: &Motion) -> (Option<Hit>, bool) {
    let (mut expected, mut first, mut may_bear, mut is_standable) = (None, None, false, false);
    for hit in all.iter().filter_map(|triangle| hit_on(triangle, motion)) {
        hit.keep_if_first(&mut expected);
        is_standable |= hit.normal.z >= STANDABLE;
    }
    nearby.for_each_in_way(view, motion, |triangle, approach| {
        triangle.sweep_from(approach, motion, &mut first);
        may_bear |= triangle.may_bear(approach, motion);
    });
    assert_eq!(format!("{first:?}"), format!("{expected:?}"), "{motion:?}");
    assert_eq!(Obstacles::at_start(view.world, None).sweep(motion), expected, "{motion:?}");
    assert!(may_bear || !is_standable, "{motion:?}");
    (first, first.is_some() && !may_bear)
}

fn prepare_all(world: &World) -> Vec<Prepared> {
    let (mut all, everywhere) = (Vec::new(), Bounds::of([Vec3::ZERO]).padded(World::LIMIT));
    Obstacles::at_start(world, None).for_each(everywhere, &mut |triangle| all.push(*triangle));
    all
}

#[test]
fn the_tuned_sweep_agrees_with_the_plain_one() {
    let mut rng = Rng::with_seed(1);
    let (mut hits, mut misses) = (0, 0);
    for case in 0..60_000 {
        let (origin, size) = (place(&mut rng), [1.0, 64.0, 2048.0][case % 3]);
        let corners = [(); 3].map(|()| origin + vector(&mut rng, size));
        let triangle = Triangle::new(corners, Owner::WORLD, Surface::empty());
        let target = corners[0].lerp(corners[1], rng.f32()).lerp(corners[2], rng.f32() * rng.f32());
        let motion =
            Motion::new(target + vector(&mut rng, 70.0), HALF, vector(&mut rng, 80.0), Revision::NEWEST);
        let corners = corners.map(|corner| corner.as_dvec3());
        let gaps =
            axes(corners).into_iter().map(|axis| gap(corners, from_lanes(motion.centre).as_dvec3(), axis));
        let start_gap = gaps.fold(f64::MIN, f64::max);
        if triangle.normal == Vec3::ZERO {
            continue;
        }
        let prepared = Prepared::new(0, &triangle);
        let separation = f64::from(prepared.separation(motion.centre, to_lanes(HALF)).gap);
        assert!((separation - start_gap).abs() < ROUNDING, "case {case}: {separation} against {start_gap}");
        if start_gap < f64::from(REST_GAP) {
            continue;
        }
        let Some(hit) = hit_on(&prepared, &motion) else {
            assert_eq!(first_within(corners, &motion, -ROUNDING), None, "case {case} went through");
            misses += 1;
            continue;
        };
        hits += 1;
        assert!(
            first_within(corners, &motion, f64::from(block_gap(motion.revision)) + ROUNDING).is_some(),
            "case {case} is a phantom"
        );
        assert!(
            first_within(corners, &motion, 0.0).is_none_or(|contact| f64::from(hit.fraction) <= contact),
            "case {case}"
        );
        assert!(hit.normal.is_normalized() && hit.normal.dot(from_lanes(motion.delta)) < 0.0, "case {case}");
        let end = from_lanes(motion.centre).as_dvec3()
            + from_lanes(motion.delta).as_dvec3() * f64::from(hit.fraction);
        let rest = gap(corners, end, hit.normal.as_dvec3());
        assert!(
            hit.fraction == 0.0 || (rest - f64::from(REST_GAP)).abs() < ROUNDING,
            "case {case} rests at {rest}"
        );
    }
    assert!(hits > 3000 && misses > 3000, "{hits} hits and {misses} misses");
}

#[test]
fn a_grazing_sweep_into_a_tessellated_ramp_always_meets_its_face() {
    let mut rng = Rng::with_seed(2);
    for ramp in 0..60 {
        let (origin, cell) = (place(&mut rng), [64.0, 512.0, 4096.0][ramp % 3]);
        let normal = Vec3::new(between(&mut rng, -1.0, 1.0), 1.0, between(&mut rng, 0.55, 0.9)).normalize();
        let (u, v) = normal.any_orthonormal_pair();
        let mut data = MeshData::default();
        for (i, j) in (-4..4).flat_map(|i| (-4..4).map(move |j| (i, j))) {
            let corner = |(i, j): (i8, i8)| origin + (u * f32::from(i) + v * f32::from(j)) * cell;
            data.push_polygon(
                [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(corner),
                Owner::WORLD,
                Surface::empty(),
            );
        }
        let world = world_of(data);
        for _ in 0..200 {
            let mut aside =
                |reach: f32| u * between(&mut rng, -reach, reach) + v * between(&mut rng, -reach, reach);
            let (contact, along) = (origin + aside(100.0), aside(40.0));
            let (above, below) = (between(&mut rng, 0.035, 0.06), between(&mut rng, 0.05, 0.5));
            let centre = contact + HALF * normal.signum() + normal * above;
            let hit = Obstacles::at_start(&world, None)
                .sweep(&Motion::new(centre, HALF, along - normal * (above + below), Revision::NEWEST))
                .unwrap();
            assert!(
                hit.is_face && hit.normal.distance(normal) < 1e-4,
                "ramp {ramp}: {hit:?} against {normal}"
            );
        }
    }
}

#[test]
fn the_cache_gives_the_same_bits_as_every_triangle_swept_alone_even_when_it_overflows() {
    let mut rng = Rng::with_seed(3);
    for count in [40, 400, 4000] {
        let mut data = MeshData::default();
        for _ in 0..count {
            // Whole numbers make equal hits, which is where an order of visiting would show.
            let centre = vector(&mut rng, 400.0).round();
            data.push_polygon(
                [(); 3].map(|()| centre + vector(&mut rng, 80.0).round()),
                Owner::WORLD,
                Surface::empty(),
            );
        }
        let (world, mut nearby, mut centre, mut hits) = (world_of(data), Nearby::new(), Vec3::ZERO, 0);
        let all = prepare_all(&world);
        for _ in 0..2000 {
            centre = (centre + vector(&mut rng, 30.0)).clamp(Vec3::splat(-400.0), Vec3::splat(400.0));
            let motion = Motion::new(centre, HALF, vector(&mut rng, 50.0), Revision::NEWEST);
            let state = State::new(centre, vector(&mut rng, 20.0), false);
            let view = View { world: &world, state: &state, stance: Stance::Standing, dt: 1.0 };
            hits += usize::from(check_cache(&mut nearby, view, &all, &motion).0.is_some());
        }
        assert!(hits > 50, "{hits} hits among {count} triangles");
    }
}

/// Here the close triangles last for several sweeps, neighbours nearly tie, and the box rests on edges.
#[test]
fn the_cache_gives_the_same_bits_to_a_box_that_slides_over_terrain() {
    let (mut rng, mut nearby, mut hits, mut spared) = (Rng::with_seed(4), Nearby::new(), 0, 0);
    for case in 0..120 {
        let (origin, revision) = (place(&mut rng), [Revision::R2, Revision::R3][case % 2]);
        let (slope, roughness) = ([0.0, 0.5, 1.3][case % 3], [0.0, 0.0, 0.02, 1.0, 40.0][case % 5]);
        let heights = [(); 13].map(|()| [(); 13].map(|()| between(&mut rng, -roughness, 0.0)));
        let corner = |(i, j): (usize, usize)| {
            let (x, y) = ((i as f32 - 6.0) * 96.0, (j as f32 - 6.0) * 48.0);
            origin + Vec3::new(x, y, y * slope + heights[i][j])
        };
        let mut data = MeshData::default();
        for (i, j) in (0..12).flat_map(|i| (0..12).map(move |j| (i, j))) {
            let corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(corner);
            data.push_polygon(corners, Owner::WORLD, Surface::empty());
        }
        let world = world_of(data);
        let (all, mut state) = (prepare_all(&world), State::new(origin + Vec3::Z * 60.0, Vec3::ZERO, false));
        for _ in 0..200 {
            let homeward = (origin - state.position).with_z(0.0) / 400.0;
            state.velocity += vector(&mut rng, 0.5) + homeward - Vec3::Z * 0.3;
            state.on_ground = rng.bool();
            let mut sweep = |state: &State, delta| {
                let view = View { world: &world, state, stance: Stance::Standing, dt: 1.0 };
                check_cache(&mut nearby, view, &all, &Motion::new(state.position, HALF, delta, revision))
            };
            spared += usize::from(sweep(&state, Vec3::Z * -2.0).1);
            let (hit, _) = sweep(&state, state.velocity);
            state.position += state.velocity * hit.map_or(1.0, |hit| hit.fraction);
            if let Some(hit) = hit {
                state.velocity = state.velocity.reject_from_normalized(hit.normal);
                hits += 1;
                if sweep(&state, state.velocity).0.is_none() {
                    state.position += state.velocity;
                }
            }
        }
    }
    assert!(hits > 5000 && spared > 1000, "{hits} hits, and {spared} ground tests spared");
}
