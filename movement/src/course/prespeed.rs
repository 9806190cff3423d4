//! Slows a player to a zone's speed limit.

use crate::Event;
use crate::math::level;
use crate::tick::Tick;

/// SurfTimer's 60 ticks. A jump after longer on the ground is a first jump, and free.
const SECONDS_TO_SETTLE: f32 = 60.0 / 64.0;

impl Tick<'_> {
    /// The limit that a zone with [`crate::TriggerProperties::limits_entry`] puts on this tick.
    pub(super) fn entry_limit(&self, trigger: u16, is_entering: bool) -> Option<f32> {
        let limit = self.world.properties(self.rules, trigger).filter(|it| it.limits_entry)?.start_speed?;
        let has_hopped = self.state.prestrafe.seconds_on_ground <= SECONDS_TO_SETTLE
            && self.scratch.events.as_slice().contains(&Event::Jump);
        (limit > 0.0 && (is_entering || has_hopped)).then_some(limit)
    }

    /// Keeps the vertical speed.
    pub(super) fn slow_to(&mut self, limit: f32) {
        let (velocity, speed) = (self.state.velocity, level(self.state.velocity).length());
        if speed > limit {
            self.state.velocity = (level(velocity) * (limit / speed)).with_z(velocity.z);
        }
    }
}
