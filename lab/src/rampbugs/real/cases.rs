//! The judge on single ticks where real geometry looks like a flaw, each beside a true flaw where there is one.

use glam::{DMat3, DVec3};
use surfd_movement::{MeshData, Owner, Surface};

use super::exact::Surfaces;
use super::ghost::clip;
use super::judge::judge;
use crate::rampbugs::rider::{Move, Symptom};

const BOX: DVec3 = DVec3::new(16.0, 16.0, 36.0);
const POINT: DVec3 = DVec3::splat(0.001);
/// Of a ramp through the origin that runs along x.
const RAMP: DVec3 = DVec3::new(0.0, -0.8, 0.6);
const UPHILL: DVec3 = DVec3::new(0.0, 0.6, 0.8);

fn surfaces(polygons: &[[DVec3; 4]]) -> Surfaces {
    let mut mesh = MeshData::default();
    for polygon in polygons {
        mesh.push_polygon(polygon.map(|corner| corner.as_vec3()), Owner::WORLD, Surface::empty());
    }
    Surfaces::new(&mesh)
}

/// It faces along `u × v`.
fn quad(corner: DVec3, u: DVec3, v: DVec3) -> [DVec3; 4] {
    [corner, corner + u, corner + u + v, corner + v]
}

/// A strip along x, between two points of a profile.
fn strip(from: DVec3, to: DVec3) -> [DVec3; 4] {
    quad(from - DVec3::X * 256.0, DVec3::X * 512.0, to - from)
}

fn tick(from: DVec3, half: DVec3, free_velocity: DVec3, velocity: DVec3) -> Move {
    let (seconds, previous_velocity) = (0.01, free_velocity);
    let (to, landed, has_lossy_creases) = (from + velocity * seconds, false, false);
    Move {
        from,
        to,
        half,
        previous_velocity,
        free_velocity,
        velocity,
        landed,
        seconds,
        has_lossy_creases,
        nudges: 0,
        sweeps: 0,
    }
}

fn landing(centre: DVec3, half: DVec3) -> Move {
    Move { landed: true, ..tick(centre, half, DVec3::ZERO, DVec3::ZERO) }
}

/// The point that is these heights above two planes through the origin.
fn above(planes: [DVec3; 2], heights: [f64; 2]) -> DVec3 {
    let rows = DMat3::from_cols(planes[0], planes[1], planes[0].cross(planes[1])).transpose();
    rows.inverse() * DVec3::new(heights[0], heights[1], 0.0)
}

#[test]
fn a_narrow_crest_is_ground_and_a_sill_as_narrow_is_not() {
    let back = DVec3::Y * 0.1;
    let verdict = |beyond: DVec3| {
        let faces =
            [strip(UPHILL * -256.0, DVec3::ZERO), strip(DVec3::ZERO, back), strip(back, back + beyond)];
        judge(&surfaces(&faces), RAMP, &landing(DVec3::new(0.0, 0.05, 0.03), POINT))
    };
    assert_eq!(verdict(UPHILL.with_z(-0.8) * 256.0), None);
    assert_eq!(verdict(UPHILL * 256.0), Some(Symptom::Landing));
}

#[test]
fn the_sloping_top_edge_of_a_steep_ramp_is_ground() {
    let (ramp, bevel) = (DVec3::new(-0.58, 0.78, 0.23).normalize(), DVec3::new(-0.66, 0.0, 0.75).normalize());
    let edge = ramp.cross(bevel).normalize();
    let face = quad(edge * -256.0, edge * 512.0, ramp.cross(edge) * 256.0);
    let centre = above([ramp, bevel], [0.031, 0.137]) + BOX * ramp.signum();
    assert_eq!(judge(&surfaces(&[face]), ramp, &landing(centre, BOX)), None);
}

#[test]
fn a_graze_is_real_unless_a_surface_lies_just_under_it() {
    let (tilted, free) = ((RAMP - DVec3::X * 0.1).normalize(), DVec3::X * 2000.0);
    let tip = quad(UPHILL * -64.0, UPHILL.cross(tilted) * 0.6, UPHILL * 128.0);
    let step = tick(RAMP * 0.03 - DVec3::X * 5.0, POINT, free, clip(free, tilted));
    assert_eq!(judge(&surfaces(&[tip]), RAMP, &step), None);
    let ramp = strip(UPHILL * -256.0, UPHILL * 256.0);
    assert_eq!(judge(&surfaces(&[tip, ramp]), RAMP, &step), Some(Symptom::Deflection));
}

#[test]
fn a_step_is_measured_from_the_ramp_and_not_from_the_box() {
    let verdict = |height: f64| {
        let riser = quad(UPHILL * -256.0, RAMP * height, UPHILL * 512.0);
        let from = RAMP * 0.15 + BOX * RAMP.signum() - DVec3::X * 40.0;
        let faces = [strip(UPHILL * -256.0, UPHILL * 256.0), riser];
        judge(&surfaces(&faces), RAMP, &tick(from, BOX, DVec3::X * 2000.0, DVec3::ZERO))
    };
    assert_eq!(verdict(0.3), None);
    assert_eq!(verdict(0.17), Some(Symptom::Stop));
}

#[test]
fn coming_down_on_two_facets_of_a_curve_in_one_tick_is_real() {
    let [first, second] = [[0.182, 0.75, 0.636], [0.341, 0.75, 0.567]].map(|it| DVec3::from(it).normalize());
    let seam = first.cross(second).normalize() * 256.0;
    let faces = [quad(seam, seam * -2.0, seam.cross(first)), quad(-seam, seam * 2.0, second.cross(seam))];
    let (from, free) = (above([first, second], [0.132, 0.279]) + BOX, DVec3::new(-3109.0, 444.0, -292.0));
    let step = tick(from, BOX, free, clip(clip(free, first), second));
    assert_eq!(judge(&surfaces(&faces), second, &step), None);
}
