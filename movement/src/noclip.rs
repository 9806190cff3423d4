//! Flight through walls, for practice. No trigger sees it.

use glam::Vec3;

use crate::tick::Tick;
use crate::{Buttons, Refusal, Void, World};

/// Times the walking speed, unless duck is held.
const SPEED_FACTOR: f32 = 6.0;

impl Tick<'_> {
    pub fn enter_noclip(&mut self) {
        let state = &mut *self.state;
        (state.noclip, state.taint) = (true, Some(Void::Noclip));
        (state.base_velocity, state.pushed) = (Vec3::ZERO, false);
        state.touching.clear();
        state.let_go();
    }

    pub fn leave_noclip(&mut self) -> Result<(), Refusal> {
        if self.is_solid(self.state.stance(), self.state.position) {
            let (feet, stance) = self.world.unstuck(self.rules, self.state, self.state.position);
            if self.is_solid(stance, feet) {
                return Err(Refusal::InSolid);
            }
            self.state.place(self.world, self.rules, feet);
        }
        (self.state.noclip, self.state.displaced) = (false, true);
        Ok(())
    }

    pub fn fly_through_walls(&mut self) {
        let (input, state, limit) = (&self.input, &mut *self.state, Vec3::splat(World::LIMIT));
        let jump = if input.held.contains(Buttons::JUMP) { self.rules.speed_limit() } else { 0.0 };
        let wish = input.view() * input.speeds.x
            + input.right() * input.speeds.y
            + Vec3::Z * (input.speeds.z + jump);
        state.velocity = wish * if input.held.contains(Buttons::DUCK) { 1.0 } else { SPEED_FACTOR };
        state.position = (state.position + state.velocity * self.rules.tick_seconds()).clamp(-limit, limit);
    }
}
