//! Where a restart leads on a map whose first spawn is not in its start zone.

use surfd_movement::{Activation, Effect, Spawn, Trigger, World, ZoneKind};

use crate::Map;

/// `None` keeps the first spawn.
pub fn choose(map: &Map, world: &World) -> Option<Spawn> {
    let is_start = |(index, trigger): (usize, &Trigger)| {
        let has_arrival = map.extras.trigger(index).is_some_and(|it| it.arrival.is_some());
        matches!(trigger.effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start && zone.track == 0)
            && (trigger.wiring.activation == Activation::Touch || has_arrival)
    };
    let first = map.world.spawns.first().filter(|_| map.world.triggers.iter().enumerate().any(is_start))?;
    world.way_into_start(0).filter(|start| start != first)
}
