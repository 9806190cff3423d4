//! Jumping, the cap on hop speed, and stamina.

use crate::math::max;
use crate::tick::Tick;
use crate::{Buttons, Event};

/// How long a jump goes on costing speed.
const JUMP_STAMINA_MS: f32 = 1315.7894;
const STAMINA_LOSS_PER_MS: f32 = 0.00019;
/// CS:GO's cap goes by this, whatever the player holds.
const CSGO_UNARMED_SPEED: f32 = 260.0;

impl Tick<'_> {
    #[inline]
    pub fn wants_to_jump(&self) -> bool {
        if self.rules.auto_hop { self.input.held } else { self.input.pressed }.contains(Buttons::JUMP)
    }

    pub fn jump(&mut self) {
        if !self.wants_to_jump() || !self.state.on_ground {
            return;
        }
        self.state.on_ground = false;
        if self.rules.csgo_movement {
            self.apply_gokz_hop();
        } else {
            self.apply_perfect_hop();
        }
        if !self.rules.uncapped_hops {
            self.cap_hop_speed();
        }
        // Adding to the half tick of gravity already applied is why Source's standing jump is the lower one.
        let adds = !self.is_goldsrc() && !self.state.ducked && self.state.duck_amount == 0.0;
        let kept = if adds { self.state.velocity.z } else { 0.0 };
        self.state.velocity.z = (kept + self.rules.jump_impulse) * self.stamina_factor();
        if self.rules.csgo_movement {
            self.tire_from_jump();
        } else if self.rules.stamina {
            self.state.stamina_ms = JUMP_STAMINA_MS;
        }
        self.apply_half_gravity();
        self.scratch.events.push(Event::Jump);
    }

    /// Source trims the excess. GoldSrc punishes it, leaving the player slower than a run.
    fn cap_hop_speed(&mut self) {
        let (threshold, result) = if self.is_goldsrc() { (1.2, 0.96) } else { (1.1, 1.1) };
        let limit = if self.rules.csgo_movement { CSGO_UNARMED_SPEED } else { self.rules.speed_limit() };
        let speed = self.state.velocity.length();
        if speed > threshold * limit {
            self.state.velocity *= result * limit / speed;
        }
    }

    #[inline]
    pub fn recover_stamina(&mut self) {
        if self.state.stamina_ms > 0.0 {
            self.state.stamina_ms = max(0.0, self.state.stamina_ms - self.rules.tick_ns as f32 / 1e6);
        }
    }

    /// GoldSrc applies the whole factor on every tick, so a higher tick rate costs more speed.
    pub fn apply_stamina(&mut self) {
        if self.state.stamina_ms > 0.0 {
            let factor = self.stamina_factor();
            self.state.velocity *=
                if self.is_goldsrc() { factor } else { libm::powf(factor, 70.0 * self.dt) };
        }
    }

    fn stamina_factor(&self) -> f32 {
        1.0 - STAMINA_LOSS_PER_MS * self.state.stamina_ms
    }
}
