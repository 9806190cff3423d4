//! What zones do to the timer.

use super::contact::Contact;
use crate::math::max;
use crate::tick::Tick;
use crate::{Effect, Event, Timer, Zone, ZoneKind};

impl Tick<'_> {
    /// A run begins at the moment the box is clear of every start zone, unless a teleport came first.
    /// A start button is entered and left at the moment of the press.
    pub(super) fn leave_start_zones(&mut self, contacts: &[Contact], was_touching: &[u16]) {
        let start_track = |trigger: u16| match self.effect(trigger)? {
            Effect::Zone(zone) if zone.kind == ZoneKind::Start => Some(zone.track),
            _ => None,
        };
        // Ducking can leave a zone without moving, and then there is no contact with it.
        let mut left = was_touching.iter().find_map(|&trigger| Some((start_track(trigger)?, 0.0)));
        let mut is_inside = false;
        for contact in contacts {
            if let Some(track) = start_track(contact.trigger) {
                left = Some((track, max(contact.leave, left.map_or(0.0, |(_, time)| time))));
                is_inside |= contact.ends_inside;
            }
        }
        let Some((track, time)) = left else { return };
        let is_teleport = |contact: &Contact| contact.ends_path && contact.passes;
        if is_inside || contacts.iter().any(|contact| contact.enter < time && is_teleport(contact)) {
            self.state.timer = Timer::default();
        } else {
            self.state.timer = Timer::started(track, time);
            self.scratch.events.push(Event::TimerStart);
        }
    }

    pub(super) fn enter_zone(&mut self, zone: Zone, contact: &Contact) {
        let timer = &mut self.state.timer;
        if !timer.running || timer.track != zone.track {
            return;
        }
        let seconds = timer.seconds_at(self.rules, contact.enter);
        match zone.kind {
            // A zone entered before the run began, in the same tick, does not count.
            _ if seconds <= 0.0 => {}
            ZoneKind::Stage if timer.stage.checked_add(1) == Some(zone.number) => {
                timer.stage = zone.number;
                self.scratch.events.push(Event::Stage { number: zone.number, seconds });
            }
            ZoneKind::End => {
                let ranked = timer.stage == self.world.last_stage(zone.track);
                *timer = Timer::default();
                self.scratch.events.push(Event::TimerFinish { seconds, ranked });
            }
            ZoneKind::Stop => *timer = Timer::default(),
            _ => {}
        }
    }
}
