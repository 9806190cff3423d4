//! Pushes, conveyors and jump pads.

use glam::Vec3;

use crate::math::{level, max, min};
use crate::tick::Tick;

impl Tick<'_> {
    /// `was_carried` says that the tick's move had base velocity.
    pub(super) fn push(&mut self, trigger: u16, velocity: Vec3, was_carried: bool) {
        // A push leaves its speed with the player two ticks after the last touch. One who comes straight
        // back returns it, or each duck at the volume's edge would add it again.
        if self.renew_rest(trigger).is_some_and(|ticks| ticks >= 2) && !was_carried {
            let (direction, speed) = level(velocity * (1.0 + self.dt / 2.0)).normalize_and_length();
            self.state.velocity -= direction * min(speed, max(0.0, self.state.velocity.dot(direction)));
        }
        self.state.push(velocity);
        if velocity.z > 0.0 && self.state.on_ground && !self.is_goldsrc() {
            (self.state.position, _) = self.slid(self.state.position, Vec3::Z);
            (self.state.on_ground, self.state.displaced) = (false, true);
        }
    }

    pub(super) fn push_once(&mut self, trigger: u16, velocity: Vec3) {
        if self.begin_rest(trigger) {
            self.state.velocity += velocity;
            self.state.on_ground &= velocity.z <= 0.0;
        }
    }

    pub(super) fn launch(&mut self, velocity: Vec3) {
        self.state.velocity = velocity;
        self.state.on_ground &= velocity.z <= 0.0;
    }

    /// Throws the player on the arc whose top is `to_apex` away. Without gravity there is no such arc.
    pub(super) fn launch_to(&mut self, to_apex: Vec3) {
        let seconds = (2.0 * to_apex.z / self.rules.gravity).sqrt();
        if seconds.is_normal() {
            self.launch((to_apex / seconds).with_z(self.rules.gravity * seconds));
        }
    }
}
