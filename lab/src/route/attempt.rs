//! One try from a known state: run, ride or climb for a while, fly to a target, and settle there.
//! A plan and its start always give the same commands, so only plans are kept.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_movement::{Buttons, Command, Event, Mover, Rules, State, World, is_surf_ramp};

use super::steer::{Air, Wish, seconds_to_fall};
use super::targets::{Kind, Target, turned};

const LONGEST_SECONDS: f32 = 7.0;
/// A rider who loses touch for less than this is still riding.
const RIDING_GRACE_SECONDS: f32 = 0.06;

#[derive(Clone, Copy)]
pub struct Plan {
    /// Everything else about the try follows from this.
    pub seed: u32,
    /// Chosen when it is first needed, since that depends on the speed by then.
    pub target: Option<Option<Target>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hop {
    Never,
    AtOnce,
    AtTheEdge,
    Always,
}

/// What a plan's seed stands for.
struct Style {
    hop: Hop,
    /// Ducks once falling faster than this, if ever.
    duck_below: Option<f32>,
    crawls: bool,
    ride_seconds: f32,
    /// Height gained on a ramp for each unit along it, and how that changes in a second.
    slope: f32,
    slope_change: f32,
    /// Then heads for the target though still on the ramp.
    leaves_ramp: bool,
    /// How far a flight swings out so as to meet a ramp along its length.
    swing: f32,
    /// How early a flight turns away from the ramp so as to meet it softly; 1 is just in time.
    flare: f32,
    /// The heading with no target, from that of the velocity.
    swerve: f32,
    brakes: bool,
    settle_seconds: f32,
}

impl Style {
    fn new(seed: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        let mut signed = || 2.0 * rng.f32() - 1.0;
        let (slope, slope_change, swerve) =
            (0.7 * signed() * signed().abs(), 0.8 * signed() * signed().abs(), 3.0 * signed().powi(3));
        Self {
            hop: [
                Hop::Never,
                Hop::AtOnce,
                Hop::AtOnce,
                Hop::AtTheEdge,
                Hop::AtTheEdge,
                Hop::AtTheEdge,
                Hop::Always,
            ][rng.usize(..7)],
            duck_below: (rng.u8(..3) == 0).then(|| 300.0 - 400.0 * rng.f32()),
            crawls: rng.u8(..24) == 0,
            ride_seconds: 0.15 + 1.2 * rng.f32(),
            slope,
            slope_change,
            leaves_ramp: rng.u8(..4) == 0,
            swing: 0.7 * rng.f32() * rng.f32(),
            flare: if rng.u8(..5) == 0 { 0.0 } else { 0.5 + rng.f32() },
            swerve,
            brakes: rng.u8(..3) > 0,
            settle_seconds: 0.1 + 0.3 * rng.f32(),
        }
    }
}

pub struct Attempt<'a> {
    pub plan: Plan,
    pub state: State,
    /// The player is on a floor, a ramp or a ladder, in water, or has just been teleported.
    pub has_footing: bool,
    /// Of the last tick.
    pub events: Vec<Event>,
    world: &'a World,
    rules: &'a Rules,
    style: Style,
    air: Air,
    seconds: f32,
    ends_at: f32,
    /// When a ramp was last touched.
    ridden_at: f32,
    has_flown: bool,
    last_keys: Buttons,
}

impl<'a> Attempt<'a> {
    pub fn new(world: &'a World, rules: &'a Rules, state: State, plan: Plan) -> Self {
        let style = Style::new(plan.seed);
        let is_riding = !state.on_ground && is_surf_ramp(state.valid_plane);
        Self {
            plan,
            state,
            has_footing: true,
            events: Vec::new(),
            world,
            rules,
            air: Air::new(rules),
            seconds: 0.0,
            ends_at: style.ride_seconds + if is_riding && !style.leaves_ramp { 0.0 } else { 1.0 },
            style,
            ridden_at: if is_riding { 0.0 } else { f32::MIN },
            has_flown: false,
            last_keys: Buttons::empty(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= LONGEST_SECONDS || (self.seconds >= self.ends_at && self.has_footing)
    }

    /// Runs one tick, and gives its command.
    pub fn step(&mut self, mover: &mut Mover, choose: impl FnOnce(&State) -> Option<Target>) -> Command {
        let before = self.state;
        let mut wish = self.wish(choose);
        let mut command = self.apply(mover, wish);
        if before.on_ground && self.should_have_jumped(&before) && self.can_tap(Buttons::JUMP) {
            (self.state, wish.keys) = (before, wish.keys | Buttons::JUMP);
            command = self.apply(mover, wish);
        }
        self.last_keys = command.buttons;
        self.take_stock(&before);
        command
    }

    fn apply(&mut self, mover: &mut Mover, wish: Wish) -> Command {
        let command = wish.command(&self.state);
        self.events.clear();
        self.events.extend_from_slice(mover.step(self.world, self.rules, &mut self.state, &command));
        command
    }

    /// Running has led over an edge, or into something.
    fn should_have_jumped(&self, before: &State) -> bool {
        let is_blocked = self.state.velocity.length() < (0.6 * before.velocity.length()).max(5.0);
        self.style.hop == Hop::AtTheEdge && !self.has_flown && (!self.state.on_ground || is_blocked)
    }

    fn can_tap(&self, key: Buttons) -> bool {
        !self.last_keys.contains(key) || (key == Buttons::JUMP && self.rules.auto_hop)
    }

    fn take_stock(&mut self, before: &State) {
        let (state, tick) = (&self.state, self.rules.tick_seconds());
        self.seconds += tick;
        let was_teleported = state.teleports != before.teleports;
        let is_slowed = state.velocity.z - before.velocity.z > -0.9 * self.rules.gravity * tick;
        if !state.on_ground && is_slowed && is_surf_ramp(state.valid_plane) && !before.on_ground {
            self.ridden_at = self.seconds;
        }
        self.has_footing = state.on_ground
            || state.on_ladder
            || state.water_level >= 2
            || self.ridden_at == self.seconds
            || was_teleported;
        if was_teleported {
            self.ends_at = self.seconds;
        } else if !self.has_footing && !self.is_riding() {
            self.has_flown = true;
        } else if self.has_footing && std::mem::take(&mut self.has_flown) {
            let goes_on = if state.on_ground {
                self.style.hop == Hop::Always && self.seconds < self.ends_at
            } else {
                false
            };
            if !goes_on {
                self.ends_at = self.seconds + if state.on_ground { 0.0 } else { self.style.settle_seconds };
                self.style.leaves_ramp = false;
            }
        }
    }

    fn is_riding(&self) -> bool {
        self.seconds - self.ridden_at < RIDING_GRACE_SECONDS && !self.state.on_ground
    }

    fn wish(&mut self, choose: impl FnOnce(&State) -> Option<Target>) -> Wish {
        if self.is_riding() && !(self.style.leaves_ramp && self.seconds > self.style.ride_seconds) {
            return self.ride();
        }
        let state = self.state;
        let target = *self.plan.target.get_or_insert_with(|| choose(&state));
        let velocity = state.velocity.xy();
        let ahead = || {
            // Turning for the first moments only, or the player would circle.
            let turn = self.style.swerve * if self.seconds < 0.25 { 1.0 } else { 0.0 };
            velocity
                .try_normalize()
                .map_or(turned(Vec2::X, self.plan.seed as f32), |heading| turned(heading, turn))
        };
        let offset = target.map_or_else(|| ahead().extend(0.0), |target| target.feet - state.position);
        let mut wish = match target {
            Some(Target { kind: Kind::Button, .. })
                if offset.xy().length() < 72.0 && self.can_tap(Buttons::USE) =>
            {
                let wish = Wish::looking_along(offset - Vec3::Z * self.rules.eyes(state.stance()));
                return Wish { keys: wish.keys | Buttons::USE, ..wish };
            }
            _ if state.on_ladder => self.climb(offset),
            _ if state.water_level >= 2 => {
                let wish = Wish::looking_along(offset);
                Wish {
                    keys: wish.keys | if offset.z >= 0.0 { Buttons::JUMP } else { Buttons::empty() },
                    ..wish
                }
            }
            _ if state.on_ground => self.run(offset.xy()),
            _ => self.fly(target, offset.xy()),
        };
        let ducks_in_air =
            !state.on_ground && self.style.duck_below.is_some_and(|rise| state.velocity.z < rise);
        wish.keys.set(Buttons::DUCK, ducks_in_air || self.style.crawls);
        wish
    }

    fn run(&self, toward: Vec2) -> Wish {
        let (hop, velocity) = (self.style.hop, self.state.velocity.xy());
        if (hop == Hop::Always || hop == Hop::AtOnce)
            && velocity.length() > 0.6 * self.rules.speed_limit()
            && self.can_tap(Buttons::JUMP)
        {
            let wish = self.air.turn(velocity, toward, f32::MAX);
            return Wish { keys: wish.keys | Buttons::JUMP, ..wish };
        }
        Wish::forward(toward)
    }

    fn climb(&self, offset: Vec3) -> Wish {
        let jumps_off = self.style.hop == Hop::AtOnce && self.seconds > self.style.ride_seconds;
        let keys = if jumps_off { Buttons::FORWARD | Buttons::JUMP } else { Buttons::FORWARD };
        Wish { keys, pitch: if self.style.slope < -0.3 { 1.4 } else { -1.4 }, ..Wish::forward(offset.xy()) }
    }

    /// Holds the key into the ramp, as hard as it takes to follow the style's slope.
    fn ride(&self) -> Wish {
        let (velocity, normal) = (self.state.velocity, self.state.valid_plane);
        let (speed, into) = (velocity.xy().length(), -normal.xy());
        let wanted_rise = speed * (self.style.slope + self.style.slope_change * self.seconds.min(1.5));
        // A level push of 1 into the ramp gives this much rise.
        let lift = (into.length() * normal.z).max(0.1);
        let sink = self.rules.gravity * self.rules.tick_seconds() * into.length_squared();
        let push = ((wanted_rise - velocity.z) * 0.25 + sink) / lift;
        self.air.strafe(velocity.xy(), velocity.xy().perp_dot(into), push.clamp(0.0, self.air.free_push))
    }

    /// Speed into a ramp is lost on meeting it, but turning it aside in the air costs nothing.
    fn should_flare(&self, feet: Vec3, normal: Vec3) -> bool {
        let (offset, velocity) = (self.state.position - feet, self.state.velocity);
        let (gap, closing) = (offset.dot(normal), -velocity.dot(normal));
        let braking = normal.xy().length() * self.air.free_push / self.rules.tick_seconds()
            - self.rules.gravity * normal.z;
        let is_near = offset.length() < 256.0 + 0.6 * velocity.length();
        is_near && gap > 0.0 && closing > 60.0 && 2.0 * braking * gap < self.style.flare * closing * closing
    }

    fn fly(&self, target: Option<Target>, offset: Vec2) -> Wish {
        let (state, velocity) = (&self.state, self.state.velocity.xy());
        let (toward, wanted_speed) = match target {
            Some(Target { kind: Kind::Ramp(normal), feet }) => {
                if self.should_flare(feet, normal) {
                    return self.air.strafe(velocity, velocity.perp_dot(normal.xy()), self.air.free_push);
                }
                let along = normal.xy().perp().normalize();
                let along = along * along.dot(offset).signum();
                let is_passed =
                    offset.dot(velocity) < 0.0 && velocity.length() > 2.0 * self.rules.speed_limit();
                (
                    if is_passed { velocity } else { offset - along * along.dot(offset) * self.style.swing },
                    f32::MAX,
                )
            }
            Some(Target { kind: Kind::Floor, feet }) if self.style.brakes => {
                let speed =
                    seconds_to_fall(state, self.rules, feet.z).map(|seconds| offset.length() / seconds);
                // Braking is quick and gaining slow, so a little too fast is the safe side.
                (offset, speed.map_or(f32::MAX, |speed| speed * 1.05 + 10.0))
            }
            _ => (offset, f32::MAX),
        };
        let mut wish = self.air.turn(velocity, toward, wanted_speed);
        wish.keys.set(Buttons::JUMP, self.rules.ledge.enabled && self.can_tap(Buttons::JUMP));
        wish
    }
}
