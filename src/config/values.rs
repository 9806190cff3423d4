//! Readers of single values. A flag and a key of the file share each rule.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use surfd_lab::net_args::ServerFix;
use surfd_lab::report;
use surfd_protocol::PlayerKey;
use surfd_protocol::control::{MAX_CHAT_BYTES, printable};
use surfd_records::SteamId;
use surfd_server::ServiceUrl;
use surfd_server::commands::{is_command, player_command_names};
use surfd_server::game::MAX_PLAYERS;

const MAX_MESSAGE_LINES: usize = 20;
const MAX_SPAN: Duration = Duration::from_secs(365 * 24 * 3600);

type Read<'de, T, D> = Result<Option<T>, <D as Deserializer<'de>>::Error>;

/// `HOST:PORT`, or `:PORT` for every IPv4 address of this machine.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let everywhere = text
        .strip_prefix(':')
        .and_then(|port| port.parse().ok())
        .map(|port| (Ipv4Addr::UNSPECIFIED, port).into());
    everywhere
        .or_else(|| surfd_lab::net_args::resolve(text).ok())
        .ok_or_else(|| "expected an address and a port, such as 0.0.0.0:27015".into())
}

pub fn span(text: &str) -> Result<Duration, String> {
    (humantime::parse_duration(&text.to_lowercase()).ok().filter(|span| *span <= MAX_SPAN))
        .ok_or_else(|| "expected a time of up to a year with its unit, such as 30m".into())
}

pub fn short_text(text: &str) -> Result<String, String> {
    (text.len() <= MAX_CHAT_BYTES)
        .then(|| text.into())
        .ok_or(format!("it is over {MAX_CHAT_BYTES} bytes long"))
}

fn mode_name(text: &str) -> Result<String, String> {
    let mode = text.to_lowercase();
    surfd_lab::args::rules(&mode).map(|_| mode).map_err(|error| error.to_string())
}

fn one<'de, T, D: Deserializer<'de>>(from: D, parse: fn(&str) -> Result<T, String>) -> Read<'de, T, D> {
    parse(&String::deserialize(from)?).map(Some).map_err(Error::custom)
}

fn many<'de, T, D: Deserializer<'de>>(from: D, parse: fn(&str) -> Result<T, String>) -> Read<'de, Vec<T>, D> {
    let texts = Vec::<String>::deserialize(from)?;
    texts.iter().map(|text| parse(text)).collect::<Result<_, _>>().map(Some).map_err(Error::custom)
}

pub fn lateness<'de, D: Deserializer<'de>>(from: D) -> Read<'de, std::time::Duration, D> {
    one(from, surfd_lab::net_args::lateness)
}

pub fn host<'de, D: Deserializer<'de>>(from: D) -> Read<'de, surfd_server::http::PublicHost, D> {
    one(from, str::parse)
}

pub fn url<'de, D: Deserializer<'de>>(from: D) -> Read<'de, ServiceUrl, D> {
    one(from, str::parse)
}

/// One path, or a list of them.
pub fn paths<'de, D: Deserializer<'de>>(from: D) -> Read<'de, Vec<PathBuf>, D> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path in quotes, or a list of them")]
    enum Paths {
        One(PathBuf),
        Many(Vec<PathBuf>),
    }
    Ok(Some(match Paths::deserialize(from)? {
        Paths::One(path) => vec![path],
        Paths::Many(paths) => paths,
    }))
}

pub fn listener<'de, D: Deserializer<'de>>(from: D) -> Read<'de, SocketAddr, D> {
    one(from, address)
}

pub fn host_and_port<'de, D: Deserializer<'de>>(from: D) -> Read<'de, String, D> {
    one(from, |text| surfd_lab::net_args::host_and_port(text).map_err(String::from))
}

pub fn duration<'de, D: Deserializer<'de>>(from: D) -> Read<'de, Duration, D> {
    match toml::Value::deserialize(from)? {
        toml::Value::String(text) => span(&text),
        other => span(&other.to_string()),
    }
    .map(Some)
    .map_err(Error::custom)
}

pub fn text<'de, D: Deserializer<'de>>(from: D) -> Read<'de, String, D> {
    one(from, short_text)
}

pub fn mode<'de, D: Deserializer<'de>>(from: D) -> Read<'de, String, D> {
    one(from, mode_name)
}

pub fn modes<'de, D: Deserializer<'de>>(from: D) -> Read<'de, Vec<String>, D> {
    many(from, mode_name)
}

pub fn keys<'de, D: Deserializer<'de>>(from: D) -> Read<'de, Vec<PlayerKey>, D> {
    many(from, player)
}

/// A key, or the one that stands for a Steam id.
pub fn player(text: &str) -> Result<PlayerKey, String> {
    let steam = |error| {
        text.parse()
            .map(SteamId::key)
            .map_err(|_| format!("{error}, and {text:?} is neither that nor a Steam id"))
    };
    text.parse().or_else(steam)
}

/// Lines for players' chat.
pub fn message(text: &str) -> Result<String, String> {
    let lines = Vec::from_iter(text.trim().lines().map(|line| printable(line.trim())));
    let fits = lines.len() <= MAX_MESSAGE_LINES && lines.iter().all(|line| line.len() <= MAX_CHAT_BYTES);
    fits.then(|| lines.join("\n"))
        .ok_or(format!("it may have {MAX_MESSAGE_LINES} lines of {MAX_CHAT_BYTES} bytes at most"))
}

pub fn motd<'de, D: Deserializer<'de>>(from: D) -> Read<'de, String, D> {
    one(from, message)
}

pub fn texts<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    let check = |(word, text): (&String, &String)| match word
        .trim_start_matches(['!', '/', '.'])
        .trim_start_matches("sm_")
    {
        word if word.is_empty() || word.contains(char::is_whitespace) => {
            Err(format!("{word:?} is not one word"))
        }
        word if is_command(word) => Err(format!("!{word} is a command already")),
        word => Ok((word.into(), message(text).map_err(|cause| format!("!{word}: {cause}"))?)),
    };
    let mut texts = BTreeMap::new();
    for entry in &BTreeMap::<String, String>::deserialize(from)? {
        let (word, text): (String, _) = check(entry).map_err(Error::custom)?;
        if texts.insert(word.clone(), text).is_some() {
            return Err(Error::custom(format_args!("!{word} is set twice")));
        }
    }
    Ok(texts)
}

pub fn fix<'de, D: Deserializer<'de>>(from: D) -> Read<'de, ServerFix, D> {
    one(from, |text| {
        ServerFix::from_str(text, true).map_err(|_| {
            let names: Vec<String> = ServerFix::value_variants().iter().map(|fix| fix.name()).collect();
            format!("expected one of {}", names.join(", "))
        })
    })
}

pub fn players<'de, const LEAST: usize, D: Deserializer<'de>>(from: D) -> Read<'de, usize, D> {
    let count =
        usize::try_from(i64::deserialize(from)?).ok().filter(|count| (LEAST..=MAX_PLAYERS).contains(count));
    count
        .map(Some)
        .ok_or_else(|| Error::custom(format_args!("expected a number from {LEAST} to {MAX_PLAYERS}")))
}

pub fn aliases<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    let bare = |text: &str| text.trim().trim_start_matches(['!', '/', '.']).to_lowercase();
    let check = |(word, meant): (&String, &String)| {
        let meant = bare(meant);
        let command = meant.split_whitespace().next().unwrap_or_default();
        if player_command_names().any(|name| name == command) {
            return Ok((bare(word), meant));
        }
        let suggestion = report::suggest(command, player_command_names());
        Err(Error::custom(format_args!("{word} stands for {command:?}, which is no command{suggestion}")))
    };
    BTreeMap::<String, String>::deserialize(from)?.iter().map(check).collect()
}
