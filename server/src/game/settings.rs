//! What a room is given to host.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use surfd_movement::Rules;
use surfd_protocol::PlayerKey;

use super::StyleSettings;
use crate::commands::{HostAliases, Rights};
use crate::room::RoomConfig;

/// The most players that a room can be set to hold. Poses name twice as many slots, which leaves the rest
/// for clients that are still joining.
pub const MAX_PLAYERS: usize = 2048;
/// What [`ServerSettings::max_lateness`] may be. A connection ends after 10 s of silence.
pub const LATENESS_RANGE: RangeInclusive<Duration> = surfd_protocol::WINDOW..=Duration::from_secs(8);

#[derive(Clone, Debug)]
pub struct Settings {
    /// The name of `rules`, and of their boards.
    pub mode: String,
    /// What players start with. Its tick length is also the room's.
    pub rules: Rules,
    /// What players may change to with `!mode`.
    pub other_modes: BTreeMap<String, Rules>,
    /// Has clients predict without the rampbug fix, as they must where it is a server plugin. This makes
    /// prediction error on purpose.
    pub fix_on_server_only: bool,
    /// At most [`MAX_PLAYERS`].
    pub max_players: usize,
    pub server: ServerSettings,
}

/// The host's choices that have no bearing on physics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    pub name: String,
    /// Empty lets anyone in.
    pub password: String,
    /// These have every permission. Here and in `staff`, a Steam id is given as the key that stands for it.
    pub admins: Vec<PlayerKey>,
    pub staff: BTreeMap<PlayerKey, Rights>,
    /// Shown to each player who joins.
    pub motd: String,
    /// By word: what a command of the host's own shows.
    pub texts: BTreeMap<String, String>,
    /// By mode.
    pub aliases: BTreeMap<String, HostAliases>,
    /// What players may change to with `!style`, besides the normal one.
    pub styles: Vec<StyleSettings>,
    /// The maps that are played in turn, and can be voted for.
    pub cycle: Vec<String>,
    /// How long a map of the cycle is played. Zero is for ever.
    pub time_limit: Duration,
    /// How hard the present map and those of the cycle are, where that is known.
    pub tiers: BTreeMap<String, u8>,
    /// Whether tiers weigh points. `None` leaves it as the database has it.
    pub tier_points: Option<bool>,
    /// The age at which a finish that was no personal best is deleted.
    pub prune_after: Option<Duration>,
    /// Show the server record, run over and over.
    pub replay_bot: bool,
    /// How long a run waits for its player to come back.
    pub reconnect_time: Duration,
    /// How late a command may come before a fill takes its place. It holds from each player's next spawn.
    pub max_lateness: Duration,
}

impl Default for ServerSettings {
    fn default() -> Self {
        Self {
            name: "surfd".into(),
            password: String::new(),
            admins: Vec::new(),
            staff: BTreeMap::new(),
            motd: String::new(),
            texts: BTreeMap::new(),
            aliases: BTreeMap::new(),
            styles: StyleSettings::built_in().collect(),
            cycle: Vec::new(),
            time_limit: Duration::from_secs(30 * 60),
            tiers: BTreeMap::new(),
            tier_points: None,
            prune_after: None,
            replay_bot: true,
            reconnect_time: Duration::from_secs(600),
            max_lateness: Duration::from_secs(3),
        }
    }
}

impl Settings {
    /// One mode, and no password.
    pub fn new(mode: &str, rules: Rules, max_players: usize) -> Self {
        Self {
            mode: mode.into(),
            rules,
            other_modes: BTreeMap::new(),
            fix_on_server_only: false,
            max_players,
            server: ServerSettings::default(),
        }
    }

    pub(super) fn within_limits(self) -> Self {
        Self { max_players: self.max_players.min(MAX_PLAYERS), ..self }
    }

    pub(super) fn room_config(&self) -> RoomConfig {
        RoomConfig {
            tick_ns: self.rules.tick_ns,
            fix_on_server_only: self.fix_on_server_only,
            reconnect_time: self.server.reconnect_time,
            max_lateness: self.server.max_lateness.clamp(*LATENESS_RANGE.start(), *LATENESS_RANGE.end()),
        }
    }

    pub(crate) fn rules_of(&self, mode: &str) -> Option<&Rules> {
        if mode == self.mode { Some(&self.rules) } else { self.other_modes.get(mode) }
    }

    /// The one that players start in comes first.
    pub fn rules_by_mode(&self) -> impl Iterator<Item = (&String, &Rules)> {
        [(&self.mode, &self.rules)].into_iter().chain(&self.other_modes)
    }

    pub(crate) fn modes(&self) -> impl Iterator<Item = &str> {
        self.rules_by_mode().map(|(mode, _)| mode.as_str())
    }
}
