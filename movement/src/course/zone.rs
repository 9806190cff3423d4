//! What zones do to a run that has begun.

use super::contact::Contact;
use crate::tick::Tick;
use crate::{Event, Revision, Timer, Void, Zone, ZoneKind};

/// No course is this short, whatever the shapes of its zones.
pub(super) const LEAST_SECONDS: f64 = 0.1;

impl Tick<'_> {
    /// Called on every tick of a touch.
    pub(super) fn enter_zone(&mut self, zone: Zone, contact: &Contact, is_new: bool) {
        let properties = self.world.properties(self.rules, contact.trigger);
        let stops_all = zone.kind == ZoneKind::Stop && properties.is_some_and(|it| it.every_track);
        if self.state.timer.track != zone.track && !stops_all {
            return;
        }
        if zone.kind == ZoneKind::Stage
            && let Some(limit) = self.entry_limit(contact.trigger, is_new)
        {
            self.slow_to(limit);
        }
        let timer = &mut self.state.timer;
        let seconds = timer.seconds_at(self.rules, contact.enter);
        match zone.kind {
            ZoneKind::Stage if !timer.running => timer.stage = zone.number,
            // A zone entered before the run began, in the same tick, does not count.
            _ if !timer.running || seconds <= 0.0 => {}
            ZoneKind::Stage => self.enter_stage(zone, contact.trigger, seconds),
            ZoneKind::Checkpoint => self.pass_checkpoint(zone, contact.trigger, seconds),
            ZoneKind::End => self.finish(contact.trigger, seconds),
            ZoneKind::Stop => self.stop_timer(),
            ZoneKind::Start | ZoneKind::Respawn => {}
        }
    }

    fn enter_stage(&mut self, zone: Zone, trigger: u16, seconds: f64) {
        let (number, reached) = (zone.number, self.state.timer.stage);
        let mut stages = self.world.zones_of(ZoneKind::Stage, zone.track).map(|info| info.zone.number);
        if number > reached && !stages.any(|other| reached < other && other < number) {
            (self.state.timer.stage, self.state.stage_entry) = (number, None);
            self.scratch.events.push(Event::Stage { number, seconds });
        }
        if number == self.state.timer.stage && self.state.stage_entry.is_none() {
            self.note_stage_entry(trigger);
        }
    }

    fn pass_checkpoint(&mut self, zone: Zone, trigger: u16, seconds: f64) {
        if let Some(number) = self.world.properties(self.rules, trigger).and_then(|it| it.follows) {
            let mut zones = self.world.zones_of(ZoneKind::Checkpoint, zone.track);
            if zones.any(|info| info.zone.number == number && info.bit & !self.state.timer.passed != 0) {
                return;
            }
        }
        let (bit, passed) =
            (self.world.zone_info(trigger).map_or(0, |info| info.bit), &mut self.state.timer.passed);
        if bit & !*passed != 0 {
            *passed |= bit;
            let number = if zone.number == 0 { bit.trailing_zeros() as u8 + 1 } else { zone.number };
            self.scratch.events.push(Event::Split { number, seconds });
        }
    }

    /// The bits of the checkpoint zones that this run must pass.
    pub(super) fn required_checkpoints(&self) -> u64 {
        let zones = self.world.zones_of(ZoneKind::Checkpoint, self.state.timer.track);
        let required = zones.filter(|info| {
            let own_rule = self.world.properties(self.rules, info.trigger).and_then(|it| it.required);
            own_rule.unwrap_or(self.rules.timer.requires_checkpoints)
        });
        required.fold(0, |bits, info| bits | info.bit)
    }

    fn finish(&mut self, trigger: u16, seconds: f64) {
        let Timer { track, stage, teleports, void, passed, .. } = self.state.timer;
        // A lap ends where it began, but has zones on the way.
        let went_nowhere =
            stage <= 1 && passed == 0 && self.world.zone_info(trigger).is_some_and(|end| end.is_beside_start);
        let is_too_short = self.rules.revision >= Revision::R3 && (went_nowhere || seconds < LEAST_SECONDS);
        let reason = void
            .or((stage < self.world.last_stage(track)).then_some(Void::MissedStage))
            .or((self.required_checkpoints() & !passed != 0).then_some(Void::MissedCheckpoint))
            .or(is_too_short.then_some(Void::TooShort));
        self.state.end_run();
        self.scratch.events.push(Event::TimerFinish {
            seconds,
            ranked: reason.is_none(),
            track,
            teleports,
            reason,
        });
    }
}
