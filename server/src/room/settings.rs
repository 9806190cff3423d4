//! What a room is given to host.

use bytes::Bytes;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Rules, World};

/// The most players that a room can be set to hold. Poses name twice as many slots, which leaves the rest
/// for clients that are still joining.
pub const MAX_PLAYERS: usize = 2048;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The name of `rules`, for display.
    pub mode: String,
    /// What players start with. Its tick length is also the room's.
    pub rules: Rules,
    /// Has clients predict without the rampbug fix, as they must where it is a server plugin. This makes
    /// prediction error on purpose.
    pub fix_on_server_only: bool,
    /// At most [`MAX_PLAYERS`].
    pub max_players: usize,
}

/// A map ready to play and to hand out. Making one is slow, so do it off the room's thread.
pub struct HostedMap {
    pub(super) name: String,
    pub(super) world: World,
    pub(super) baked: Bytes,
    pub(super) hash: MapHash,
}

impl HostedMap {
    pub fn new(map: &Map) -> Self {
        let baked = Bytes::from(map.to_bytes());
        Self { name: map.name.clone(), world: World::new(&map.world), hash: MapHash::of(&baked), baked }
    }

    /// The map as clients download it.
    pub fn baked(&self) -> &[u8] {
        &self.baked
    }
}
