//! `surfd serve`: host a map.

mod agones;
mod check;
mod console;
mod file_config;
mod stopping;
mod watch;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use surfd_client_sim::bots::{Swarm, SwarmSettings, Trust};
use surfd_lab::net_args::ServerFix;
use surfd_lab::replay_files::RouteArgs;
use surfd_lab::{report, signals};
use surfd_records::Store;
use surfd_server::game::{Game, Settings};
use surfd_server::http::{ADDRESS_FILE, AdminApi, Appearances, Site, SteamSignIn, TOKEN_FILE, Tls};
use surfd_server::services::{Admin, Discord, RoomServices, Services, load_map};
use surfd_server::{Identity, Server, TickSocket};
use tokio::runtime::{Builder, Runtime};

use self::agones::Agones;
use self::file_config::FileConfig;
use crate::config::{self, Config};

const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 27015);
const DEFAULT_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 27080);
/// Any free port, so that several servers on one machine need no setting for it.
const DEFAULT_ADMIN_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// Enough for a LAN party behind one router.
const DEFAULT_MAX_PER_ADDRESS: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: Config,
    /// Read the settings and the maps that they name, say what they come to, and exit
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    routes: RouteArgs,
}

impl Args {
    /// Those of a bare `surfd`.
    pub fn from_variables() -> Self {
        Self { flags: Config::from_variables(), check: false, routes: RouteArgs::default() }
    }
}

pub fn run(Args { flags, check, routes }: Args) -> anyhow::Result<ExitCode> {
    config::warn_of_unknown_variables();
    let files = Arc::new(FileConfig::read(flags)?);
    let resolved = files.resolved();
    let (config, data) = (&resolved.config, resolved.config.data_folder());
    resolved.remarks.iter().for_each(|remark| tracing::warn!("{remark}"));
    let (map, settings) = load_map(&*files, &data, &resolved.first_map).map_err(anyhow::Error::msg)?;
    let (bots, max_players) = (config.bots.unwrap_or(0), settings.max_players);
    ensure!(bots <= max_players, "{bots} bots do not fit in {max_players} places: raise --max-players");
    let (game, replays) = (Game::new(map, settings), routes.read()?);
    let postgres = config.postgres()?;
    let (tls, scheme) = match (&config.tls_cert, &config.tls_key) {
        (Some(chain), Some(key)) => (Some(Tls::read(chain, key)?), "https"),
        (None, None) => (None, "http"),
        _ => bail!("HTTPS needs both --tls-cert and --tls-key"),
    };
    let steam =
        config.steam_sign_in.as_ref().map(|site| SteamSignIn::new(site, config.steam_endpoint.clone()));
    let steam = steam.transpose().map_err(anyhow::Error::msg)?;
    if check {
        check::load_other_maps(&files)?;
        ensure!(resolved.mistakes.is_empty(), "{}", resolved.mistakes.join("\n"));
        report::print(check::describe(&game, &resolved))?;
        return Ok(ExitCode::SUCCESS);
    }
    let headline = headline(game.map_name(), game.settings(), config.fix.unwrap_or_default());

    // The room has this thread to itself. The services and HTTP share another.
    let (room_runtime, services_runtime) = (new_runtime()?, new_runtime()?);
    let inside_room = room_runtime.enter();
    let listen = config.listen.unwrap_or(DEFAULT_LISTEN);
    let socket = TickSocket::bind(listen).map_err(|error| bind_error(error, "UDP", listen, "--listen"))?;
    let site_listener = bind_tcp(config.http.unwrap_or(DEFAULT_HTTP), "--http")?;
    let admin_listener = bind_tcp(config.admin_http.unwrap_or(DEFAULT_ADMIN_HTTP), "--admin-http")?;
    let identity = Identity::load_or_create(&data)?;
    let (fingerprint, key_secret) = (identity.fingerprint(), Some(identity.bot_secret()));
    let max_per_address = config.max_per_address.unwrap_or(DEFAULT_MAX_PER_ADDRESS);
    let mut server = Server::on_udp(game, socket, identity, max_per_address)?;
    let (listen, http) = (server.local_addr()?, reachable(site_listener.local_addr()?));
    drop(inside_room);

    let (stop, services_work) = services_runtime.block_on(async {
        let agones = Agones::connect().await?;
        let stop_signals = signals::StopSignals::catch()?;
        // Uncaught, a limit on the size of files would end the process, and the finishes in its memory.
        #[cfg(unix)]
        drop(tokio::signal::unix::signal(rustix::process::Signal::XFSZ.as_raw().into())?);
        let in_database = || format!("cannot use {}", config.database_name());
        let store = match postgres {
            Some(store) => store,
            None => {
                if data.join(ADDRESS_FILE).exists() && !data.join(Store::FILE_NAME).exists() {
                    let file = config.database_name();
                    tracing::warn!(
                        "a server has run here, but there is no {file}: starting with no records and no bans"
                    );
                }
                Store::open(&data).await.with_context(in_database)?
            }
        };
        let services = Services::new(&data, store);
        steam.into_iter().for_each(|steam| services.offer_steam_sign_in(steam));
        if let Some(webhook) = config.discord_webhook.clone() {
            let page = config.public_url.clone().or(config.steam_sign_in.clone());
            services.announce_records_to(Discord::spawn(webhook, page));
        }
        let (room, work) = RoomServices::open(services.clone(), server.channels(), files.clone())
            .await
            .with_context(in_database)?;
        let site = Site {
            monitor: server.monitor(),
            services: services.clone(),
            appearances: Appearances::new(files.clone()),
            fingerprint,
            browser_certificates: server.browser_certificates(),
            quic_port: listen.port(),
            public_address: config.public_address.clone().or_else(|| agones.as_ref()?.public_address.clone()),
        };
        site.spawn(site_listener, tls)?;
        open_to_admins(&room, admin_listener, &data, listen)?;
        if config.watch == Some(true) {
            tokio::spawn(watch::run(room.clone(), files.clone()));
        }
        let monitor = server.monitor();
        let work = async move {
            work.await;
            services.close().await;
        };
        let work = async move {
            match agones {
                Some(agones) => agones.attend(monitor, bots, work).await,
                None => work.await,
            }
        };
        anyhow::Ok((stopping::watch(stop_signals, room, files.clone()), work))
    })?;
    let services_thread = std::thread::Builder::new().name("services".into()).spawn(move || {
        services_runtime.block_on(services_work);
        // The look-up of a database's name may hang.
        services_runtime.shutdown_timeout(Duration::from_secs(1));
    })?;
    // A server whose output has gone nowhere should still serve.
    let _ = report::print(format_args!(
        "{headline}\n  play         {scheme}://{http}/\n  \
         players      {listen} (QUIC over UDP)\n  status       {scheme}://{http}/status\n  \
         fingerprint  {fingerprint}\nConnect bots with: surfd load {} --bots 8\n\
         Stop with Ctrl-C. For admin commands, type help here or run: surfd admin help",
        reachable(listen),
    ));
    if bots > 0 {
        let settings = SwarmSettings::new(reachable(listen), Trust::new(Some(fingerprint)), 1);
        start_bots(bots, SwarmSettings { password: resolved.password(), replays, key_secret, ..settings })?;
    }
    let serving = room_runtime.spawn(server.run(stop));
    room_runtime.block_on(serving)?;
    ensure!(services_thread.join().is_ok(), "storing the last finishes failed");
    tracing::info!("stopped");
    Ok(ExitCode::SUCCESS)
}

fn new_runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

/// Through the API, the terminal and SIGHUP. Call it inside the services' runtime.
fn open_to_admins(
    room: &Arc<RoomServices>,
    listener: TcpListener,
    data: &std::path::Path,
    players: SocketAddr,
) -> anyhow::Result<()> {
    let api =
        AdminApi::new(room.clone(), data, std::env::var(config::TOKEN_VARIABLE).ok()).with_context(|| {
            format!("cannot use {} or {}", data.join(TOKEN_FILE).display(), config::TOKEN_VARIABLE)
        })?;
    let address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        tracing::warn!("the admin API on {address} is plain HTTP: keep it on a private network");
    }
    api.spawn(listener)?;
    (room.shared().publish_addresses(players, reachable(address)))
        .with_context(|| format!("cannot write to {}", data.display()))?;
    console::spawn(room.clone(), tokio::runtime::Handle::current())?;
    let room = room.clone();
    Ok(signals::on_hangup(move || {
        let room = room.clone();
        async move { drop(room.administer(&Admin::Signal, "reload").await) }
    })?)
}

fn bind_tcp(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| bind_error(error, "TCP", address, flag))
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

/// They join as anyone does, from a thread of their own so that piloting takes nothing from the tick.
fn start_bots(count: usize, settings: SwarmSettings) -> anyhow::Result<()> {
    let (runtime, server) = (new_runtime()?, settings.server);
    let play = async move {
        let mut swarm = Swarm::new(settings);
        match surfd_lab::bots::join(&mut swarm, server, count).await {
            Ok(joined) if joined == count => {}
            Ok(joined) => tracing::warn!("only {joined} of {count} bots joined"),
            Err(error) => tracing::warn!("not every bot could start: {error:#}"),
        }
        swarm.all_gone().await;
    };
    std::thread::Builder::new()
        .name("bots".into())
        .spawn(move || runtime.block_on(play))
        .context("cannot start the bots")?;
    Ok(())
}
