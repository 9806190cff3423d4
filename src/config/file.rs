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
    // A service's working folder is not the one its host had in mind.
    let beside = |file: &mut PathBuf| *file = path.parent().unwrap_or(Path::new("")).join(&file);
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
        ..
    } = &mut config;
    // Without an extension it is a map's name.
    map.iter_mut().filter(|map| map.extension().is_some()).for_each(beside);
    [zones, game_folder].into_iter().flatten().flatten().for_each(beside);
    let per_map = maps.values_mut().flat_map(|map| [&mut map.zones, &mut map.stripper]);
    [stripper, map_folder, mapcycle, server_cfg, admins_file, tls_cert, tls_key, data]
        .into_iter()
        .chain(per_map)
        .flatten()
        .for_each(beside);
    Ok(config)
}

/// An error quotes its line, where a URL may hold the database's password.
fn without_urls(error: anyhow::Error) -> anyhow::Error {
    let cut =
        |line: &str| line.split_once("://").map_or(line.to_owned(), |(start, _)| format!("{start}://..."));
    anyhow!(format!("{error:#}").lines().map(cut).collect::<Vec<_>>().join("\n"))
}

fn parse(text: &str, is_wanted: fn(&str) -> bool) -> anyhow::Result<Config> {
    let keys = Keys {
        is_wanted,
        are_names: |path| matches!(path, ["maps" | "commands" | "styles"] | ["modes", _, "aliases"]),
    };
    let config: Config = toml_file::parse_keys(text, VERSION, keys).map_err(without_urls)?;
    if let Some(mode) = config.modes.keys().find(|key| !Rules::MODES.iter().any(|mode| folded(mode) == **key))
    {
        bail!("[modes.{mode}] names no mode{}", report::suggest(mode, Rules::MODES.iter().copied()));
    }
    for (mode, of_mode) in &config.modes {
        if let Some(word) = of_mode.aliases.keys().find(|word| config.commands.contains_key(*word)) {
            bail!("!{word} is in both [commands] and [modes.{mode}.aliases]");
        }
    }
    config.styles()?;
    Ok(config)
}
