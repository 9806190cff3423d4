//! A surfer who strafes into a ramp, and what a judge may know of each tick.

use fastrand::Rng;
use glam::DVec3;
use serde::Serialize;
use surfd_movement::{
    Buttons, Command, Engine, Event, Mover, Rules, Stance, State, World, WorldData, angle_from_degrees,
};

use super::between;

/// In units: how far a resting box is from a surface.
pub const REST_GAP: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Symptom {
    /// Over half the speed was lost.
    Stop,
    Deflection,
    /// The speed was kept, but under half the distance was covered.
    Stall,
    Sinking,
    Landing,
}

impl Symptom {
    pub const ALL: [Self; 5] = [Self::Stop, Self::Deflection, Self::Stall, Self::Sinking, Self::Landing];
}

/// One tick, with nothing in it that depends on how the fix works. Positions are the box's centre.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: DVec3,
    pub to: DVec3,
    pub half: DVec3,
    /// What the last tick's move ended with.
    pub previous_velocity: DVec3,
    /// What the player would have moved with in empty space.
    pub free_velocity: DVec3,
    /// The same after collisions.
    pub velocity: DVec3,
    pub landed: bool,
    pub seconds: f64,
    /// Under GoldSrc's rules a crease rightly costs speed.
    pub has_lossy_creases: bool,
    // For the report only.
    pub nudges: u64,
    pub sweeps: u32,
}

impl Move {
    pub fn change(&self) -> DVec3 {
        self.velocity - self.free_velocity
    }

    pub fn velocity_symptom(&self) -> Symptom {
        if self.velocity.length() < self.free_velocity.length() / 2.0 {
            Symptom::Stop
        } else {
            Symptom::Deflection
        }
    }

    pub fn is_stall(&self) -> bool {
        let speed = self.velocity.length();
        speed > 100.0 && self.from.distance(self.to) < speed * self.seconds / 2.0
    }
}

/// Where and how a run begins.
pub struct Start {
    /// The point of the ramp that the box touches.
    pub contact: DVec3,
    pub normal: DVec3,
    /// Unit length, in the ramp's plane.
    pub direction: DVec3,
    pub is_landing: bool,
    pub ducked: bool,
}

pub struct Rider {
    pub rules: Rules,
    pub state: State,
    /// The last one given.
    pub command: Command,
    /// The world is GoldSrc's hulls, through which only the box's centre moves.
    pub is_point: bool,
    /// In degrees: how far this run's surfer looks aside from the way ahead.
    aim: f64,
    mover: Mover,
    /// Flies the same tick through nothing, which tells what collisions changed.
    free_mover: Mover,
    void: World,
}

impl Rider {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            state: State::default(),
            command: Command::default(),
            is_point: false,
            aim: 0.0,
            mover: Mover::new(),
            free_mover: Mover::new(),
            void: World::new(&WorldData::default()),
        }
    }

    /// Begins a run at 800 to 3,500 u/s. Half are at the mode's tick rate, and half at twice that.
    pub fn start(&mut self, rng: &mut Rng, rules: &Rules, start: &Start) {
        self.rules.clone_from(rules);
        self.rules.tick_ns /= rng.u32(1..=2);
        let top_speed = f64::from(rules.max_velocity).clamp(800.0, 3500.0);
        let mut velocity = start.direction * between(rng, 800.0, top_speed);
        let mut height = REST_GAP;
        if start.is_landing {
            height += between(rng, 1.0, 24.0);
            velocity -= start.normal * between(rng, 50.0, 600.0);
        }
        let (offset, half) = self.hull(if start.ducked { Stance::Ducked } else { Stance::Standing });
        let centre = start.contact + half * start.normal.signum() + start.normal * height;
        self.state = State::new((centre - offset).as_vec3(), velocity.as_vec3(), start.ducked);
        self.command.buttons = if start.ducked { Buttons::DUCK } else { Buttons::empty() };
        self.aim = between(rng, -0.3, 0.3);
    }

    /// The way from the feet to the centre, and the half extents of what is swept.
    pub fn hull(&self, stance: Stance) -> (DVec3, DVec3) {
        if self.is_point {
            // With no size at all, the judge's triangles would have no thickness to hit.
            return (DVec3::Z * if stance == Stance::Ducked { 18.0 } else { 36.0 }, DVec3::splat(0.001));
        }
        let (width, height) = (f64::from(Rules::HALF_WIDTH), f64::from(self.rules.height(stance)) / 2.0);
        (DVec3::Z * height, DVec3::new(width, width, height))
    }

    /// One tick, looking along `ahead` and holding the key that pushes into a face with this normal.
    pub fn strafe(&mut self, world: &World, ahead: DVec3, normal: DVec3) -> Move {
        let is_on_right = ahead.cross(normal).z > 0.0;
        self.command.side = if is_on_right { Command::KEY_SPEED } else { -Command::KEY_SPEED };
        self.command.yaw = angle_from_degrees(ahead.y.atan2(ahead.x).to_degrees() + self.aim);

        self.step(world)
    }

    /// The tick that began at `before`, had `rngfix_stairs` not put the surfer on top of what they met.
    pub fn again_without_stairs(&self, world: &World, before: State) -> Move {
        let mut other =
            Self { state: before, command: self.command, is_point: self.is_point, ..Self::new(&self.rules) };
        other.rules.set("rngfix_stairs", 0.0).expect("the setting exists");
        other.step(world)
    }

    fn step(&mut self, world: &World) -> Move {
        let (before, mut free) = (self.state, self.state);
        self.free_mover.step(&self.void, &self.rules, &mut free, &self.command);
        let events = self.mover.step(world, &self.rules, &mut self.state, &self.command);
        let landed = events.contains(&Event::Land);
        let nudges = events.iter().filter(|event| matches!(event, Event::Nudge { .. })).count() as u64;

        let ((offset, half), seconds) =
            (self.hull(self.state.stance()), f64::from(self.rules.tick_seconds()));
        // Half of gravity acts after the move, and is no part of it.
        let after_move = DVec3::Z * f64::from(self.rules.gravity) * seconds / 2.0;
        Move {
            from: before.position.as_dvec3() + offset,
            // One who lands as a tick opens can have walked off again by its end.
            to: if landed && !self.state.on_ground { before.position } else { self.state.position }
                .as_dvec3()
                + offset,
            half,
            previous_velocity: before.velocity.as_dvec3() + after_move,
            free_velocity: free.velocity.as_dvec3() + after_move,
            velocity: self.state.velocity.as_dvec3() + after_move,
            landed: landed || self.state.on_ground,
            seconds,
            has_lossy_creases: self.rules.engine == Engine::GoldSrc,
            nudges,
            sweeps: self.mover.sweeps(),
        }
    }
}
