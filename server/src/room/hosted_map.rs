//! The map that a room runs.

use std::sync::{Arc, Mutex, PoisonError, Weak};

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
        Self::from_baked(map, map.to_bytes().into())
    }

    /// One copy for all the rooms that play the same map.
    pub(crate) fn shared(map: &Map) -> Arc<Self> {
        static IN_USE: Mutex<Vec<Weak<HostedMap>>> = Mutex::new(Vec::new());
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let baked = Bytes::from(map.to_bytes());
        let known =
            in_use().iter().filter_map(Weak::upgrade).find(|it| it.name == map.name && it.baked == baked);
        known.unwrap_or_else(|| {
            let (hosted, mut in_use) = (Arc::new(Self::from_baked(map, baked)), in_use());
            in_use.retain(|it| it.strong_count() > 0);
            in_use.push(Arc::downgrade(&hosted));
            hosted
        })
    }

    fn from_baked(map: &Map, baked: Bytes) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rooms_share_a_map_until_the_last_leaves_it() {
        let mut map = surfd_maps::open("kz_intro").unwrap();
        map.name = "shared_by_rooms".into();
        let [one, other] = [(); 2].map(|()| HostedMap::shared(&map));
        map.world.spawns[0].yaw ^= 1;
        assert!(Arc::ptr_eq(&one, &other) && !Arc::ptr_eq(&one, &HostedMap::shared(&map)));
        let world = Arc::downgrade(&one.world);
        drop((one, other));
        assert_eq!(world.strong_count(), 0);
    }
}
