//! Ducking and standing up.

use glam::Vec3;

use crate::math::{max, min};
use crate::tick::Tick;
use crate::{Buttons, Stance};

impl Tick<'_> {
    #[inline]
    pub fn duck(&mut self) {
        if self.rules.csgo_movement {
            return self.csgo_duck();
        }
        let is_held = self.input.held.contains(Buttons::DUCK);
        let state = &*self.state;
        if !is_held && !state.ducked && state.ducking_ns.is_none() && state.duck_amount == 0.0 {
            return;
        }
        self.input.speeds *= self.rules.ducked_speed_scale;
        match (self.is_goldsrc(), is_held) {
            (true, true) => self.goldsrc_duck(),
            (true, false) => self.goldsrc_stand(),
            (false, true) => self.source_duck(),
            (false, false) => self.source_stand(),
        }
    }

    fn goldsrc_duck(&mut self) {
        let starts = self.input.pressed.contains(Buttons::DUCK) && !self.state.ducked;
        let continued = self.state.ducking_ns.map(|elapsed| elapsed.saturating_add(self.rules.tick_ns));
        self.state.ducking_ns = if starts { Some(0) } else { continued };
        let needed_ns = libm::roundf(self.rules.duck_seconds * 1e3) as u32 * 1_000_000;
        if self.state.ducking_ns.is_some_and(|elapsed| elapsed >= needed_ns || !self.state.on_ground) {
            self.shrink();
        }
    }

    fn goldsrc_stand(&mut self) {
        // The centre is raised even if the duck never lowered it, which is the double duck.
        let lift = match (self.state.on_ground, self.state.ducked) {
            (true, false) => self.centre_drop(),
            (false, true) => -self.centre_drop(),
            _ => 0.0,
        };
        let feet = self.state.position + Vec3::Z * lift;
        if !self.is_solid(Stance::Standing, feet) {
            self.grow(feet);
        }
    }

    fn source_duck(&mut self) {
        self.state.duck_amount = min(1.0, self.state.duck_amount + self.share_of(self.rules.duck_seconds));
        if !self.state.ducked && (self.state.duck_amount == 1.0 || !self.state.on_ground) {
            self.shrink();
        }
    }

    fn source_stand(&mut self) {
        let drop = if self.state.ducked && !self.state.on_ground { self.centre_drop() } else { 0.0 };
        let feet = self.state.position - Vec3::Z * drop;
        if self.state.ducked && self.is_solid(Stance::Standing, feet) {
            self.state.duck_amount = 1.0;
            return;
        }
        self.state.duck_amount = max(0.0, self.state.duck_amount - self.share_of(self.rules.stand_seconds));
        if self.state.ducked && (self.state.duck_amount == 0.0 || !self.state.on_ground) {
            self.grow(feet);
        }
    }

    /// On the ground the feet stay. In the air the centre does, so the feet rise.
    pub fn shrink(&mut self) {
        let was_on_ground = self.state.on_ground;
        let mut feet = self.state.position;
        if !was_on_ground {
            feet.z += self.centre_drop();
        }
        let Some(feet) = self.room_to_duck(feet) else { return };
        self.state.position = feet;
        (self.state.ducked, self.state.duck_amount, self.state.ducking_ns) = (true, 1.0, None);
        if was_on_ground || !self.is_goldsrc() {
            self.test_ground();
        }
    }

    /// A GoldSrc map's two hulls are compiled apart, and on a slope the ducked one can stand higher. The engine
    /// then lifts the player clear, a unit at a time.
    fn room_to_duck(&mut self, feet: Vec3) -> Option<Vec3> {
        const MOST_LIFT: u8 = 36;
        if !self.world.is_expanded() {
            return Some(feet);
        }
        let mut places = (0..=MOST_LIFT).map(|lift| feet + Vec3::Z * f32::from(lift));
        places.find(|&place| !self.is_solid(Stance::Ducked, place))
    }

    pub fn grow(&mut self, feet: Vec3) {
        self.state.position = feet;
        (self.state.ducked, self.state.duck_amount, self.state.ducking_ns) = (false, 0.0, None);
        self.test_ground();
    }

    /// How much nearer the feet the centre of the ducked box is.
    pub fn centre_drop(&self) -> f32 {
        let centre = |stance| self.world.hull(self.rules, stance).offset.z;
        centre(Stance::Standing) - centre(Stance::Ducked)
    }

    /// The share of `seconds` that one tick is, rounded up so that summing it cannot fall just short of 1.
    fn share_of(&self, seconds: f32) -> f32 {
        self.dt / max(seconds, self.dt) + 1e-6
    }
}
