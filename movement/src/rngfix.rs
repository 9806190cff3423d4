//! The corrections that surf hosts know as RNGFix. Each removes an outcome that would depend on where a
//! tick boundary happens to fall, by giving the result of the luckier timing.

use glam::Vec3;

use crate::ground::is_standable;
use crate::math::{level, max};
use crate::slide::{Collision, clip};
use crate::tick::Tick;

/// A normal with less of a vertical part is a stair's riser.
const RISER: f32 = 0.01;
/// In units: how far onto a stair the player is put.
const TREAD_DEPTH: f32 = 1.0;

fn is_faster_level(a: Vec3, b: Vec3) -> bool {
    level(a).length_squared() > level(b).length_squared()
}

impl Tick<'_> {
    /// Takes back the first collision of an airborne slide, where a fix says so.
    #[inline]
    pub fn correct_collision(&mut self, collision: &Collision) {
        if is_standable(collision.normal) {
            self.land_instead_of_sliding(collision);
        } else if self.rules.consistency.stairs && collision.normal.z.abs() < RISER {
            self.mount_stair(collision);
        }
    }

    /// The uphill and edge fixes: the tick ends just above the floor, with the velocity untouched.
    fn land_instead_of_sliding(&mut self, collision: &Collision) {
        let Collision { feet, normal, velocity, .. } = *collision;
        let fixes = self.rules.consistency;
        if velocity.z > self.take_off_speed() {
            return;
        }
        let is_uphill =
            level(normal).dot(velocity) < 0.0 && !is_faster_level(clip(velocity, normal), velocity);
        let slid_off =
            |tick: &mut Self| tick.state.velocity.z <= tick.take_off_speed() && tick.find_ground().is_none();
        if fixes.uphill && is_uphill || fixes.edge && slid_off(self) {
            let slid = *self.state;
            (self.state.position, self.state.velocity) = (feet, velocity);
            if self.find_trusted_ground().is_some() {
                self.scratch.path.truncate(collision.waypoints);
            } else {
                *self.state = slid;
            }
        }
    }

    /// Puts a player who flew into a riser on top of it, if they could have walked up from below.
    fn mount_stair(&mut self, collision: &Collision) {
        let step = Vec3::Z * self.rules.step_size;
        let (below, floor) = self.slid(collision.feet, -step);
        if !floor.is_some_and(|floor| is_standable(floor.normal)) {
            return;
        }
        let (raised, _) = self.slid(below, step);
        let (over, None) = self.slid(raised, collision.normal * -TREAD_DEPTH) else { return };
        let (on_top, tread) = self.slid(over, -step);
        if tread.is_some_and(|tread| is_standable(tread.normal)) && on_top.z >= collision.feet.z {
            (self.state.position, self.state.velocity) = (on_top, collision.velocity);
            self.scratch.path.truncate(collision.waypoints);
            // The way onto the tread was travel too.
            let onto_tread = TREAD_DEPTH / max(TREAD_DEPTH, self.travel().length());
            self.slide_for(max(0.0, collision.time_left - onto_tread));
        }
    }

    /// The downhill fix: a landing from just above a slope gets the speed that touching it would have given.
    pub fn gain_from_slope(&mut self, normal: Vec3) {
        let deflected = clip(self.state.velocity, normal);
        if self.rules.consistency.downhill && is_faster_level(deflected, self.state.velocity) {
            self.state.velocity = deflected;
        }
    }

    /// The telehop fix: the velocity with which the player entered a teleport, whatever they hit behind it.
    /// A player who is teleported on every tick is left alone, or their fall would never end.
    pub fn undo_collisions_behind_teleport(&mut self, entry_velocity: Vec3) {
        if self.rules.consistency.telehop && self.has_flown && !self.was_displaced {
            self.state.velocity = entry_velocity;
            self.state.velocity.z -= self.half_gravity();
            self.limit_velocity();
        }
    }
}
