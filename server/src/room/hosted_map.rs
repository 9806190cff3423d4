//! The map that a room runs.

use std::sync::Arc;

use bytes::Bytes;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Trigger, World};
use surfd_protocol::replay::zones_of;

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
