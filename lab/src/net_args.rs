//! Arguments that the commands with a server share.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use serde::Serialize;
pub use surfd_client_sim::bots::socket_for;
use surfd_maps::Map;
use surfd_movement::Fix;
use surfd_server::game::{MAX_PLAYERS, Settings};

const MAX_DURATION: Duration = Duration::from_secs(7 * 24 * 3600);

/// Which rampbug fix runs, and on which ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum ServerFix {
    #[default]
    On,
    Classic,
    Off,
    /// `on`, but clients predict without it, as they must with a plugin
    ServerOnly,
    /// `classic`, but clients predict without it
    ClassicServerOnly,
}

impl ServerFix {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// A room's settings for `map`: the mode's rules, changed as the map asks.
    pub fn room_settings(
        self,
        map: &Map,
        mode: Option<&str>,
        max_players: usize,
    ) -> anyhow::Result<Settings> {
        let mode = mode.unwrap_or(map.default_mode());
        let mut rules = crate::args::rules_on(map, mode)?;
        rules.fix = match self {
            Self::On | Self::ServerOnly => Fix::On,
            Self::Classic | Self::ClassicServerOnly => Fix::Classic,
            Self::Off => Fix::Off,
        };
        let fix_on_server_only = matches!(self, Self::ServerOnly | Self::ClassicServerOnly);
        Ok(Settings { fix_on_server_only, ..Settings::new(mode, rules, max_players) })
    }
}

pub fn number(text: &str, min: f64, max: f64) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| (min..=max).contains(value));
    value.ok_or_else(|| format!("expected a number from {min} to {max}"))
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let duration =
        humantime::parse_duration(text).ok().filter(|&time| !time.is_zero() && time <= MAX_DURATION);
    duration.ok_or_else(|| "expected a time such as 500ms, 30s or 2m, above zero and up to 7d".into())
}

/// A number of players, from `least` to what a room can hold.
pub fn players(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=MAX_PLAYERS as u64)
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
    // A fuzzer must not ask the network about the names that it makes up.
    if cfg!(fuzzing) {
        return address.parse().map_err(io::Error::other);
    }
    address
        .to_socket_addrs()?
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| io::Error::other("it has no address"))
}

pub fn lateness(text: &str) -> Result<Duration, String> {
    let range = surfd_server::game::LATENESS_RANGE;
    let [least, most] = [*range.start(), *range.end()].map(humantime::format_duration);
    humantime::parse_duration(text.trim())
        .ok()
        .filter(|time| range.contains(time))
        .ok_or(format!("expected a time from {least} to {most}"))
}
