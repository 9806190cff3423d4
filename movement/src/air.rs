//! Gravity, the velocity limit and strafing.

use glam::Vec3;

use crate::math::min;
use crate::tick::Tick;

impl Tick<'_> {
    /// Half acts before the move and half after, which makes a fall an exact parabola.
    #[inline]
    pub fn apply_half_gravity(&mut self) {
        if self.is_swimming() {
            return;
        }
        self.state.velocity.z -= self.half_gravity();
        // The vertical part of a push is an acceleration.
        self.state.velocity.z += std::mem::take(&mut self.state.base_velocity.z) * self.dt;
        self.limit_velocity();
    }

    #[inline]
    pub fn half_gravity(&self) -> f32 {
        self.rules.gravity * self.state.gravity_scale * 0.5 * self.dt
    }

    /// The limit is on each axis, so a diagonal can exceed it.
    #[inline]
    pub fn limit_velocity(&mut self) {
        let limit = Vec3::splat(self.rules.max_velocity);
        if self.state.velocity.abs().cmpgt(limit).any() {
            self.state.velocity = self.state.velocity.clamp(-limit, limit);
        }
    }

    /// Adds velocity along the wish until the speed in that direction, not the total, reaches `cap`.
    #[inline]
    pub fn accelerate(&mut self, rate: f32, cap: f32) {
        let (direction, speed) = self.input.wish();
        let shortfall = min(speed, cap) - self.state.velocity.dot(direction);
        if shortfall > 0.0 {
            self.state.velocity +=
                direction * min(shortfall, rate * speed * self.dt * self.state.surface_friction);
        }
    }

    /// Leaves base velocity in the velocity, for the closing ground test to take out.
    pub fn fly(&mut self) {
        self.accelerate(self.rules.air_accelerate, self.rules.air_wish_speed);
        self.state.velocity += self.state.base_velocity;
        self.has_flown = true;
        if let Some(collision) = &self.slide() {
            self.correct_collision(collision);
        }
    }

    pub fn slide_with_base_velocity(&mut self) {
        self.state.velocity += self.state.base_velocity;
        self.slide();
        self.state.velocity -= self.state.base_velocity;
    }
}
