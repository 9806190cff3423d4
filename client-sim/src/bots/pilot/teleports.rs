//! A map's teleports, as a pilot plans around them.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Convex, Effect, Rules, Stance};

/// Each volume with its destination.
pub struct Teleports(Vec<(Convex, Vec3)>);

impl Teleports {
    pub fn new(map: &Map) -> Self {
        let mut volumes = Vec::new();
        for trigger in map.world.triggers.iter().filter(|trigger| trigger.wiring.acts_on_new_players()) {
            if let Effect::Teleport(teleport) = &trigger.effect {
                volumes.extend(trigger.volumes.iter().map(|volume| (volume.clone(), teleport.destination)));
            }
        }
        Self(volumes)
    }

    pub fn destinations(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().map(|(_, destination)| *destination)
    }

    /// Where the first teleport on this move leads.
    pub fn first_on(&self, rules: &Rules, feet: Vec3, delta: Vec3) -> Option<Vec3> {
        let touch = |(volume, destination): &(Convex, Vec3)| {
            Some((volume.first_touch(rules, Stance::Standing, feet, delta)?, *destination))
        };
        self.0.iter().filter_map(touch).min_by(|a, b| a.0.total_cmp(&b.0)).map(|found| found.1)
    }
}
