//! How well a player strafes and boards ramps, in flights of any length.

use glam::{Vec3, Vec3Swizzles};

use super::Step;
use super::flight::SPEED_SLACK;
use super::technique::Technique;
use crate::is_surf_ramp;
use crate::math::{max, min};

/// Less time in the air is a bump on a ramp or a stair, and no flight.
const SHORTEST_FLIGHT: f32 = 0.15;
/// In units a second, away from a ramp.
const SLIDING: f32 = 1.0;

/// Ticks of free flight. Speeds are level ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strafing {
    pub gained: f32,
    /// What perfect strafes would have gained at the same speeds.
    pub possible: f32,
    technique: Technique,
}

impl Strafing {
    fn add(&mut self, step: &Step) {
        let [from, to] = [step.before, step.after].map(|state| state.velocity.xy().length());
        self.gained += to - from;
        self.possible += step.best_gain(from);
        self.technique.add(step, 0.0, to - from);
    }

    /// A percentage, which is negative if speed was lost.
    pub fn gain(&self) -> Option<f32> {
        (self.possible > 0.0).then(|| 100.0 * self.gained / self.possible)
    }

    /// As in jump statistics.
    pub fn sync(&self) -> f32 {
        self.technique.sync()
    }
}

/// The first touch of a ramp after a flight.
#[derive(Clone, Copy, Debug)]
pub struct Boarding {
    /// On arrival, in all three dimensions.
    pub speed: f32,
    pub lost: f32,
    /// Between the flight and the ramp's face.
    pub degrees: f32,
}

/// Follows one player. It allocates nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct StrafeWatcher {
    /// The present flight, or else the last.
    pub flight: Strafing,
    pub boarding: Option<Boarding>,
    /// These two are since the timer last started.
    pub run: Strafing,
    pub lost_in_run: f32,
    /// The normal of the ramp that is being ridden.
    pub ramp: Option<Vec3>,
    /// Since the last touch of anything, and the run's figures with that added.
    pending: [Strafing; 2],
    teleports: u8,
}

impl StrafeWatcher {
    /// Call it after every step.
    pub fn watch(&mut self, step: &Step) {
        let Step { rules, before, after, .. } = *step;
        if step.events.iter().any(|event| matches!(event, crate::Event::TimerStart { .. })) {
            (self.run, self.pending[1], self.lost_in_run) = Default::default();
        }
        if after.timer.paused {
            return;
        }
        let was_teleported = std::mem::replace(&mut self.teleports, after.teleports) != after.teleports;
        let is_flight = |it: &Strafing| it.technique.ticks as f32 * rules.tick_seconds() >= SHORTEST_FLIGHT;
        let is_airborne = !was_teleported && step.is_airborne();
        if is_airborne && step.unexplained_change() <= SPEED_SLACK {
            self.pending.iter_mut().for_each(|strafing| strafing.add(step));
            if is_flight(&self.pending[0]) {
                ([self.flight, self.run], self.ramp) = (self.pending, None);
            }
            return;
        }
        // A tick's move is made between the two halves of gravity.
        let half = Vec3::Z * (rules.gravity * before.gravity_scale * rules.tick_seconds() / 2.0);
        let (arriving, leaving, normal) = (before.velocity - half, after.velocity + half, after.valid_plane);
        let is_on_ramp = is_airborne && is_surf_ramp(normal) && leaving.dot(normal).abs() < SLIDING;
        if is_on_ramp && is_flight(&self.pending[0]) {
            let (way, speed) = arriving.normalize_and_length();
            let degrees = libm::asinf((-way.dot(normal)).clamp(0.0, 1.0)).to_degrees();
            let lost = max(0.0, speed - leaving.length());
            self.boarding = Some(Boarding { speed, lost, degrees });
            self.lost_in_run += lost;
        }
        self.ramp = is_on_ramp.then_some(normal);
        self.pending = [Strafing::default(), self.run];
    }
}

impl Step<'_> {
    /// Whether a push or a booster acts on the player after this step, or has just done so.
    #[doc(hidden)]
    pub fn is_boosted(&self) -> bool {
        self.after.is_boosted(self.world)
    }

    /// For the whole tick, with nothing carrying the player.
    fn is_airborne(&self) -> bool {
        [self.before, self.after].iter().all(|it| {
            let is_held = it.on_ground || it.on_ladder || it.noclip || it.is_climbing_ledge();
            !is_held && it.water_level < 2 && it.time_scale == 1.0 && it.base_velocity == Vec3::ZERO
        })
    }

    /// A strafe gains most when it adds all that it can, and just reaches the cap.
    fn best_gain(&self, speed: f32) -> f32 {
        let rules = self.rules;
        let cap = min(rules.air_wish_speed, rules.speed_limit());
        let rate = rules.air_accelerate * rules.speed_limit() * self.before.surface_friction;
        let added = min(cap, rate * rules.tick_seconds());
        let squares = added * (added + 2.0 * min(cap - added, speed));
        squares / max((speed * speed + squares).sqrt() + speed, f32::MIN_POSITIVE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::*;

    /// Plays `seconds` in which `decide` gives each command.
    fn watch(
        world: &World,
        mode: &str,
        velocity: Vec3,
        seconds: f32,
        decide: impl Fn(&State) -> Command,
    ) -> StrafeWatcher {
        let (rules, mut mover) = (&Rules::preset(mode).unwrap(), Mover::new());
        let (mut state, mut watcher) = (State::new(Vec3::ZERO, velocity, false), StrafeWatcher::default());
        for _ in 0..(seconds / rules.tick_seconds()) as u32 {
            let (before, command) = (&{ state }, &decide(&state));
            let events = mover.step(world, rules, &mut state, command);
            watcher.watch(&Step { world, rules, before, command, after: &state, events });
        }
        watcher
    }

    /// Holds left, with `along` units a second of the velocity along the wish.
    fn strafe(mode: &str, along: f64) -> Strafing {
        let decide = |state: &State| {
            let level = state.velocity.xy().as_dvec2();
            let yaw = (libm::atan2(level.y, level.x) - libm::asin(along / level.length())).to_degrees();
            Command { side: -400, buttons: Buttons::LEFT, ..Command::default() }.looking(0.0, yaw)
        };
        watch(&World::new(&WorldData::default()), mode, Vec3::X * 400.0, 0.5, decide).flight
    }

    #[test]
    fn gain_is_a_share_of_the_best_strafe() {
        // A tick adds 30² to the square of the speed, less the square of what is along the wish already.
        let perfect = strafe("surf", 0.0);
        assert!((perfect.gained - ((400.0f32 * 400.0 + 32.0 * 900.0).sqrt() - 400.0)).abs() < 0.01);
        // In CS 1.6 a tick adds 25 at most, so the best has 5 along the wish: 875 against 625.
        for (mode, along, gain, sync) in [
            ("surf", 0.0, 100.0, 100.0),
            ("surf", 15.0, 75.0, 100.0),
            ("surf", 40.0, 0.0, 0.0),
            ("surf", -45.0, -125.0, 0.0),
            ("cs16", 5.0, 100.0, 100.0),
            ("cs16", 0.0, 71.4, 100.0),
        ] {
            let flight = strafe(mode, along);
            assert!((flight.gain().unwrap() - gain).abs() < 0.5, "{mode} {along}: {:?}", flight.gain());
            assert_eq!(flight.sync(), sync, "{mode} {along}");
        }
    }

    #[test]
    fn a_boarding_loses_what_runs_into_the_ramp_and_counts_once() {
        // Its face has the normal (0, 0.8, 0.6).
        let section = [(-1200.0, 1400.0), (1200.0, -1800.0), (-1200.0, -1800.0)];
        let corners = section.iter().flat_map(|&(y, z)| [-500.0, 4000.0].map(|x| glam::DVec3::new(x, y, z)));
        let corners = Vec::from_iter(corners);
        let mut mesh = MeshData::default();
        mesh.push_solid(&Polyhedron::from_points(&corners).unwrap(), Owner::WORLD, Surface::empty());
        let world = World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() });
        let watcher = watch(&world, "surf", Vec3::X * 1000.0, 1.5, |_| Command::default());
        // The box's corner falls 178.7 units, and so at 535: 321 of 1,134 run into the ramp.
        let Boarding { speed, lost, degrees } = watcher.boarding.unwrap();
        assert!((speed - 1134.0).abs() < 4.0 && (lost - 46.3).abs() < 1.5, "{speed} {lost}");
        assert!((degrees - 16.4).abs() < 0.3, "{degrees}");
        assert_eq!((watcher.lost_in_run, watcher.flight.gain()), (lost, Some(0.0)));
        assert!(watcher.ramp.unwrap().abs_diff_eq(Vec3::new(0.0, 0.8, 0.6), 1e-4));
    }
}
