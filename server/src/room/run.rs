//! The server's own account of a run: its recording, and what the predicted state must not be trusted with.

use surfd_movement::{Action, Checkpoint, Command, Event, Order, Rules, State, Void};
use surfd_protocol::replay::Recorder;

use super::saved_positions::SavedPositions;

/// A run that starts this soon after a restart is recorded from that restart, so that bots can play it.
const MAX_LEAD_IN_SECONDS: f32 = 20.0;

#[derive(Clone, Default)]
pub(super) struct Run {
    /// Each with the player's pitch.
    pub checkpoints: SavedPositions<(Checkpoint, i16)>,
    pub recorder: Recorder,
    /// An order that voids a run was issued. Kept out of the state, so that stalling the order buys nothing.
    pub void: Option<Void>,
    /// Since the restart that the recording begins with, while a run may yet start in it.
    lead_in_seconds: Option<f32>,
}

impl Run {
    pub fn record_order(&mut self, before: &State, order: &Order) {
        self.lead_in_seconds = None;
        if before.timer.counts() {
            self.recorder.order(order);
        }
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
        if is_start || before.timer.counts() || self.lead_in_seconds.is_some() {
            self.recorder.command(command);
        }
        let has_finished = has(|event| matches!(event, Event::TimerFinish { .. }));
        let lead_in_seconds = self.lead_in_seconds.map(|seconds| seconds + rules.tick_seconds());
        self.lead_in_seconds =
            lead_in_seconds.filter(|&seconds| seconds < MAX_LEAD_IN_SECONDS && !has_finished);
    }
}
