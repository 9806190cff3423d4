//! Steering on a ramp and in the air.

use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_movement::Buttons;

use super::Attempt;
use crate::route::steer::{Wish, angle_between, seconds_to_fall, turned};
use crate::route::targets::{Kind, Target};

impl Attempt<'_> {
    /// Holds the key into the ramp, as hard as it takes to follow the style's slope.
    pub(super) fn ride(&self) -> Wish {
        let (velocity, normal) = (self.state.velocity, self.state.valid_plane);
        let (speed, into) = (velocity.xy().length(), -normal.xy());
        let wanted_rise = speed * (self.style.slope + self.style.slope_change * self.seconds.min(1.5));
        // A level push of 1 into the ramp gives this much rise.
        let lift = (into.length() * normal.z).max(0.1);
        let sink = self.rules.gravity * self.rules.tick_seconds() * into.length_squared();
        let push = ((wanted_rise - velocity.z) * 0.25 + sink) / lift;
        self.air.strafe(velocity.xy(), velocity.xy().perp_dot(into), push.clamp(0.0, self.air.free_push))
    }

    /// Speed into a ramp is lost on meeting it, but turning it aside in the air costs nothing.
    fn should_flare(&self, feet: Vec3, normal: Vec3) -> bool {
        let (offset, velocity) = (self.state.position - feet, self.state.velocity);
        let (gap, closing) = (offset.dot(normal), -velocity.dot(normal));
        let braking = normal.xy().length() * self.air.free_push / self.rules.tick_seconds()
            - self.rules.gravity * normal.z;
        let is_near = offset.length() < 256.0 + 0.6 * velocity.length();
        is_near && gap > 0.0 && closing > 60.0 && 2.0 * braking * gap < self.style.flare * closing * closing
    }

    /// The heading and the speed for a landing.
    fn approach(&self, offset: Vec2, height: f32) -> (Vec2, f32) {
        let (state, velocity) = (&self.state, self.state.velocity.xy());
        let Some(seconds) = seconds_to_fall(state, self.rules, height) else { return (offset, f32::MAX) };
        let (needed, tick) = (offset.length() / seconds, self.rules.tick_seconds());
        let for_next_hop = self.fastest_hop - 3.0 + 0.8 * self.air.braking * (seconds - 2.0 * tick).max(0.0);
        if let Some(side) = self.style.weave.filter(|_| needed > 0.5 * velocity.length()) {
            // The angle between an arc of the length that will be flown, and its chord.
            let bend = (6.0 * (1.0 - needed / velocity.length().max(1.0))).max(0.0).sqrt();
            let off = angle_between(offset, velocity);
            return (turned(offset, bend.min(1.2).copysign(off + 0.1 * side)), for_next_hop);
        }
        // Braking is quick and gaining slow, so a little too fast is the safe side.
        (offset, for_next_hop.min(if self.style.brakes { needed * 1.05 + 10.0 } else { f32::MAX }))
    }

    pub(super) fn fly(&self, target: Option<Target>, offset: Vec2) -> Wish {
        let velocity = self.state.velocity.xy();
        let (toward, wanted_speed) = match target {
            Some(Target { kind: Kind::Ramp(normal), feet, .. }) => {
                if self.should_flare(feet, normal) {
                    return self.air.strafe(velocity, velocity.perp_dot(normal.xy()), self.air.free_push);
                }
                let along = normal.xy().perp().normalize();
                let along = along * along.dot(offset).signum();
                let is_passed =
                    offset.dot(velocity) < 0.0 && velocity.length() > 2.0 * self.rules.speed_limit();
                (
                    if is_passed { velocity } else { offset - along * along.dot(offset) * self.style.swing },
                    f32::MAX,
                )
            }
            Some(Target { kind: Kind::Floor, feet, .. }) => self.approach(offset, feet.z),
            _ => (offset, f32::MAX),
        };
        let mut wish = self.air.turn(velocity, toward, wanted_speed);
        wish.keys.set(Buttons::JUMP, self.rules.ledge.enabled && self.can_tap(Buttons::JUMP));
        wish
    }
}
