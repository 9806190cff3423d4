//! One flight, from take-off to landing.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::block::Gap;
use super::kind::{History, LEVEL, Origin};
use super::technique::Technique;
use super::{JumpKind, JumpStats, JumpTier, JumpVoid, Step};
use crate::ground::GROUND_REACH;
use crate::input::Input;
use crate::math::{max, min};
use crate::{Engine, Rules, Stance, State};

const MAX_CONTACT_SECONDS: f32 = 0.0401;
const MAX_AIR_SECONDS: f32 = 0.8001;
const MAX_LADDER_AIR_SECONDS: f32 = 1.0401;
/// In units: a climber leaves a ladder up to a tick above its top, and may land this much lower.
const LADDER_OVERSHOOT: f32 = 6.5;
/// In units a second: above rounding, and below any push that would help.
pub(super) const SPEED_SLACK: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    origin: Origin,
    /// On the floor, although a Source player may leave from up to 2 units above it.
    from: Vec3,
    pre: f32,
    max: f32,
    top: f32,
    path: f32,
    contact_seconds: f32,
    stood_up: bool,
    pub void: Option<JumpVoid>,
    technique: Technique,
}

impl Flight {
    pub fn take_off(step: &Step, origin: Origin, jumped: bool, turn: f32) -> Self {
        let Step { before, after, .. } = *step;
        // A fall's first tick is still a walk.
        let walked = !jumped && !before.on_ladder;
        let from = if before.on_ladder { before.position } else { step.floor_under(before) };
        let from = if walked { after.position.with_z(from.z) } else { from };
        let pre = if walked { speed(after) } else { step.take_off_speed() };
        let mut flight = Self {
            origin,
            from,
            pre,
            max: pre,
            top: from.z,
            path: 0.0,
            contact_seconds: 0.0,
            stood_up: false,
            void: None,
            technique: Technique::default(),
        };
        if !walked {
            flight.measure(step, turn, pre);
        }
        flight
    }

    pub fn fly(&mut self, step: &Step, turn: f32) {
        let Step { before, after, .. } = *step;
        self.measure(step, turn, speed(before));
        self.stood_up |= before.ducked && !after.ducked && before.velocity.z < 0.0;
        if self.void.is_none() {
            self.void = self.find_fault(step);
        }
    }

    fn measure(&mut self, step: &Step, turn: f32, speed_before: f32) {
        let Step { before, after, .. } = *step;
        self.technique.add(step, turn, speed(after) - speed_before);
        self.max = max(self.max, speed(after));
        self.top = max(self.top, after.position.z);
        self.path += before.position.xy().distance(after.position.xy());
    }

    fn find_fault(&mut self, step: &Step) -> Option<JumpVoid> {
        let Step { world, rules, before, after, .. } = *step;
        let dt = rules.tick_seconds();
        let longest =
            if self.origin.kind == JumpKind::LadderJump { MAX_LADDER_AIR_SECONDS } else { MAX_AIR_SECONDS };
        if self.technique.ticks as f32 * dt > longest {
            return Some(JumpVoid::AirTime);
        }
        if before.base_velocity != Vec3::ZERO {
            return Some(JumpVoid::Pushed);
        }
        if after.on_ground {
            return None;
        }
        let wish = step.wish();
        let fallen = before.velocity - Vec3::Z * (rules.gravity * dt / 2.0);
        let intended = (fallen + wish.extend(0.0) * rules.air_wish_speed) * dt;
        if world.sweep(rules, after.stance(), step.feet_after_ducking(), intended).is_some() {
            self.contact_seconds += dt;
            return (self.contact_seconds > MAX_CONTACT_SECONDS).then_some(JumpVoid::WallContact);
        }
        (step.unexplained_change() > SPEED_SLACK).then_some(JumpVoid::Pushed)
    }

    /// `at_start` is for a landing before the tick's move.
    pub fn land(&self, step: &Step, at_start: bool) -> JumpStats {
        let Step { world, rules, before, after, .. } = *step;
        let last = if at_start { before } else { after };
        let floor = step.floor_under(last);
        let to = if at_start { floor } else { self.touchdown(step, floor) };
        let (travel, offset) = ((to - self.from).xy(), to.z - self.from.z);
        let gap = Gap::under(world, rules, self.origin.kind, self.from, to);
        let kind = match self.origin.kind {
            JumpKind::LongJump if gap.is_deep && rules.edge_friction != 1.0 => JumpKind::HighJump,
            kind => kind,
        };
        let (box_width, lowest) = if kind == JumpKind::LadderJump {
            (0.0, -LADDER_OVERSHOOT)
        } else {
            (2.0 * Rules::HALF_WIDTH, -LEVEL)
        };
        let (distance, straight) = (travel.length() + box_width, last.position.xy().distance(self.from.xy()));
        let (technique, dt) = (&self.technique, rules.tick_seconds());
        JumpStats {
            kind,
            distance,
            pre: self.pre,
            max: self.max,
            height: self.top - self.from.z,
            offset,
            air_time: technique.ticks as f32 * dt,
            strafes: technique.strafes,
            sync: technique.sync(),
            overlap: technique.overlap as f32 * dt,
            dead_air: technique.dead_air as f32 * dt,
            width: technique.width(),
            air_path: if straight > 0.0 { self.path / straight } else { 1.0 },
            deviation: travel.abs().min_element(),
            block: gap.block,
            edge: gap.edge,
            tier: JumpTier::of(rules, kind, distance).filter(|_| self.void.is_none() && offset >= lowest),
            void: self.void,
        }
    }

    /// Where the last tick's parabola meets the floor, so that no distance depends on where a tick ends.
    fn touchdown(&self, step: &Step, floor: Vec3) -> Vec3 {
        let Step { rules, before, after, .. } = *step;
        let (feet, fall) = (step.feet_after_ducking(), -before.velocity.z);
        let drop = feet.z - floor.z;
        if fall <= 0.0 || drop < 0.0 || rules.gravity < 0.0 {
            return floor;
        }
        let seconds = 2.0 * drop / (fall + (fall * fall + 2.0 * rules.gravity * drop).sqrt());
        let extended = (feet + after.velocity * seconds).with_z(floor.z);
        // CS 1.6's records take the shorter of the two.
        let is_longer = extended.distance_squared(self.from) > floor.distance_squared(self.from);
        if rules.engine == Engine::GoldSrc && is_longer { floor } else { extended }
    }

    /// Stairs and double ducks are not.
    pub fn is_worth_reporting(&self, stats: &JumpStats, rules: &Rules) -> bool {
        stats.kind != JumpKind::Fall || stats.offset < -rules.step_size - LEVEL
    }

    pub fn history(&self, stats: &JumpStats) -> History {
        History {
            origin: Some(self.origin),
            offset: stats.offset,
            stood_up: self.stood_up,
            seconds_on_ground: 0.0,
        }
    }
}

impl Step<'_> {
    fn wish(&self) -> Vec2 {
        Input::new(self.command, self.before, self.rules.speed_limit()).wish().0.xy()
    }

    /// How much of an airborne tick's change in velocity neither gravity nor a strafe can have made.
    pub(super) fn unexplained_change(&self) -> f32 {
        let (Step { rules, before, after, .. }, wish) = (*self, self.wish());
        let fall = rules.gravity * before.gravity_scale * rules.tick_seconds();
        let change = after.velocity - before.velocity + Vec3::Z * fall;
        // Strafing adds speed only along the wish, and only up to the cap.
        let most = max(0.0, rules.air_wish_speed - before.velocity.xy().dot(wish));
        change.distance((wish * change.xy().dot(wish).clamp(0.0, most)).extend(0.0))
    }

    /// How far the feet rise on ducking in the air.
    fn tuck(&self) -> f32 {
        let centre = |stance| self.world.hull(self.rules, stance).offset.z;
        centre(Stance::Standing) - centre(Stance::Ducked)
    }

    /// Where an airborne player's move began.
    fn feet_after_ducking(&self) -> Vec3 {
        let change = f32::from(self.after.ducked) - f32::from(self.before.ducked);
        self.before.position + Vec3::Z * (change * self.tuck())
    }

    /// It looks far enough down for a player who is about to land by standing up.
    fn floor_under(&self, state: &State) -> Vec3 {
        let down = Vec3::NEG_Z * (GROUND_REACH + self.tuck() + 1.0);
        let floor = self.world.sweep(self.rules, state.stance(), state.position, down);
        state.position + down * floor.map_or(0.0, |floor| floor.fraction)
    }

    /// The speed after any cap on hops and before the first strafe. A cap scales the velocity and a strafe
    /// adds along the wish, so the part across the wish shows the scale.
    fn take_off_speed(&self) -> f32 {
        let (before, after, wish) = (self.before.velocity.xy(), self.after.velocity.xy(), self.wish());
        if wish == Vec2::ZERO || before.dot(wish) >= self.rules.air_wish_speed {
            return after.length();
        }
        let across = before.perp_dot(wish);
        let scale = if across.abs() > 1.0 { after.perp_dot(wish) / across } else { 1.0 };
        before.length() * min(scale.abs(), 2.0)
    }
}

fn speed(state: &State) -> f32 {
    state.velocity.xy().length()
}
