//! The order of one tick.

use crate::event::Events;
use crate::{Command, Event, Rules, State, World};

/// Steps one player. It holds only buffers and a cache, and neither affects the result.
pub struct Mover {
    events: Events,
}

impl Default for Mover {
    fn default() -> Self {
        Self::new()
    }
}

impl Mover {
    pub fn new() -> Self {
        Self { events: Events::new() }
    }

    /// Advances `state` by one tick.
    pub fn step(
        &mut self,
        _world: &World,
        _rules: &Rules,
        _state: &mut State,
        _command: &Command,
    ) -> &[Event] {
        self.events.clear();
        self.events.as_slice()
    }
}
