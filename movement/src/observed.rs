//! Makes a state agree with another game's recording of a player.

use glam::Vec3;

use crate::State;
use crate::math::level;

/// In units: a player who is corrected by more than this is no longer on the same floor or ramp.
const NEAR: f32 = 2.0;

/// What a recording holds of a player after one tick. `None` leaves the simulated value.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Observed {
    pub position: Option<Vec3>,
    pub velocity: Option<Vec3>,
    pub on_ground: Option<bool>,
    pub ducked: Option<bool>,
    pub on_ladder: Option<bool>,
    pub speed_factor: Option<f32>,
}

impl State {
    /// Keeps all that no recording holds, such as prestrafe, stamina and what triggers have done.
    #[doc(hidden)]
    pub fn agree_with(&mut self, observed: Observed) {
        let position = observed.position.unwrap_or(self.position);
        let (on_ground, on_ladder) =
            (observed.on_ground.unwrap_or(self.on_ground), observed.on_ladder.unwrap_or(self.on_ladder));
        if position.distance(self.position) > NEAR || on_ground != self.on_ground {
            self.let_go();
        }
        (self.position, self.on_ground, self.on_ladder) = (position, on_ground, on_ladder);
        self.velocity = observed.velocity.unwrap_or(self.velocity);
        self.time_scale = observed.speed_factor.unwrap_or(self.time_scale);
        if let Some(ducked) = observed.ducked.filter(|&ducked| ducked != self.ducked) {
            (self.ducked, self.duck_amount, self.ducking_ns) = (ducked, f32::from(ducked), None);
        }
    }

    /// What a push adds to the coming tick's move without being part of `velocity`.
    #[doc(hidden)]
    pub fn carried_velocity(&self) -> Vec3 {
        if self.pushed { level(self.base_velocity) } else { Vec3::ZERO }
    }
}
