//! `surfd lag`: prediction error against ping.

mod control;
mod model;
mod others_error;
mod page;
mod row;
mod run_start;
mod story;
mod sweep;
mod trace;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use serde_json::json;
use surfd_client_sim::Confirmed;
use surfd_client_sim::bots::count_errors;
use surfd_maps::Map;
use surfd_movement::Fix;
use tracing::subscriber::NoSubscriber;

use self::control::Control;
use self::row::{Row, Worst};
use self::story::{Accounts, Story};
use self::sweep::{Case, Sweep};
use self::trace::{Csv, PlotData};
use self::trial::{Lab, Outcome, Trial};
use crate::cvars::Cvars;
use crate::replay_files::RouteArgs;
use crate::report::{self, OutputArgs, OutputFile, Threshold};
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
    /// Change a cvar, such as sv_airaccelerate=150
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = Cvars::from_flag)]
    cvar: Vec<Cvars>,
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
    /// Exit with 99 unless this holds in every row, such as 'error max==0'
    #[arg(long = "threshold", value_name = "TEST,..", value_delimiter = ',', value_parser = |text: &str| page::COMPARABLE.threshold(text))]
    thresholds: Vec<Threshold>,
    #[command(flatten)]
    routes: RouteArgs,
    #[command(flatten)]
    sweep: Sweep,
    #[command(flatten)]
    output: OutputArgs,
    /// Write a line for every command of every bot
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the plot of error against ping
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write what led to the worst correction there, as scenarios for `surfd simulate`
    #[arg(long, value_name = "DIR")]
    scenarios: Option<PathBuf>,
}

/// What every row of a report shares.
struct Study<'a> {
    args: &'a Args,
    map: &'a Map,
    mode: &'a str,
    lab: Lab,
}

impl Study<'_> {
    fn trial(&self, case: &Case) -> anyhow::Result<Trial> {
        let Args { bots, duration, seed, whole_poses, max_lateness, .. } = *self.args;
        let mut settings = case.fix.room_settings(self.map, Some(self.mode), bots)?;
        self.args.cvar.iter().try_for_each(|cvars| cvars.apply(&mut settings.rules))?;
        settings.rules.validate()?;
        settings.rules = args::in_style(&settings.rules, &self.args.style)?;
        settings.server.max_lateness = max_lateness.unwrap_or(settings.server.max_lateness);
        case.tick_rate.map(|rate| settings.rules.set("tick_ms", 1e3 / rate)).transpose()?;
        let design = case.chosen.design.as_ref().map(|&(_, design)| design);
        Ok(Trial {
            settings,
            link: case.link,
            bots,
            duration,
            seed,
            trace: false,
            whole_poses,
            design,
            watcher: None,
        })
    }

    fn run(
        &self,
        trial: Trial,
        progress: impl FnMut(Duration, &[(usize, Confirmed)]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Outcome> {
        // The simulated server's joins and finishes are not worth logging.
        tracing::subscriber::with_default(NoSubscriber::new(), || self.lab.run(self.map, trial, progress))
    }

    /// Runs a row again with both ends watched, since the same trial has the same outcome. `plot` then gets that
    /// bot's path.
    fn look_into(
        &self,
        case: &Case,
        row: &Row,
        worst: &Worst,
        plot: Option<&mut PlotData>,
    ) -> anyhow::Result<Option<Story>> {
        let (mut trial, Worst { bot, correction }) = (self.trial(case)?, worst);
        let (rules, is_server_only) = (trial.settings.rules.clone(), trial.settings.fix_on_server_only);
        let (mut accounts, tick) = (Accounts::new(*bot, correction, &rules), f64::from(rules.tick_ns) / 1e9);
        let mut own_plot = PlotData::new(trial.duration, tick, *bot);
        if plot.is_none() {
            trial.duration =
                trial.duration.min(Duration::from_secs_f64(tick * f64::from(correction.command) + 12.0));
        }
        self.run(
            Trial { trace: true, watcher: Some(accounts.watcher(row.worst_slot)), ..trial },
            |_, trace| {
                accounts.add(trace);
                own_plot.add(trace);
                Ok(())
            },
        )?;
        if let Some(plot) = plot {
            *plot = own_plot;
        }
        let story = accounts.tell(correction, &self.lab.course.world, &rules, row.choices.as_ref());
        if let Some((story, folder)) = story.as_ref().zip(self.args.scenarios.as_deref()) {
            let client_map = row
                .choices
                .filter(|design| design.server_triggers)
                .map(|_| model::without_triggers(self.map));
            let mut client_rules = rules.clone();
            client_rules.fix = if is_server_only { Fix::Off } else { rules.fix };
            let ends = [(self.map, &rules), (client_map.as_ref().unwrap_or(self.map), &client_rules)];
            story.write_scenarios(folder, self.mode, ends)?;
        }
        Ok(story)
    }

    fn controls(&self, case: &Case, rows: &[Row]) -> anyhow::Result<Vec<Control>> {
        let outcome = self.run(control::with_outages(self.trial(case)?), |_, _| Ok(()))?;
        Ok([Control::of_outages(&outcome.bots.accuracy)]
            .into_iter()
            .chain(Control::of_server_only_fix(rows))
            .collect())
    }
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let cases = args.sweep.cases();
    let (output, plot) =
        (args.output.open(&page::COMPARABLE)?, args.svg.as_deref().map(OutputFile::reserve).transpose()?);
    output.check(&args.thresholds)?;
    let (mut map, replays) = (args.files.open(&args.map)?, args.routes.read()?);
    report::warn_of(&map);
    run_start::move_spawn(&mut map, &replays)?;
    let mut csv = args.csv.as_deref().map(Csv::create).transpose()?;
    let mode = args.mode.as_deref().unwrap_or(map.default_mode());
    let study = Study { args, map: &map, mode, lab: Lab::new(&map, &replays)? };
    let bar = report::progress("simulating", args.duration.as_millis() as u64 * cases.len() as u64);
    let (mut rows, mut plots, mut played, start) = (Vec::new(), Vec::new(), Duration::ZERO, Instant::now());
    let mut failed_joins = 0;
    for case in &cases {
        let trial = study.trial(case)?;
        let rules = &trial.settings.rules;
        bar.suspend(|| study.lab.check_replays(rules));
        let (key, tick) = (case.key(rules), f64::from(rules.tick_ns) / 1e9);
        let mut plot = output.has_page().then(|| PlotData::new(args.duration, tick, 1));
        let outcome =
            study.run(Trial { trace: plot.is_some() || csv.is_some(), ..trial }, |stretch, trace| {
                bar.inc(stretch.as_millis() as u64);
                plot.iter_mut().for_each(|plot| plot.add(trace));
                csv.as_mut().map_or(Ok(()), |csv| csv.write(&key, tick, trace))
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
        rows.push(Row::new(key, case, outcome));
        plots.extend(plot);
    }
    let speed = played.as_secs_f64() / start.elapsed().as_secs_f64();
    let story = page::worst_of(&rows)
        .map(|(at, worst)| study.look_into(&cases[at], &rows[at], &worst, plots.get_mut(at)));
    let (story, controls) = (story.transpose()?.flatten(), study.controls(&cases[0], &rows)?);
    drop(bar);
    csv.map(Csv::finish).transpose()?;

    let Args { bots, duration, seed, .. } = *args;
    let (links, cvars) =
        (args.sweep.links(), Vec::from_iter(args.cvar.iter().flat_map(Cvars::pairs).copied()));
    let style = (args.style != "normal").then(|| args.style.clone());
    let changes = style.into_iter().chain(cvars.iter().map(|(name, value)| format!("{name} {value}")));
    let subtitle = format!(
        "{} ({}), {bots} bots for {}, seed {seed}, link {}",
        map.name,
        changes.fold(mode.to_owned(), |all, change| format!("{all}, {change}")),
        humantime::format_duration(duration),
        links.join(", ")
    );
    let mut document = page::document(subtitle, &rows, &plots, story.as_ref(), &map, &output);
    let traces =
        cases.iter().flat_map(|case| [case.link.up, case.link.down]).filter_map(|way| way.trace.last());
    if let Some(length) = traces.map(|last| last.until.as_secs()).max().filter(|&it| it > duration.as_secs())
    {
        document.note(format!("The trace is longer than the run. --duration {length}s plays all of it."));
    }
    match (&story, &args.scenarios) {
        (Some(_), Some(folder)) => {
            let [server, client] =
                ["server.json", "client.json"].map(|name| folder.join(name).display().to_string());
            document.note(format!("To replay the worst correction: surfd simulate {server}, and {client}"));
        }
        (Some(_), None) => document.note("--scenarios DIR writes the worst correction for surfd simulate."),
        (None, Some(_)) => document.note("No scenario was written, since there is no correction to replay."),
        (None, None) => {}
    }
    for control in &controls {
        match control.shows_error {
            true => document.note(control.describe()),
            false => document.warning(control.describe()),
        }
        if !control.shows_error && output.is_json() {
            tracing::warn!("{}", control.describe());
        }
    }
    document.note(format!("Simulated at {speed:.0} times real time."));
    plot.map(|plot| plot.write(&page::error_against_ping(&rows, output.baseline()).svg()?)).transpose()?;
    let common =
        |of: fn(&Row) -> f64| Some(of(&rows[0])).filter(|&first| rows.iter().all(|row| of(row) == first));
    let result = json!({
        "map": map.name, "mode": mode, "style": args.style, "bots": bots, "seconds": duration.as_secs_f64(), "seed": seed,
        "jitter_ms": common(|row| row.key.jitter_ms), "loss_percent": common(|row| row.key.loss_percent),
        "cvars": std::collections::BTreeMap::from_iter(cvars), "links": links, "whole_poses": args.whole_poses,
        "max_lateness_ms": study.trial(&cases[0])?.settings.server.max_lateness.as_millis() as u64,
        "times_real_time": report::rounded(speed), "controls": controls,
    });
    let status = output.judge(&Summary { run: result, rows: &rows, story }, document, &args.thresholds)?;
    ensure!(failed_joins == 0, "{failed_joins} bots could not join, so the figures cover only the others");
    Ok(status)
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    run: serde_json::Value,
    rows: &'a [Row],
    /// Of the worst correction.
    story: Option<Story>,
}
