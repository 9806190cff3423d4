//! Plays a route's commands as a person would: it slips now and then, goes back to a checkpoint where the
//! mode has them, and otherwise starts again.

use std::sync::Arc;

use fastrand::Rng;
use surfd_movement::{Action, Command, Rules, State};

use super::route::Route;

/// The share of tries that the worst bot gets through without a slip. The best never slips.
const LEAST_SKILL: f32 = 0.2;
/// In units: further from the route than this, the run is lost.
const ASTRAY: f32 = 96.0;
const SLIP_SECONDS: f32 = 0.4;
/// An eighth of a turn.
const SLIP_ANGLE: u16 = 0x2000;
/// Between a miss or a finish and what the bot does about it, at most.
const REST_SECONDS: f32 = 1.5;
const CHECKPOINT_SECONDS: f32 = 2.0;
const TELEPORTS_EACH: u8 = 2;

pub struct Playback {
    skill: f32,
    route: usize,
    /// The next command's place in the route. Absent between tries.
    at: Option<usize>,
    slip_at: Option<usize>,
    rest_seconds: f32,
    /// The command after the checkpoint, and the teleports to it that are left.
    checkpoint: Option<(usize, u8)>,
}

impl Playback {
    pub fn new(rng: &mut Rng) -> Self {
        let skill = LEAST_SKILL + (1.0 - LEAST_SKILL) * rng.f32();
        Self {
            skill,
            route: 0,
            at: None,
            slip_at: None,
            rest_seconds: REST_SECONDS * rng.f32(),
            checkpoint: None,
        }
    }

    /// Call it when the routes change.
    pub fn give_up(&mut self) {
        (self.at, self.checkpoint) = (None, None);
    }

    /// `None` if there is no route.
    pub fn command(
        &mut self,
        routes: &[Arc<Route>],
        rules: &Rules,
        state: &State,
        rng: &mut Rng,
    ) -> Option<Command> {
        if let Some(at) = self.at {
            match self.go_on(&routes[self.route], at, rules, state) {
                Some(command) => return Some(command),
                None => (self.at, self.rest_seconds) = (None, REST_SECONDS * rng.f32()),
            }
        }
        if routes.is_empty() {
            return None;
        }
        self.rest_seconds -= rules.tick_seconds();
        if self.rest_seconds > 0.0 {
            return Some(Command::default());
        }
        if let Some((at, left @ 1..)) = self.checkpoint.filter(|_| state.timer.running) {
            (self.at, self.slip_at, self.checkpoint) = (Some(at), None, Some((at, left - 1)));
            return Some(Command { action: Action::Teleport, ..routes[self.route].commands[at - 1] });
        }
        self.route = rng.usize(..routes.len());
        let commands = &routes[self.route].commands;
        self.slip_at = (rng.f32() > self.skill).then(|| rng.usize(..commands.len()));
        (self.at, self.checkpoint) = (Some(1), None);
        Some(commands[0])
    }

    /// `None` once the route has ended or been lost.
    fn go_on(&mut self, route: &Route, at: usize, rules: &Rules, state: &State) -> Option<Command> {
        let mut command =
            *route.commands.get(at).filter(|_| state.position.distance(route.places[at - 1].0) < ASTRAY)?;
        let seconds_since =
            |earlier: usize| at.checked_sub(earlier).map(|ticks| ticks as f32 * rules.tick_seconds());
        if self.slip_at.and_then(seconds_since).is_some_and(|seconds| seconds < SLIP_SECONDS) {
            command.yaw = command.yaw.wrapping_add(SLIP_ANGLE);
        }
        let is_due = self
            .checkpoint
            .and_then(|(set_at, _)| seconds_since(set_at))
            .is_none_or(|seconds| seconds > CHECKPOINT_SECONDS);
        if rules.timer.ranks_teleports
            && !route.has_checkpoints
            && is_due
            && state.on_ground
            && state.timer.running
            && command.action == Action::None
        {
            (command.action, self.checkpoint) = (Action::Checkpoint, Some((at, TELEPORTS_EACH)));
        }
        self.at = Some(at + 1);
        Some(command)
    }
}
