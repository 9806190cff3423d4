//! What zones do to a run that has begun.

use super::contact::Contact;
use crate::tick::Tick;
use crate::{Event, Timer, Void, Zone, ZoneKind};

impl Tick<'_> {
    /// Called on every tick of a touch.
    pub(super) fn enter_zone(&mut self, zone: Zone, contact: &Contact) {
        let timer = &mut self.state.timer;
        if timer.track != zone.track {
            return;
        }
        let seconds = timer.seconds_at(self.rules, contact.enter);
        match zone.kind {
            ZoneKind::Stage if !timer.running => timer.stage = zone.number,
            // A zone entered before the run began, in the same tick, does not count.
            _ if !timer.running || seconds <= 0.0 => {}
            ZoneKind::Stage => self.enter_stage(zone, contact.trigger, seconds),
            ZoneKind::Checkpoint => self.pass_checkpoint(zone, contact.trigger, seconds),
            ZoneKind::End => self.finish(seconds),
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
        let (bit, passed) =
            (self.world.zone_info(trigger).map_or(0, |info| info.bit), &mut self.state.timer.passed);
        if bit & !*passed != 0 {
            *passed |= bit;
            let number = if zone.number == 0 { bit.trailing_zeros() as u8 + 1 } else { zone.number };
            self.scratch.events.push(Event::Split { number, seconds });
        }
    }

    fn finish(&mut self, seconds: f64) {
        let Timer { track, stage, teleports, void, passed, .. } = self.state.timer;
        let missed_checkpoint = self.rules.timer.requires_checkpoints
            && self.world.zones_of(ZoneKind::Checkpoint, track).any(|info| info.bit & !passed != 0);
        let reason = void
            .or((stage < self.world.last_stage(track)).then_some(Void::MissedStage))
            .or(missed_checkpoint.then_some(Void::MissedCheckpoint));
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
