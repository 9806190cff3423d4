//! `surfd lag`: prediction error against ping.

mod page;
mod row;
mod run_start;
mod sweep;
mod trace;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use serde_json::json;
use surfd_client_sim::bots::count_errors;
use tracing::subscriber::NoSubscriber;

use self::row::Row;
use self::sweep::Sweep;
use self::trace::{Csv, PlotData};
use crate::replay_files::RouteArgs;
use crate::report::{self, OutputArgs, OutputFile};
use crate::trial::{Lab, Trial};
use crate::{args, net_args};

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
    /// The style that the bots play in
    #[arg(long, value_name = "NAME", default_value = "normal", value_parser = args::style_parser())]
    style: String,
    /// Bots in each row
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = net_args::players(1))]
    bots: usize,
    /// Virtual time for each row, once all have joined
    #[arg(long, value_name = "T", default_value = "30s", value_parser = net_args::duration)]
    duration: Duration,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How late a command may come before the server makes one up [default: 3s]
    #[arg(long, value_name = "T", value_parser = net_args::lateness)]
    max_lateness: Option<Duration>,
    /// Send other players' poses whole, and not as changes, to see what that saves
    #[arg(long)]
    whole_poses: bool,
    #[command(flatten)]
    sweep: Sweep,
    #[command(flatten)]
    routes: RouteArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Write a line for every command of every bot
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the plot of error against ping
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let cases = args.sweep.cases();
    let (output, plot) =
        (args.output.open(&page::COMPARABLE)?, args.svg.as_deref().map(OutputFile::reserve).transpose()?);
    let (mut map, replays) = (args.files.open(&args.map)?, args.routes.read()?);
    report::warn_of(&map);
    run_start::move_spawn(&mut map, &replays)?;
    let mut csv = args.csv.as_deref().map(Csv::create).transpose()?;
    let (lab, mode) = (Lab::new(&map, &replays)?, args.mode.as_deref().unwrap_or(map.default_mode()));
    let bar = report::progress("simulating", args.duration.as_millis() as u64 * cases.len() as u64);
    let (mut rows, mut plots, mut played, start) = (Vec::new(), Vec::new(), Duration::ZERO, Instant::now());
    let mut failed_joins = 0;
    for case in &cases {
        let mut settings = case.fix.room_settings(&map, Some(mode), args.bots)?;
        settings.rules = args::in_style(&settings.rules, &args.style)?;
        settings.server.max_lateness = args.max_lateness.unwrap_or(settings.server.max_lateness);
        case.tick_rate.map(|rate| settings.rules.set("tick_ms", 1e3 / rate)).transpose()?;
        bar.suspend(|| lab.check_replays(&settings.rules));
        let (key, tick) = (case.key(&settings.rules), f64::from(settings.rules.tick_ns) / 1e9);
        let mut plot = output.has_page().then(|| PlotData::new(args.duration, tick));
        let Args { bots, duration, seed, whole_poses, .. } = *args;
        let trace = plot.is_some() || csv.is_some();
        let trial = Trial { settings, link: case.link, bots, duration, seed, trace, whole_poses };
        // The simulated server's joins and finishes are not worth logging.
        let outcome = tracing::subscriber::with_default(NoSubscriber::new(), || {
            lab.run(trial, |stretch, trace| {
                bar.inc(stretch.as_millis() as u64);
                plot.iter_mut().for_each(|plot| plot.add(trace));
                csv.as_mut().map_or(Ok(()), |csv| csv.write(&key, tick, trace))
            })
        })?;
        // With nothing compared, an error of zero would mean nothing.
        if outcome.bots.accuracy.snapshots_compared == 0 {
            let cause = match outcome.bots.connected {
                0 => "no bot could join over so bad a link",
                _ => "the time was too short",
            };
            bail!("nothing was measured at {} ms: {cause}", key.ping_ms);
        }
        for (reason, bots) in count_errors(&outcome.bots.errors) {
            bar.suspend(|| tracing::warn!(bots, "at {} ms: {reason}", key.ping_ms));
        }
        played += outcome.played;
        failed_joins += outcome.bots.failed_joins;
        rows.push(Row::new(key, &case.link, outcome));
        plots.extend(plot);
    }
    let speed = played.as_secs_f64() / start.elapsed().as_secs_f64();
    drop(bar);
    csv.map(Csv::finish).transpose()?;

    let Args { bots, duration, seed, .. } = *args;
    let subtitle = format!(
        "{} ({mode}{}), {bots} bots for {}, seed {seed}",
        map.name,
        if args.style == "normal" { String::new() } else { format!(", {}", args.style) },
        humantime::format_duration(duration)
    );
    let mut document = page::document(subtitle, &rows, &plots, &map, &output);
    document.note(format!("Simulated at {speed:.0} times real time."));
    plot.map(|plot| plot.write(&page::error_against_ping(&rows, output.baseline()).svg()?)).transpose()?;
    let common =
        |of: fn(&Row) -> f64| Some(of(&rows[0])).filter(|&first| rows.iter().all(|row| of(row) == first));
    let result = json!({
        "map": map.name, "mode": mode, "style": args.style, "bots": bots, "seconds": duration.as_secs_f64(), "seed": seed,
        "jitter_ms": common(|row| row.key.jitter_ms), "loss_percent": common(|row| row.key.loss_percent),
        "times_real_time": report::rounded(speed),
    });
    output.finish(&Summary { run: result, rows: &rows }, document)?;
    ensure!(failed_joins == 0, "{failed_joins} bots could not join, so the figures cover only the others");
    Ok(())
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    run: serde_json::Value,
    rows: &'a [Row],
}
