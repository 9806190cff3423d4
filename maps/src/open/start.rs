//! Where a restart leads on a map whose first spawn is not in its start zone.

use surfd_movement::{Activation, Effect, Spawn, Trigger, ZoneKind};

use crate::Map;

/// `None` keeps the first spawn.
pub fn choose(map: &Map) -> Option<Spawn> {
    let is_start = |trigger: &Trigger| {
        matches!(trigger.effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start && zone.track == 0)
            && trigger.wiring.activation == Activation::Touch
    };
    let first = map.world.spawns.first().filter(|_| map.world.triggers.iter().any(is_start))?;
    map.to_world().way_into_start(0).filter(|start| start != first)
}
