//! `surfd load`: put bots on a server, over real QUIC connections.

mod driver;
mod find_room;
pub mod known_servers;
mod live;
mod local_bots;
mod measurements;
mod metrics;
mod page;
pub mod plan;
mod record;
mod search;
mod stage;
mod summary;
mod threads;
mod threshold;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use clap::error::ErrorKind;
use surfd_client_sim::bots::{BotError, SwarmSettings, Trust};
use surfd_protocol::quic::Fingerprint;

use self::driver::{Driver, Stopped};
use self::known_servers::KnownServers;
use self::local_bots::LocalBots;
use self::plan::Plan;
use self::record::Record;
use self::stage::Segment;
use self::threshold::Threshold;
use crate::link_args::{Basics, Faults};
use crate::replay_files::RouteArgs;
use crate::report::OutputArgs;
use crate::{net_args, signals};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The server's host and port
    #[arg(value_name = "ADDR", required = true, value_parser = net_args::host_and_port)]
    address: Option<String>,
    /// Put the bots in this room of the server [default: the one at ADDR]
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    #[command(flatten)]
    flags: Plan,
    /// Take the same settings from a TOML file. Flags override it
    #[arg(long, value_name = "FILE", value_parser = Plan::read)]
    plan: Option<Plan>,
    /// Run only this machine's part of the bots, such as 1/3
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    segment: Segment,
    /// Search for the most bots, up to N, that stay within the thresholds
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "2048",
        conflicts_with_all = ["segment", "stages", "abort_on_fail"], value_parser = net_args::players(1))]
    find_capacity: Option<usize>,
    /// Stop as soon as a threshold is crossed
    #[arg(long)]
    abort_on_fail: bool,
    /// The most bots started in a second
    #[arg(long, value_name = "N", default_value_t = 200.0, value_parser = |text: &str| net_args::number(text, 0.1, 1e6))]
    join_rate: f64,
    /// The most threads that bots run on. Each gets 250 in turn [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Trust only the certificate with this SHA-256, as the server prints it
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Where certificates trusted on first use are kept [default: ~/.config/surfd/known_servers]
    #[arg(long, value_name = "FILE", conflicts_with = "fingerprint")]
    known_servers: Option<PathBuf>,
    /// The server's join password
    #[arg(long, env = "SURFD_PASSWORD", hide_env_values = true, value_name = "TEXT")]
    password: Option<String>,
    /// Have each bot type a line of chat or a command about this often
    #[arg(long, value_name = "T", value_parser = net_args::duration)]
    chat: Option<Duration>,
    #[command(flatten)]
    routes: RouteArgs,
    #[command(flatten)]
    basics: Basics,
    #[command(flatten)]
    faults: Faults,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make one report from the JSON of a run's segments
    Merge {
        #[arg(value_name = "FILE", required = true)]
        reports: Vec<PathBuf>,
        /// Exit with 99 unless this holds, such as 'tick_ms p99<4' [default: those of the first report]
        #[arg(long = "threshold", value_name = "TEST,..", value_delimiter = ',')]
        thresholds: Vec<Threshold>,
        #[command(flatten)]
        output: OutputArgs,
    },
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    if let Some(Command::Merge { reports, thresholds, output }) = &args.command {
        let (output, mut record) = (output.open(&summary::COMPARABLE)?, Record::merge_files(reports)?);
        if !thresholds.is_empty() {
            record.thresholds.clone_from(thresholds);
        }
        Threshold::take_baseline(&mut record.thresholds, output.baseline())?;
        return summary::publish(&record, &output);
    }
    let mut plan = args.flags.clone().over(args.plan.clone().unwrap_or_default());
    if let Err(cause) = plan.check(args.segment, args.find_capacity.is_some()) {
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{cause}\n")).exit();
    }
    let output = args.output.open(&summary::COMPARABLE)?;
    Threshold::take_baseline(&mut plan.thresholds, output.baseline())?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (record, failure) = runtime.block_on(test(args, &plan))?;
    let status = summary::publish(&record, &output)?;
    failure.map_or(Ok(()), Err)?;
    // A search, or a threshold on joins, says for itself how many may fail.
    let is_of_joins = |it: &Threshold| ["failed_joins", "bots_connected"].contains(&&*it.test.key);
    let is_judged =
        status != ExitCode::SUCCESS || record.capacity.is_some() || record.thresholds.iter().any(is_of_joins);
    ensure!(
        is_judged || record.lost_joins == 0,
        "{} bots could not get through to the server",
        record.lost_joins
    );
    Ok(status)
}

/// A failure that comes once there is something to report is given beside the record.
async fn test(args: &Args, plan: &Plan) -> anyhow::Result<(Record, Option<anyhow::Error>)> {
    let address = args.address.as_deref().unwrap_or_default();
    let server = net_args::resolve(address).with_context(|| format!("cannot find {address}"))?;
    // Ports on loopback change hands all the time, and nobody can come between.
    let remembers =
        args.known_servers.is_some() || (args.fingerprint.is_none() && !server.ip().is_loopback());
    let known = remembers.then(|| KnownServers::open(args.known_servers.clone())).transpose()?;
    let trust = Trust::new(args.fingerprint.or_else(|| known.as_ref()?.get(address)));

    let mut settings = SwarmSettings {
        password: args.password.clone().unwrap_or_default(),
        start_interval: Duration::from_secs_f64(1.0 / args.join_rate),
        replays: args.routes.read()?,
        chat_interval: args.chat,
        churn: plan.churn.map(|churn| churn.0),
        ..SwarmSettings::new(server, trust.clone(), plan.seed())
    };
    if let Some(room) = &args.room {
        settings.server = find_room::find_room(&settings, room).await?;
    }
    let links = plan.link_mix().map(|spec| args.faults.link(&spec, args.basics)).collect();
    let names = Vec::from_iter(plan.link_mix().map(|spec| args.faults.describe(&spec, args.basics)));
    let distinct = Vec::from_iter(std::collections::BTreeSet::from_iter(names.iter().cloned()));
    if distinct.len() > 1 {
        settings.link_names = names.into_iter().map(Into::into).collect();
    }
    let record = Record::new(
        &args.room.iter().fold(address.to_owned(), |all, room| format!("{all}, room {room}")),
        plan,
        distinct,
        args.segment,
    );
    let threads =
        args.threads.map_or(std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let mut driver =
        Driver::new(LocalBots::new(settings, links, args.segment, threads), record, args.abort_on_fail);
    let interrupted = signals::stop()?;
    let session = async {
        match (driver.send_scout().await?, &known) {
            (Some(error @ BotError::WrongCertificate { .. }), Some(known)) => {
                let file = known.path().display();
                bail!("{error}. If the server's certificate was replaced, delete its line in {file}")
            }
            (Some(error), _) => bail!("cannot join {address}: {error}"),
            (None, Some(known)) => {
                trust.fingerprint().map_or(Ok(()), |shown| known.remember(address, shown))?
            }
            (None, None) => {}
        }
        match args.find_capacity {
            Some(most) => search::run(&mut driver, plan, most).await,
            None => stage::run_all(&mut driver, plan).await,
        }
    };
    let outcome = tokio::select! {
        outcome = session => outcome,
        () = interrupted => Err(anyhow!(Stopped("it was interrupted"))),
    };
    let record = driver.finish(outcome.as_ref().err()).await;
    match outcome {
        Err(error) if !record.has_begun => Err(error),
        outcome => Ok((record, outcome.err().filter(|error| !error.is::<Stopped>()))),
    }
}
