//! What a room is given to host.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Rules, Trigger, World};
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::zones_of;

/// The most players that a room can be set to hold. Poses name twice as many slots, which leaves the rest
/// for clients that are still joining.
pub const MAX_PLAYERS: usize = 2048;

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
    pub house: House,
}

/// The host's choices that have no bearing on physics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct House {
    pub name: String,
    /// Empty lets anyone in.
    pub password: String,
    pub admins: Vec<PlayerKey>,
    /// By mode and then by word: the command, with any arguments, that the word stands for.
    pub aliases: BTreeMap<String, BTreeMap<String, String>>,
    /// The maps that are played in turn, and can be voted for.
    pub cycle: Vec<String>,
    /// How long a map of the cycle is played. Zero is for ever.
    pub time_limit: Duration,
    /// How hard the map is.
    pub tier: Option<u8>,
    /// Show the server record, run over and over.
    pub replay_bot: bool,
    /// How long a run waits for its player to come back.
    pub reconnect_time: Duration,
}

impl Default for House {
    fn default() -> Self {
        Self {
            name: "surfd".into(),
            password: String::new(),
            admins: Vec::new(),
            aliases: BTreeMap::new(),
            cycle: Vec::new(),
            time_limit: Duration::from_secs(30 * 60),
            tier: None,
            replay_bot: true,
            reconnect_time: Duration::from_secs(600),
        }
    }
}

impl Settings {
    /// One mode, and an open door.
    pub fn new(mode: &str, rules: Rules, max_players: usize) -> Self {
        Self {
            mode: mode.into(),
            rules,
            other_modes: BTreeMap::new(),
            fix_on_server_only: false,
            max_players,
            house: House::default(),
        }
    }

    pub(crate) fn rules_of(&self, mode: &str) -> Option<&Rules> {
        if mode == self.mode { Some(&self.rules) } else { self.other_modes.get(mode) }
    }

    /// The one that players start in comes first.
    pub(crate) fn modes(&self) -> impl Iterator<Item = &str> {
        [&self.mode].into_iter().chain(self.other_modes.keys()).map(String::as_str)
    }
}

/// A map ready to play and to hand out. Making one is slow, so do it off the room's thread.
pub struct HostedMap {
    pub(crate) name: String,
    pub(crate) world: Arc<World>,
    pub(crate) zones: Arc<[Trigger]>,
    pub(crate) baked: Bytes,
    pub(crate) hash: MapHash,
}

impl HostedMap {
    pub fn new(map: &Map) -> Self {
        let baked = Bytes::from(map.to_bytes());
        let world = Arc::new(map.to_world());
        Self { name: map.name.clone(), zones: zones_of(&world), world, hash: MapHash::of(&baked), baked }
    }

    /// The map as clients download it.
    pub fn baked(&self) -> &[u8] {
        &self.baked
    }
}
