//! Places worth aiming at: points on floors and ramps, ladders, buttons and the timer's zones.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use surfd_maps::Map;
use surfd_movement::{Activation, Bounds, Effect, Rules, State, Surface, World, is_standable, is_surf_ramp};

use super::guide::Guide;
use super::steer::turned;

/// In units: the side of the cubes that targets are filed under, and how far apart they lie on a surface.
const CUBE: f32 = 192.0;
const SPACING: f32 = 64.0;
/// On a map with more surface than this allows, they lie further apart.
const MAX_TARGETS: f32 = 1_000_000.0;
/// A trigger larger than this is a pit or a sky, and no doorway.
const LARGEST_DOORWAY: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct Target {
    pub feet: Vec3,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Floor,
    /// With its normal.
    Ramp(Vec3),
    /// Somewhere to pass through.
    Gate,
    Button,
    /// In the air, on the way to something that is out of sight.
    Waypoint,
}

pub struct Targets {
    cubes: HashMap<IVec3, Vec<Target>>,
    /// Few, and each is likely to matter.
    gates: Vec<Target>,
}

fn cube_of(point: Vec3) -> IVec3 {
    (point / CUBE).floor().as_ivec3()
}

impl Targets {
    pub fn new(map: &Map, world: &World, rules: &Rules) -> Self {
        let (mesh, mut rng) = (map.surface_mesh(), Rng::with_seed(0));
        let triangles =
            || mesh.faces.iter().map(|face| (face, face.vertices.map(|at| mesh.vertices[at as usize])));
        let cross = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
        let area: f32 = triangles().map(|(_, corners)| cross(corners).z.max(0.0)).sum();
        let area_each = (SPACING * SPACING).max(area / MAX_TARGETS);
        let mut targets = Self { cubes: HashMap::new(), gates: gates(map) };
        for (face, corners @ [a, b, c]) in triangles() {
            let normal = cross(corners).normalize_or_zero();
            let kind = match normal {
                _ if face.surface.contains(Surface::LADDER) => Kind::Gate,
                _ if is_standable(normal) => Kind::Floor,
                _ if is_surf_ramp(normal) => Kind::Ramp(normal),
                _ => continue,
            };
            // The box rests on a slope by its edge.
            let lift = normal * Rules::HALF_WIDTH * (normal.x.abs() + normal.y.abs()) + normal;
            for _ in 0..(cross(corners).length() / 2.0 / area_each).ceil().min(MAX_TARGETS / 100.0) as usize {
                let (u, v) = (rng.f32(), rng.f32());
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                let feet = a + (b - a) * u + (c - a) * v + lift;
                if kind != Kind::Floor || !world.is_solid(rules, surfd_movement::Stance::Ducked, feet) {
                    targets.cubes.entry(cube_of(feet)).or_default().push(Target { feet, kind });
                }
            }
        }
        targets
    }

    /// Something further along the guide's way, at about the height that a jump or a flight would have there.
    pub fn pick_ahead(&self, guide: &Guide, state: &State, rules: &Rules, rng: &mut Rng) -> Option<Target> {
        let (seconds, speed) =
            (0.3 + 3.0 * rng.f32() * rng.f32(), state.velocity.xy().length().max(rules.speed_limit()));
        let rise = if state.on_ground { rules.jump_impulse } else { state.velocity.z };
        let (length, height) =
            (speed * seconds, state.position.z + seconds * (rise - rules.gravity * seconds / 2.0));
        let stray = turned(Vec2::X, rng.f32() * std::f32::consts::TAU) * length * 0.5 * rng.f32();
        let guess = (guide.ahead(state.position, length)?.xy() + stray).extend(height);
        let waypoint = Target { feet: guess, kind: Kind::Waypoint };
        match self.cubes.get(&cube_of(guess)) {
            Some(near) => rng.choice(near).copied(),
            None => (!state.on_ground && rng.u8(..10) == 0).then_some(waypoint),
        }
    }

    /// Something that a jump from here might reach, or that a flight at this velocity might.
    pub fn pick(&self, state: &State, rules: &Rules, rng: &mut Rng) -> Option<Target> {
        let (velocity, speed) = (state.velocity, state.velocity.xy().length());
        if rng.u8(..12) == 0 {
            let reach = 600.0 + 3.0 * speed;
            let near: Vec<_> =
                self.gates.iter().filter(|gate| gate.feet.distance(state.position) < reach).collect();
            return rng.choice(near).copied();
        }
        let is_afoot = state.on_ground || state.on_ladder || state.water_level >= 2;
        let guess = if is_afoot && (speed < 300.0 || rng.u8(..4) == 0) {
            let (away, drop) = (48.0 + 500.0 * rng.f32() * rng.f32(), rng.f32().powi(5));
            let direction = turned(Vec2::X, rng.f32() * std::f32::consts::TAU);
            state.position + (direction * away * (1.0 + drop)).extend(80.0 * rng.f32() - 1200.0 * drop)
        } else {
            let (seconds, rise) =
                (0.2 + 3.5 * rng.f32() * rng.f32(), if is_afoot { rules.jump_impulse } else { velocity.z });
            // A fast player can turn less in the same time.
            let swerve =
                (2.0 * rng.f32() - 1.0) * rng.f32() * (0.3 + 1500.0 * seconds / speed.max(1.0)).min(3.0);
            let across = turned(velocity.xy().normalize_or(Vec2::X), swerve)
                * (speed + 80.0)
                * seconds
                * (1.05 - 0.4 * rng.f32());
            state.position + across.extend(seconds * (rise - rules.gravity * seconds / 2.0))
        };
        rng.choice(self.cubes.get(&cube_of(guess))?).copied()
    }
}

fn gates(map: &Map) -> Vec<Target> {
    let gate = |bounds: Bounds| Target { feet: bounds.centre(), kind: Kind::Gate };
    let triggers = map.world.triggers.iter().filter_map(|trigger| {
        let (bounds, size) = (trigger.bounds(), trigger.bounds().max - trigger.bounds().min);
        match trigger.effect {
            _ if trigger.wiring.activation == Activation::Use => {
                Some(Target { kind: Kind::Button, ..gate(bounds) })
            }
            Effect::Zone(_) => Some(gate(bounds)),
            // A flat one is most likely under a jump.
            Effect::Teleport(_) if size.z < size.xy().min_element() => None,
            _ => (size.max_element() < LARGEST_DOORWAY).then(|| gate(bounds)),
        }
    });
    triggers.chain(map.world.ladders.iter().map(|ladder| gate(ladder.bounds))).collect()
}
