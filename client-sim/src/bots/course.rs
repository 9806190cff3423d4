//! A map as bots need it.

use std::sync::Arc;

use surfd_maps::{Map, MapHash};
use surfd_movement::World;

use super::pilot::Atlas;

/// Made once, and shared by every bot on the map.
pub struct Course {
    pub(super) hash: MapHash,
    pub(super) world: Arc<World>,
    pub(super) atlas: Arc<Atlas>,
}

impl Course {
    /// Loads a baked map, as a server sends it.
    pub fn load(baked: &[u8]) -> Result<Self, surfd_maps::MapError> {
        let map = Map::from_bytes(baked)?;
        let world = World::new(&map.world);
        Ok(Self {
            hash: MapHash::of(baked),
            atlas: Arc::new(Atlas::new(&map, &world)),
            world: Arc::new(world),
        })
    }
}
