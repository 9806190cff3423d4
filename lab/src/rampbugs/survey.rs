//! Spreads runs over the ramps, and over the processor's cores.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use surfd_movement::Rules;

use super::generated::Ramp;
use super::generated::kinds::Kind;
use super::generated::obstacles::{OBSTACLES, Obstructed, Outcome};
use super::real::{Failure, Ramps};
use super::rider::Rider;
use super::{RunStats, batches, stream};

/// The runs on one kind of ramp, in one part of the world.
#[derive(Clone, Serialize)]
pub struct Group {
    pub kind: &'static str,
    /// Near coordinate 16,000 rather than the origin.
    pub far: bool,
    pub runs: u64,
    pub rampbugs: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Obstacles {
    pub reached: u64,
    pub passed: u64,
}

const GROUPS: u64 = 2 * Kind::ALL.len() as u64;

/// The same seed gives every set of rules the same ramps and starts.
pub fn ride_ramps(rules: &Rules, runs: u64, seed: u64, progress: &ProgressBar) -> (RunStats, Vec<Group>) {
    let ride = |rider: &mut Rider, (batch, runs): (u64, u64)| {
        let mut rng = stream(seed, batch);
        let group = (batch % GROUPS) as usize;
        let ramp = Ramp::new(&mut rng, Kind::ALL[group / 2].0, group % 2 == 1);
        let mut stats = RunStats::default();
        (0..runs).for_each(|_| ramp.ride(&mut rng.fork(), rider, rules, &mut stats));
        progress.inc(runs);
        (group, stats)
    };
    let all_stats: Vec<_> = batches(runs, GROUPS).map_init(|| Rider::new(rules), ride).collect();
    let group = |kind, far| Group { kind, far, runs: 0, rampbugs: 0 };
    let mut groups: Vec<_> =
        Kind::ALL.iter().flat_map(|(_, name)| [group(name, false), group(name, true)]).collect();
    let mut total = RunStats::default();
    for (group, stats) in all_stats {
        groups[group].runs += stats.runs;
        groups[group].rampbugs += stats.rampbugs;
        total.add(&stats);
    }
    (total, groups)
}

pub fn ride_obstacles(rules: &Rules, runs: u64, seed: u64) -> Obstacles {
    let kinds = OBSTACLES.len() as u64;
    let ride = |rider: &mut Rider, (batch, runs): (u64, u64)| {
        let mut rng = stream(!seed, batch);
        let ramp = Obstructed::new(&mut rng, OBSTACLES[(batch % kinds) as usize], batch / kinds % 2 == 1);
        (0..runs).map(|_| ramp.ride(&mut rng.fork(), rider, rules)).collect::<Vec<_>>()
    };
    let outcomes: Vec<_> = batches(runs, 2 * kinds).map_init(|| Rider::new(rules), ride).flatten().collect();
    let count = |wanted: Outcome| outcomes.iter().filter(|&&outcome| outcome == wanted).count() as u64;
    Obstacles { reached: count(Outcome::Blocked) + count(Outcome::Passed), passed: count(Outcome::Passed) }
}

/// Also returns the first `most_kept` failures.
pub fn ride_map(
    ramps: &Ramps,
    rules: &Rules,
    runs: u64,
    seed: u64,
    most_kept: usize,
    progress: &ProgressBar,
) -> (RunStats, Vec<Failure>) {
    type Outcome = (RunStats, Vec<Failure>);
    let ride = |rider: &mut Rider, run: u64| {
        let mut stats = RunStats::default();
        let failure = ramps.ride(run, &mut stream(seed, run), rider, rules, &mut stats);
        progress.inc(1);
        (stats, Vec::from_iter(failure))
    };
    let merge = |(mut stats, mut failures): Outcome, (more, later): Outcome| {
        stats.add(&more);
        failures.extend(later);
        failures.truncate(most_kept);
        (stats, failures)
    };
    (0..runs).into_par_iter().map_init(|| Rider::new(rules), ride).reduce(Outcome::default, merge)
}
