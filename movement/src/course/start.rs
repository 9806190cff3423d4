//! How a run begins, and what keeps anything typed before it from helping.

use glam::Vec3;

use super::change::Pending;
use super::contact::Contact;
use super::zone_info::ZoneInfo;
use crate::math::level;
use crate::tick::Tick;
use crate::{Activation, Event, Revision, Timer, Void, ZoneKind};

/// A run this short was only a hop out of the zone, so the player has not lost their footing in it.
const HOP_SECONDS: f64 = 1.0;
/// In units: the highest ground that is still the start's floor, since a jump gets there.
const FLOOR_RISE: f32 = 64.0;

impl Tick<'_> {
    /// A run begins at the moment the box is clear of every start zone, unless a teleport came first.
    /// A start button is entered and left at the moment of the press.
    pub(super) fn leave_start_zones(&mut self, contacts: &[Contact], was_touching: &[u16]) {
        let (world, is_r3) = (self.world, self.rules.revision >= Revision::R3);
        let any_start = |trigger: u16| world.zone_info(trigger).filter(|it| it.zone.kind == ZoneKind::Start);
        let path_end = contacts.iter().find(|it| it.ends_path && it.passes).map_or(1.0, |it| it.enter);
        let reached = || contacts.iter().filter(|contact| contact.enter <= path_end);
        let touched = was_touching.iter().copied().chain(reached().map(|contact| contact.trigger));
        // A press says more than the zone in which the player happens to stand.
        let pressed = reached().filter_map(|it| any_start(it.trigger)).filter(|it| self.is_button(it));
        let chosen = self.choose_start(pressed).or_else(|| self.choose_start(touched.filter_map(any_start)));
        let track = chosen.map(|info| info.zone.track);
        let start = |trigger: u16| any_start(trigger).filter(|it| !is_r3 || Some(it.zone.track) == track);
        // Ducking can leave a zone without moving, and then there is no contact with it.
        let mut left = was_touching.iter().find_map(|&trigger| Some((start(trigger)?, 0.0)));
        let is_entering = left.is_none() || self.state.timer.running || track != Some(self.state.timer.track);
        let mut is_inside = false;
        for contact in reached() {
            if let Some(info) = start(contact.trigger) {
                // The zone that is left last gives the limits.
                let (last, time) =
                    left.filter(|&(_, time)| time > contact.leave).unwrap_or((info, contact.leave));
                left = Some((if is_r3 { last } else { info }, time));
                is_inside |= contact.ends_inside;
            }
        }
        let Some((info, time)) = left else { return };
        if is_r3 {
            if is_entering {
                self.forget_the_way_here(contacts);
            }
            self.shed_factors();
        }
        let was_a_hop = self.state.timer.seconds(self.rules) < HOP_SECONDS;
        let has_footing = self.state.on_ground || self.state.has_footing && was_a_hop;
        self.stop_timer();
        (self.state.timer.track, self.state.timer.stage) = (info.zone.track, 0);
        self.state.has_footing = has_footing;
        self.state.style = Default::default();
        let entry_limit = self.entry_limit(info.trigger, is_entering);
        if !is_inside && time <= path_end {
            self.start_run(info, time, entry_limit.is_some());
        } else if let Some(limit) = entry_limit {
            self.slow_to(limit);
        }
    }

    /// `is_slowed` says that the zone's limit on entering and hopping applies to this tick.
    fn start_run(&mut self, info: &ZoneInfo, mut fraction: f32, is_slowed: bool) {
        if self.state.taint.is_some() && self.is_button(info) {
            self.clear_taint();
        }
        let mut limits = self.rules.timer;
        if let Some(properties) = self.world.properties(self.rules, info.trigger) {
            let is_free = properties.limits_entry && !is_slowed && !self.state.on_ground;
            limits.start_speed =
                if is_free { 0.0 } else { properties.start_speed.unwrap_or(limits.start_speed) };
        }
        let (speed, mut void) = (level(self.state.velocity).length(), self.state.taint);
        if limits.start_speed > 0.0 && speed > limits.start_speed {
            if self.state.has_footing || is_slowed {
                self.slow_to(limits.start_speed);
                // The rest of this tick was covered too fast, so it is timed as if at the limit.
                fraction = 1.0 - (1.0 - fraction) * (speed / limits.start_speed);
            } else {
                void = void.or(Some(Void::TooFast));
            }
        }
        let state = &mut *self.state;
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
        let walk = self.rules.fastest_walk();
        if self.state.velocity.length() <= walk && self.start_underfoot().is_some() {
            let switches = self.state.switches;
            self.state.forget_the_map();
            self.pending = Pending { has_rearranged: self.world.has_map_state, ..Pending::default() };
            (self.state.taint, self.boost) = (None, Vec3::ZERO);
            if self.rules.revision >= Revision::R3 {
                // Or a perfect hop would bring back the speed of a landing out of noclip.
                self.state.prestrafe.limit_landing(walk);
            }
            self.settle_changes(switches);
        }
    }

    /// The start in which the player stands. A zone may reach through a wall or a roof, so a player who may not
    /// have walked here must be on the open side.
    pub(super) fn start_underfoot(&self) -> Option<&ZoneInfo> {
        let (world, state) = (self.world, &*self.state);
        let is_here = |info: &&ZoneInfo| {
            let has_walked = state.taint.is_none();
            if self.is_button(info) {
                let button = world.trigger_of(info).bounds();
                return self.reaches(button)
                    && self.has_way_to(button)
                    && (has_walked || world.shows_button(state, self.eyes(), button));
            }
            let is_on_floor = |floor: Vec3| state.position.z <= floor.z + FLOOR_RISE && self.sees(floor);
            state.touching.contains(&info.trigger)
                && (has_walked || info.entrance.and_then(|it| it.floor).is_none_or(is_on_floor))
        };
        let mut starts = world.zones.iter().filter(|info| info.zone.kind == ZoneKind::Start).filter(is_here);
        match self.rules.revision {
            _ if !state.on_ground => None,
            Revision::R2 => starts.next(),
            _ => self.choose_start(starts),
        }
    }

    /// Whether there is a clear line to the waist of someone at `feet`.
    pub(super) fn sees(&self, feet: Vec3) -> bool {
        self.ray(self.eyes(), feet + Vec3::Z * (self.rules.standing_height / 2.0) - self.eyes()).is_none()
    }

    pub(super) fn is_button(&self, info: &ZoneInfo) -> bool {
        self.world.trigger_of(info).wiring.activation == Activation::Use
    }
}
