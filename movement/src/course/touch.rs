//! Fires the triggers that a tick touched.
//!
//! Switches and filters see the player as the tick began. Delayed outputs that are due come first; then
//! touches and departures in the order in which they happened. A teleport or a death ends the path.

use glam::Vec3;
use tinyvec::ArrayVec;

use super::contact::{Contact, Contacts};
use crate::math::level;
use crate::state::MAX_TOUCHING;
use crate::tick::Tick;
use crate::{Buttons, Effect, Moment, Revision, Surface, ZoneKind};

impl Tick<'_> {
    #[inline]
    pub fn touch_triggers(&mut self) {
        let is_sinking = self.stands_on(Surface::SINKING);
        self.state.sinking_ticks = if is_sinking { self.state.sinking_ticks.saturating_add(1) } else { 0 };
        let is_busy = !self.state.touching.is_empty() || !self.state.running.is_empty();
        if is_busy || self.input.pressed.contains(Buttons::USE) || self.is_near_a_trigger() {
            self.find_and_fire();
        }
    }

    #[inline(never)]
    fn find_and_fire(&mut self) {
        let mut contacts = Contacts::new();
        self.find_contacts(&mut contacts);
        if self.input.pressed.contains(Buttons::USE) {
            self.find_pressed(&mut contacts);
        }
        if !contacts.is_empty() || !self.state.touching.is_empty() || !self.state.running.is_empty() {
            self.fire(&contacts);
        }
    }

    #[inline]
    pub(super) fn stands_on(&self, surface: Surface) -> bool {
        self.state.on_ground && self.state.ground_surface.contains(surface)
    }

    #[inline(never)]
    fn fire(&mut self, contacts: &[Contact]) {
        let (was_touching, switches) = (self.state.touching, self.state.switches);
        self.continue_reactions();
        self.leave_start_zones(contacts, &was_touching);
        for trigger in was_touching {
            if contacts.iter().all(|contact| contact.trigger != trigger) {
                self.leave(trigger);
            }
        }
        self.follow(contacts);
        self.note_zone_touches(contacts, &was_touching);
        self.settle_changes(switches);
    }

    fn follow(&mut self, contacts: &[Contact]) {
        let mut exits: ArrayVec<[(f32, u16); MAX_TOUCHING]> =
            contacts.iter().filter(|it| !it.ends_inside).map(|it| (it.leave, it.trigger)).collect();
        exits.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let (was_carried, mut is_conveyed) = (level(self.state.base_velocity) != Vec3::ZERO, false);
        for contact in contacts.iter().filter(|contact| contact.passes) {
            while let Some(&(_, trigger)) = exits.last().filter(|exit| exit.0 < contact.enter) {
                exits.pop();
                self.leave(trigger);
            }
            if self.is_dead() {
                return;
            }
            let (trigger, is_new) = (contact.trigger, !self.state.touching.contains(&contact.trigger));
            if is_new {
                self.state.touching.try_push(trigger);
                self.react(trigger, Moment::Enter);
            }
            self.react(trigger, Moment::Inside);
            match self.effect(trigger).unwrap_or(Effect::None) {
                Effect::Teleport(teleport) => {
                    self.undo_collisions_behind_teleport(contact.entry_velocity);
                    self.leave_all();
                    let exit = self.world.properties(self.rules, trigger).and_then(|it| it.exit);
                    return self.teleport(&teleport, exit);
                }
                Effect::Zone(zone) if zone.kind == ZoneKind::Respawn => return self.restart(),
                Effect::Zone(zone) => self.enter_zone(zone, contact, is_new),
                // The sweep finds a thin push, but the games renew one only for a tick that ends inside.
                Effect::Push { once: false, .. }
                    if !is_new && !contact.ends_inside && self.rules.revision >= Revision::R3 => {}
                Effect::Push { velocity, once: false } => self.push(trigger, velocity, was_carried),
                Effect::Push { velocity, once: true } if is_new => self.push_once(trigger, velocity),
                Effect::Conveyor { velocity } if !is_conveyed && self.stands_on(Surface::CONVEYOR) => {
                    self.state.push(velocity);
                    is_conveyed = true;
                }
                Effect::JumpPad { to_apex } => self.launch_to(to_apex),
                Effect::Launch { velocity } => self.launch(velocity),
                Effect::Push { .. } | Effect::Conveyor { .. } | Effect::None => {}
            }
        }
        exits.iter().rev().for_each(|&(_, trigger)| self.leave(trigger));
    }

    pub(super) fn leave_all(&mut self) {
        self.state.touching.into_iter().for_each(|trigger| self.leave(trigger));
    }

    fn leave(&mut self, trigger: u16) {
        self.state.touching.retain(|&other| other != trigger);
        self.react(trigger, Moment::Leave);
    }

    /// `None` only for an index in a state that belongs to another map.
    fn effect(&self, trigger: u16) -> Option<Effect> {
        self.world.triggers.items.get(usize::from(trigger)).map(|trigger| trigger.effect)
    }
}
