//! The ticks that are replayed: bots playing the map, one bot after another.

use std::sync::Arc;

use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::Map;
use surfd_movement::{Command, Mover, Rules, State, World};

const BOTS: u64 = 16;
const TICKS_PER_BOT: usize = 1600;

#[derive(Clone, Copy)]
pub struct Recorded {
    pub before: State,
    pub command: Command,
    /// Airborne, and within a few units of a ramp.
    pub is_surfing: bool,
}

pub fn record(map: &Map, world: &World, rules: &Rules) -> Vec<Recorded> {
    let (nav_data, mut mover, mut ticks) = (Arc::new(NavData::new(map, world)), Mover::new(), Vec::new());
    for bot in 0..BOTS {
        let (mut pilot, mut state) =
            (Pilot::new(nav_data.clone(), bot), State::spawn(world, rules, bot as usize));
        for _ in 0..TICKS_PER_BOT {
            let (before, command) = (state, pilot.command(world, rules, &state));
            mover.step(world, rules, &mut state, &command);
            let below = world.sweep(rules, state.stance(), state.position, glam::Vec3::Z * -4.0);
            ticks.push(Recorded { before, command, is_surfing: !state.on_ground && below.is_some() });
        }
    }
    ticks
}
