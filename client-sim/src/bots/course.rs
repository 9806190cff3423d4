//! A map as bots need it.

use std::sync::{Arc, Once};

use surfd_maps::{Map, MapHash, Waypoint};
use surfd_movement::{Rules, World};
use surfd_protocol::replay::Replay;

use super::pilot::{HumanRun, NavData};

/// What bots are given to play, on whichever map.
#[derive(Default)]
pub struct Replays {
    pub own: Vec<Replay>,
    /// From other timers.
    pub human: Vec<Arc<HumanRun>>,
}

/// Made once, and shared by every bot on the map.
pub struct Course {
    pub(super) hash: MapHash,
    pub world: Arc<World>,
    pub nav_data: Arc<NavData>,
    pub(super) name: String,
    pub(super) route: Vec<Vec<Waypoint>>,
    /// Absent if none of surfd's own replays was given.
    told_of_replays: Option<Once>,
}

impl Course {
    /// Loads a baked map, as a server sends it.
    pub fn load(baked: &[u8], replays: &Replays) -> Result<Self, surfd_maps::MapError> {
        let map = Map::from_bytes(baked)?;
        let world = map.to_world();
        Ok(Self {
            hash: MapHash::of(baked),
            nav_data: Arc::new(
                NavData::with_replays(&map, &world, &replays.own).with_human_runs(&map, &replays.human),
            ),
            world: Arc::new(world),
            told_of_replays: (!replays.own.is_empty()).then(Once::new),
            name: map.name,
            route: map.route,
        })
    }

    /// Says once if the replays given cannot be played as they are, since bots then do much worse.
    /// People's runs are fitted to the rules here, and the log tells what came of each.
    pub fn check_replays(&self, rules: &Rules, in_background: bool) {
        self.nav_data.prepare(&self.world, rules, in_background);
        let Some(once) = &self.told_of_replays else { return };
        once.call_once(|| match self.nav_data.routes(rules) {
            (0, _) => tracing::warn!(map = self.name, "none of the routes is for this map"),
            (_, 0) => tracing::warn!(
                map = self.name,
                "no route begins at a restart and works under the server's mode, cvars and physics revision, \
                 so bots only steer along one"
            ),
            _ => {}
        });
    }
}
