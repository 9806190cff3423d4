//! surfd's own player, given a recording's commands.

use glam::Vec3;
use surfd_movement::{Event, Mover, Observed, Rules, State, Step, World};

use crate::recording::{Frame, LONGEST_TICK_NS, Recording, Timer};

/// In units: the most by which Momentum's take-off differs from the games'.
const MOMENTUM_LIFT: f32 = 2.0;

/// In units, if the frame has a position.
pub fn error(state: &State, frame: &Frame) -> Option<f32> {
    frame.position.map(|position| position.distance(state.position))
}

pub struct Player<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub recording: &'a Recording,
    /// `rules` with the tick as the server counted it, and the factor by which the player's was longer.
    server: Rules,
    speed_factor: Option<f32>,
    mover: Mover,
}

impl<'a> Player<'a> {
    pub fn new(world: &'a World, rules: &'a Rules, recording: &'a Recording) -> Self {
        let (mut server, speed_factor) = (rules.clone(), recording.speed_factor(rules));
        server.tick_ns = speed_factor.map_or(rules.tick_ns, |_| LONGEST_TICK_NS);
        Self { world, rules, recording, server, speed_factor, mover: Mover::new() }
    }

    /// The player after each tick of the recording. What the file lacks, such as prestrafe, stamina and the
    /// effects of triggers, comes from simulating every tick, and what it holds is put in after each.
    pub fn recorded_states(mut self) -> impl Iterator<Item = State> + use<'a> {
        let (holds, frames) = (self.recording.holds, &self.recording.frames);
        let mut state = State::new(Vec3::ZERO, frames[0].velocity, frames[0].ducked);
        frames.iter().enumerate().map(move |(tick, frame)| {
            let carried = state.carried_velocity();
            if tick > 0 {
                self.step(&mut state, tick, |_| {});
            }
            let velocity = match holds.velocity {
                true => Some(frame.velocity),
                false => (frame.anchor || frame.teleported).then(|| frame.velocity - carried),
            };
            state.agree_with(Observed {
                position: frame.position,
                velocity,
                on_ground: (holds.ground || frame.anchor).then_some(frame.on_ground),
                ducked: holds.ducked.then_some(frame.ducked),
                on_ladder: holds.ladder.then_some(frame.on_ladder),
                speed_factor: None,
            });
            state
        })
    }

    /// Runs the command of frame `tick`, with nothing corrected but what the other server imposed.
    pub fn step(&mut self, state: &mut State, tick: usize, watch: impl FnOnce(&Step)) {
        let (Self { world, rules, recording, .. }, frame) = (&*self, &self.recording.frames[tick]);
        let (world, rules, is_momentum) = (*world, *rules, recording.timer == Timer::Momentum);
        // The recorded view has been turned by each teleport already.
        state.yaw_offset = 0;
        state.agree_with(Observed { speed_factor: self.speed_factor, ..Observed::default() });
        let before = *state;
        let events = self.mover.step(world, &self.server, state, &frame.command);
        if let Some(recorded) = frame.position.filter(|_| is_momentum && frame.jumped)
            && events.contains(&Event::Jump)
            && (recorded.z - state.position.z).abs() < MOMENTUM_LIFT
        {
            state.position.z = recorded.z;
        }
        let (position, velocity) = frame.imposed;
        state.agree_with(Observed { position, velocity, ..Observed::default() });
        watch(&Step { world, rules, before: &before, command: &frame.command, after: state, events });
    }
}
