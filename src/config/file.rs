//! The TOML config file.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use surfd_lab::toml_file::{self, Keys, folded};
use surfd_lab::{report, text_file};
use surfd_movement::Rules;

use super::Config;

const VERSION: u32 = 1;

pub fn read(path: &Path) -> anyhow::Result<Config> {
    read_keys(path, |_| true)
}

/// A mistake in another key must not keep an admin from the running server.
pub fn read_storage(path: &Path) -> anyhow::Result<Config> {
    read_keys(path, |key| ["data", "database"].contains(&key))
}

fn read_keys(path: &Path, is_wanted: fn(&str) -> bool) -> anyhow::Result<Config> {
    let read = || parse(&text_file::read(path)?, is_wanted);
    let mut config = read().with_context(|| format!("cannot read the config file {}", path.display()))?;
    resolve_paths(&mut config, path.parent().unwrap_or(Path::new("")));
    Ok(config)
}

/// A service's working folder is not the one its host had in mind.
fn resolve_paths(config: &mut Config, folder: &Path) {
    let beside = |file: &mut PathBuf| *file = folder.join(&file);
    let Config {
        map,
        zones,
        stripper,
        game_folder,
        map_folder,
        mapcycle,
        server_cfg,
        admins_file,
        tls_cert,
        tls_key,
        data,
        maps,
        rooms,
        ..
    } = config;
    // Without an extension it is a map's name.
    map.iter_mut().filter(|map| map.extension().is_some()).for_each(beside);
    [zones, game_folder].into_iter().flatten().flatten().for_each(beside);
    let per_map = maps.values_mut().flat_map(|map| [&mut map.zones, &mut map.stripper]);
    [stripper, map_folder, mapcycle, server_cfg, admins_file, tls_cert, tls_key, data]
        .into_iter()
        .chain(per_map)
        .flatten()
        .for_each(beside);
    rooms.values_mut().for_each(|room| resolve_paths(room.get_mut(), folder));
}

/// An error quotes its line, where a URL may hold the database's password.
fn without_urls(error: anyhow::Error) -> anyhow::Error {
    let cut =
        |line: &str| line.split_once("://").map_or(line.to_owned(), |(start, _)| format!("{start}://..."));
    anyhow!(format!("{error:#}").lines().map(cut).collect::<Vec<_>>().join("\n"))
}

fn parse(text: &str, is_wanted: fn(&str) -> bool) -> anyhow::Result<Config> {
    let config: Config =
        toml_file::parse_keys(text, VERSION, Keys { is_wanted, are_names }).map_err(without_urls)?;
    config.check_rooms()?;
    check_tables(&config)?;
    for (name, room) in &config.rooms {
        check_tables(room.get_ref()).with_context(|| format!("in [rooms.{name}]"))?;
    }
    Ok(config)
}

fn are_names(path: &[&str]) -> bool {
    match path {
        ["rooms", _, within @ ..] => are_names(within),
        _ => matches!(path, ["maps" | "commands" | "styles" | "rooms"] | ["modes", _, "aliases"]),
    }
}

fn check_tables(config: &Config) -> anyhow::Result<()> {
    if let Some(mode) = config.modes.keys().find(|key| !Rules::MODES.iter().any(|mode| folded(mode) == **key))
    {
        bail!("[modes.{mode}] names no mode{}", report::suggest(mode, Rules::MODES.iter().copied()));
    }
    for (mode, of_mode) in &config.modes {
        if let Some(word) = of_mode.aliases.keys().find(|word| config.commands.contains_key(*word)) {
            bail!("!{word} is in both [commands] and [modes.{mode}.aliases]");
        }
    }
    config.styles().map(drop)
}
