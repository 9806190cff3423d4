//! `surfd lag`: prediction error against ping.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use serde::Serialize;
use serde_json::json;
use surfd_client_sim::{Desync, Percentiles};
use tracing::subscriber::NoSubscriber;

use crate::lab::{self, Lab, Outcome, Trial};
use crate::net_args::{self, Noise, ServerFix};
use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// A map file, or the name of a built-in map
    #[arg(default_value = surfd_maps::DEFAULT_MAP)]
    map: PathBuf,
    /// The round trips to try
    #[arg(long, value_name = "MS,..", value_delimiter = ',', default_value = "0,50,100,200,400", value_parser = net_args::ping)]
    ping: Vec<f64>,
    /// The rampbug fixes to try
    #[arg(long, value_name = "FIX,..", value_delimiter = ',', default_value = "on")]
    fix: Vec<ServerFix>,
    #[command(flatten)]
    noise: Noise,
    /// The rules to play by [default: chosen by the map's format and name]
    #[arg(long, value_name = "NAME", value_parser = args::mode_parser())]
    mode: Option<String>,
    /// Bots in each row
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = net_args::players(1))]
    bots: usize,
    /// Virtual time for each row, once all have joined
    #[arg(long, value_name = "T", default_value = "30s", value_parser = net_args::duration)]
    duration: Duration,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    ping_ms: serde_json::Value,
    fix: ServerFix,
    bots_connected: usize,
    disconnects: usize,
    commands: u64,
    snapshots_received: u64,
    snapshots_compared: u64,
    snapshots_lost: u64,
    corrections: u64,
    desyncs: u64,
    resyncs: u64,
    fills: u64,
    nudges: u64,
    ledge_ups: u64,
    ladder_ticks: u64,
    swim_ticks: u64,
    finishes: u64,
    error: Percentiles,
    snap: Percentiles,
    snapshot_age_ms: Percentiles,
    first_desync: Option<Desync>,
}

impl Row {
    fn new(ping_ms: f64, fix: ServerFix, Outcome { bots, server }: Outcome) -> Self {
        let accuracy = bots.accuracy;
        Self {
            // As it was typed: `100`, not `100.0`.
            ping_ms: if ping_ms.fract() == 0.0 { (ping_ms as u64).into() } else { ping_ms.into() },
            fix,
            bots_connected: bots.connected,
            disconnects: bots.disconnects,
            commands: server.commands,
            snapshots_received: accuracy.snapshots_received,
            snapshots_compared: accuracy.snapshots_compared,
            snapshots_lost: accuracy.snapshots_lost,
            corrections: accuracy.corrections,
            desyncs: accuracy.desyncs,
            resyncs: accuracy.resyncs,
            fills: server.fills,
            nudges: server.nudges,
            ledge_ups: server.ledge_ups,
            ladder_ticks: server.ladder_ticks,
            swim_ticks: server.swim_ticks,
            finishes: server.finishes,
            error: accuracy.error.percentiles(),
            snap: accuracy.snap.percentiles(),
            snapshot_age_ms: accuracy.snapshot_age_ms.percentiles(),
            first_desync: accuracy.first_desync,
        }
    }

    const HEADER: [&str; 11] = [
        "fix",
        "ping ms",
        "commands",
        "nudges",
        "compared",
        "corrections",
        "desyncs",
        "fills",
        "error p50",
        "p99",
        "max",
    ];

    fn cells(&self) -> Vec<String> {
        let counts =
            [self.commands, self.nudges, self.snapshots_compared, self.corrections, self.desyncs, self.fills];
        let errors = [self.error.p50, self.error.p99, self.error.max].map(lab::figure);
        [self.fix.name(), self.ping_ms.to_string()]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .chain(errors)
            .collect()
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let map = surfd_maps::open(&args.map)?;
    report::warn_of(&map);
    let lab = Lab::new(&map)?;
    let mode = args.mode.as_deref().unwrap_or(map.default_mode());
    let total = args.duration.as_millis() as u64 * (args.fix.len() * args.ping.len()) as u64;
    let bar = report::progress("simulating", total);
    let mut rows = Vec::new();
    for (&fix, &ping) in args.fix.iter().flat_map(|fix| args.ping.iter().map(move |ping| (fix, ping))) {
        let settings = fix.room_settings(&map, Some(mode), args.bots)?;
        let trial = Trial {
            settings,
            link: args.noise.link(ping),
            bots: args.bots,
            duration: args.duration,
            seed: args.seed,
        };
        // The simulated server's joins and finishes are not news.
        let outcome = tracing::subscriber::with_default(NoSubscriber::new(), || {
            lab.run(trial, |played| bar.inc(played.as_millis() as u64))
        })?;
        // With nothing compared, an error of zero would mean nothing.
        if outcome.bots.accuracy.snapshots_compared == 0 {
            let cause = if outcome.bots.connected == 0 {
                "no bot could join over so bad a link"
            } else {
                "the time was too short"
            };
            bail!("nothing was measured at {ping} ms: {cause}");
        }
        for (reason, bots) in outcome.bots.error_counts() {
            bar.suspend(|| tracing::warn!(bots, "at {ping} ms: {reason}"));
        }
        rows.push(Row::new(ping, fix, outcome));
    }
    drop(bar);

    let (Noise { jitter, loss }, bots, seed) = (args.noise, args.bots, args.seed);
    if args.json {
        let seconds = args.duration.as_secs_f64();
        report::print_json(&json!({
            "map": map.name, "mode": mode, "bots": bots, "seconds": seconds,
            "jitter_ms": jitter, "loss_percent": loss, "seed": seed, "rows": rows,
        }))?;
    } else {
        let (name, time) = (&map.name, humantime::format_duration(args.duration));
        report::print(format_args!(
            "{name} ({mode}): {bots} bots for {time}, jitter ±{jitter} ms and loss {loss}% each way, seed {seed}\n\n{}\n\n\
             Error is in map units, from the position first predicted for a command to the server's.",
            report::table(&Row::HEADER, 1, rows.iter().map(Row::cells)),
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
