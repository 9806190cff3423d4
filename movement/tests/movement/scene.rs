//! Builds small worlds, and plays in them.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_movement::*;

/// How far above a floor the feet rest.
pub const REST: f32 = 1.0 / 32.0;

pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Polyhedron {
    Polyhedron::cuboid(min.into(), max.into()).unwrap()
}

pub fn hull(points: impl IntoIterator<Item = DVec3>) -> Polyhedron {
    Polyhedron::from_points(&Vec::from_iter(points)).unwrap()
}

/// A profile of (x, z) corners, drawn out along y.
pub fn prism(profile: &[[f64; 2]]) -> Polyhedron {
    hull(profile.iter().flat_map(|&[x, z]| [-512.0, 512.0].map(|y| DVec3::new(x, y, z))))
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

#[derive(Clone, Default)]
pub struct Scene {
    pub mesh: MeshData,
    pub data: WorldData,
}

impl Scene {
    /// A wide floor with its top at z = 0.
    pub fn floor() -> Self {
        Self::default().block([-8192.0, -8192.0, -64.0], [8192.0, 8192.0, 0.0])
    }

    pub fn block(self, min: [f64; 3], max: [f64; 3]) -> Self {
        self.solid(&cuboid(min, max))
    }

    pub fn solid(self, shape: &Polyhedron) -> Self {
        self.solid_with(shape, Surface::empty())
    }

    pub fn solid_with(mut self, shape: &Polyhedron, surface: Surface) -> Self {
        self.mesh.push_solid(shape, Owner::WORLD, surface);
        self
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = DVec3>) {
        self.mesh.push_polygon(
            corners.into_iter().map(|corner| corner.as_vec3()),
            Owner::WORLD,
            Surface::empty(),
        );
    }

    pub fn ladder(mut self, shape: &Polyhedron) -> Self {
        self.data.ladders.push(shape.volume());
        self
    }

    pub fn water(mut self, min: [f64; 3], max: [f64; 3]) -> Self {
        self.data.water.push(cuboid(min, max).volume());
        self
    }

    pub fn trigger(mut self, min: [f64; 3], max: [f64; 3], effect: Effect) -> Self {
        self.data.triggers.push(Trigger::new(vec![cuboid(min, max).volume()], effect));
        self
    }

    pub fn world(self) -> World {
        self.world_with(&WorldExtras::default())
    }

    pub fn world_with(self, extras: &WorldExtras) -> World {
        let data = WorldData { geometry: Geometry::Mesh(self.mesh), ..self.data };
        data.validate().unwrap();
        World::with_extras(&data, extras)
    }
}

pub fn teleport_to(destination: [f32; 3]) -> Effect {
    Effect::Teleport(Teleport { destination: destination.into(), ..Teleport::default() })
}

pub fn zone(kind: ZoneKind, number: u8) -> Effect {
    Effect::Zone(Zone { kind, track: 0, number })
}

/// A slab across the x axis.
pub fn gate(scene: Scene, from: f64, to: f64, effect: Effect) -> Scene {
    scene.trigger([from, -64.0, -64.0], [to, 64.0, 128.0], effect)
}

/// A gate that makes these changes, each after its delay in ms, when it is entered.
pub fn wired_gate(scene: Scene, from: f64, to: f64, outputs: &[(u16, Change)]) -> Scene {
    let mut scene = gate(scene, from, to, Effect::None);
    let outputs = outputs.iter().map(|&(delay_ms, change)| Output { delay_ms, change }).collect();
    let reaction = Reaction { moment: Moment::Enter, wait_ms: 0, outputs };
    scene.data.triggers.last_mut().unwrap().wiring.reactions.push(reaction);
    scene
}

/// A floor with a spawn, a start zone that the box leaves at x = 16, and an end that it touches at x = 1,016.
pub fn straight() -> Scene {
    let mut scene = gate(Scene::floor(), -256.0, 0.0, zone(ZoneKind::Start, 0));
    scene.data.spawns.push(Spawn { position: Vec3::new(-128.0, 0.0, REST), yaw: 0 });
    gate(scene, 1032.0, 1100.0, zone(ZoneKind::End, 0))
}

/// The command of a keyboard player, looking level along +x.
pub fn keys(buttons: Buttons) -> Command {
    let axis = |positive, negative| {
        Command::KEY_SPEED * (i16::from(buttons.contains(positive)) - i16::from(buttons.contains(negative)))
    };
    let (forward, side) = (axis(Buttons::FORWARD, Buttons::BACK), axis(Buttons::RIGHT, Buttons::LEFT));
    Command { buttons, forward, side, ..Command::default() }
}

pub fn idle() -> Command {
    Command::default()
}

/// Positive pitch looks down.
pub fn looking(command: Command, pitch: f64, yaw: f64) -> Command {
    command.looking(pitch, yaw)
}

pub struct Player<'a> {
    pub world: &'a World,
    pub rules: Rules,
    pub state: State,
    /// Everything since the start.
    pub events: Vec<Event>,
    pub mover: Mover,
}

impl<'a> Player<'a> {
    pub fn new(world: &'a World, mode: &str, position: impl Into<Vec3>) -> Self {
        let state = State::new(position.into(), Vec3::ZERO, false);
        Self { world, rules: Rules::preset(mode).unwrap(), state, events: Vec::new(), mover: Mover::new() }
    }

    pub fn spawned(world: &'a World, mode: &str) -> Self {
        let player = Self::new(world, mode, Vec3::ZERO);
        Self { state: State::spawn(world, &player.rules, 0), ..player }
    }

    /// Runs along +x until the feet are past `x`.
    pub fn run_to(&mut self, x: f32) -> State {
        self.until(keys(Buttons::FORWARD), |state| state.position.x > x)
    }

    /// One tick with no keys. Gives the refusal, if there is one.
    pub fn ask(&mut self, name: &str) -> Option<Refusal> {
        let before = self.events.len();
        self.tick(Command { action: Action::from_name(name).unwrap(), ..idle() });
        self.events[before..].iter().find_map(|event| match *event {
            Event::Refused { reason } => Some(reason),
            _ => None,
        })
    }

    pub fn order(&mut self, order: Order) {
        order.apply(self.world, &self.rules, &mut self.state);
    }

    /// Runs along +x to the end of the run. Gives its seconds, its teleports, and why it does not count.
    pub fn finish(&mut self) -> (f64, u16, Option<Void>) {
        self.until(keys(Buttons::FORWARD), |state| state.timer.running);
        self.until(keys(Buttons::FORWARD), |state| !state.timer.running);
        let Some(&Event::TimerFinish { seconds, ranked, teleports, reason, .. }) = self.events.last() else {
            panic!("no finish: {:?}", self.events)
        };
        assert_eq!(ranked, reason.is_none());
        (seconds, teleports, reason)
    }

    pub fn moving(mut self, velocity: impl Into<Vec3>) -> Self {
        self.state.velocity = velocity.into();
        self
    }

    pub fn ducked(mut self) -> Self {
        self.state = State::new(self.state.position, self.state.velocity, true);
        self
    }

    pub fn with(mut self, cvar: &str, value: f64) -> Self {
        self.rules.set(cvar, value).unwrap();
        self
    }

    pub fn with_fix(mut self, fix: Fix) -> Self {
        self.rules.fix = fix;
        self
    }

    pub fn tick(&mut self, command: Command) -> State {
        self.events.extend(self.mover.step(self.world, &self.rules, &mut self.state, &command));
        self.state
    }

    pub fn run(&mut self, ticks: u32, command: Command) -> State {
        (0..ticks).for_each(|_| _ = self.tick(command));
        self.state
    }

    /// Panics if the condition does not come within 20 seconds.
    pub fn until(&mut self, command: Command, is_done: impl Fn(&State) -> bool) -> State {
        let ticks = (20.0 / self.rules.tick_seconds()) as u32;
        (0..ticks).map(|_| self.tick(command)).find(is_done).expect("it never happened")
    }

    /// Holds `command` from the ground until the next landing, and returns how high the feet rose.
    pub fn jump_height(&mut self, command: Command) -> f32 {
        let (floor, mut top) = (self.state.position.z, f32::MIN);
        while !self.tick(command).on_ground {
            assert!(self.state.position.z > floor - 64.0, "there was no landing");
            top = top.max(self.state.position.z);
        }
        top - floor
    }

    pub fn level_speed(&self) -> f32 {
        self.state.velocity.truncate().length()
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    pub fn nudges(&self) -> usize {
        self.count(|event| matches!(event, Event::Nudge { .. }))
    }

    pub fn teleports(&self) -> usize {
        self.count(|event| matches!(event, Event::Teleport { .. }))
    }

    pub fn is_in_solid(&self) -> bool {
        self.world.is_stuck(&self.rules, &self.state)
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
