//! The two peers, each given the very triangles that surfd collides with.

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Cuboid, TriMesh};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};
use surfd_maps::Map;
use surfd_movement::{Rules, State};

const REST_GAP: f32 = 1.0 / 32.0;

fn triangles(map: &Map) -> anyhow::Result<TriMesh> {
    let mesh = map.collision_mesh();
    Ok(TriMesh::new(mesh.vertices.clone(), mesh.faces.iter().map(|face| face.vertices).collect())?)
}

/// parry3d's own sweep, stopping 1/32 short as the engines do.
pub struct Stock(TriMesh);

impl Stock {
    pub fn new(map: &Map) -> anyhow::Result<Self> {
        triangles(map).map(Self)
    }

    pub fn cast(&self, centre: Vec3, half: Vec3, delta: Vec3) -> Option<(f32, Vec3)> {
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: REST_GAP,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let (player, place) = (Cuboid::new(half), Pose::from_translation(centre));
        let hit =
            cast_shapes(&Pose::IDENTITY, Vec3::ZERO, &self.0, &place, delta, &player, options).ok()??;
        Some((hit.time_of_impact, hit.normal1))
    }
}

/// One `move_shape` a tick. It does less than a Source tick, so it is a yardstick and no replacement.
pub struct Controller {
    world: PhysicsWorld,
    walking: KinematicCharacterController,
    flying: KinematicCharacterController,
}

impl Controller {
    pub fn new(map: &Map, rules: &Rules) -> anyhow::Result<Self> {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::new(SharedShape::new(triangles(map)?)), None);
        world.step();
        let steepest = 0.7_f32.acos();
        let flying = KinematicCharacterController {
            up: Vec3::Z,
            offset: CharacterLength::Absolute(REST_GAP),
            max_slope_climb_angle: steepest,
            min_slope_slide_angle: steepest,
            autostep: None,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let step = CharacterLength::Absolute(rules.step_size);
        let autostep = CharacterAutostep {
            max_height: step,
            min_width: CharacterLength::Absolute(1.0),
            include_dynamic_bodies: false,
        };
        Ok(Self {
            world,
            flying,
            walking: KinematicCharacterController {
                autostep: Some(autostep),
                snap_to_ground: Some(step),
                ..flying
            },
        })
    }

    pub fn step(&self, rules: &Rules, state: &State) -> Vec3 {
        let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, rules.height(state.stance()) / 2.0);
        let (place, dt) = (Pose::from_translation(state.position + Vec3::Z * half.z), rules.tick_seconds());
        let delta = (state.velocity - Vec3::Z * rules.gravity * dt / 2.0) * dt;
        let controller = if state.on_ground { &self.walking } else { &self.flying };
        controller
            .move_shape(dt, &self.world.query_pipeline(), &Cuboid::new(half), &place, delta, |_| {})
            .translation
    }
}
