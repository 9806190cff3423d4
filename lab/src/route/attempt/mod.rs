//! One try from a known state: run, ride or climb for a while, fly to a target, and settle there.
//! A plan and its start always give the same commands, so only plans are kept.

mod flight;
mod style;

use glam::{Vec2, Vec3, Vec3Swizzles};
use surfd_movement::{Buttons, Command, Event, Mover, Rules, State, World, is_surf_ramp};

use self::style::{Hop, Style};
use super::node::Footing;
use super::steer::{Air, Ground, Wish, fastest_hop, seconds_to_fall, turned};
use super::targets::{Kind, Target};

const LONGEST_SECONDS: f32 = 7.0;
/// A rider who loses touch for less than this is still riding.
const RIDING_GRACE_SECONDS: f32 = 0.06;

#[derive(Clone, Copy)]
pub struct Plan {
    /// Everything else about the try follows from this.
    pub seed: u32,
    /// In seconds, standing still before all else.
    pub wait: f32,
    /// Chosen when it is first needed, since that depends on the speed by then.
    pub target: Option<Option<Target>>,
}

fn is_afoot(state: &State) -> bool {
    state.on_ground || state.on_ladder || state.water_level >= 2
}

/// A ramp is felt for, since the plane last slid along outlasts it, and a fall too may stop gaining speed.
pub fn footing_of(state: &State, world: &World, rules: &Rules) -> Footing {
    let is_touching = || world.sweep_for(rules, state, state.position, -2.0 * state.valid_plane).is_some();
    match state {
        _ if is_afoot(state) => Footing::Floor,
        _ if is_surf_ramp(state.valid_plane) && is_touching() => Footing::Ramp,
        _ => Footing::Air,
    }
}

pub struct Attempt<'a> {
    pub plan: Plan,
    pub state: State,
    pub footing: Footing,
    /// The player is not in the air, or has just been teleported.
    pub has_footing: bool,
    /// A bit for each button that has done something.
    pub pressed: u64,
    /// Of the last tick.
    pub events: Vec<Event>,
    world: &'a World,
    rules: &'a Rules,
    style: Style,
    air: Air,
    ground: Ground,
    fastest_hop: f32,
    /// Where the target was a tick ago.
    target_was: Option<Vec3>,
    /// Negative while waiting.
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
        let footing = footing_of(&state, world, rules);
        let is_riding = footing == Footing::Ramp;
        Self {
            plan,
            state,
            footing,
            has_footing: true,
            events: Vec::new(),
            world,
            rules,
            air: Air::new(rules),
            ground: Ground::new(rules),
            fastest_hop: fastest_hop(rules),
            pressed: 0,
            target_was: None,
            seconds: -plan.wait,
            ends_at: style.ride_seconds + if is_riding && !style.leaves_ramp { 0.0 } else { 1.0 },
            style,
            ridden_at: if is_riding { 0.0 } else { f32::MIN },
            has_flown: false,
            last_keys: Buttons::empty(),
        }
    }

    pub fn is_over(&self) -> bool {
        let is_passed = |target: Target| {
            target.kind == Kind::Waypoint
                && (target.feet - self.state.position).xy().dot(self.state.velocity.xy()) < 0.0
        };
        self.seconds >= LONGEST_SECONDS
            || (self.seconds > 0.5 && self.has_flown && self.plan.target.flatten().is_some_and(is_passed))
            || (self.seconds >= self.ends_at && self.has_footing)
    }

    /// Runs one tick, and gives its command.
    pub fn step(&mut self, mover: &mut Mover, choose: impl FnOnce(&State) -> Option<Target>) -> Command {
        let before = self.state;
        let mut wish = self.wish(choose);
        let mut command = self.apply(mover, wish);
        if command.buttons.contains(Buttons::USE) {
            self.note_press(mover, before, command);
        } else if before.on_ground
            && self.seconds >= 0.0
            && self.should_have_jumped(&before)
            && self.can_tap(Buttons::JUMP)
        {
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

    /// A press has done something if looking the other way would have ended otherwise.
    fn note_press(&mut self, mover: &mut Mover, mut before: State, command: Command) {
        let Some(Some(Target { kind: Kind::Button(Some(number)), .. })) = self.plan.target else { return };
        let away = Command { pitch: if command.pitch > 0 { -0x3f00 } else { 0x3f00 }, ..command };
        mover.step(self.world, self.rules, &mut before, &away);
        before.velocity = self.state.velocity;
        before.position = self.state.position;
        self.pressed |= u64::from(before != self.state) << number;
    }

    /// The target, where it will be on arrival if it keeps its speed.
    fn lead(&mut self, target: Target) -> Target {
        let (state, now) = (&self.state, target.place(self.world, &self.state));
        let Some(was) = self.target_was.replace(now).filter(|&was| was != now) else {
            return Target { feet: now, ..target };
        };
        let run = (now.distance(state.position) / self.rules.speed_limit()).min(1.5);
        let seconds = seconds_to_fall(state, self.rules, now.z).filter(|_| !state.on_ground).unwrap_or(run);
        Target { feet: now + (now - was) * seconds / self.rules.tick_seconds(), ..target }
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
        // This spares most ticks of a flight the look for a ramp.
        let is_falling = !is_slowed && !is_afoot(state);
        self.footing = if is_falling { Footing::Air } else { footing_of(state, self.world, self.rules) };
        if self.footing == Footing::Ramp {
            self.ridden_at = self.seconds;
        }
        self.has_footing = self.footing != Footing::Air || was_teleported;
        if was_teleported {
            self.ends_at = self.seconds;
        } else if !self.has_footing && !self.is_riding() {
            self.has_flown = true;
        } else if self.has_footing && std::mem::take(&mut self.has_flown) {
            let goes_on = state.on_ground && self.style.hop == Hop::Always && self.seconds < self.ends_at;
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
        if self.seconds < 0.0 && self.state.on_ground {
            return Wish::halt(self.state.velocity.xy());
        }
        self.seconds = self.seconds.max(0.0);
        if self.is_riding() && !(self.style.leaves_ramp && self.seconds > self.style.ride_seconds) {
            return self.ride();
        }
        let state = self.state;
        let target = *self.plan.target.get_or_insert_with(|| choose(&state));
        let target = target.map(|target| self.lead(target));
        let velocity = state.velocity.xy();
        let ahead = || {
            // Turning for the first moments only, or the player would circle.
            let turn = self.style.swerve * if self.seconds < 0.25 { 1.0 } else { 0.0 };
            velocity
                .try_normalize()
                .map_or(turned(Vec2::X, self.plan.seed as f32), |heading| turned(heading, turn))
        };
        let offset = target.map_or_else(|| ahead().extend(0.0), |target| target.feet - state.position);
        let (turn, until) = self.style.detour;
        let mut wish = match target {
            Some(Target { kind: Kind::Button(_), .. })
                if offset.xy().length() < 72.0 && self.pressed == 0 && self.can_tap(Buttons::USE) =>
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
            _ if state.on_ground => {
                self.run(turned(offset.xy(), if self.seconds < until { turn } else { 0.0 }))
            }
            _ if self.seconds < until => self.air.turn(velocity, turned(offset.xy(), turn), f32::MAX),
            _ => self.fly(target, offset.xy()),
        };
        let ducks_in_air = !state.on_ground
            && !state.on_ladder
            && self.style.duck_below.is_some_and(|rise| state.velocity.z < rise);
        wish.keys.set(Buttons::DUCK, ducks_in_air || self.style.crawls);
        wish
    }

    fn run(&self, toward: Vec2) -> Wish {
        let (hop, velocity) = (self.style.hop, self.state.velocity.xy());
        if (hop == Hop::Always || hop == Hop::AtOnce)
            && velocity.length() >= self.style.run_up * self.rules.speed_limit()
            && self.can_tap(Buttons::JUMP)
        {
            let wish = self.air.turn(velocity, toward, f32::MAX);
            return Wish { keys: wish.keys | Buttons::JUMP, ..wish };
        }
        self.ground.prestrafe(velocity, toward)
    }

    fn climb(&self, offset: Vec3) -> Wish {
        let jumps_off = self.style.hop == Hop::AtOnce && self.seconds > self.style.ride_seconds - 0.3;
        let (turn, pitch, side) = self.style.climb;
        let keys = Buttons::FORWARD | if jumps_off { Buttons::JUMP } else { side };
        Wish { keys, pitch, ..Wish::forward(turned(offset.xy(), turn)) }
    }
}

#[cfg(test)]
mod tests {
    use surfd_movement::{Geometry, MeshData, Owner, Surface, WorldData};

    use super::*;

    #[test]
    fn a_fall_from_a_ramp_is_no_ride_even_when_it_gains_no_more_speed() {
        let mut mesh = MeshData::default();
        let ramp = [(-256, 0, 0), (256, 0, 0), (256, 64, 128), (-256, 64, 128)];
        mesh.push_polygon(ramp.map(|it| glam::IVec3::from(it).as_vec3()), Owner::WORLD, Surface::empty());
        let world = World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() });
        let mut rules = Rules::preset("surf").unwrap();
        rules.max_velocity = 600.0;
        let start = State::new(Vec3::new(0.0, 16.0, 64.5), Vec3::new(400.0, 100.0, 0.0), false);
        let (mut attempt, mut mover) =
            (Attempt::new(&world, &rules, start, Plan { seed: 1, wait: 0.0, target: None }), Mover::new());
        let mut footings = Vec::from_iter((0..256).map(|_| {
            attempt.step(&mut mover, |_| None);
            attempt.footing
        }));
        footings.dedup();
        assert!(
            attempt.state.velocity.z <= -600.0 && is_surf_ramp(attempt.state.valid_plane),
            "{:?}",
            attempt.state
        );
        assert!(footings.ends_with(&[Footing::Ramp, Footing::Air]) && !attempt.has_footing);
    }
}
