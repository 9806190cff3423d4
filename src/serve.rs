//! `surfd serve`: host a map.

mod config;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use surfd_client_sim::bots::{Link, Swarm, SwarmSettings, Trust};
use surfd_maps::{DEFAULT_MAP, OpenOptions};
use surfd_protocol::quic::Fingerprint;
use surfd_server::room::{HostedMap, Room, Settings};
use surfd_server::{Identity, Server, Transport, bind_udp, http};

use self::config::Config;
use crate::net_args::{self, ServerFix};
use crate::{args, load, report};

const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 27015);
const DEFAULT_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 27080);
const DEFAULT_DATA: &str = "surfd-data";
const DEFAULT_MAX_PLAYERS: usize = 256;
/// Enough for a LAN party behind one router.
const DEFAULT_MAX_PER_ADDRESS: usize = 32;

/// Every option may also come from the config file, so none has its default here.
#[derive(Default, clap::Args)]
pub struct Args {
    /// A map file, or the name of a built-in map [default: surf_intro]
    map: Option<PathBuf>,
    /// The rules to play by [default: chosen by the map's format and name]
    #[arg(long, value_name = "NAME", value_parser = args::mode_parser())]
    mode: Option<String>,
    /// A TOML file of these options and of cvars; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Take the zones from a bhoptimer, SurfTimer, SharpTimer or Momentum file
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    /// Where players connect, over QUIC (UDP) [default: 0.0.0.0:27015]
    #[arg(long, value_name = "ADDR", value_parser = config::address)]
    listen: Option<SocketAddr>,
    /// Where /healthz, /status and /metrics are served [default: 127.0.0.1:27080]
    #[arg(long, value_name = "ADDR", value_parser = config::address)]
    http: Option<SocketAddr>,
    /// The folder that keeps the server's certificate and baked maps [default: surfd-data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Players at once, bots included [default: 256]
    #[arg(long, value_name = "N", value_parser = net_args::players(1))]
    max_players: Option<usize>,
    /// Connections from one IP address; loopback has no limit [default: 32]
    #[arg(long, value_name = "N", value_parser = net_args::players(1))]
    max_per_address: Option<usize>,
    /// Start this many bots with the server
    #[arg(long, value_name = "N", value_parser = net_args::players(0))]
    bots: Option<usize>,
    /// The rampbug fix [default: on]
    #[arg(long)]
    fix: Option<ServerFix>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let config = args.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let max_players = args.max_players.or(config.max_players).unwrap_or(DEFAULT_MAX_PLAYERS);
    let bots = args.bots.or(config.bots).unwrap_or(0);
    ensure!(bots <= max_players, "{bots} bots do not fit in {max_players} places: raise --max-players");

    let data = args.data.or(config.data.clone()).unwrap_or(DEFAULT_DATA.into());
    let options = OpenOptions { zones: args.zones.or(config.zones.clone()), cache: Some(data.join("cache")) };
    let map = surfd_maps::open_with(args.map.or(config.map.clone()).unwrap_or(DEFAULT_MAP.into()), &options)?;
    report::warn_of(&map);
    let fix = args.fix.or(config.fix).unwrap_or_default();
    let mut settings =
        fix.room_settings(&map, args.mode.as_deref().or(config.mode.as_deref()), max_players)?;
    config.apply_cvars(&mut settings.rules)?;
    let headline = headline(&map.name, &settings, fix);
    let room = Room::new(Arc::new(HostedMap::new(&map)), settings);
    drop(map);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _inside = runtime.enter();
    let listen = args.listen.or(config.listen).unwrap_or(DEFAULT_LISTEN);
    let socket = bind_udp(listen).map_err(|error| bind_error(error, "UDP", listen, "--listen"))?;
    let http_address = args.http.or(config.http).unwrap_or(DEFAULT_HTTP);
    let listener =
        TcpListener::bind(http_address).map_err(|error| bind_error(error, "TCP", http_address, "--http"))?;
    let identity = Identity::load_or_create(&data)?;
    let fingerprint = identity.fingerprint();
    let max_per_address = args.max_per_address.or(config.max_per_address).unwrap_or(DEFAULT_MAX_PER_ADDRESS);
    let server = Server::new(room, Transport { socket, identity, max_per_address, seed: None })?;

    let (listen, http_address) = (server.local_addr()?, listener.local_addr()?);
    let stop = stop_signal()?;
    http::spawn(listener, http::Site { monitor: server.monitor(), fingerprint, quic_port: listen.port() })?;
    // A server whose output has gone nowhere should still serve.
    let _ = report::print(format_args!(
        "{headline}\n  players      {listen} (QUIC over UDP)\n  status       http://{}/status\n  \
         fingerprint  {fingerprint}\nConnect bots with: surfd load {} --bots 8\nStop with Ctrl-C.",
        reachable(http_address),
        reachable(listen),
    ));
    if bots > 0 {
        start_bots(bots, reachable(listen), fingerprint)?;
    }
    runtime.block_on(server.run(stop));
    tracing::info!("stopped");
    Ok(ExitCode::SUCCESS)
}

fn headline(map: &str, settings: &Settings, fix: ServerFix) -> String {
    let rate = report::tick_rate(&settings.rules);
    format!("Serving {map} in mode {} at {rate} ticks a second, rampbug fix {}", settings.mode, fix.name())
}

fn bind_error(error: io::Error, protocol: &str, address: SocketAddr, flag: &str) -> anyhow::Error {
    let advice = match error.kind() {
        io::ErrorKind::AddrInUse => {
            "the port is already in use. Stop what holds it, or choose another".into()
        }
        _ => format!("{error}. Choose another address"),
    };
    anyhow::anyhow!("cannot listen on {protocol} {address}: {advice} with {flag}")
}

/// The address by which this machine reaches one of its own listeners.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}

/// Resolves on SIGINT or SIGTERM. They are caught from this call on, not from the first poll.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// They join as anyone does, from a thread of their own so that piloting takes nothing from the tick.
fn start_bots(count: usize, server: SocketAddr, fingerprint: Fingerprint) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let settings = SwarmSettings {
        server,
        trust: Trust::new(Some(fingerprint)),
        seed: 1,
        repeatable: false,
        course: None,
    };
    let play = async move {
        let mut swarm = Swarm::new(settings);
        match load::join(&mut swarm, server, count, Link::default(), |_| ()).await {
            Ok(joined) if joined == count => {}
            Ok(joined) => tracing::warn!("only {joined} of {count} bots joined"),
            Err(error) => tracing::warn!("not every bot could start: {error:#}"),
        }
        swarm.deserted().await;
    };
    std::thread::Builder::new()
        .name("bots".into())
        .spawn(move || runtime.block_on(play))
        .context("cannot start the bots")?;
    Ok(())
}
