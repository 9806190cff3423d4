//! The use key.

use glam::Vec3;

use super::contact::{Contact, Contacts};
use crate::math::{max, min};
use crate::tick::Tick;
use crate::{Activation, Bounds, Revision};

/// In units, from the eyes to the nearest point of a button.
const REACH: f32 = 80.0;
/// In units, from the middle of the box.
const GOLDSRC_REACH: f32 = 64.0;
/// The cosine of the widest angle between the view and a button that it misses.
const LEAST_AIM: f32 = 0.7;
/// In units: a button may be set this far into its wall.
const SKIN: f32 = 0.5;

pub(super) fn reaches(eyes: Vec3, button: Bounds) -> bool {
    eyes.clamp(button.min, button.max).distance(eyes) <= REACH
}

impl Tick<'_> {
    pub(super) fn eyes(&self) -> Vec3 {
        self.state.position + Vec3::Z * self.rules.eyes(self.state.stance())
    }

    pub(super) fn reaches(&self, button: Bounds) -> bool {
        let middle = self.body(self.state.position).centre;
        let is_too_far = self.is_goldsrc()
            && self.rules.revision >= Revision::R3
            && middle.clamp(button.min, button.max).distance(middle) > GOLDSRC_REACH;
        !is_too_far && reaches(self.eyes(), button)
    }

    /// Whether some of a button is in sight: its nearest point, what the player looks at, or its middle.
    pub(super) fn has_way_to(&self, button: Bounds) -> bool {
        let (eyes, around) = (self.eyes(), button.padded(SKIN));
        let looked_at = eyes + self.input.view() * eyes.distance(button.centre());
        let is_seen = |point: Vec3| {
            let line = point.clamp(around.min, around.max) - eyes;
            // A button is solid itself.
            self.ray(eyes, line).is_none_or(|hit| around.contains(Bounds::of([eyes + line * hit.fraction])))
        };
        self.rules.revision < Revision::R3 || [eyes, looked_at, button.centre()].into_iter().any(is_seen)
    }

    /// Adds the button that is best aimed at, as touched at the end of the tick. Equals are all pressed,
    /// since a timer button that also has outputs is two triggers.
    pub(super) fn find_pressed(&self, contacts: &mut Contacts) {
        let (eyes, view) = (self.eyes(), self.input.view());
        let (triggers, around) = (&self.world.triggers, Bounds { min: eyes, max: eyes }.padded(REACH));
        let aim_at = |at: usize| {
            let trigger = &triggers.items[at];
            let properties = self.world.properties(self.rules, at as u16);
            let is_usable = trigger.wiring.activation == Activation::Use
                && trigger.wiring.admits(self.state)
                && properties.is_none_or(|it| self.facts().pass(&it.tests));
            if !is_usable {
                return 0.0;
            }
            let pose = properties.and_then(|it| it.parent).map(|it| self.world.brush_pose(self.state, it));
            let bounds = pose.map_or(trigger.bounds(), |pose| pose.around(trigger.bounds()));
            let aim = if self.reaches(bounds) { aim(eyes, view, bounds) } else { 0.0 };
            if aim < LEAST_AIM || self.has_way_to(bounds) { aim } else { 0.0 }
        };
        let mut best = LEAST_AIM;
        triggers.index.for_each(around, |at| best = max(best, aim_at(at)));
        triggers.index.for_each(around, |at| {
            if aim_at(at) == best {
                let press = Contact { trigger: at as u16, enter: 1.0, leave: 1.0, ..Contact::default() };
                let entry_velocity = self.state.velocity;
                Contact { passes: true, entry_velocity, ..press }.join(contacts, &triggers.items[at]);
            }
        });
    }
}

/// The cosine of the miss, or above 1 for a hit and the more so the nearer.
fn aim(eyes: Vec3, view: Vec3, button: Bounds) -> f32 {
    let distance = eyes.clamp(button.min, button.max).distance(eyes);
    let (mut enter, mut leave) = (0.0, f32::MAX);
    for axis in 0..3 {
        let step = if view[axis] == 0.0 { 1e-9 } else { view[axis] };
        let [a, b] = [button.min, button.max].map(|corner| (corner[axis] - eyes[axis]) / step);
        (enter, leave) = (max(enter, min(a, b)), min(leave, max(a, b)));
    }
    if enter <= leave {
        return 2.0 - distance / REACH;
    }
    let nearest_to_view = (eyes + view * distance).clamp(button.min, button.max);
    (nearest_to_view - eyes).normalize_or_zero().dot(view)
}
