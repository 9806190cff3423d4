//! From a restart to the start of a person's run, which is often in mid-jump.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_movement::{Action, Buttons, Command, Mover, Rules, State, World};

use super::HumanRun;
use super::line::Line;
use crate::bots::pilot::{bearing, press, strafe};

/// About what a run-up costs, in ticks of the search.
pub const USUAL_TICKS: usize = 400;
/// The run is joined within this long of its start.
const JOINING_SECONDS: f32 = 1.5;
const WALK_SECONDS: f32 = 15.0;
const RUN_SECONDS: f32 = 3.0;
// In units.
const LONGEST_RUN: f32 = 400.0;
const LONGEST_JUMP: f32 = 250.0;
const ARRIVED: f32 = 24.0;

pub struct RunUp {
    pub commands: Vec<Command>,
    pub state: State,
    /// Where on the line it ends.
    pub at: f32,
}

impl HumanRun {
    /// Where a player can stand, at the run's start or just behind it.
    pub fn foothold(&self, world: &World, rules: &Rules) -> Option<Vec3> {
        let first = self.frames[0];
        let early = self.frames.iter().take((JOINING_SECONDS / self.tick_seconds) as usize);
        let stood = early.filter(|frame| frame.on_ground).map(|frame| frame.position);
        let behind = (1..8).map(|steps| first.position - first.velocity.with_z(0.0) * steps as f32 / 8.0);
        let above = stood.chain(behind).flat_map(|feet| [1.0, 64.0, 256.0].map(|rise| feet + Vec3::Z * rise));
        above
            .filter_map(|feet| world.floor_under(rules, feet))
            .find(|floor| floor.z > first.position.z - 64.0)
    }
}

/// One random try: walks straight to a place behind an early frame, and runs at it.
pub fn attempt(line: &Line, world: &World, rules: &Rules, mover: &mut Mover, rng: &mut Rng) -> RunUp {
    let at = (rng.f32() * rng.f32() * JOINING_SECONDS / line.run.tick_seconds).min(line.end()).floor();
    let (target, ticks) = (line.sample(at), |seconds: f32| (seconds / rules.tick_seconds()) as usize);
    let (sin, cos) = libm::sincosf(2.0 * rng.f32() - 1.0);
    let heading = Vec2::new(cos, sin).rotate(target.velocity.xy() / rules.speed_limit().max(1.0));
    let behind = target.position.xy() - heading.clamp_length_max(1.0) * LONGEST_RUN * rng.f32();
    let mut jump_within = (!target.on_ground).then(|| LONGEST_JUMP * rng.f32());

    let (mut state, mut commands) = (State::spawn(world, rules, 0), Vec::new());
    let mut run = |state: &mut State, command| {
        mover.step(world, rules, state, &command);
        commands.push(command);
        commands.len()
    };
    let mut length = run(&mut state, Command { action: Action::Track(line.run.track), ..Command::default() });
    for tick in 0..ticks(WALK_SECONDS) {
        let toward = behind - state.position.xy();
        if toward.length() < ARRIVED {
            break;
        }
        let is_stuck = state.on_ground && tick > ticks(0.5) && state.velocity.length() < rules.air_wish_speed;
        let keys = if is_stuck { Buttons::FORWARD | Buttons::JUMP } else { Buttons::FORWARD };
        let command = press(keys, bearing(toward), 0.0, &state);
        length = run(&mut state, command);
    }
    let mut best = (line.cost(at, &state), state, length);
    for _ in 0..ticks(RUN_SECONDS) {
        let (toward, velocity) = ((target.position - state.position).xy(), state.velocity.xy());
        let (mut keys, yaw) = match state.on_ground {
            true => (Buttons::FORWARD, bearing(toward)),
            false => strafe(velocity, velocity.perp_dot(toward + target.velocity.xy() / 8.0).signum(), 0.0),
        };
        let jumps = jump_within.take_if(|&mut reach| state.on_ground && toward.length() < reach).is_some();
        keys.set(Buttons::JUMP, jumps);
        let command = press(keys, yaw, 0.0, &state);
        let length = run(&mut state, command);
        if line.cost(at, &state) < best.0 {
            best = (line.cost(at, &state), state, length);
        }
    }
    commands.truncate(best.2);
    RunUp { commands, state: best.1, at }
}
