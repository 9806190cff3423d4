//! `surfd rampbugs`: rides ramps with each fix, and counts the runs that go wrong.

mod generated;
mod page;
mod real;
mod rider;
mod stats;
mod summary;
mod survey;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use fastrand::Rng;
use rayon::prelude::*;
use surfd_maps::Map;
use surfd_movement::Fix;

use self::real::{Failure, Ramps};
use self::stats::RunStats;
use self::summary::{Detail, Row, Summary, Written};
use crate::args;
use crate::report::{self, OutputArgs, Threshold};

#[derive(clap::Args)]
pub struct Args {
    /// A map file or built-in map [default: generated ramps]
    map: Option<String>,
    #[command(flatten)]
    files: args::MapFiles,
    /// Runs for each fix
    #[arg(long, default_value_t = 26_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    runs: u64,
    /// The fixes to compare
    #[arg(long, default_value = "on,classic,off", value_delimiter = ',', value_parser = args::fix_parser())]
    fix: Vec<Fix>,
    /// Movement rules [default: chosen by the map, else surf]
    #[arg(long, value_parser = args::mode_parser())]
    mode: Option<String>,
    /// The same seed gives the same runs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where each rampbug on a map is written, as a scenario for `surfd simulate`
    #[arg(long, value_name = "DIR", default_value = "rampbugs")]
    scenarios: PathBuf,
    /// The most scenarios written for each fix
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_scenarios: usize,
    /// Exit with 99 unless this holds for every fix, such as 'rampbugs==0'
    #[arg(long = "threshold", value_name = "TEST,..", value_delimiter = ',', value_parser = |text: &str| page::COMPARABLE.threshold(text))]
    thresholds: Vec<Threshold>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let output = args.output.open(&page::COMPARABLE)?;
    output.check(&args.thresholds)?;
    let map = args.map.as_deref().map(|map| args.files.open(map)).transpose()?;
    let mode = args.mode.as_deref().unwrap_or_else(|| map.as_ref().map_or("surf", Map::default_mode));
    let mut rules = args::rules(mode)?;
    let mut summary =
        Summary { map: None, ramp_faces: None, mode, seed: args.seed, runs: args.runs, rows: Vec::new() };
    let progress = report::progress("Riding ramps", args.runs * args.fix.len() as u64);
    if let Some(map) = &map {
        map.apply_cvars(&mut rules)?;
        let ramps = Ramps::new(map)?;
        (summary.map, summary.ramp_faces) = (Some(map.name.as_str()), Some(ramps.count()));
        for &fix in &args.fix {
            rules.fix = fix;
            let (stats, failures) =
                survey::ride_map(&ramps, &rules, args.runs, args.seed, args.max_scenarios, &progress);
            anyhow::ensure!(stats.runs > 0, "{} has no ramp that a player fits on", map.name);
            let failures = write_scenarios(&args.scenarios, map, mode, fix, &failures)?;
            summary.rows.push(Row { fix: fix.name(), stats, detail: Detail::Map { failures } });
        }
    } else {
        for &fix in &args.fix {
            rules.fix = fix;
            let (stats, kinds) = survey::ride_ramps(&rules, args.runs, args.seed, &progress);
            let obstacles = survey::ride_obstacles(&rules, args.runs.div_ceil(25), args.seed);
            summary.rows.push(Row { fix: fix.name(), stats, detail: Detail::Generated { kinds, obstacles } });
        }
    }
    progress.finish_and_clear();
    let document = page::document(&summary, map.as_ref(), &output);
    output.judge(&summary, document, &args.thresholds)
}

fn write_scenarios(
    folder: &Path,
    map: &Map,
    mode: &str,
    fix: Fix,
    failures: &[Failure],
) -> anyhow::Result<Vec<Written>> {
    let stem = args::file_stem(map);
    let write = |(index, failure): (usize, &Failure)| {
        let file = folder.join(format!("{stem}-{}-{}.json", fix.name(), index + 1));
        let text = serde_json::to_string(&failure.scenario(&map.name, mode, fix.name(), &map.cvars))?;
        let advice = || format!("cannot write {}; choose another folder with --scenarios", file.display());
        fs::create_dir_all(folder).and_then(|()| fs::write(&file, text)).with_context(advice)?;
        Ok(Written { symptom: failure.symptom, position: failure.position(), file })
    };
    failures.iter().enumerate().map(write).collect()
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
