//! The file behind `--config`: `serve`'s options under the same names, and a `[cvars]` table.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use surfd_maps::Setting;
use surfd_movement::Rules;
use surfd_server::room::MAX_PLAYERS;
use toml::Spanned;
use toml::de::DeTable;

use crate::net_args::ServerFix;
use crate::text_file;

const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    version: Option<u32>,
    pub map: Option<PathBuf>,
    pub zones: Option<PathBuf>,
    #[serde(deserialize_with = "mode")]
    pub mode: Option<String>,
    #[serde(deserialize_with = "listener")]
    pub listen: Option<SocketAddr>,
    #[serde(deserialize_with = "listener")]
    pub http: Option<SocketAddr>,
    pub data: Option<PathBuf>,
    #[serde(deserialize_with = "players::<1, _>")]
    pub max_players: Option<usize>,
    #[serde(deserialize_with = "players::<1, _>")]
    pub max_per_address: Option<usize>,
    #[serde(deserialize_with = "players::<0, _>")]
    pub bots: Option<usize>,
    #[serde(deserialize_with = "fix")]
    pub fix: Option<ServerFix>,
    cvars: BTreeMap<String, Setting>,
    #[serde(skip)]
    path: PathBuf,
}

impl Config {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&text_file::read(path)?);
        let config = read().with_context(|| format!("cannot read the config file {}", path.display()))?;
        // A service's working folder is not the one its host had in mind.
        let beside = |file: PathBuf| path.parent().unwrap_or(Path::new("")).join(file);
        let is_built_in =
            |map: &Path| surfd_maps::BUILT_IN.iter().any(|name| map.as_os_str().eq_ignore_ascii_case(name));
        Ok(Self {
            map: config.map.map(|map| if is_built_in(&map) { map } else { beside(map) }),
            zones: config.zones.map(beside),
            data: config.data.map(beside),
            path: path.into(),
            ..config
        })
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let mut table = DeTable::parse(text)?;
        fold_keys(table.get_mut())?;
        // First, since a newer file's keys would be unknown here.
        if let Some(version) = table.get_ref().get("version").and_then(|value| value.get_ref().as_integer()) {
            ensure!(
                version.as_str() == VERSION.to_string(),
                "it has version {version}, and this surfd reads {VERSION}"
            );
        }
        Self::deserialize(toml::de::Deserializer::from(table)).map_err(|mut error| {
            error.set_input(Some(text));
            error.into()
        })
    }

    pub fn apply_cvars(&self, rules: &mut Rules) -> anyhow::Result<()> {
        let set = self.cvars.iter().try_for_each(|(name, setting)| rules.set(name, setting.value()));
        set.and_then(|()| rules.validate()).with_context(|| format!("in [cvars] of {}", self.path.display()))
    }
}

/// Lets `Max-Players` stand for `max_players`.
fn fold_keys(table: &mut DeTable) -> anyhow::Result<()> {
    for (key, mut value) in std::mem::take(table) {
        if let toml::de::DeValue::Table(inner) = value.get_mut() {
            fold_keys(inner)?;
        }
        let folded = key.get_ref().to_lowercase().replace('-', "_");
        ensure!(
            table.insert(Spanned::new(key.span(), folded.clone().into()), value).is_none(),
            "{folded:?} is set twice"
        );
    }
    Ok(())
}

/// `HOST:PORT`, or `:PORT` for every IPv4 address of this machine.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let everywhere = text
        .strip_prefix(':')
        .and_then(|port| port.parse().ok())
        .map(|port| (Ipv4Addr::UNSPECIFIED, port).into());
    everywhere
        .or_else(|| crate::load::resolve(text).ok())
        .ok_or_else(|| "expected an address and a port, such as 0.0.0.0:27015".into())
}

fn listener<'de, D: Deserializer<'de>>(from: D) -> Result<Option<SocketAddr>, D::Error> {
    address(&String::deserialize(from)?).map(Some).map_err(Error::custom)
}

fn mode<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let mode = String::deserialize(from)?.to_lowercase();
    crate::args::rules(&mode).map(|_| Some(mode)).map_err(Error::custom)
}

fn fix<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ServerFix>, D::Error> {
    ServerFix::from_str(&String::deserialize(from)?, true).map(Some).map_err(|_| {
        let names: Vec<String> = ServerFix::value_variants().iter().map(|fix| fix.name()).collect();
        Error::custom(format_args!("expected one of {}", names.join(", ")))
    })
}

fn players<'de, const LEAST: usize, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    let count =
        usize::try_from(i64::deserialize(from)?).ok().filter(|count| (LEAST..=MAX_PLAYERS).contains(count));
    count
        .map(Some)
        .ok_or_else(|| Error::custom(format_args!("expected a number from {LEAST} to {MAX_PLAYERS}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> anyhow::Result<Config> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        Config::read(file.path()).map(|config| Config { path: PathBuf::new(), ..config })
    }

    #[test]
    fn a_file_saved_on_windows_in_other_case_reads_like_a_clean_one() {
        let clean =
            read(b"version = 1\nmode = \"bhop\"\nmax_players = 8\n[cvars]\nsv_gravity = 400\n").unwrap();
        let saved =
            "\u{feff}Version = 1\r\nMODE = \"BHOP\"\r\nMax-Players = 8\r\n[CVARS]\r\nSV_Gravity = \"400.0\"";
        assert_eq!(read(saved.as_bytes()).unwrap(), clean);
        assert_eq!(
            read(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(),
            clean
        );
        assert_eq!(clean.max_players, Some(8));
    }

    #[test]
    fn a_built_in_map_in_any_case_is_not_a_file_beside_the_config() {
        assert_eq!(read(b"map = 'KZ_Intro'").unwrap().map, Some("KZ_Intro".into()));
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (text, expected) in [
            ("\nmax_player = 3", ["line 2", "unknown field `max_player`"]),
            ("max_players = 0", ["line 1", "from 1 to 2048"]),
            ("fix = \"yes\"", ["line 1", "server-only"]),
            ("[cvars]\nsv_gravity = \"high\"", ["line 2", "expected a number"]),
            ("version = 2\nnew_key = 1", ["version 2", "reads 1"]),
            ("bots = 1\nBOTS = 2", ["bots", "set twice"]),
        ] {
            let message = format!("{:#}", read(text.as_bytes()).unwrap_err());
            assert!(expected.iter().all(|part| message.contains(part)), "{message}");
        }
    }

    #[test]
    fn the_example_in_deploy_is_valid() {
        let config = Config::parse(include_str!("../../deploy/surfd.toml")).unwrap();
        config.apply_cvars(&mut Rules::preset("surf").unwrap()).unwrap();
    }
}
