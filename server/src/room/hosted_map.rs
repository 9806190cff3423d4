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

    /// What to tell players and the host, if no run can be timed here.
    pub(crate) fn untimed_notice(&self) -> Option<String> {
        let lacks =
            if self.zones.is_empty() { "no zones" } else { "no course with both a start and an end zone" };
        self.world
            .tracks()
            .next()
            .is_none()
            .then(|| format!("{} has {lacks}, so runs are not timed.", self.name))
    }

    /// The map as clients download it.
    pub fn baked(&self) -> &[u8] {
        &self.baked
    }
}
