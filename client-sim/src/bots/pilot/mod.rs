//! What drives a bot: from a player's state to the next command, using only keys and mouse.
//!
//! Given replays of the map, surfd's own or other timers', the pilot plays their commands. Otherwise it follows
//! the map's waypoints or a replay's line, and failing those it looks for ramps and rides them. It reads no
//! clock and does no I/O, so a seed repeats its play.

mod climb;
mod follow;
mod human;
mod landing_targets;
mod paths;
mod playback;
mod roam;
mod route;
mod steering;
mod teleports;

use std::sync::Arc;

use fastrand::Rng;
use surfd_maps::{Map, Way, Waypoint};
use surfd_movement::{Action, Command, Rules, State, World};
use surfd_protocol::replay::Replay;

use self::climb::Climber;
use self::follow::Follower;
pub use self::human::{HumanFrame, HumanRun};
use self::human::{HumanRoutes, Routes};
use self::landing_targets::LandingTargets;
use self::paths::Paths;
use self::playback::Playback;
use self::roam::Roamer;
use self::route::Route;
use self::steering::Steering;
pub use self::steering::{bearing, press, strafe};

/// A rider who loses touch for less than this is still riding.
const RIDING_GRACE_SECONDS: f32 = 0.15;

/// What pilots know of a map. Build it once and share it.
pub struct NavData {
    routes: Routes,
    human_routes: HumanRoutes,
    guidance: Guidance,
}

enum Guidance {
    Route(Vec<Vec<Waypoint>>),
    Climb(Vec<Vec<Waypoint>>),
    Ramps(LandingTargets, Paths),
}

impl NavData {
    pub fn new(map: &Map, world: &World) -> Self {
        Self::with_replays(map, world, &[])
    }

    /// Replays of other maps are passed over.
    pub fn with_replays(map: &Map, world: &World, replays: &[Replay]) -> Self {
        let own = replays.iter().filter(|replay| replay.header.label.map == map.name);
        let mut routes: Vec<_> = own.map(|replay| Arc::new(Route::new(replay, world))).collect();
        let upgraded: Vec<_> = routes.iter().filter_map(|route| route.under_newest(world)).collect();
        routes.extend(upgraded.into_iter().map(Arc::new));
        let line: Vec<_> = routes.iter().take(1).flat_map(|route| route.legs()).collect();
        let guidance = if map.route.iter().flatten().any(|point| point.way != Way::Surf) {
            Guidance::Climb(map.route.clone())
        } else if !map.route.is_empty() {
            Guidance::Route(map.route.clone())
        } else if !line.is_empty() {
            Guidance::Route(line)
        } else {
            let rules = Rules::preset(map.default_mode()).or_else(|| Rules::preset("surf"));
            let rules = rules.expect("surf is a mode");
            let targets = LandingTargets::new(map, world, &rules);
            let paths = Paths::new(map, world, &rules, &targets);
            Guidance::Ramps(targets, paths)
        };
        Self { routes, human_routes: HumanRoutes::default(), guidance }
    }

    pub fn with_human_runs(mut self, map: &Map, runs: &[Arc<HumanRun>]) -> Self {
        self.human_routes.runs = HumanRun::for_map(runs, &map.name);
        self
    }

    /// Fits people's runs to `rules`, unless that has been begun. It takes seconds, so a bot on a real clock
    /// leaves it to another thread, and finds its own way meanwhile.
    pub(super) fn prepare(&self, world: &Arc<World>, rules: &Rules, in_background: bool) {
        let (Some(search), world) = (self.human_routes.under(rules).1, world.clone()) else { return };
        if in_background && !self.human_routes.runs.is_empty() {
            std::thread::spawn(move || search.run(&world));
        } else {
            search.run(&world);
        }
    }

    /// The routes whose commands can be played under `rules`, or `None` while another thread is finding them.
    fn playable(&self, world: &World, rules: &Rules) -> Option<Routes> {
        let (found, search) = self.human_routes.under(rules);
        search.into_iter().for_each(|search| search.run(world));
        let own = self.routes.iter().filter(|route| route.suits(rules));
        Some(own.chain(found.get()?).cloned().collect())
    }

    /// How many routes there are for this map, and how many of them can be played exactly under `rules`.
    /// A route that was carried over to the newest revision counts once for each revision.
    pub fn routes(&self, rules: &Rules) -> (usize, usize) {
        (self.routes.len(), self.routes.iter().filter(|route| route.suits(rules)).count())
    }
}

/// What a pilot has to go on in one tick.
struct Observation<'a> {
    world: &'a World,
    rules: &'a Rules,
    state: &'a State,
    /// The player was put here since the last tick.
    arrived: bool,
    /// The player is airborne, but something other than gravity changed their fall.
    sliding: bool,
}

/// Plays one bot.
pub struct Pilot {
    nav_data: Arc<NavData>,
    rng: Rng,
    steering: Steering,
    follower: Follower,
    climber: Climber,
    roamer: Roamer,
    playback: Playback,
    /// Those that can be played under the rules last seen.
    routes: Option<(Rules, Routes)>,
    last: Option<State>,
}

impl Pilot {
    pub fn new(nav_data: Arc<NavData>, seed: u64) -> Self {
        let (steering, follower, climber, roamer) = Default::default();
        let playback = Playback::new(&mut Rng::with_seed(!seed));
        Self {
            nav_data,
            playback,
            routes: None,
            rng: Rng::with_seed(seed),
            steering,
            follower,
            climber,
            roamer,
            last: None,
        }
    }

    /// The command for the tick that starts from `state`. Call it once a tick.
    pub fn command(&mut self, world: &World, rules: &Rules, state: &State) -> Command {
        if self.routes.take_if(|(own, _)| own != rules).is_some() {
            self.playback.give_up();
        }
        if self.routes.is_none() {
            self.routes = self.nav_data.playable(world, rules).map(|routes| (rules.clone(), routes));
        }
        let routes = self.routes.as_ref().map_or(&[][..], |(_, routes)| routes);
        if let Some(command) = self.playback.command(routes, rules, state, &mut self.rng) {
            return command;
        }
        let last = self.last.replace(*state).filter(|last| last.teleports == state.teleports);
        let free_fall = -rules.gravity * rules.tick_seconds();
        let disturbed = |last: State| (state.velocity.z - last.velocity.z - free_fall).abs() > 0.25;
        let sliding = !state.on_ground && last.is_some_and(disturbed);
        let observation = Observation { world, rules, state, arrived: last.is_none(), sliding };
        let intent = match &self.nav_data.guidance {
            Guidance::Route(legs) => self.follower.intent(legs, &observation, &mut self.rng),
            Guidance::Climb(legs) => self.climber.intent(legs, &observation, &mut self.rng),
            Guidance::Ramps(targets, paths) => {
                self.roamer.intent(targets, paths, &observation, &mut self.rng)
            }
        };
        match intent {
            Some(intent) => self.steering.command(intent, &observation),
            None => Command { action: Action::Restart, ..Command::default() },
        }
    }
}
