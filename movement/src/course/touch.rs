//! Fires the triggers that a tick touched.

use glam::Vec3;

use super::contact::{Contact, Contacts};
use crate::tick::Tick;
use crate::{Effect, Event, State, Teleport, ZoneKind};

impl Tick<'_> {
    /// Triggers fire in the order in which they were entered, and a teleport ends the path.
    #[inline]
    pub fn touch_triggers(&mut self) {
        let mut contacts = Contacts::new();
        self.find_contacts(&mut contacts);
        if !contacts.is_empty() || !self.state.touching.is_empty() {
            self.fire(&contacts);
        }
    }

    fn fire(&mut self, contacts: &[Contact]) {
        let was_touching = std::mem::take(&mut self.state.touching);
        self.state
            .touching
            .extend(contacts.iter().filter(|contact| contact.ends_inside).map(|contact| contact.trigger));
        self.leave_start_zones(contacts, &was_touching);
        for contact in contacts {
            match self.effect(contact.trigger) {
                Some(Effect::Teleport(teleport)) => {
                    self.undo_collisions_behind_teleport(contact.entry_velocity);
                    return self.teleport(&teleport);
                }
                Some(Effect::Zone(zone)) if zone.kind == ZoneKind::Respawn => return self.restart(),
                Some(Effect::Zone(zone)) => self.enter_zone(zone, contact),
                Some(Effect::Push { velocity, once: false }) => self.push(velocity),
                Some(Effect::Push { velocity, once: true }) if !was_touching.contains(&contact.trigger) => {
                    self.state.velocity += velocity;
                    self.state.on_ground &= velocity.z <= 0.0;
                }
                Some(Effect::Push { .. }) | None => {}
            }
        }
    }

    /// `None` only for an index in a state that belongs to another map.
    pub(super) fn effect(&self, trigger: u16) -> Option<Effect> {
        self.world.triggers.items.get(usize::from(trigger)).map(|trigger| trigger.effect)
    }

    fn push(&mut self, velocity: Vec3) {
        self.state.push(velocity);
        if velocity.z > 0.0 && self.state.on_ground && !self.is_goldsrc() {
            (self.state.position, _) = self.slid(self.state.position, Vec3::Z);
            (self.state.on_ground, self.state.displaced) = (false, true);
        }
    }

    fn teleport(&mut self, teleport: &Teleport) {
        let from = self.state.position;
        let offset = teleport.landmark.map_or(Vec3::ZERO, |landmark| from - landmark);
        self.state.place(self.world, self.rules, teleport.destination + offset);
        if teleport.stop {
            (self.state.velocity, self.state.base_velocity) = (Vec3::ZERO, Vec3::ZERO);
        }
        if let Some(yaw) = teleport.yaw {
            self.face(yaw);
        }
        self.state.touching.clear();
        self.scratch.events.push(Event::Teleport { from, to: self.state.position });
    }

    /// Starts afresh at the first spawn. Only what the network counts is kept.
    pub fn restart(&mut self) {
        let old = *self.state;
        *self.state = State {
            teleports: old.teleports.wrapping_add(1),
            orders_applied: old.orders_applied,
            ..State::spawn(self.world, self.rules, 0)
        };
        self.face(self.world.spawn(0).yaw);
        self.scratch.events.push(Event::Teleport { from: old.position, to: self.state.position });
    }

    /// Turns the view, which the client owns, by changing what is added to it.
    fn face(&mut self, yaw: u16) {
        self.state.yaw_offset = yaw.wrapping_sub(self.input.command_yaw);
    }
}
