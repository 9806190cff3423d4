//! Starts bots where a person's run does, on a map that does not say where its course begins.

use surfd_client_sim::bots::Replays;
use surfd_client_sim::bots::pilot::HumanRun;
use surfd_maps::Map;
use surfd_movement::Spawn;

use crate::args;

/// Only if no replay is surfd's own, since those begin at the map's spawn.
pub fn move_spawn(map: &mut Map, replays: &Replays) -> anyhow::Result<()> {
    let runs = HumanRun::for_map(&replays.human, &map.name);
    let Some(run) = runs.first().filter(|_| replays.own.is_empty()) else { return Ok(()) };
    let (world, rules) = (map.to_world(), args::rules(map.default_mode())?);
    if world.tracks().next().is_none()
        && let Some(position) = run.foothold(&world, &rules)
    {
        tracing::info!(
            file = run.name,
            "the map has no course, so bots start by this run, at {}",
            position.round()
        );
        (map.world.start, map.world.spawns) = (None, vec![Spawn { position, yaw: 0 }]);
    }
    Ok(())
}
