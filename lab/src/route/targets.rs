//! Places worth aiming at: points on floors and ramps, ladders, buttons and the timer's zones.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use surfd_maps::Map;
use surfd_movement::{
    Activation, Bounds, Effect, MeshData, Rules, Stance, State, Surface, World, is_standable, is_surf_ramp,
};

use super::guide::Guide;
use super::movers::Movers;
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
    /// It moves with this brush, and `feet` is where the map file has it.
    pub brush: Option<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Floor,
    /// With its normal.
    Ramp(Vec3),
    /// Somewhere to pass through.
    Gate,
    /// With a number below 64, if it may change the map.
    Button(Option<u8>),
    /// In the air, on the way to something that is out of sight.
    Waypoint,
}

pub struct Targets {
    cubes: HashMap<IVec3, Vec<Target>>,
    on_brushes: HashMap<u16, Vec<Target>>,
    /// Few, and each is likely to matter.
    gates: Vec<Target>,
}

fn cube_of(point: Vec3) -> IVec3 {
    (point / CUBE).floor().as_ivec3()
}

impl Target {
    pub fn fixed(feet: Vec3, kind: Kind) -> Self {
        Self { feet, kind, brush: None }
    }

    /// Where it is for this player.
    pub fn place(&self, world: &World, state: &State) -> Vec3 {
        self.brush.map_or(self.feet, |brush| world.brush_pose(state, brush).place(self.feet))
    }
}

fn cross([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn triangles(mesh: &MeshData) -> impl Iterator<Item = (Surface, [Vec3; 3])> {
    mesh.faces.iter().map(|face| (face.surface, face.vertices.map(|at| mesh.vertices[at as usize])))
}

/// On its floors, ramps and ladders, one for each `area`.
fn scatter(mesh: &MeshData, area: f32, brush: Option<u16>) -> Vec<Target> {
    let (mut targets, mut rng) = (Vec::new(), Rng::with_seed(0));
    for (surface, corners @ [a, b, c]) in triangles(mesh) {
        let normal = cross(corners).normalize_or_zero();
        let kind = match normal {
            _ if surface.contains(Surface::LADDER) => Kind::Gate,
            _ if is_standable(normal) => Kind::Floor,
            _ if is_surf_ramp(normal) => Kind::Ramp(normal),
            _ => continue,
        };
        // The box rests on a slope by its edge.
        let lift = normal * Rules::HALF_WIDTH * (normal.x.abs() + normal.y.abs()) + normal;
        for _ in 0..(cross(corners).length() / 2.0 / area).ceil().min(MAX_TARGETS / 100.0) as usize {
            let (u, v) = (rng.f32(), rng.f32());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            targets.push(Target { feet: a + (b - a) * u + (c - a) * v + lift, kind, brush });
        }
    }
    targets
}

impl Targets {
    /// `still` is the world without what moves.
    pub fn new(map: &Map, still: &World, rules: &Rules, movers: &Movers) -> Self {
        let meshes = movers.solids.iter().map(|solid| solid.mesh).chain([map.surface_mesh()]);
        let area: f32 = meshes.flat_map(triangles).map(|(_, corners)| cross(corners).z.max(0.0)).sum();
        let area_each = (SPACING * SPACING).max(area / MAX_TARGETS);
        let mut cubes = HashMap::<_, Vec<_>>::new();
        let rungs = map.world.ladders.iter().flat_map(|ladder| {
            let (Bounds { min, max }, middle) = (ladder.bounds, ladder.bounds.centre());
            let heights = (0..((max.z - min.z) / SPACING * 2.0) as u16)
                .map(move |at| min.z + f32::from(at) * SPACING / 2.0);
            heights.map(move |z| Target::fixed(middle.with_z(z), Kind::Gate))
        });
        for target in
            scatter(map.surface_mesh(), area_each, None).into_iter().chain(rungs.take(MAX_TARGETS as usize))
        {
            if target.kind != Kind::Floor || !still.is_solid(rules, Stance::Ducked, target.feet) {
                cubes.entry(cube_of(target.feet)).or_default().push(target);
            }
        }
        let on_brushes =
            movers.solids.iter().map(|it| (it.brush, scatter(it.mesh, area_each, Some(it.brush))));
        Self { cubes, on_brushes: on_brushes.collect(), gates: gates(map) }
    }

    pub fn pick_on(&self, brush: u16, rng: &mut Rng) -> Option<Target> {
        rng.choice(self.on_brushes.get(&brush)?).copied()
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
        let waypoint = Target::fixed(guess, Kind::Waypoint);
        match self.cubes.get(&cube_of(guess)) {
            Some(near) => rng.choice(near).copied(),
            None => (!state.on_ground && rng.u8(..10) == 0).then_some(waypoint),
        }
    }

    /// Something that a jump from here might reach, or that a flight at this velocity might.
    pub fn pick(&self, world: &World, state: &State, rules: &Rules, rng: &mut Rng) -> Option<Target> {
        let (velocity, speed) = (state.velocity, state.velocity.xy().length());
        if rng.u8(..12) == 0 {
            let reach = 600.0 + 3.0 * speed;
            let near: Vec<_> = self
                .gates
                .iter()
                .filter(|gate| gate.place(world, state).distance(state.position) < reach)
                .collect();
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
    let mut numbers = (0..u64::BITS as u8).cycle();
    let triggers = map.world.triggers.iter().enumerate().filter_map(|(index, trigger)| {
        let (bounds, size) = (trigger.bounds(), trigger.bounds().max - trigger.bounds().min);
        let kind = match (trigger.effect, trigger.wiring.activation) {
            (Effect::Zone(_) | Effect::Teleport(_), Activation::Use) => Kind::Button(None),
            (_, Activation::Use) => Kind::Button(numbers.next()),
            (Effect::Zone(_), _) => Kind::Gate,
            // A flat one is most likely under a jump.
            (Effect::Teleport(_), _) if size.z < size.xy().min_element() => return None,
            _ if size.max_element() < LARGEST_DOORWAY => Kind::Gate,
            _ => return None,
        };
        Some(Target {
            feet: bounds.centre(),
            kind,
            brush: map.extras.trigger(index).and_then(|it| it.parent),
        })
    });
    let ladders = map.world.ladders.iter().map(|ladder| Target::fixed(ladder.bounds.centre(), Kind::Gate));
    triggers.chain(ladders).collect()
}
