//! Decides whether the player stands on something: CategorizePosition in both engines.

use glam::Vec3;

use crate::collision::sweep::STANDABLE;
use crate::math::min;
use crate::tick::Tick;
use crate::{Event, Fix, Hit, Revision};

/// In units: a floor this near counts as stood on.
pub(crate) const GROUND_REACH: f32 = 2.0;

/// Whether a surface with this unit normal can be stood on.
#[inline]
pub fn is_standable(normal: Vec3) -> bool {
    normal.z >= STANDABLE
}

/// Whether a surface with this unit normal is too steep to stand on, and leans enough to be worth surfing.
pub fn is_surf_ramp(normal: Vec3) -> bool {
    normal.z > 0.1 && !is_standable(normal)
}

impl Tick<'_> {
    /// Rising faster than this, a player is airborne even on a floor.
    #[inline]
    pub fn take_off_speed(&self) -> f32 {
        if self.is_goldsrc() { 180.0 } else { 140.0 }
    }

    /// GoldSrc tests on every tick. Source trusts the last tick's test unless something came between.
    #[inline]
    pub fn open_with_ground_test(&mut self) {
        if self.was_displaced || self.is_goldsrc() || self.state.on_ladder {
            self.test_ground();
        } else if self.state.velocity.z > 250.0 {
            self.state.on_ground = false;
        }
    }

    /// Also takes base velocity back out, which the engines do on opposite sides of the test.
    #[inline]
    pub fn close_with_ground_test(&mut self) {
        let base_velocity = self.state.base_velocity;
        let (before, after) =
            if self.is_goldsrc() { (Vec3::ZERO, base_velocity) } else { (base_velocity, Vec3::ZERO) };
        self.state.velocity -= before;
        self.test_ground();
        self.state.velocity -= after;
    }

    pub fn test_ground(&mut self) {
        self.measure_water();
        let rise = self.state.velocity.z;
        let too_fast = rise > self.take_off_speed()
            && (!self.state.on_ground || rise - self.ground_rise() > self.take_off_speed());
        let ground = if too_fast { None } else { self.find_trusted_ground() };
        // Source quarters air acceleration near the top of a jump: the "deadstrafe".
        let is_dead_strafe = !self.is_goldsrc() && ground.is_none() && rise > 0.0 && !too_fast;
        self.state.surface_friction = if is_dead_strafe { 0.25 } else { 1.0 };
        if self.world.has_map_state {
            self.note_footing(ground.as_ref(), is_dead_strafe);
        }
        match ground {
            Some(ground) => self.stand_on(&ground),
            None => self.state.on_ground = false,
        }
    }

    #[inline(never)]
    fn note_footing(&mut self, ground: Option<&Hit>, is_dead_strafe: bool) {
        let map = &mut self.state.map;
        map.ground = ground.and_then(|ground| self.world.brush_of(ground.triangle));
        if let Some(friction) = map.friction.filter(|_| !is_dead_strafe) {
            self.state.surface_friction = friction;
        }
    }

    /// A slide is ground only for the tick of a jump.
    fn is_sliding(&self) -> bool {
        self.state.map.slide.is_some_and(|can_jump| !can_jump || !self.wants_to_jump() || self.has_flown)
    }

    fn stand_on(&mut self, ground: &Hit) {
        if !self.state.on_ground {
            self.land(ground);
        }
        self.state.on_ground = true;
        self.state.prestrafe.has_landed |= self.rules.revision >= Revision::R3;
        self.state.ground_surface = self.triangle(ground).surface;
        self.state.water_jump = None;
        if !self.is_goldsrc() {
            self.state.velocity.z = 0.0;
        } else if !self.is_swimming() {
            self.state.position += self.probe_down(GROUND_REACH) * ground.fraction;
        }
    }

    fn land(&mut self, ground: &Hit) {
        if self.has_flown {
            self.gain_from_slope(ground.normal);
        }
        if self.rules.consistency.trigger_jump {
            self.floor = Some(self.state.position + self.probe_down(GROUND_REACH) * ground.fraction);
        }
        self.state.prestrafe.note_landing(self.state.velocity);
        if self.rules.csgo_movement {
            self.tire_from_landing();
            self.state.prestrafe.gokz.note_landing(self.state.velocity);
        }
        self.scratch.events.push(Event::Land);
    }

    /// The ground under the player, unless the rampbug fix finds it to be a flaw in a ramp.
    #[inline(always)]
    pub fn find_trusted_ground(&mut self) -> Option<Hit> {
        if self.may_find_ground() { self.sweep_for_trusted_ground() } else { None }
    }

    #[inline(always)]
    fn may_find_ground(&mut self) -> bool {
        self.state.on_ground || self.may_bear(self.state.position, self.probe_down(GROUND_REACH))
    }

    #[inline(never)]
    fn sweep_for_trusted_ground(&mut self) -> Option<Hit> {
        let fix = if self.state.on_ground { Fix::Off } else { self.rules.fix };
        let ground =
            self.find_ground_where(|tick, ground| fix != Fix::On || !tick.is_false_landing(ground))?;
        if fix == Fix::Classic && self.nudge_off_false_landing(&ground) {
            return self.find_ground();
        }
        Some(ground)
    }

    pub fn find_ground(&mut self) -> Option<Hit> {
        if self.may_find_ground() { self.find_ground_where(|_, _| true) } else { None }
    }

    #[inline]
    fn find_ground_where(&mut self, is_trusted: impl Fn(&mut Self, &Hit) -> bool) -> Option<Hit> {
        let (feet, down) = (self.state.position, self.probe_down(GROUND_REACH));
        if self.world.has_map_state && self.is_sliding() {
            return None;
        }
        let hit = self.sweep(feet, down)?;
        if is_standable(hit.normal) {
            return is_trusted(self, &hit).then_some(hit);
        }
        let floor = self.first_where(feet, down, |hit| is_standable(hit.normal))?;
        // At the foot of a steep face, GoldSrc finds a floor that the box could rest on before it touched the face.
        if self.is_goldsrc()
            && self.rules.revision >= Revision::R3
            && hit.gap + hit.normal.dot(down * floor.fraction) >= 0.0
        {
            let floor = Hit { fraction: min(floor.fraction, hit.fraction), ..floor };
            return is_trusted(self, &floor).then_some(floor);
        }
        // Source tries each quarter of the box, so that a player can stand at the foot of a ramp. A quarter
        // can only find what the whole box would have met, had the ramp not come first.
        if self.is_goldsrc() || self.world.is_expanded() {
            return None;
        }
        let ground = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)].into_iter().find_map(|(x, y)| {
            self.quarter = Some(Vec3::new(x, y, 0.0));
            self.sweep(feet, down).filter(|hit| is_standable(hit.normal) && is_trusted(self, hit))
        });
        self.quarter = None;
        ground
    }
}
