//! Notes a run's inputs as they are applied.

use surfd_movement::{Command, Order, State};

use super::{Header, MAX_TICKS, ORDER, Replay};
use crate::codec::encode_order;
use crate::input::Input;
use crate::wire::put_sized;

/// One player's current run. Once full, it ignores everything until the next [`Recorder::begin`].
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    start: State,
    steps: Vec<u8>,
    previous: Input,
    ticks: u32,
    lateness_ms: u16,
}

impl Recorder {
    /// Twice what [`MAX_TICKS`] of mouse movement take.
    pub(crate) const MAX_BYTES: usize = 32 << 20;

    pub fn new() -> Self {
        Self::default()
    }

    /// With room for over a minute of play, so that a usual run never makes it grow.
    #[doc(hidden)]
    pub fn with_room() -> Self {
        Self { steps: Vec::with_capacity(16 << 10), ..Self::default() }
    }

    /// `state` is from before the run starts, with its tick's orders applied. That tick's command comes
    /// next, and the last is that of the tick of the finish.
    pub fn begin(&mut self, state: &State) {
        self.steps.clear();
        (self.start, self.previous, self.ticks) = (*state, Input::default(), 0);
        self.lateness_ms = 0;
    }

    /// Keeps the worst since the recording began.
    #[doc(hidden)]
    pub fn note_lateness(&mut self, millis: u16) {
        self.lateness_ms = self.lateness_ms.max(millis);
    }

    pub fn order(&mut self, order: &Order) {
        if !self.is_full() {
            self.steps.push(ORDER);
            put_sized(&mut self.steps, |out| encode_order(order, out));
        }
    }

    pub fn command(&mut self, command: &Command) {
        if !self.is_full() {
            let input = Input { command: *command, orders: 0 };
            input.put(self.previous, &mut self.steps);
            (self.previous, self.ticks) = (input, self.ticks + 1);
        }
    }

    /// The run has reached [`MAX_TICKS`] or [`Recorder::MAX_BYTES`], and cannot be proved.
    pub fn is_full(&self) -> bool {
        self.ticks >= MAX_TICKS || self.steps.len() >= Self::MAX_BYTES
    }

    pub fn finish(self, header: Header) -> Replay {
        Replay { header, start: self.start, steps: self.steps, stage: None, lateness_ms: self.lateness_ms }
    }

    /// For a recording from the tick that starts a stage's clock to the one that stops it.
    #[doc(hidden)]
    pub fn finish_stage(self, header: Header, stage: u8) -> Replay {
        Replay { stage: Some(stage), ..self.finish(header) }
    }
}
