//! `surfd serve`: host rooms.

mod agones;
mod check;
mod console;
mod file_config;
mod page;
mod room;
mod stopping;
mod watch;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use surfd_client_sim::bots::{SwarmSettings, Trust};
use surfd_lab::replay_files::RouteArgs;
use surfd_lab::{report, signals};
use surfd_records::Store;
use surfd_server::Identity;
use surfd_server::http::{ADDRESS_FILE, AdminApi, Site, SteamSignIn, TOKEN_FILE};
use surfd_server::services::{Admin, Discord, Hosting, OpenError, Services};
use tokio::runtime::{Builder, Runtime};

use self::agones::Agones;
use self::page::Page;
use self::room::{BoundRoom, LoadedRoom};
use crate::config::{self, Config};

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
    let (config, mut told) = (flags.with_file()?, Vec::new());
    let in_room = |name: &str, error: anyhow::Error| match config.has_rooms() {
        true => error.context(format!("in [rooms.{name}]")),
        false => error,
    };
    let read = |name| LoadedRoom::read(&flags, name, &mut told).map_err(|error| in_room(name, error));
    let rooms = config.room_names().into_iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
    config.check_ports()?;
    let (data, practice) = (config.data_folder(), config.practice_addresses()?);
    let (replays, postgres, page) = (routes.read()?, config.postgres()?, Page::new(&config)?);
    let steam =
        config.steam_sign_in.as_ref().map(|site| SteamSignIn::new(site, config.steam_endpoint.clone()));
    let steam = steam.transpose().map_err(anyhow::Error::msg)?;
    if check {
        for room in &rooms {
            check::run(room, config.has_rooms()).map_err(|error| in_room(&room.files.room, error))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let bind = |room: LoadedRoom| {
        let name = room.files.room.clone();
        room.bind().map_err(|error| in_room(&name, error))
    };
    let (rooms, mut to_open): (Vec<_>, Vec<_>) =
        rooms.into_iter().map(bind).collect::<anyhow::Result<_>>()?;
    let admin_listener = bind_tcp(config.admin_http.unwrap_or(DEFAULT_ADMIN_HTTP), "--admin-http")?;
    let identity = Identity::load_or_create(&data)?;
    let (fingerprint, key_secret) = (identity.fingerprint(), Some(identity.bot_secret()));

    // Each room has a thread to itself. The services and HTTP share this one.
    let runtime = new_runtime()?;
    let outcome = runtime.block_on(async {
        let ports = rooms.iter().map(|room| room.listen).chain(practice.iter().map(|it| it.listen));
        let page = page.open(&data, ports.map(|address| address.port()).collect()).await?;
        let agones = Agones::connect().await?;
        if let Some(agones) = &agones {
            ensure!(
                rooms.len() + practice.len() == 1,
                "Agones gives a server one port, so it can have only one room"
            );
            to_open[0].public_address = to_open[0].public_address.take().or(agones.public_address.clone());
        }
        let stop_signals = signals::StopSignals::catch()?;
        // Uncaught, a limit on the size of files would end the process, and the finishes in its memory.
        #[cfg(unix)]
        drop(tokio::signal::unix::signal(rustix::process::Signal::XFSZ.as_raw().into())?);
        let in_database = format!("cannot use {}", config.database_name());
        let shares_lobby = postgres.is_some() && config.share_lobby != Some(false);
        let store = match postgres {
            Some(store) => store,
            None => open_sqlite(&config).await.context(in_database.clone())?,
        };
        let services = Services::new(&data, store);
        steam.into_iter().for_each(|steam| services.offer_steam_sign_in(steam));
        if let Some(webhook) = config.discord_webhook.clone() {
            services.announce_records_to(Discord::spawn(webhook, page.public_url.clone()));
        }
        services.host(Hosting {
            identity,
            max_per_address: config.max_per_address.unwrap_or(DEFAULT_MAX_PER_ADDRESS),
            has_labels: config.has_rooms() || !practice.is_empty(),
            practice,
        });
        for (room, BoundRoom { files, .. }) in to_open.into_iter().zip(&rooms) {
            let room = services.open_room(room).await.map_err(|error| match error {
                OpenError::Database(error) => anyhow::Error::new(error).context(in_database.clone()),
                other => other.into(),
            })?;
            if files.resolved().config.watch == Some(true) {
                tokio::spawn(watch::run(room, files.clone()));
            }
        }
        if shares_lobby {
            services.share_lobby(page.public_url.as_ref().map(|url| url.host_in_address().into()));
        }
        let (first, banner) =
            (services.rooms().remove(0), banner(&config, &rooms, &page, &fingerprint.to_string()));
        Site::new(first.clone()).spawn(page.listener, page.tls)?;
        open_to_admins(&services, admin_listener, &data, rooms[0].listen)?;
        // A server whose output has gone nowhere should still serve.
        let _ = report::print(banner);
        for BoundRoom { files, listen, .. } in &rooms {
            let resolved = files.resolved();
            if let Some(bots @ 1..) = resolved.config.bots {
                let settings = SwarmSettings::new(reachable(*listen), Trust::new(Some(fingerprint)), 1);
                let (password, replays) = (resolved.password(), replays.clone());
                room::start_bots(bots, SwarmSettings { password, replays, key_secret, ..settings })?;
            }
        }
        let serving = stopping::serve_until_asked(stop_signals, &services, &rooms[0].files);
        let own_bots = rooms[0].files.resolved().config.bots.unwrap_or(0);
        let is_well = match agones {
            Some(agones) => agones.attend(first.monitor().clone(), own_bots, serving).await,
            None => serving.await,
        };
        ensure!(is_well, "a room failed, or the storing of its last finishes");
        tracing::info!("stopped");
        Ok(ExitCode::SUCCESS)
    });
    // The look-up of a database's name may hang.
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

async fn open_sqlite(config: &Config) -> surfd_records::Result<Store> {
    let data = config.data_folder();
    if data.join(ADDRESS_FILE).exists() && !data.join(Store::FILE_NAME).exists() {
        let file = config.database_name();
        tracing::warn!("a server has run here, but there is no {file}: starting with no records and no bans");
    }
    Store::open(&data).await
}

fn banner(config: &Config, rooms: &[BoundRoom], page: &page::OpenPage, fingerprint: &str) -> String {
    let (first, link) = (&rooms[0], &page.link);
    let headline = match config.has_rooms() {
        true => String::from_iter(rooms.iter().map(|BoundRoom { files, headline, listen }| {
            format!("\n  room {}: {headline}, on UDP port {}", files.room, listen.port())
        })),
        false => format!(" {}", first.headline),
    };
    format!(
        "Serving{headline}\n  play         {link}\n  players      {} (QUIC over UDP)\n  status       {link}status\n  \
         fingerprint  {fingerprint}\n{}Connect bots with: surfd load {} --bots 8\n\
         Stop with Ctrl-C. For admin commands, type help here or run: surfd admin help",
        first.listen,
        page.advice,
        reachable(first.listen),
    )
}

fn new_runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

/// Through the API, the terminal and SIGHUP. Call it inside the services' runtime.
fn open_to_admins(
    services: &Arc<Services>,
    listener: TcpListener,
    data: &std::path::Path,
    players: SocketAddr,
) -> anyhow::Result<()> {
    let api = AdminApi::new(services.clone(), data, std::env::var(config::TOKEN_VARIABLE).ok())
        .with_context(|| {
            format!("cannot use {} or {}", data.join(TOKEN_FILE).display(), config::TOKEN_VARIABLE)
        })?;
    let address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        tracing::warn!("the admin API on {address} is plain HTTP: keep it on a private network");
    }
    api.spawn(listener)?;
    (services.publish_addresses(players, reachable(address)))
        .with_context(|| format!("cannot write to {}", data.display()))?;
    console::spawn(services.clone(), tokio::runtime::Handle::current())?;
    let services = services.clone();
    Ok(signals::on_hangup(move || {
        let services = services.clone();
        async move { drop(services.administer(&Admin::Signal, None, "reload").await) }
    })?)
}

fn bind_tcp(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| bind_error(error, "TCP", address, flag))
}

fn bind_error(error: io::Error, protocol: &str, address: SocketAddr, flag: &str) -> anyhow::Error {
    let advice = match error.kind() {
        io::ErrorKind::AddrInUse => {
            "the port is already in use. Stop what holds it, or choose another".into()
        }
        io::ErrorKind::PermissionDenied => format!(
            "{error}. On Linux, allow ports under 1024 with `sudo setcap cap_net_bind_service=+ep {}`, or choose another",
            std::env::current_exe().unwrap_or("surfd".into()).display()
        ),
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
