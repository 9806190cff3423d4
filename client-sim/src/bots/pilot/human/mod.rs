//! People's runs from other games, turned into routes.
//!
//! Such a run does not begin at a restart, and its game's rules are not quite the server's, so its commands alone
//! soon miss a ramp. A search keeps them where they work and steers where they do not.

mod imitation;
mod line;
mod run_up;
mod search;

use std::sync::{Arc, Mutex, OnceLock};

use glam::Vec3;
use surfd_movement::{Command, Fix, Rules, World};

use super::route::Route;
use crate::bots::lock;

/// The search is bounded by the ticks of runs that it follows, and those that it simulates.
const MAX_TICKS: usize = 200_000;
const STEPS: usize = 2_000_000;
/// A bot that is lost sooner than this has not found the run at all.
const LEAST_SECONDS: f32 = 2.0;
/// Sets of rules whose routes are kept.
const MAX_CACHED: usize = 8;

pub struct HumanRun {
    /// For the log.
    pub name: String,
    pub map: String,
    pub track: u8,
    pub tick_seconds: f32,
    /// At least one.
    pub frames: Vec<HumanFrame>,
}

/// A command, and the player after it.
#[derive(Clone, Copy)]
pub struct HumanFrame {
    pub command: Command,
    pub position: Vec3,
    pub velocity: Vec3,
    pub on_ground: bool,
    pub teleported: bool,
}

impl HumanRun {
    /// Those that name the map. If none does, all are worth a try: maps are renamed, and so are the files.
    pub fn for_map(runs: &[Arc<Self>], map: &str) -> Vec<Arc<Self>> {
        let own = Vec::from_iter(runs.iter().filter(|run| run.map.eq_ignore_ascii_case(map)).cloned());
        if own.is_empty() { runs.to_vec() } else { own }
    }
}

pub type Routes = Vec<Arc<Route>>;
/// Empty while the search is under way.
type Found = Arc<OnceLock<Routes>>;

/// The routes of a map's runs, found once for each set of rules.
#[derive(Default)]
pub struct HumanRoutes {
    pub runs: Vec<Arc<HumanRun>>,
    found: Mutex<Vec<(Rules, Found)>>,
}

/// A search that has yet to be made.
pub struct Search {
    runs: Vec<Arc<HumanRun>>,
    rules: Rules,
    found: Found,
}

impl HumanRoutes {
    /// Whoever first asks for these rules gets the search, and must run it.
    pub fn under(&self, rules: &Rules) -> (Found, Option<Search>) {
        // So that a comparison of fixes compares the same commands.
        let mut rules = rules.clone();
        rules.fix = Fix::On;
        let mut cache = lock(&self.found);
        if let Some((_, found)) = cache.iter().find(|(own, _)| *own == rules) {
            return (found.clone(), None);
        }
        let found = Found::default();
        cache.truncate(MAX_CACHED - 1);
        cache.insert(0, (rules.clone(), found.clone()));
        (found.clone(), Some(Search { runs: self.runs.clone(), rules, found }))
    }
}

impl Search {
    pub fn run(self, world: &World) {
        self.found.get_or_init(|| self.routes(world, &self.rules));
    }

    fn routes(&self, world: &World, rules: &Rules) -> Routes {
        let seconds = |run: &HumanRun| run.frames.len() as f32 * run.tick_seconds;
        let ticks = |run: &HumanRun| (seconds(run) / rules.tick_seconds()) as usize + run_up::USUAL_TICKS;
        let total: usize = self.runs.iter().map(|run| ticks(run)).sum();
        let (effort, mut left, mut routes) = (STEPS / total.clamp(1, MAX_TICKS), MAX_TICKS, Vec::new());
        for run in &self.runs {
            let Some(rest) = left.checked_sub(ticks(run)) else {
                tracing::warn!(
                    file = run.name,
                    "left out: bots learn at most {MAX_TICKS} ticks of people's runs"
                );
                continue;
            };
            left = rest;
            let (commands, share) = search::follow(run, world, rules, effort);
            let (file, whole) = (&run.name, seconds(run));
            if share < 1.0 && share * whole < LEAST_SECONDS {
                let start = run.frames[0].position.round();
                tracing::warn!(
                    file,
                    "left out: bots cannot get from the map's start to the run's, at {start}, and on"
                );
                continue;
            } else if share < 1.0 {
                tracing::warn!(
                    file,
                    "bots can follow only the first {:.1} s of its {whole:.1} s",
                    share * whole
                );
            } else {
                tracing::info!(file, "bots follow all its {whole:.1} s");
            }
            routes.push(Arc::new(Route::from_restart(world, rules, commands)));
        }
        routes
    }
}
