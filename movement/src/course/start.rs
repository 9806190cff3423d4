//! How a run begins, and what keeps anything typed before it from helping.

use glam::Vec3;

use super::button::reaches;
use super::contact::Contact;
use super::zone_info::ZoneInfo;
use crate::math::{level, max};
use crate::tick::Tick;
use crate::{Activation, Event, Timer, Void, ZoneKind};

/// A run this short was only a hop out of the zone, so the player has not lost their footing in it.
const HOP_SECONDS: f64 = 1.0;
/// In units: the highest ground that is still the start's floor, since a jump gets there.
const FLOOR_RISE: f32 = 64.0;

impl Tick<'_> {
    /// A run begins at the moment the box is clear of every start zone, unless a teleport came first.
    /// A start button is entered and left at the moment of the press.
    pub(super) fn leave_start_zones(&mut self, contacts: &[Contact], was_touching: &[u16]) {
        let world = self.world;
        let start = |trigger: u16| world.zone_info(trigger).filter(|info| info.zone.kind == ZoneKind::Start);
        let path_end = contacts.iter().find(|it| it.ends_path && it.passes).map_or(1.0, |it| it.enter);
        // Ducking can leave a zone without moving, and then there is no contact with it.
        let mut left = was_touching.iter().find_map(|&trigger| Some((start(trigger)?, 0.0)));
        let mut is_inside = false;
        for contact in contacts.iter().filter(|contact| contact.enter <= path_end) {
            if let Some(info) = start(contact.trigger) {
                left = Some((info, max(contact.leave, left.map_or(0.0, |(_, time)| time))));
                is_inside |= contact.ends_inside;
            }
        }
        let Some((info, time)) = left else { return };
        let was_a_hop = self.state.timer.seconds(self.rules) < HOP_SECONDS;
        let has_footing = self.state.on_ground || self.state.has_footing && was_a_hop;
        self.stop_timer();
        (self.state.timer.track, self.state.timer.stage) = (info.zone.track, 0);
        self.state.has_footing = has_footing;
        if !is_inside && time <= path_end {
            self.start_run(info, time);
        }
    }

    fn start_run(&mut self, info: &ZoneInfo, mut fraction: f32) {
        if self.state.taint.is_some() && self.is_button(info) {
            self.clear_taint();
        }
        let (state, mut limits) = (&mut *self.state, self.rules.timer);
        if let Some(speed) = self.world.extras.trigger(info.trigger.into()).and_then(|it| it.start_speed) {
            limits.start_speed = speed;
        }
        let (speed, mut void) = (level(state.velocity).length(), state.taint);
        if limits.start_speed > 0.0 && speed > limits.start_speed {
            if state.has_footing {
                state.velocity =
                    (level(state.velocity) * (limits.start_speed / speed)).with_z(state.velocity.z);
                // The rest of this tick was covered too fast, so it is timed as if at the limit.
                fraction = 1.0 - (1.0 - fraction) * (speed / limits.start_speed);
            } else {
                void = void.or(Some(Void::TooFast));
            }
        }
        let could_land = info.entrance.is_some_and(|entrance| entrance.floor.is_some());
        if could_land
            && !state.has_footing
            && limits.start_fall > 0.0
            && -state.velocity.z > limits.start_fall
        {
            void = void.or(Some(Void::Dropped));
        }
        state.timer = Timer::started(info.zone.track, fraction);
        (state.runs, state.checkpoint, state.undo) = (state.runs.wrapping_add(1), None, None);
        self.scratch.events.push(Event::TimerStart { track: info.zone.track });
        if let Some(reason) = void {
            self.void_run(reason);
        }
    }

    /// A player who stands in the start, no faster than a walk, becomes as one who has just restarted.
    pub(super) fn clear_taint(&mut self) {
        let walk = self.rules.speed_limit() + self.rules.prestrafe_bonus + 1.0;
        if self.state.velocity.length() <= walk && self.start_underfoot().is_some() {
            let switches = self.state.switches;
            self.state.forget_the_map();
            (self.state.taint, self.boost) = (None, Vec3::ZERO);
            self.settle_changes(switches);
        }
    }

    /// The start in which the player stands. A zone may reach through a wall or a roof, and a button can be
    /// pressed through one, so a player who may not have walked here must be on the open side.
    pub(super) fn start_underfoot(&self) -> Option<&ZoneInfo> {
        let (world, state) = (self.world, &*self.state);
        let is_here = |info: &&ZoneInfo| {
            let has_walked = state.taint.is_none();
            if self.is_button(info) {
                let button = world.triggers.items[usize::from(info.trigger)].bounds();
                return reaches(self.eyes(), button)
                    && (has_walked || world.shows_button(state.switches, self.eyes(), button));
            }
            let is_on_floor = |floor: Vec3| state.position.z <= floor.z + FLOOR_RISE && self.sees(floor);
            state.touching.contains(&info.trigger)
                && (has_walked || info.entrance.and_then(|it| it.floor).is_none_or(is_on_floor))
        };
        state
            .on_ground
            .then(|| world.zones.iter().filter(|info| info.zone.kind == ZoneKind::Start).find(is_here))?
    }

    /// Whether there is a clear line to the waist of someone at `feet`.
    pub(super) fn sees(&self, feet: Vec3) -> bool {
        self.ray(self.eyes(), feet + Vec3::Z * (self.rules.standing_height / 2.0) - self.eyes()).is_none()
    }

    fn is_button(&self, info: &ZoneInfo) -> bool {
        self.world.triggers.items[usize::from(info.trigger)].wiring.activation == Activation::Use
    }
}
