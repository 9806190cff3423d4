//! Water level, swimming, and the jump out of water.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::collision::region::Region;
use crate::ground::is_standable;
use crate::math::{level, max, min};
use crate::tick::Tick;
use crate::{Buttons, Rules};

/// In units: the lowest of the three points that measure water.
const FEET_HEIGHT: f32 = 1.0;
const SWIM_UP_SPEED: f32 = 100.0;
const SINK_SPEED: f32 = 60.0;
const SWIM_SPEED_SCALE: f32 = 0.8;
/// In units: how far ahead a bank can be.
const BANK_REACH: f32 = 24.0;
const WATER_JUMP_NS: u32 = 2_000_000_000;
const WATER_JUMP_SPEED: f32 = 50.0;

/// A leap onto a bank, during which the player has no control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaterJump {
    pub left_ns: u32,
    pub velocity: Vec2,
}

impl Tick<'_> {
    #[inline]
    pub fn is_swimming(&self) -> bool {
        self.state.water_level >= 2
    }

    #[inline]
    pub fn measure_water(&mut self) {
        self.state.water_level = 0;
        // Water that is not at the feet does not count.
        let feet = Region::at(self.state.position + Vec3::Z * FEET_HEIGHT);
        if self.scratch.water.any(&self.world.water.index, feet, || self.state.velocity * self.dt) {
            self.measure_water_nearby();
        }
    }

    #[inline(never)]
    fn measure_water_nearby(&mut self) {
        let heights = [FEET_HEIGHT, self.hull().offset.z, self.rules.eyes(self.state.stance())];
        let points = heights.map(|height| self.state.position + Vec3::Z * height);
        let (water, travel) = (&self.world.water, self.travel());
        let mut wet = [false; 3];
        let bounds = Region::at(points[0]).including(points[1]).including(points[2]);
        self.scratch.water.for_each(
            &water.index,
            bounds,
            || travel,
            |at| {
                let pose = self
                    .world
                    .extras
                    .water_parent(at)
                    .map(|it| self.world.brush_pose(self.state, it).inverse());
                let points = pose.map_or(points, |pose| points.map(|point| pose.place(point)));
                for (wet, point) in wet.iter_mut().zip(points) {
                    *wet = *wet || water.items[at].contains(point);
                }
            },
        );
        self.state.water_level = wet.iter().take_while(|&&wet| wet).count() as u8;
    }

    pub fn swim(&mut self) {
        if self.state.water_level == 2 {
            self.try_water_jump();
        }
        if self.input.held.contains(Buttons::JUMP) {
            match &mut self.state.water_jump {
                Some(jump) => jump.left_ns = jump.left_ns.saturating_sub(self.rules.tick_ns),
                None => (self.state.on_ground, self.state.velocity.z) = (false, SWIM_UP_SPEED),
            }
        }
        if self.is_goldsrc() {
            self.goldsrc_swim()
        } else {
            self.source_swim()
        }
        self.state.velocity -= self.state.base_velocity;
        self.test_ground();
    }

    fn goldsrc_swim(&mut self) {
        let speeds = self.input.speeds;
        self.state.velocity += self.state.base_velocity;
        if !self.stroke(if speeds == Vec3::ZERO { -SINK_SPEED } else { speeds.z }) {
            return;
        }
        // The original never checks the way there. Past half a box a tick, that could skip a wall.
        let could_skip = self.travel().length() > Rules::HALF_WIDTH
            && self.sweep(self.state.position, self.travel()).is_some();
        if could_skip || !self.drop_onto_destination() {
            self.slide();
        }
    }

    fn source_swim(&mut self) {
        let (speeds, limit) = (self.input.speeds, self.rules.player_max_speed);
        let rise = if self.input.held.contains(Buttons::JUMP) {
            limit
        } else if speeds == Vec3::ZERO {
            -SINK_SPEED
        } else {
            speeds.z + min(limit, max(0.0, 2.0 * speeds.x * self.input.view().z))
        };
        self.stroke(rise);
        self.state.velocity += self.state.base_velocity;
        if self.sweep(self.state.position, self.travel()).is_some() {
            if self.state.on_ground {
                self.slide_or_step();
            } else {
                self.slide();
            }
        } else if !self.drop_onto_destination() {
            self.slide();
        }
    }

    /// Applies water friction and acceleration. False if the player asks for no movement at all.
    fn stroke(&mut self, rise: f32) -> bool {
        let wish = self.input.view() * self.input.speeds.x
            + self.input.right() * self.input.speeds.y
            + Vec3::Z * rise;
        let wish_speed = SWIM_SPEED_SCALE * min(wish.length(), self.rules.speed_limit());
        let rate = self.dt * self.state.surface_friction;
        self.state.velocity *= max(0.0, 1.0 - self.rules.friction * rate);
        if !self.is_goldsrc() && self.state.velocity.length() < 0.1 {
            self.state.velocity = Vec3::ZERO;
        }
        if wish_speed < 0.1 {
            return false;
        }
        let gain = min(wish_speed - self.state.velocity.length(), self.rules.accelerate * wish_speed * rate);
        self.state.velocity += wish.normalize() * max(0.0, gain);
        true
    }

    /// Comes down on the destination from a step above it, so that a swimmer rides up stairs and slopes.
    fn drop_onto_destination(&mut self) -> bool {
        let step = Vec3::Z * (self.rules.step_size + 1.0);
        let above = self.state.position + self.travel() + step;
        if self.is_solid(self.state.stance(), above) {
            return false;
        }
        (self.state.position, _) = self.slid(above, -step);
        true
    }

    fn try_water_jump(&mut self) {
        let velocity = self.state.velocity;
        if velocity.z < -180.0 || level(velocity).dot(self.input.heading) < 0.0 {
            return;
        }
        let (bank, rise) =
            if self.is_goldsrc() { (self.goldsrc_bank(), 225.0) } else { (self.source_bank(), 256.0) };
        if let Some(normal) = bank {
            let velocity = normal.truncate() * -WATER_JUMP_SPEED;
            self.state.water_jump = Some(WaterJump { left_ns: WATER_JUMP_NS, velocity });
            self.state.velocity.z = rise;
        }
    }

    /// The normal of a wall in front of the chest, with nothing in front of the head.
    fn goldsrc_bank(&mut self) -> Option<Vec3> {
        let (body, reach) = (self.body(self.state.position), self.input.heading * BANK_REACH);
        let wall = self.ray(body.centre + Vec3::Z * 8.0, reach)?;
        let is_bank =
            wall.normal.z.abs() < 0.1 && self.ray(body.centre + Vec3::Z * body.half.z, reach).is_none();
        is_bank.then_some(wall.normal)
    }

    /// The normal of an obstacle whose top the player could stand on.
    fn source_bank(&mut self) -> Option<Vec3> {
        let (feet, reach, stance) =
            (self.state.position, self.input.heading * BANK_REACH, self.state.stance());
        let wall = self.sweep(feet + self.hull().offset, reach)?;
        let above = feet + Vec3::Z * (self.rules.eyes(stance) + 8.0);
        if self.is_solid(stance, above) || self.sweep(above, reach).is_some() {
            return None;
        }
        let top = self.sweep(above + reach, Vec3::Z * -1024.0)?;
        is_standable(top.normal).then_some(wall.normal)
    }

    pub fn continue_water_jump(&mut self) {
        let Some(mut jump) = self.state.water_jump else { return };
        if !self.is_goldsrc() {
            self.apply_half_gravity();
        }
        jump.left_ns = jump.left_ns.saturating_sub(self.rules.tick_ns);
        self.state.water_jump = (jump.left_ns > 0 && self.state.water_level > 0).then_some(jump);
        self.state.velocity = jump.velocity.extend(self.state.velocity.z);
        self.slide();
        self.measure_water();
    }
}
