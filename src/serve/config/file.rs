//! The TOML config file.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde::Deserialize;
use surfd_movement::Rules;
use toml::Spanned;
use toml::de::DeTable;

use super::Config;
use crate::{report, text_file};

const VERSION: u32 = 1;

pub fn read(path: &Path) -> anyhow::Result<Config> {
    read_keys(path, |_| true)
}

/// A mistake in another key must not keep an admin from the running server.
pub fn read_data_folder(path: &Path) -> anyhow::Result<Option<PathBuf>> {
    Ok(read_keys(path, |key| key == "data")?.data)
}

fn read_keys(path: &Path, is_wanted: fn(&str) -> bool) -> anyhow::Result<Config> {
    let read = || parse(&text_file::read(path)?, is_wanted);
    let mut config = read().with_context(|| format!("cannot read the config file {}", path.display()))?;
    // A service's working folder is not the one its host had in mind.
    let beside = |file: &mut PathBuf| *file = path.parent().unwrap_or(Path::new("")).join(&file);
    let Config { map, zones, map_folder, mapcycle, server_cfg, tls_cert, tls_key, data, maps, .. } =
        &mut config;
    // Without an extension it is a map's name.
    map.iter_mut().filter(|map| map.extension().is_some()).for_each(beside);
    let per_map = maps.values_mut().map(|map| &mut map.zones);
    [zones, map_folder, mapcycle, server_cfg, tls_cert, tls_key, data]
        .into_iter()
        .chain(per_map)
        .flatten()
        .for_each(beside);
    Ok(config)
}

fn parse(text: &str, is_wanted: fn(&str) -> bool) -> anyhow::Result<Config> {
    let mut table = DeTable::parse(text)?;
    fold_keys(table.get_mut())?;
    *table.get_mut() =
        std::mem::take(table.get_mut()).into_iter().filter(|(key, _)| is_wanted(key.get_ref())).collect();
    // First, since a newer file's keys would be unknown here.
    if let Some(version) = table.get_ref().get("version").and_then(|value| value.get_ref().as_integer()) {
        ensure!(
            version.as_str() == VERSION.to_string(),
            "it has version {version}, and this surfd reads {VERSION}"
        );
    }
    let config =
        Config::deserialize(toml::de::Deserializer::from(table)).map_err(|error| explain(error, text))?;
    if let Some(mode) = config.modes.keys().find(|key| !Rules::MODES.iter().any(|mode| folded(mode) == **key))
    {
        bail!("[modes.{mode}] names no mode{}", report::suggest(mode, Rules::MODES.iter().copied()));
    }
    Ok(config)
}

/// For an unknown key, serde lists every known one between backticks. The nearest is more use.
fn explain(mut error: toml::de::Error, text: &str) -> anyhow::Error {
    error.set_input(Some(text));
    let (whole, message) = (error.to_string(), error.message());
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
        .map(|key| (key, report::suggest(key, quoted)))
    {
        Some((key, suggestion)) if !suggestion.is_empty() => {
            anyhow!(whole.trim_end().replace(message, &format!("unknown key `{key}`{suggestion}")))
        }
        _ => anyhow!(whole.trim_end().to_owned()),
    }
}

/// Lets `Max-Players` stand for `max_players`.
pub fn folded(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

fn fold_keys(table: &mut DeTable) -> anyhow::Result<()> {
    for (key, mut value) in std::mem::take(table) {
        if let toml::de::DeValue::Table(inner) = value.get_mut() {
            fold_keys(inner)?;
        }
        let folded = folded(key.get_ref());
        ensure!(
            table.insert(Spanned::new(key.span(), folded.clone().into()), value).is_none(),
            "{folded:?} is set twice"
        );
    }
    Ok(())
}
