//! Brushes that move, built by hand: what the importer's tests cannot set up.

use glam::{DVec3, Vec3};
use surfd_movement::{
    Geometry, Keyframe, MeshData, MovingBrush, Owner, Polyhedron, Surface, World, WorldData, WorldExtras,
};

use crate::scene::*;

/// Goes through these offsets and turns, each after its seconds, and round again.
pub fn looping(mesh: MeshData, pivot: Vec3, stretches: &[(f32, Vec3, Vec3)]) -> MovingBrush {
    let mut keys = vec![Keyframe::default()];
    for &(seconds, offset, turn) in stretches {
        keys.push(Keyframe { time: keys[keys.len() - 1].time + (seconds * 1e6) as u32, offset, turn });
    }
    let (geometry, start_rate) = (Geometry::Mesh(mesh), MovingBrush::FULL_RATE);
    MovingBrush { geometry, pivot, keys, loops_from: Some(0), start_rate, ..MovingBrush::default() }
}

pub fn mesh_of(shape: &Polyhedron) -> MeshData {
    let mut mesh = MeshData::default();
    mesh.push_solid(shape, Owner::WORLD, Surface::empty());
    mesh
}

pub fn with_brushes(brushes: Vec<MovingBrush>) -> WorldExtras {
    let mut extras = WorldExtras::default();
    extras.brushes = brushes;
    extras
}

pub fn shuttle(mesh: MeshData, way: Vec3, seconds: f32) -> MovingBrush {
    looping(mesh, Vec3::ZERO, &[(seconds, way, Vec3::ZERO), (seconds, Vec3::ZERO, Vec3::ZERO)])
}

/// GoldSrc's hulls of one box.
fn expanded(min: DVec3, max: DVec3) -> Geometry {
    let grown = |half: DVec3| mesh_of(&cuboid((min - half).into(), (max + half).into()));
    Geometry::Expanded {
        standing: grown(DVec3::new(16.0, 16.0, 36.0)),
        ducked: grown(DVec3::new(16.0, 16.0, 18.0)),
        rays: grown(DVec3::ZERO),
    }
}

#[test]
fn no_speed_takes_a_thin_wall_through_a_player_or_a_player_through_a_fixed_one() {
    for speed in [10.0, 300.0, 20_000.0] {
        let wall = shuttle(
            mesh_of(&cuboid([-20.0, -64.0, 0.0], [-19.0, 64.0, 128.0])),
            Vec3::X * 1000.0,
            1000.0 / speed,
        );
        let world = Scene::floor()
            .block([500.0, -64.0, 0.0], [501.0, 64.0, 128.0])
            .world_with(&with_brushes(vec![wall]));
        let mut player = Player::new(&world, "surf", [0.0, 0.0, REST]);
        for _ in 0..4000 {
            let state = player.tick(idle());
            let wall = world.brush_pose(&state, 0).offset.x - 19.0;
            assert!((wall + 16.0..=484.0).contains(&state.position.x), "{speed}: {wall}, {}", state.position);
        }
        assert!(player.state.position.x > 250.0, "{speed}: {}", player.state.position);
    }
}

#[test]
fn a_rider_stays_put_for_ten_minutes_far_from_the_origin_on_either_kind_of_geometry() {
    let centre = DVec3::new(15_000.0, -15_000.0, 14_000.0);
    let (min, max) = (centre - DVec3::new(200.0, 200.0, 16.0), centre + DVec3::new(200.0, 200.0, 0.0));
    for (mode, geometry) in
        [("surf", Geometry::Mesh(mesh_of(&cuboid(min.into(), max.into())))), ("cs16", expanded(min, max))]
    {
        let stretches =
            [(3.1, Vec3::new(333.0, 77.0, 411.0), Vec3::Y * 170.0), (2.3, Vec3::ZERO, Vec3::Y * 360.0)];
        let fixed = if mode == "cs16" { expanded(DVec3::ZERO, DVec3::ONE) } else { Geometry::default() };
        let brush = MovingBrush { geometry, ..looping(MeshData::default(), centre.as_vec3(), &stretches) };
        let (data, extras) =
            (WorldData { geometry: fixed, ..WorldData::default() }, with_brushes(vec![brush]));
        extras.validate(&data).unwrap();
        let (world, seat) =
            (World::with_extras(&data, &extras), centre.as_vec3() + Vec3::new(100.0, 0.0, REST));
        let mut player = Player::new(&world, mode, seat);
        player.state.on_ground = true;
        player.tick(idle());
        for tick in 0..(600.0 / player.rules.tick_seconds()) as u32 {
            let state = player.tick(idle());
            let drift = state.position - world.brush_pose(&state, 0).place(seat);
            assert!(
                state.on_ground && drift.length() < 8.0 && drift.z.abs() < 0.1,
                "{mode}, tick {tick}: {drift}"
            );
        }
    }
}
