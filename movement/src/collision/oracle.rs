//! A plain double-precision sweep, and property tests of the tuned one against it.

use fastrand::Rng;
use glam::{DVec3, Vec3};

use super::mesh::Triangle;
use super::nearby::{Nearby, View};
use super::obstacles::Obstacles;
use super::sweep::{Motion, Prepared, REST_GAP, STANDABLE, block_gap};
use crate::Revision;
use crate::{Geometry, MeshData, Owner, Stance, State, Surface, World, WorldData};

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
        let start = gap(corners, motion.centre.as_dvec3(), axis) - margin;
        let rate = axis.dot(motion.delta.as_dvec3());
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

#[test]
fn the_tuned_sweep_agrees_with_the_plain_one() {
    let mut rng = Rng::with_seed(1);
    let (mut hits, mut misses) = (0, 0);
    for case in 0..60_000 {
        let (origin, size) = (place(&mut rng), [1.0, 64.0, 2048.0][case % 3]);
        let corners = [(); 3].map(|()| origin + vector(&mut rng, size));
        let triangle = Triangle::new(corners, Owner::WORLD, Surface::empty());
        let target = corners[0].lerp(corners[1], rng.f32()).lerp(corners[2], rng.f32() * rng.f32());
        let motion = Motion {
            centre: target + vector(&mut rng, 70.0),
            half: HALF,
            delta: vector(&mut rng, 80.0),
            revision: Revision::NEWEST,
        };
        let corners = corners.map(|corner| corner.as_dvec3());
        let gaps = axes(corners).into_iter().map(|axis| gap(corners, motion.centre.as_dvec3(), axis));
        let start_gap = gaps.fold(f64::MIN, f64::max);
        if triangle.normal == Vec3::ZERO {
            continue;
        }
        let prepared = Prepared::new(0, &triangle);
        let separation = f64::from(prepared.separation(motion.centre, HALF).gap);
        assert!((separation - start_gap).abs() < ROUNDING, "case {case}: {separation} against {start_gap}");
        if start_gap < f64::from(REST_GAP) {
            continue;
        }
        let Some(hit) = prepared.sweep(&motion) else {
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
        assert!(hit.normal.is_normalized() && hit.normal.dot(motion.delta) < 0.0, "case {case}");
        let end = motion.centre.as_dvec3() + motion.delta.as_dvec3() * f64::from(hit.fraction);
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
                .sweep(&Motion {
                    centre,
                    half: HALF,
                    delta: along - normal * (above + below),
                    revision: Revision::NEWEST,
                })
                .unwrap();
            assert!(
                hit.is_face && hit.normal.distance(normal) < 1e-4,
                "ramp {ramp}: {hit:?} against {normal}"
            );
        }
    }
}

#[test]
fn the_gathered_list_gives_the_same_bits_as_the_bvh_even_when_it_overflows() {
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
        for _ in 0..2000 {
            centre = (centre + vector(&mut rng, 30.0)).clamp(Vec3::splat(-400.0), Vec3::splat(400.0));
            let motion =
                Motion { centre, half: HALF, delta: vector(&mut rng, 50.0), revision: Revision::NEWEST };
            let (state, mesh) = (State::new(centre, vector(&mut rng, 20.0), false), world.layers.mesh(None));
            let view = View { world: &world, state: &state, stance: Stance::Standing, mesh, dt: 1.0 };
            let mut first = None;
            nearby.for_each_hit(view, &motion, |hit| hit.keep_if_first(&mut first));
            assert_eq!(first, Obstacles::at_start(&world, None).sweep(&motion));
            assert_eq!(first, nearby.sweep(view, &motion));
            let mut is_standable = false;
            nearby.for_each_hit(view, &motion, |hit| is_standable |= hit.normal.z >= STANDABLE);
            assert!(!is_standable || nearby.may_bear(view, &motion));
            hits += usize::from(first.is_some());
        }
        assert!(hits > 50, "{hits} hits among {count} triangles");
    }
}
