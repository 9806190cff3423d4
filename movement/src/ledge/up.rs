//! Ledge-up: starts a climb on a new press of jump in the air, and runs it in place of all other movement.

use glam::Vec3;

use super::{Climb, Ledge, LedgeScan};
use crate::tick::Tick;
use crate::{Buttons, Event};

impl Tick<'_> {
    /// Whether a climb took this tick.
    #[inline(never)]
    pub fn ledge_up(&mut self) -> bool {
        let Some(climb) = self.state.climb.or_else(|| self.start_climb()) else { return false };
        self.continue_climb(climb);
        true
    }

    fn start_climb(&mut self) -> Option<Climb> {
        if !self.input.pressed.contains(Buttons::JUMP) || !self.is_in_free_air() {
            return None;
        }
        let scan = LedgeScan::new(self.world, self.rules, self.state, self.input.command_yaw);
        let refuse = |&check: &_| self.scratch.events.push(Event::LedgeRefused { check });
        let Ledge { hands, destination, ducked, climb } = scan.result.inspect_err(refuse).ok()?;
        self.scratch.events.push(Event::LedgeUp { hands, destination, ducked });
        (self.state.ducked, self.state.duck_amount, self.state.ducking_ns) =
            (ducked, f32::from(ducked), None);
        self.state.valid_plane = Vec3::ZERO;
        Some(climb)
    }

    /// Anywhere else the jump key has another job.
    fn is_in_free_air(&mut self) -> bool {
        let state = *self.state;
        if state.on_ground || state.on_ladder || state.water_jump.is_some() || self.is_swimming() {
            return false;
        }
        // A player who was just put here has had no ground test yet.
        let may_stand = self.was_displaced && state.velocity.z <= self.take_off_speed();
        !may_stand || self.find_ground().is_none()
    }

    fn continue_climb(&mut self, mut climb: Climb) {
        let from = self.state.position;
        let to = climb.advance(self.rules).unwrap_or(from);
        self.scratch.path.restart(None, from, Vec3::ZERO);
        // The way was clear at the start, but a trigger can switch a solid on.
        let (stop, obstacle) = self.slid(from, to - from);
        self.state.position = if obstacle.is_some() { stop } else { to };
        // The climb's own speed is not the player's, or a teleport on the way would launch them with it.
        (self.state.velocity, self.state.base_velocity) = (Vec3::ZERO, Vec3::ZERO);
        self.recover_stamina();
        if obstacle.is_some() || climb.is_over(self.rules) {
            self.state.climb = None;
            self.test_ground();
            self.scratch.events.push(Event::LedgeUpEnd { position: self.state.position });
        } else {
            self.state.climb = Some(climb);
            self.measure_water();
        }
        self.scratch.path.finish(self.floor, self.state.position);
    }
}
