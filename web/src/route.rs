//! Play reduced to a hash, by which two targets show that they compute the same bits.

use serde::{Deserialize, Serialize};
use surfd_maps::{Map, MapHash};
use surfd_movement::{Command, Mover, Order, Rules, State, Step};
use surfd_protocol::encode_state;

/// Play from a map's first spawn.
#[derive(Serialize, Deserialize)]
pub struct Route {
    pub rules: Rules,
    pub ticks: Vec<(Option<Order>, Command)>,
}

impl Route {
    /// Of every bit of every state on the way.
    pub fn hash(&self, map: &Map, mut watch: impl FnMut(&Step)) -> String {
        let (world, rules) = (&map.to_world(), &self.rules);
        let (mut mover, mut state, mut states) = (Mover::new(), State::spawn(world, rules, 0), Vec::new());
        for (order, command) in &self.ticks {
            order.iter().for_each(|order| order.apply(world, rules, &mut state));
            let before = &{ state };
            let events = mover.step(world, rules, &mut state, command);
            watch(&Step { world, rules, before, command, after: &state, events });
            encode_state(&state, &mut states);
        }
        MapHash::of(&states).to_string()
    }
}
