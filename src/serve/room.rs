//! One room of the config, from its files to its bots.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, ensure};
use surfd_client_sim::bots::{Swarm, SwarmSettings};
use surfd_lab::report;
use surfd_server::TickSocket;
use surfd_server::game::Game;
use surfd_server::services::{NewRoom, load_map};

use super::file_config::FileConfig;
use super::{bind_error, new_runtime};
use crate::config::Config;

/// A room with its first map loaded.
pub struct LoadedRoom {
    pub files: Arc<FileConfig>,
    pub game: Game,
}

/// A room that is about to open.
pub struct BoundRoom {
    pub files: Arc<FileConfig>,
    /// What it plays, in words.
    pub headline: String,
    pub listen: SocketAddr,
}

impl LoadedRoom {
    /// `told` has the remarks that the host has had already.
    pub fn read(flags: &Config, name: &str, told: &mut Vec<String>) -> anyhow::Result<Self> {
        let files = Arc::new(FileConfig::read(flags.clone(), name)?);
        let resolved = files.resolved();
        for remark in &resolved.remarks {
            if !told.contains(remark) {
                tracing::warn!("{remark}");
                told.push(remark.clone());
            }
        }
        let data = resolved.config.data_folder();
        let (map, settings) = load_map(&*files, &data, &resolved.first_map).map_err(anyhow::Error::msg)?;
        let (bots, max_players) = (resolved.config.bots.unwrap_or(0), settings.max_players);
        ensure!(bots <= max_players, "{bots} bots do not fit in {max_players} places: raise --max-players");
        Ok(Self { files, game: Game::new(map, settings) })
    }

    pub fn bind(self) -> anyhow::Result<(BoundRoom, NewRoom)> {
        let Self { files, game } = self;
        let (config, settings) = (&files.resolved().config, game.settings());
        let listen = config.listen.context("a room has no address")?;
        let socket =
            TickSocket::bind(listen).map_err(|error| bind_error(error, "UDP", listen, "--listen"))?;
        let headline = format!(
            "{} in mode {} at {} ticks a second, rampbug fix {}",
            game.map_name(),
            settings.mode,
            report::tick_rate(&settings.rules),
            config.fix.unwrap_or_default().name()
        );
        let bound = BoundRoom { files: files.clone(), headline, listen: socket.address()? };
        let (name, public_address) = (files.room.clone(), config.public_address.clone());
        Ok((bound, NewRoom { name, game, maps: files, socket, public_address, owner: None }))
    }
}

/// They join as anyone does, from a thread of their own so that piloting takes nothing from the tick.
pub fn start_bots(count: usize, settings: SwarmSettings) -> anyhow::Result<()> {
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
