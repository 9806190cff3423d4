//! `surfd load`: put bots on a server, over real QUIC connections.

mod known_servers;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail};
use quinn::{Runtime, TokioRuntime};
use serde_json::json;
use surfd_client_sim::Percentiles;
use surfd_client_sim::bots::{BotError, Link, Swarm, SwarmReport, SwarmSettings, Trust};
use surfd_protocol::quic::Fingerprint;

use self::known_servers::KnownServers;
use crate::net_args::{self, Noise};
use crate::{lab, report, signals};

/// Bots that may be joining at once, so that a slow server is not buried in handshakes.
const JOINING_AT_ONCE: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    /// The server's host and port
    #[arg(value_name = "ADDR", value_parser = host_and_port)]
    address: String,
    /// Each has a connection and a socket of its own
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = net_args::players(1))]
    bots: usize,
    /// How long to play once all have joined
    #[arg(long, value_name = "T", default_value = "30s", value_parser = net_args::duration)]
    duration: Duration,
    /// Add this much to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = net_args::ping)]
    ping: f64,
    #[command(flatten)]
    noise: Noise,
    /// Drives the bots' choices and the link's losses
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Trust only the certificate with this SHA-256, as the server prints it
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Where certificates trusted on first use are kept [default: ~/.config/surfd/known_servers]
    #[arg(long, value_name = "FILE", conflicts_with = "fingerprint")]
    known_servers: Option<PathBuf>,
    /// The server's join password
    #[arg(
        long,
        env = "SURFD_PASSWORD",
        hide_env_values = true,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    password: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn host_and_port(text: &str) -> Result<String, &'static str> {
    let (host, port) = text.rsplit_once(':').unwrap_or_default();
    let is_valid = !host.is_empty()
        && !host.contains(char::is_whitespace)
        && port.parse::<u16>().is_ok_and(|port| port > 0);
    is_valid.then(|| text.to_lowercase()).ok_or("expected a host and a port, such as 127.0.0.1:27015")
}

/// Prefers IPv4, which is where servers listen by default.
pub fn resolve(address: &str) -> io::Result<SocketAddr> {
    address
        .to_socket_addrs()?
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| io::Error::other("it has no address"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let server = resolve(&args.address).with_context(|| format!("cannot find {}", args.address))?;
    // Ports on loopback change hands all the time, and nobody can come between.
    let remembers =
        args.known_servers.is_some() || (args.fingerprint.is_none() && !server.ip().is_loopback());
    let known = remembers.then(|| KnownServers::open(args.known_servers.clone())).transpose()?;
    let trust = Trust::new(args.fingerprint.or_else(|| known.as_ref()?.get(&args.address)));

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let settings = SwarmSettings::new(server, trust.clone(), args.seed);
        let mut swarm = Swarm::new(SwarmSettings { password: args.password.clone(), ..settings });
        let interrupted = signals::stop()?;
        let session = async {
            let bar = report::progress("joining", args.bots as u64);
            let link = args.noise.link(args.ping);
            if join(&mut swarm, server, args.bots, link, |joined| bar.set_position(joined as u64)).await? > 0
            {
                drop(bar);
                if let (Some(known), Some(fingerprint)) = (&known, trust.fingerprint()) {
                    known.remember(&args.address, fingerprint)?;
                }
                let bar = report::progress("playing", args.duration.as_millis() as u64);
                lab::play(&swarm, args.duration, |played| bar.inc(played.as_millis() as u64)).await;
            }
            anyhow::Ok(())
        };
        let outcome = tokio::select! {
            outcome = session => outcome,
            () = interrupted => {
                tracing::warn!("interrupted, so the report covers a shorter time");
                Ok(())
            }
        };
        let result = swarm.stop().await;
        outcome.map(|()| result)
    })?;

    match (result.connected, result.errors.first(), known) {
        (0, Some(error @ BotError::WrongCertificate { .. }), Some(known)) => {
            bail!(
                "{error}. If the server's certificate was replaced, delete its line in {}",
                known.path().display()
            )
        }
        (0, Some(error), _) => bail!("cannot join {}: {error}", args.address),
        (0, None, _) => bail!("no bot had joined yet"),
        _ => print(&args, &result)?,
    }
    if result.disconnects == result.connected {
        bail!("every bot was disconnected before the end");
    }
    Ok(ExitCode::SUCCESS)
}

/// Adds `count` bots and gives the number that joined. The first goes alone, since it fetches the map for
/// all, and if it fails the rest are not tried.
pub async fn join(
    swarm: &mut Swarm,
    server: SocketAddr,
    count: usize,
    link: Link,
    mut progress: impl FnMut(usize),
) -> anyhow::Result<usize> {
    let local: IpAddr = match server.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    for number in 1..=count {
        let socket = (UdpSocket::bind((local, 0)).and_then(|socket| TokioRuntime.wrap_udp_socket(socket)))
            .with_context(|| format!("cannot open a socket for bot {number} (is `ulimit -n` too low?)"))?;
        swarm.add(socket, link);
        match swarm.settle(if number == 1 { 0 } else { JOINING_AT_ONCE }).await {
            0 => return Ok(0),
            joined => progress(joined),
        }
    }
    Ok(swarm.settle(0).await)
}

fn print(args: &Args, result: &SwarmReport) -> anyhow::Result<()> {
    let accuracy = &result.accuracy;
    let (error, snap, age) =
        (accuracy.error.percentiles(), accuracy.snap.percentiles(), accuracy.snapshot_age_ms.percentiles());
    for (reason, bots) in result.error_counts() {
        tracing::warn!(bots, "{reason}");
    }
    let counts = [
        ("bots_connected", result.connected as u64),
        ("failed_joins", result.failed_joins as u64),
        ("disconnects", result.disconnects as u64),
        ("commands", accuracy.commands),
        ("snapshots_received", accuracy.snapshots_received),
        ("snapshots_compared", accuracy.snapshots_compared),
        ("snapshots_lost", accuracy.snapshots_lost),
        ("corrections", accuracy.corrections),
        ("desyncs", accuracy.desyncs),
        ("resyncs", accuracy.resyncs),
        ("fills", accuracy.fills),
        ("finishes", result.finishes),
        ("finishes_saved", result.saved.len() as u64),
    ];
    if args.json {
        let mut object = json!({
            "error": error,
            "snap": snap,
            "saved_seconds": result.saved,
            "snapshot_age_ms": age,
            "first_desync": accuracy.first_desync,
            "failure_reasons": result.error_counts(),
        });
        counts.into_iter().for_each(|(key, count)| object[key] = count.into());
        return report::print_json(&object);
    }
    let counts = counts.map(|(key, count)| vec![key.replace('_', " "), count.to_string()]);
    let row = |name: &str, Percentiles { p50, p99, max, .. }: Percentiles| {
        [name.to_owned()].into_iter().chain([p50, p99, max].map(lab::figure)).collect()
    };
    let spreads =
        [row("prediction error, units", error), row("snap, units", snap), row("snapshot age, ms", age)];
    report::print(report::table(&["", "count"], 1, counts))?;
    report::print(format_args!("\n{}", report::table(&["", "p50", "p99", "max"], 1, spreads)))?;
    if let Some(desync) = accuracy.first_desync {
        report::print(format_args!(
            "\nOne bot first desynced at command {}, in {}.",
            desync.command, desync.field
        ))?;
    }
    Ok(())
}
