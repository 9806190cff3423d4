//! `surfd route`: search for commands that finish a map, and save them as a replay.

mod aim;
mod archive;
mod attempt;
mod guide;
mod movers;
mod node;
mod search;
mod steer;
mod targets;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use serde_json::json;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Action, World};
use surfd_protocol::replay::{Header, Label, Outcome, Recorder, zones_of};
use surfd_server::game::track_name;

use self::search::{Found, Search};
use crate::cvars::Cvars;
use crate::{args, net_args, report};

#[derive(clap::Args)]
pub struct Args {
    /// A map file, or the name of a built-in map
    #[arg(default_value = surfd_maps::DEFAULT_MAP)]
    map: PathBuf,
    #[command(flatten)]
    files: args::MapFiles,
    /// The rules to play by [default: chosen by the map's format and name]
    #[arg(long, value_name = "NAME", value_parser = args::mode_parser())]
    mode: Option<String>,
    /// Change a cvar, as the server that the route is for does
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = Cvars::from_flag)]
    cvar: Vec<Cvars>,
    /// Search a bonus, not the main course
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = clap::value_parser!(u8).range(..=i64::from(Action::MAX_NUMBER)))]
    bonus: u8,
    /// Give up after this long, and save the way to the furthest place reached
    #[arg(long, value_name = "T", default_value = "2m", value_parser = net_args::duration)]
    budget: Duration,
    /// A search that finishes gives the same route for the same seed, on any number of cores
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Where to save the replay [default: MAP.route]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let map = args.files.open(&args.map)?;
    let (mode, world) = (args.mode.as_deref().unwrap_or(map.default_mode()), map.to_world());
    let mut rules = args::rules_on(&map, mode)?;
    args.cvar.iter().try_for_each(|cvars| cvars.apply(&mut rules)).and_then(|()| rules.validate())?;
    let course = track_name(args.bonus);
    ensure!(
        world.tracks().any(|track| track == args.bonus),
        "{} has no start and end zone for {course}: give it zones with --zones",
        map.name
    );
    let output = args.output.clone().unwrap_or_else(|| format!("{}.route", args::file_stem(&map)).into());
    // First, so that a wrong path does not cost a whole search.
    let file = report::OutputFile::reserve(&output)?;

    let (mut search, started) = (Search::new(&map, &world, &rules, args.bonus, args.seed), Instant::now());
    let bar = report::progress("searching", args.budget.as_millis() as u64);
    let mut next_report = Duration::ZERO;
    while !search.has_finished() && started.elapsed() < args.budget {
        search.try_more();
        if started.elapsed() >= next_report {
            bar.set_position(started.elapsed().as_millis() as u64);
            bar.set_message(search.progress());
            next_report = started.elapsed() + Duration::from_secs(if bar.is_hidden() { 10 } else { 1 });
            if bar.is_hidden() {
                tracing::info!("{}", search.progress());
            }
        }
    }
    drop(bar);
    let (found, took) = (search.best(), started.elapsed().as_secs_f64());
    file.write(replay_bytes(&map, &world, mode, &rules, &found))?;

    let Found { finished, seconds, stage, checkpoints, distance_left, .. } = found;
    let stages = world.last_stage(args.bonus);
    if args.json {
        return report::print_json(&json!({
            "map": map.name, "mode": mode, "finished": finished, "seconds": seconds, "stage": stage, "stages": stages,
            "checkpoints": checkpoints, "position": found.position, "distance_left": distance_left,
            "search_seconds": took, "ticks_simulated": search.ticks_simulated(), "file": output.to_string_lossy(),
        }));
    }
    let outcome = if finished {
        format!("Finished {course} of {} in {seconds:.3} s", map.name)
    } else {
        let place = found.position.round() + 0.0;
        format!(
            "Did not finish {course} of {}: got to stage {stage} of {stages}, past {checkpoints} checkpoints, to \
             {} {} {} after {seconds:.1} s, {distance_left:.0} units from the end",
            map.name, place.x, place.y, place.z
        )
    };
    let ticks = search.ticks_simulated() as f64 / 1e6;
    Ok(report::print(format_args!(
        "{outcome}.\nThe search took {took:.1} s and {ticks:.1} million ticks in mode {mode}. Saved {}.",
        output.display()
    ))?)
}

fn replay_bytes(
    map: &Map,
    world: &World,
    mode: &str,
    rules: &surfd_movement::Rules,
    found: &Found,
) -> Vec<u8> {
    let mut recorder = Recorder::new();
    recorder.begin(&found.start);
    found.commands.iter().for_each(|command| recorder.command(command));
    let outcome = Outcome { seconds: found.seconds, track: found.track, teleports: 0 };
    let label =
        Label { map: map.name.clone(), map_hash: MapHash::of(&map.to_bytes()).0, mode: mode.into(), outcome };
    recorder.finish(Header { label, rules: rules.clone(), zones: zones_of(world) }).to_bytes()
}
