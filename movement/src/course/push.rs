//! Pushes, conveyors and jump pads.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::{level, max, min};
use crate::tick::Tick;

/// How a catapult's throw gets to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arc {
    /// In the time that a straight line would take at the speed.
    Timed,
    /// The others leave at exactly the speed.
    High,
    Low,
    /// Whichever of the two is nearer the way the player is going.
    Nearest,
}

impl Tick<'_> {
    /// `None` if the target is out of range.
    pub(super) fn throw_at(&self, target: Vec3, speed: f32, arc: Arc) -> Option<Vec3> {
        let (way, gravity) = (target - self.state.position, self.rules.gravity);
        let root =
            speed * speed * (speed * speed - 2.0 * gravity * way.z) - (level(way) * gravity).length_squared();
        let exact = |sign: f32| {
            let direction = (level(way) * gravity).with_z(speed * speed + sign * root.sqrt());
            Some(direction.try_normalize()? * speed)
        };
        match arc {
            Arc::Timed => {
                let seconds = Some(way.length() / speed).filter(|seconds| seconds.is_normal())?;
                Some(way / seconds + Vec3::Z * (gravity * seconds / 2.0))
            }
            _ if root < 0.0 => None,
            Arc::High => exact(1.0),
            Arc::Low => exact(-1.0),
            Arc::Nearest => {
                let (high, low) = (exact(1.0)?, exact(-1.0)?);
                Some(if (high - low).dot(self.state.velocity) > 0.0 { high } else { low })
            }
        }
    }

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
