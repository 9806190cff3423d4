//! Finds the triggers along a tick's path. At top speed a player covers 55 units a tick, so testing only
//! the end would miss thin ones.

use glam::Vec3;
use tinyvec::ArrayVec;

use super::logic::Facts;
use crate::collision::convex::Body;
use crate::math::max;
use crate::path::Waypoint;
use crate::state::MAX_TOUCHING;
use crate::tick::Tick;
use crate::{Activation, Bounds, BrushPose, Effect, Rules, TouchedBy, Trigger, ZoneKind};

/// How long a player can stand on a bhop block.
const LINGER_NS: u64 = 100_000_000;

/// A trigger that the box overlapped at some time in the tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contact {
    pub trigger: u16,
    /// The first and last moments of overlap, from 0 to 1 through the tick.
    pub enter: f32,
    pub leave: f32,
    pub ends_inside: bool,
    pub entry_velocity: Vec3,
    /// False for a player whom the filter let in and would not now. They have yet to leave.
    pub passes: bool,
    /// Of triggers entered at one moment, those that end the path come last.
    pub ends_path: bool,
}

impl Contact {
    pub fn join(mut self, contacts: &mut Contacts, trigger: &Trigger) {
        self.ends_path = match trigger.effect {
            Effect::Zone(zone) => zone.kind == ZoneKind::Respawn,
            effect => matches!(effect, Effect::Teleport(_)),
        };
        let rank = |contact: &Self| (contact.enter, contact.ends_path, contact.trigger);
        let place = contacts.partition_point(|other| rank(other) < rank(&self));
        if place < MAX_TOUCHING {
            contacts.truncate(MAX_TOUCHING - 1);
            contacts.insert(place, self);
        }
    }
}

impl TouchedBy {
    /// That part of a player's box.
    pub(super) fn part_of(self, body: Body, rules: &Rules, trigger: &Trigger) -> Body {
        match self {
            Self::Body => body,
            Self::Middle => {
                let (Bounds { min, max }, width) = (trigger.bounds(), 2.0 * Rules::HALF_WIDTH);
                let is_larger = (max - min).cmpgt(Vec3::new(width, width, rules.standing_height));
                Body { half: Vec3::select(is_larger, Vec3::ZERO, body.half), ..body }
            }
            // With some height, or rounding would decide a zone that was marked where the feet rest.
            Self::Feet => Body { centre: body.centre + Vec3::Z * (1.0 - body.half.z), half: Vec3::Z, ..body },
        }
    }
}

/// In order of entry. Past the limit, the last to be entered are left out.
pub(super) type Contacts = ArrayVec<[Contact; MAX_TOUCHING]>;

impl Tick<'_> {
    /// Most ticks are near none, and need go no further.
    #[inline]
    pub(super) fn is_near_a_trigger(&mut self) -> bool {
        let bounds = self.surroundings(self.scratch.path.bounds());
        self.scratch.triggers.any(&self.world.triggers.index, bounds, || self.state.velocity * self.dt)
    }

    #[inline]
    pub(super) fn find_contacts(&mut self, contacts: &mut Contacts) {
        let (world, rules, triggers, travel) = (self.world, self.rules, &self.world.triggers, self.travel());
        // With the feet at the origin, the centre is the offset to add to any point of the path.
        let body = self.body(Vec3::ZERO);
        let (path, bounds) = (self.scratch.path.points(), self.scratch.path.bounds());
        let bounds = bounds.shifted(body.centre).grown(body.half).grown(Vec3::ONE);
        let (state, tick_ns) = (&*self.state, u64::from(self.rules.tick_ns));
        let facts =
            Facts { world, state, pressed: self.input.pressed, events: self.scratch.events.as_slice() };
        self.scratch.triggers.for_each(
            &triggers.index,
            bounds,
            || travel,
            |at| {
                let (trigger, index) = (&triggers.items[at], at as u16);
                let is_armed = match trigger.wiring.activation {
                    Activation::Touch => true,
                    Activation::Use => false,
                    Activation::Linger => u64::from(state.sinking_ticks) * tick_ns > LINGER_NS,
                };
                let passes = trigger.wiring.filter.passes(state.labels)
                    && world.acts_on_track(rules, index, trigger, state.timer.track);
                let properties = world.properties(rules, index);
                let body = properties.map_or(body, |it| it.touched_by.part_of(body, rules, trigger));
                if is_armed
                    && trigger.wiring.switch.is_on(state.switches)
                    && (passes || state.touching.contains(&index))
                    && properties.is_none_or(|it| facts.pass(&it.tests))
                    && let pose = properties.and_then(|it| it.parent).map(|it| world.brush_pose(state, it))
                    && let Some(contact) = contact_along(path, body, trigger, pose.as_ref(), index)
                {
                    Contact { passes, ..contact }.join(contacts, trigger);
                }
            },
        );
    }
}

fn contact_along(
    path: &[Waypoint],
    body: Body,
    trigger: &Trigger,
    pose: Option<&BrushPose>,
    index: u16,
) -> Option<Contact> {
    let mut contact = Contact { trigger: index, enter: f32::MAX, ..Contact::default() };
    for pair in path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let body = Body { centre: from.feet + body.centre, ..body };
        let time = |fraction: f32| from.time + (to.time - from.time) * fraction;
        contact.ends_inside = false;
        let overlaps = trigger.volumes.iter().filter_map(|volume| match pose {
            None => volume.overlap(body, to.feet - from.feet),
            Some(pose) => volume.overlap_posed(pose, body, to.feet - from.feet),
        });
        for (enter, leave) in overlaps {
            if time(enter) < contact.enter {
                (contact.enter, contact.entry_velocity) = (time(enter), to.velocity);
            }
            contact.leave = max(contact.leave, time(leave));
            contact.ends_inside |= leave == 1.0;
        }
    }
    (contact.enter <= 1.0).then_some(contact)
}
