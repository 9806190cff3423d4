//! Arguments that the commands with a server share.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use serde::Serialize;
use surfd_client_sim::bots::Link;
use surfd_maps::Map;
use surfd_movement::Fix;
use surfd_server::room::{MAX_PLAYERS, Settings};

/// Beyond this, a handshake does not finish before it times out.
const MAX_PING_MS: f64 = 2000.0;
const MAX_JITTER_MS: f64 = 1000.0;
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

/// What spoils a simulated link, besides its ping.
#[derive(Clone, Copy, clap::Args)]
pub struct Noise {
    /// Vary the delay each way by up to this much, either side
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = |text: &str| number(text, MAX_JITTER_MS))]
    pub jitter: f64,
    /// Lose this share of the packets each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = |text: &str| number(text.trim_end_matches('%'), 100.0))]
    pub loss: f64,
}

impl Noise {
    pub fn link(self, ping_ms: f64) -> Link {
        let [ping, jitter] = [ping_ms, self.jitter].map(|ms| Duration::from_secs_f64(ms / 1e3));
        Link { ping, jitter, loss: self.loss / 100.0, bottleneck: None }
    }
}

pub fn ping(text: &str) -> Result<f64, String> {
    number(text, MAX_PING_MS)
}

fn number(text: &str, max: f64) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| (0.0..=max).contains(value));
    value.ok_or_else(|| format!("expected a number from 0 to {max}"))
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
