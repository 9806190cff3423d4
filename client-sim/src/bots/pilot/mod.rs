//! The hands of a bot: from a player's state to the next command, using only keys and mouse.
//!
//! Given replays of the map, the pilot plays their commands. Otherwise it follows the map's waypoints or a
//! replay's line, and failing those it looks for ramps and rides them. It reads no clock and does no I/O, so
//! a seed repeats its play.

mod climb;
mod follow;
mod hands;
mod paths;
mod perches;
mod perform;
mod roam;
mod route;
mod teleports;

use std::sync::Arc;

use fastrand::Rng;
use surfd_maps::{Map, Way, Waypoint};
use surfd_movement::{Action, Command, Rules, State, World};
use surfd_protocol::replay::Replay;

use self::climb::Climber;
use self::follow::Follower;
use self::hands::Hands;
pub use self::hands::{bearing, press, strafe};
use self::paths::Paths;
use self::perches::Perches;
use self::perform::Performer;
use self::roam::Roamer;
use self::route::Route;

/// A rider who loses touch for less than this is still riding.
const RIDING_GRACE_SECONDS: f32 = 0.15;

/// What pilots know of a map. Build it once and share it.
pub struct Atlas {
    routes: Vec<Route>,
    knowledge: Knowledge,
}

enum Knowledge {
    Route(Vec<Vec<Waypoint>>),
    Climb(Vec<Vec<Waypoint>>),
    Ramps(Perches, Paths),
}

impl Atlas {
    pub fn new(map: &Map, world: &World) -> Self {
        Self::with_replays(map, world, &[])
    }

    /// Replays of other maps are passed over.
    pub fn with_replays(map: &Map, world: &World, replays: &[Replay]) -> Self {
        let own = replays.iter().filter(|replay| replay.header.label.map == map.name);
        let routes: Vec<Route> = own.map(|replay| Route::new(replay, world)).collect();
        let line: Vec<_> = routes.iter().take(1).flat_map(Route::legs).collect();
        let knowledge = if map.route.iter().flatten().any(|point| point.way != Way::Surf) {
            Knowledge::Climb(map.route.clone())
        } else if !map.route.is_empty() {
            Knowledge::Route(map.route.clone())
        } else if !line.is_empty() {
            Knowledge::Route(line)
        } else {
            let rules = Rules::preset(map.default_mode()).or_else(|| Rules::preset("surf"));
            let rules = rules.expect("surf is a mode");
            let perches = Perches::new(map, world, &rules);
            let paths = Paths::new(map, world, &rules, &perches);
            Knowledge::Ramps(perches, paths)
        };
        Self { routes, knowledge }
    }

    /// How many replays there are for this map, and how many of them can be played exactly under `rules`.
    pub fn routes(&self, rules: &Rules) -> (usize, usize) {
        (self.routes.len(), self.routes.iter().filter(|route| route.suits(rules)).count())
    }
}

/// What a pilot has to go on in one tick.
struct Senses<'a> {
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
    atlas: Arc<Atlas>,
    rng: Rng,
    hands: Hands,
    follower: Follower,
    climber: Climber,
    roamer: Roamer,
    performer: Performer,
    last: Option<State>,
}

impl Pilot {
    pub fn new(atlas: Arc<Atlas>, seed: u64) -> Self {
        let (hands, follower, climber, roamer) = Default::default();
        let performer = Performer::new(&mut Rng::with_seed(!seed));
        Self { atlas, performer, rng: Rng::with_seed(seed), hands, follower, climber, roamer, last: None }
    }

    /// The command for the tick that starts from `state`. Call it once a tick.
    pub fn command(&mut self, world: &World, rules: &Rules, state: &State) -> Command {
        if let Some(command) = self.performer.command(&self.atlas.routes, rules, state, &mut self.rng) {
            return command;
        }
        let last = self.last.replace(*state).filter(|last| last.teleports == state.teleports);
        let free_fall = -rules.gravity * rules.tick_seconds();
        let disturbed = |last: State| (state.velocity.z - last.velocity.z - free_fall).abs() > 0.25;
        let sliding = !state.on_ground && last.is_some_and(disturbed);
        let senses = Senses { world, rules, state, arrived: last.is_none(), sliding };
        let intent = match &self.atlas.knowledge {
            Knowledge::Route(legs) => self.follower.intent(legs, &senses, &mut self.rng),
            Knowledge::Climb(legs) => self.climber.intent(legs, &senses, &mut self.rng),
            Knowledge::Ramps(perches, paths) => self.roamer.intent(perches, paths, &senses, &mut self.rng),
        };
        match intent {
            Some(intent) => self.hands.command(intent, &senses),
            None => Command { action: Action::Restart, ..Command::default() },
        }
    }
}
