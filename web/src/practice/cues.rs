//! Counts what can be heard. The page makes a sound when a count has risen.

use surfd_movement::{Event, Step, StrafeWatcher};

use crate::readout::{Readout, Slot};

/// In units between two steps, and in units a second.
const STRIDE: f32 = 80.0;
const SOFTEST_LANDING: f32 = 100.0;
/// Stairs and turns change a speed by less in a tick.
const KICK: f32 = 50.0;

#[derive(Default)]
pub struct Cues {
    /// By slot, from that of the steps.
    counts: [u16; 5],
    impact: f32,
    walked: f32,
    was_on_ramp: bool,
    was_boosted: bool,
}

impl Cues {
    /// `strafes` has seen the step.
    pub fn follow(&mut self, step: &Step, strafes: &StrafeWatcher) {
        let Step { rules, before, after, events, .. } = *step;
        if after.timer.paused || after.noclip || before.teleports != after.teleports {
            return;
        }
        if after.on_ground || after.on_ladder {
            self.walked += after.velocity.length() * rules.tick_seconds();
        }
        let has_stepped = self.walked > STRIDE;
        self.walked %= STRIDE;
        let has_jumped = events.contains(&Event::Jump);
        let has_landed = events.contains(&Event::Land) && -before.velocity.z > SOFTEST_LANDING;
        let boarded = strafes.ramp.filter(|_| !self.was_on_ramp);
        if has_landed || boarded.is_some() {
            self.impact = -before.velocity.dot(boarded.unwrap_or(glam::Vec3::Z));
        }
        // A moving floor counts as a boost, but gives no kick.
        let is_kicked = !has_jumped && after.velocity.length() > before.velocity.length() + KICK;
        let is_boosted =
            step.is_boosted() && (self.was_boosted || is_kicked || after.ground_brush().is_none());
        let heard = [has_stepped, has_jumped, has_landed, boarded.is_some(), is_boosted && !self.was_boosted];
        for (count, is_heard) in self.counts.iter_mut().zip(heard) {
            *count = count.wrapping_add(is_heard.into());
        }
        (self.was_on_ramp, self.was_boosted) = (strafes.ramp.is_some(), is_boosted);
    }

    pub fn write(&self, readout: &mut Readout) {
        let slots = [Slot::Steps, Slot::Jumps, Slot::Landings, Slot::Boardings, Slot::Boosts];
        readout.set_all(slots, self.counts.map(f32::from));
        readout.set(Slot::Impact, self.impact);
    }
}
