//! The server's own account of a run: its recording, and what the predicted state must not be trusted with.

use std::time::Duration;

use surfd_movement::{
    Action, Checkpoint, Command, Event, Mover, Order, Rules, StageClock, StageTime, State, Step, Void, World,
};
use surfd_protocol::replay::Recorder;

use super::saved_positions::SavedPositions;

/// A run that starts this soon after a restart is recorded from that restart, so that bots can play it.
const MAX_LEAD_IN_SECONDS: f32 = 20.0;
/// Of the run's time, as between pauses.
const SECONDS_BETWEEN_RESUMES: f64 = 1.0;

#[derive(Clone)]
pub(super) struct Run {
    /// Each with the player's pitch.
    pub checkpoints: SavedPositions<(Checkpoint, i16)>,
    pub recorder: Recorder,
    stage_clock: StageClock,
    stage_recorder: Recorder,
    /// An order that voids a run was issued. Kept out of the state, so that stalling the order buys nothing.
    pub void: Option<Void>,
    /// Since the restart that the recording begins with, while a run may yet start in it.
    lead_in_seconds: Option<f32>,
    /// The run's time when the player last reconnected.
    resumed_at: Option<f64>,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            checkpoints: SavedPositions::default(),
            recorder: Recorder::with_room(),
            stage_clock: StageClock::default(),
            stage_recorder: Recorder::with_room(),
            void: None,
            lead_in_seconds: None,
            resumed_at: None,
        }
    }
}

/// Hands a recording over without copying it.
fn take(recorder: &mut Recorder) -> Box<Recorder> {
    Box::new(std::mem::replace(recorder, Recorder::with_room()))
}

impl Run {
    /// Call it at a finish, with the state after it.
    pub fn take_recording(&mut self, state: &State) -> Box<Recorder> {
        if state.timer.running { Box::new(self.recorder.clone()) } else { take(&mut self.recorder) }
    }

    /// Reconnecting stops the clock as a pause does, so it voids a run wherever a pause would be refused.
    pub fn resume(&mut self, world: &World, rules: &Rules, state: &mut State) {
        self.stage_clock.interrupt();
        let seconds = state.timer.seconds(rules);
        let since = self.resumed_at.replace(seconds).map_or(f64::MAX, |last| seconds - last);
        // With no tick run since the last time, there has been nothing to slow down.
        let is_too_soon = since > 0.0 && since < SECONDS_BETWEEN_RESUMES && !state.timer.paused;
        if state.timer.counts() && (is_too_soon || state.check_pause(world, rules).is_err()) {
            state.timer.void = Some(Void::Interrupted);
        }
    }

    /// Of the command that is about to run. It is at least 1 ms, since a replay's 0 says that nobody measured.
    pub fn note_lateness(&mut self, before: &State, lateness: Duration) {
        let millis = lateness.as_millis().clamp(1, u16::MAX.into()) as u16;
        self.stage_recorder.note_lateness(millis);
        // The wait before a start is no part of the run.
        self.recorder.note_lateness(if before.timer.running { millis } else { 1 });
    }

    pub fn record_order(&mut self, before: &State, order: &Order) {
        self.lead_in_seconds = None;
        self.stage_clock.interrupt();
        if before.timer.counts() {
            self.recorder.order(order);
        }
    }

    /// Gives the stage that `step` completed, with its recording.
    pub fn time_stage(&mut self, step: &Step, mover: &Mover) -> Option<(StageTime, Box<Recorder>)> {
        if self.stage_clock.is_running() {
            self.stage_recorder.command(step.command);
        }
        let time = self.stage_clock.watch(step, mover).filter(|_| !self.stage_recorder.is_full());
        let completed = time.map(|time| (time, take(&mut self.stage_recorder)));
        if self.stage_clock.has_just_started() {
            self.stage_recorder.begin(step.before);
            self.stage_recorder.command(step.command);
        }
        completed
    }

    /// `command` led from `before` to `events`.
    pub fn record_command(&mut self, rules: &Rules, before: &State, command: &Command, events: &[Event]) {
        let has = |is_it: fn(&Event) -> bool| events.iter().any(is_it);
        let is_restart = matches!(command.action, Action::Restart | Action::Track(_))
            && (!before.timer.running || has(|event| matches!(event, Event::TimerStop)));
        let is_start = has(|event| matches!(event, Event::TimerStart { .. }));
        if is_restart || (is_start && self.lead_in_seconds.is_none()) {
            self.recorder.begin(before);
            self.lead_in_seconds = is_restart.then_some(0.0);
        }
        if is_start {
            self.resumed_at = None;
        }
        if is_start || before.timer.counts() || self.lead_in_seconds.is_some() {
            self.recorder.command(command);
        }
        let has_finished = has(|event| matches!(event, Event::TimerFinish { .. }));
        let lead_in_seconds = self.lead_in_seconds.map(|seconds| seconds + rules.tick_seconds());
        self.lead_in_seconds =
            lead_in_seconds.filter(|&seconds| seconds < MAX_LEAD_IN_SECONDS && !has_finished);
    }
}
