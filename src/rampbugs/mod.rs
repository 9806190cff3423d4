//! `surfd rampbugs`: rides ramps with each fix, and counts the runs that go wrong.

mod generated;
mod rider;
mod survey;
mod tally;

use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;
use surfd_movement::Fix;

use self::survey::{Group, Obstacles};
use self::tally::Tally;
use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// Runs for each fix
    #[arg(long, default_value_t = 22_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    runs: u64,
    /// The fixes to compare
    #[arg(long, default_value = "on,classic,off", value_delimiter = ',', value_parser = args::fix_parser())]
    fix: Vec<Fix>,
    /// Movement rules [default: surf]
    #[arg(long, value_parser = args::mode_parser())]
    mode: Option<String>,
    /// The same seed gives the same runs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    fix: &'static str,
    #[serde(flatten)]
    tally: Tally,
    kinds: Vec<Group>,
    obstacles: Obstacles,
}

#[derive(Serialize)]
struct Report<'a> {
    mode: &'a str,
    seed: u64,
    rows: Vec<Row>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mode = args.mode.as_deref().unwrap_or("surf");
    let mut rules = args::rules(mode)?;
    let progress = report::progress("Riding ramps", args.runs * args.fix.len() as u64);
    let mut rows = Vec::new();
    for &fix in &args.fix {
        rules.fix = fix;
        let (tally, kinds) = survey::ride_ramps(&rules, args.runs, args.seed, &progress);
        let obstacles = survey::ride_obstacles(&rules, args.runs.div_ceil(25), args.seed);
        rows.push(Row { fix: fix.name(), tally, kinds, obstacles });
    }
    progress.finish_and_clear();
    if args.json {
        return report::print_json(&Report { mode, seed: args.seed, rows });
    }
    Ok(report::print(format_args!("{}\n\n{}", kinds_table(&rows), totals_table(&rows)))?)
}

fn kinds_table(rows: &[Row]) -> String {
    let header: Vec<_> = ["rampbugs near 0 / near 16,000", "runs"].into_iter().chain(rows.iter().map(|row| row.fix)).collect();
    let lines = rows[0].kinds.chunks(2).enumerate().map(|(index, pair)| {
        let counts = |row: &Row| format!("{} / {}", row.kinds[2 * index].rampbugs, row.kinds[2 * index + 1].rampbugs);
        let runs = format!("{} / {}", pair[0].runs, pair[1].runs);
        [pair[0].kind.to_owned(), runs].into_iter().chain(rows.iter().map(counts)).collect()
    });
    report::table(&header, 1, lines)
}

fn totals_table(rows: &[Row]) -> String {
    let line = |Row { fix, tally, obstacles, .. }: &Row| {
        let numbers = [tally.runs, tally.rampbugs, tally.nudges, tally.most_sweeps_in_a_tick.into()];
        let passed = format!("{} of {}", obstacles.passed, obstacles.reached);
        [(*fix).to_owned()].into_iter().chain(numbers.map(|number| number.to_string())).chain([passed]).collect()
    };
    let header = ["fix", "runs", "rampbugs", "nudges", "most sweeps in a tick", "walls and steps passed"];
    report::table(&header, 1, rows.iter().map(line))
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// The random numbers of one batch, which do not depend on the order in which batches run.
fn stream(seed: u64, batch: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ batch).fork()
}

/// Splits runs into numbered batches of up to 100, and into a multiple of `groups` so that all get a share.
fn batches(runs: u64, groups: u64) -> impl ParallelIterator<Item = (u64, u64)> {
    let count = runs.div_ceil(100).next_multiple_of(groups);
    let share = move |batch| (batch, runs / count + u64::from(batch < runs % count));
    (0..count).into_par_iter().map(share).filter(|&(_, runs)| runs > 0)
}
