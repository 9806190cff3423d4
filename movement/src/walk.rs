//! Friction, walking and steps.

use glam::Vec3;

use crate::Surface;
use crate::collision::sweep::REST_GAP;
use crate::ground::is_standable;
use crate::math::{level, max, min};
use crate::tick::Tick;

/// In units: how far ahead, and how far down, edge friction looks for ground.
const EDGE_AHEAD: f32 = 16.0;
const EDGE_DEPTH: f32 = 34.0;

impl Tick<'_> {
    pub fn apply_friction(&mut self) {
        let speed = self.state.velocity.length();
        if speed < 0.1 || self.state.ground_surface.contains(Surface::SLICK) {
            return;
        }
        let mut friction = self.rules.friction * self.state.surface_friction;
        if self.rules.edge_friction != 1.0 && self.is_drop_ahead(self.state.velocity / speed) {
            friction *= self.rules.edge_friction;
        }
        let loss = friction * max(speed, self.rules.stop_speed) * self.dt;
        self.state.velocity *= max(0.0, speed - loss) / speed;
    }

    /// The probe is the whole box, sunk to its middle, so any floor or wall beside it counts as ground.
    fn is_drop_ahead(&mut self, direction: Vec3) -> bool {
        let feet = self.state.position + direction * EDGE_AHEAD - self.hull().offset;
        !self.is_solid(self.state.stance(), feet) && self.sweep(feet, self.probe_down(EDGE_DEPTH)).is_none()
    }

    /// Leaves base velocity in the velocity, for the closing ground test to take out.
    pub fn walk(&mut self) {
        self.apply_stamina();
        if self.rules.csgo_movement {
            self.csgo_accelerate();
        } else {
            self.accelerate(self.rules.accelerate, f32::MAX);
        }
        self.clamp_ground_speed();
        self.state.velocity += self.state.base_velocity;
        // Both engines stop a player under 1 u/s. Past 250 ticks a second, one tick of creeping gains less
        // than that, and a ducked player could never set off.
        let least_speed = if self.input.speeds == Vec3::ZERO { 1.0 } else { min(1.0, 250.0 * self.dt) };
        if self.state.velocity.length() < least_speed {
            self.state.velocity = Vec3::ZERO;
            return;
        }
        let delta = level(self.travel());
        if self.sweep(self.state.position, delta).is_none() {
            self.state.position += delta;
            self.state.valid_plane = Vec3::ZERO;
            self.mark_path(1.0);
        } else {
            self.slide_or_step();
        }
        if !self.is_goldsrc() {
            self.stay_on_ground();
        }
    }

    /// Slides from here and from a step higher, and keeps whichever got further.
    pub fn slide_or_step(&mut self) {
        let (start, velocity) = (self.state.position, self.state.velocity);
        let low_from = self.scratch.path.points().len();
        self.slide();
        let (low, low_velocity, low_plane) =
            (self.state.position, self.state.velocity, self.state.valid_plane);

        let step = Vec3::Z * (self.rules.step_size + if self.is_goldsrc() { 0.0 } else { REST_GAP });
        let high_from = self.scratch.path.points().len();
        (self.state.position, _) = self.slid(start, step);
        self.state.velocity = velocity;
        self.slide();
        let (high, floor) = self.slid(self.state.position, -step);

        let went = |end: Vec3| level(end - start).length_squared();
        if floor.is_some_and(|floor| is_standable(floor.normal)) && went(high) >= went(low) {
            self.state.position = high;
            // Keeping the low attempt's climb is what launches a fast runner up a slope.
            self.state.velocity.z = low_velocity.z;
            self.scratch.path.remove(low_from, high_from);
            self.scratch.path.flatten(low_from, start.z, high.z);
        } else {
            (self.state.position, self.state.velocity, self.state.valid_plane) =
                (low, low_velocity, low_plane);
            self.scratch.path.truncate(high_from);
        }
    }

    /// Follows stairs and slopes downward.
    fn stay_on_ground(&mut self) {
        let position = self.state.position;
        let (raised, _) = self.slid(position, Vec3::Z * 2.0);
        let (end, floor) = self.slid(raised, self.probe_down(raised.z - position.z + self.rules.step_size));
        if floor.is_some_and(|floor| floor.fraction > 0.0 && is_standable(floor.normal))
            && (end.z - position.z).abs() > REST_GAP / 2.0
        {
            self.state.position = end;
        }
    }
}
