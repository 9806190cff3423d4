//! Other timers' replays: `surfd replay compare`, and bots that follow them.

mod bots;
mod compare;
mod damaged;
mod shared;
#[path = "../../../src/fuzz/timer_files.rs"]
mod timer_files;

use std::sync::Arc;

use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_movement::Rules;

use self::timer_files::Run;

/// ckSurf's, which a `.rec` is taken to have.
const CVARS: &str = "sv_accelerate=10,sv_friction=4.8,consistency_fixes=0,timer_start_speed=0";

/// A bot's first try at a built-in map, until just after its timer stops, as a server with [`CVARS`] has it.
fn piloted(name: &'static str, mode: &str, most_ticks: usize) -> Run {
    let (map, mut rules) = (surfd_maps::built_in(name).unwrap(), Rules::preset(mode).unwrap());
    for (name, value) in CVARS.split(',').map(|cvar| cvar.split_once('=').unwrap()) {
        rules.set(name, value.parse().unwrap()).unwrap();
    }
    let (world, mut was_running) = (map.to_world(), None);
    let mut pilot = Pilot::new(Arc::new(NavData::new(&map, &world)), 1);
    Run::play(name, &world, &rules, |tick, state| {
        // A hop out of the start zone and back is not the run.
        was_running =
            (state.timer.running && state.timer.seconds(&rules) > 5.0).then_some(tick).or(was_running);
        let is_over = was_running.is_some_and(|last| (tick - last) as f32 * rules.tick_seconds() > 0.25);
        (tick < most_ticks && !is_over).then(|| pilot.command(&world, &rules, state))
    })
}
