//! The server's own account of a run: its recording, and what the predicted state must not be trusted with.

use surfd_movement::{Checkpoint, Command, Order, State, Void};
use surfd_protocol::replay::Recorder;

use super::shelf::Shelf;

#[derive(Clone)]
pub(super) struct Run {
    pub checkpoints: Shelf<Checkpoint>,
    pub recorder: Recorder,
    /// An order that voids a run was issued. Kept out of the state, so that stalling the order buys nothing.
    pub void: Option<Void>,
}

impl Run {
    pub fn new() -> Self {
        Self { checkpoints: Shelf::default(), recorder: Recorder::new(), void: None }
    }

    /// `command` started a run from `before`.
    pub fn begin(&mut self, before: &State, command: &Command, void: Option<Void>) {
        self.checkpoints.clear();
        self.recorder.begin(before);
        self.recorder.command(command);
        self.void = void;
    }

    pub fn record_order(&mut self, before: &State, order: &Order) {
        if before.timer.counts() {
            self.recorder.order(order);
        }
    }

    pub fn record_command(&mut self, before: &State, command: &Command) {
        if before.timer.counts() {
            self.recorder.command(command);
        }
    }
}
